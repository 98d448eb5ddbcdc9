import { deepEqual, equal, throws } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { CELLS, fourCells, positionAfter } from "../../static/js/rules.js";

const GAMES = readFileSync(new URL("../cases/games.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test("the 300 known games end as recorded", () => {
  equal(GAMES.length, 300);
  for (const { result, reason, lines, ...game } of GAMES) {
    const moves = game.moves.split(" ");
    const before = moves.slice(0, -1);
    const turn = before.length % 2 ? "red" : "blue";
    const lose = game.lose_cells_before_last_move;
    const open = { result: null, reason: null, lines: [] };
    deepEqual(positionAfter(before), { moves: before, turn, lose, ...open });
    deepEqual(positionAfter(moves), { moves, turn: null, lose: [], result, reason, lines });
    equal(fourCells(before, turn).includes(moves.at(-1)), reason === "four", game.moves);
  }
});

test("the cells are in reading order, with e5 at the centre", () => {
  deepEqual([CELLS.length, CELLS[0], CELLS[30], CELLS[60]], [61, "a1", "e5", "i5"]);
});

test("a side threatens four until the gap is filled or the game is over", () => {
  const moves = ["e3", "d5", "e4", "f4", "e6"];
  deepEqual(fourCells(moves, "blue"), ["e5"]);
  deepEqual(fourCells(moves, "red"), []);
  deepEqual(fourCells(["e3", "a1", "e4", "a3", "e6", "e5"], "blue"), []);
  deepEqual(fourCells([...moves, "a1", "e2"], "blue"), []);
});

test("an unknown cell, a taken cell and a move after the end are refused", () => {
  for (const moves of ["a6", "e5 e5", "a1 i1 a2 i3 a3 e5"])
    throws(() => positionAfter(moves.split(" ")), RangeError);
});
