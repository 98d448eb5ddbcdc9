/** How a move and a result look and sound, to the one who sees them. */

import { all, one, setAttribute } from "../dom.js";
import { fourCells } from "../rules.js";
import { centre } from "./geometry.js";
import { sideOf } from "./stones.js";

const RIPPLE_MS = 700;

/**
 * @typedef {import("./draw.js").Side} Side
 * @typedef {{turn: Side | null, result: Side | "draw" | null, you: Side[]}} Standing
 */

/**
 * At a shared board someone has won. A watcher has neither won nor lost.
 * @param {Standing} game
 */
export function moodOf({ turn, result, you }) {
  if (turn) return null;
  if (!result || result === "draw" || !you.length) return "neutral";
  return you.includes(result) ? "won" : "lost";
}

/**
 * @param {Standing & {moves: string[]}} game After a move.
 * @returns {import("../attention.js").Tune}
 */
export function tuneFor(game) {
  const mood = moodOf(game);
  if (mood) return /** @type {const} */ ({ won: "win", lost: "loss", neutral: "draw" })[mood];
  return fourCells(game.moves, sideOf(game.moves.length - 1)).length ? "threat" : "stone";
}

/**
 * Turn the status and its buttons into the result card, or back.
 * @param {Standing} game
 */
export function drawResult(game) {
  const card = one(".outcome", HTMLElement);
  setAttribute(card, "data-mood", moodOf(game));
  setAttribute(card, "data-winner", game.result === "draw" ? null : game.result);
}

/**
 * A wave runs through the comb from the last stone.
 * @param {SVGSVGElement} board
 */
export function celebrate(board) {
  const [last] = all("[data-last]", SVGGElement, board);
  if (!last || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const place = (/** @type {SVGGElement} */ cell) => centre(cell).split(",").map(Number);
  const [fromX, fromY] = place(last);
  for (const cell of all("[data-cell]:not([data-in-line])", SVGGElement, board)) {
    const [x, y] = place(cell);
    one(".wax", SVGElement, cell).animate(
      { opacity: [1, 0.1, 1], scale: [1, 0.8, 1] },
      { duration: RIPPLE_MS, delay: Math.hypot(x - fromX, y - fromY), easing: "ease-in-out" },
    );
  }
}
