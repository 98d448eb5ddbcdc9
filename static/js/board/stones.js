/** Showing the stones. A game's first scripts use this, so it imports nothing. */

/**
 * @typedef {"blue" | "red"} Side
 *
 * @typedef {object} Stones
 * @property {string[]} moves
 * @property {Side} turn Whose stone a preview or a pending move is.
 * @property {boolean} playable
 * @property {string[]} lose
 * @property {string | null} preview
 * @property {string | null} pending Sent, and not yet stored.
 */

/**
 * @param {number} ply From 0.
 * @returns {Side}
 */
export const sideOf = (ply) => (ply % 2 ? "red" : "blue");

/**
 * @param {SVGSVGElement} board
 * @param {Stones} stones
 */
export function drawStones(board, { moves, turn, playable, lose, preview, pending }) {
  const marksLosing = !document.documentElement.hasAttribute("data-no-lose-marks");
  board.toggleAttribute("data-playable", playable);
  for (const cell of board.querySelectorAll("[data-cell]")) {
    const name = cell.getAttribute("data-cell") ?? "";
    const ply = moves.indexOf(name);
    const isGhost = ply < 0 && (name === preview || name === pending);
    setSide(cell, "data-stone", ply < 0 ? null : sideOf(ply));
    setSide(cell, "data-ghost", isGhost ? turn : null);
    cell.toggleAttribute("data-pending", name === pending);
    cell.toggleAttribute("data-last", name === moves.at(-1));
    cell.toggleAttribute("data-makes-three", lose.includes(name));
    cell.toggleAttribute("data-lose", marksLosing && lose.includes(name));
  }
}

/**
 * @param {Element} cell
 * @param {string} name
 * @param {Side | null} side
 */
function setSide(cell, name, side) {
  if (side) cell.setAttribute(name, side);
  else cell.removeAttribute(name);
}
