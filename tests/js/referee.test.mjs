import { deepEqual, equal } from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { Referee } from "../../static/js/offline/referee.js";
import {
  forgetSent,
  keep,
  keptGame,
  keptGames,
  openGame,
} from "../../static/js/offline/storage.js";
import { unwritten } from "../../static/js/storage.js";

const ID = "abcdefghij0123";

/** As in a browser, the entries are the object's own properties. */
class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

beforeEach(() => {
  globalThis.localStorage = new Storage();
  unwritten.clear();
});

const open = () => new Referee({ id: openGame(ID), version: 0, moves: [], turn: "blue" });

function play(referee, moves) {
  for (const cell of moves.split(" "))
    referee.send(cell === "undo" ? { type: "undo" } : { type: "move", cell });
}

test("a move on a taken cell or after the end is refused, and changes nothing", async () => {
  const referee = open();
  const answers = [];
  referee.onMessage = ({ type }) => answers.push(type);
  play(referee, "e3 e3 a1 e4 a3 e5 b1");
  await null;
  equal(answers.join(" "), "state error state state state state error");
  deepEqual(keptGame(ID).moves, ["e3", "a1", "e4", "a3", "e5"]);
});

test("undo reopens a finished game, and each line that is taken back is noted once", () => {
  const referee = open();
  play(referee, "e3 a1 e4 a3 e5 undo");
  equal(referee.game.turn, "blue");
  play(referee, "undo b1 undo");
  deepEqual(keptGame(ID).undone, ["e3a1e4a3e5", "e3a1e4b1"]);
});

test("the site's moves are taken up, but not over unsent ones or newer ones", () => {
  const referee = open();
  referee.hear({ version: 3, moves: ["e5", "a1"] });
  referee.hear({ version: 2, moves: ["e5"] });
  play(referee, "c3");
  referee.hear({ version: 4, moves: ["e5", "a1", "g3"] });
  deepEqual(referee.game.moves, ["e5", "a1", "c3"]);
});

test("stones that the site has never had are sent, and not replaced by its own", () => {
  keep({ id: ID, moves: ["e5", "a1"], at: 1 });
  open().hear({ version: 2, moves: ["e5"] });
  deepEqual([keptGame(ID).moves, keptGame(ID).unsent], [["e5", "a1"], true]);
});

test("only a game that would lose no stone is forgotten", () => {
  keep({ id: "sent", moves: ["e5"], at: 1, version: 2 });
  keep({ id: "empty", moves: [], at: 2 });
  keep({ id: "unsent", moves: ["e5"], at: 3, version: 2, unsent: true });
  keep({ id: "old", moves: ["e5"], at: 4 });
  forgetSent();
  equal(
    keptGames()
      .map(({ id }) => id)
      .join(),
    "old,unsent",
  );
});

test("a game goes on where the browser denies the site its storage", () => {
  globalThis.localStorage = undefined;
  const referee = open();
  play(referee, "e5 a1");
  deepEqual(referee.game.moves, ["e5", "a1"]);
});
