import assert from "node:assert/strict";
import { test } from "node:test";

import { detail, trouble } from "../../static/js/game/status.js";
import { state } from "./games.mjs";

globalThis.django = { catalog: {} };
globalThis.document = { documentElement: { lang: "en" } };

test("only a player who waits for a first move reads that it is the opponent's", () => {
  const read = (you) => detail(state({ you, moves: [], clock: { first_move: 30_000 } }));
  assert.equal(read(["red"]), "You are Red. Their first move is due in 30\u00a0s.");
  assert.equal(read(["blue"]), "You are Blue. The first move is due in 30\u00a0s.");
  assert.equal(read([]), "The first move is due in 30\u00a0s.");
});

test("a move that was withheld for a rated game is not called a failure", () => {
  const withheld = state({ turn: "red", cpu_failed: true, guarded: true }, { connected: true });
  assert.match(trouble(withheld), /^A rated game is at a position like this/);
});
