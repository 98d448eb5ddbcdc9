/** Positions as the study boards show them, worked out without the server. No DOM here. */

import { fourCells, positionAfter } from "../rules.js";

/** @typedef {import("./board.js").Frame} Frame */

/**
 * As `frames` in cpu/study/lines.py gives it.
 * @param {readonly string[]} moves
 * @returns {Frame}
 */
export function frameAfter(moves) {
  const after = positionAfter(moves);
  if (!moves.length) return after;
  if (after.lines.length) return { ...after, role: after.reason ?? "", gaps: [] };
  const before = positionAfter(moves.slice(0, -1));
  const [mover, other] = /** @type {import("../rules.js").Side[]} */ (
    before.turn === "blue" ? ["blue", "red"] : ["red", "blue"]
  );
  const gaps = fourCells(moves, mover);
  const threats = fourCells(before.moves, other);
  const hasFour = fourCells(before.moves, mover).length > 0;
  const leavesFour = fourCells(moves, other).length > 0;
  const canBlock = threats.length === 1 && !before.lose.includes(threats[0]);
  if (hasFour || (leavesFour && canBlock)) return { ...after, gaps, role: "miss" };
  if (leavesFour) return { ...after, gaps, role: "hopeless" };
  if (threats.length) return { ...after, gaps, role: gaps.length ? "counter" : "forced" };
  return { ...after, gaps, role: gaps.length ? "threat" : "quiet" };
}
