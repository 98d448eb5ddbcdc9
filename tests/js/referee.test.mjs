import { deepEqual, equal } from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { Referee } from "../../static/js/offline/referee.js";
import { keptGame } from "../../static/js/offline/storage.js";

const EMPTY = { version: 0, mode: "local" };

/** As in a browser, the entries are the object's own properties. */
class Storage {
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

beforeEach(() => (globalThis.localStorage = new Storage()));

function play(referee, moves) {
  for (const cell of moves.split(" ")) referee.send({ type: "move", cell });
}

test("a move on a taken cell or after the end is refused, and changes nothing", async () => {
  const referee = new Referee(EMPTY, "one");
  const answers = [];
  referee.onMessage = ({ type }) => answers.push(type);
  play(referee, "e3 e3 a1 e4 a3 e5 b1");
  await null;
  equal(answers.join(" "), "state error state state state state error");
  deepEqual(keptGame("one").moves, ["e3", "a1", "e4", "a3", "e5"]);
});

test("undo reopens a finished game, and an empty game is not kept", () => {
  const referee = new Referee(EMPTY, "one");
  play(referee, "e3 a1 e4 a3 e5");
  equal(keptGame("one").stage, "finished");
  referee.send({ type: "undo" });
  deepEqual([keptGame("one").stage, referee.game.turn], ["playing", "blue"]);
  for (let n = 0; n < 5; n++) referee.send({ type: "undo" });
  equal(keptGame("one"), undefined);
});

test("a game goes on where the browser denies the site its storage", () => {
  globalThis.localStorage = undefined;
  const referee = new Referee(EMPTY, "one");
  play(referee, "e5 a1");
  referee.catchUp();
  deepEqual(referee.game.moves, ["e5", "a1"]);
});
