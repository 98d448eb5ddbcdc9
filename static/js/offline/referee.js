/** Answers the game page in the server's place, and keeps the game on the device. No DOM here. */

import { positionAfter } from "../rules.js";
import { keep, keptGame } from "./storage.js";

/** @typedef {import("../game/state.js").Game} Game */

export class Referee {
  lag = 0;
  /** Whether the device took the last move. If not, the game lasts as long as its page. */
  isKept = true;
  /** @type {(message: object) => void} */
  onMessage = () => {};

  /**
   * @param {Game} empty The server's snapshot of a two-player game with no moves.
   * @param {string} id
   */
  constructor(empty, id) {
    /** @type {Game} */
    this.game = { ...empty, id, ...positionAfter(keptGame(id)?.moves ?? []) };
  }

  /** @param {{type?: string, cell?: string}} command */
  send({ type, cell }) {
    const { moves, turn } = this.game;
    if (type === "move" && cell && turn && !moves.includes(cell)) this.play([...moves, cell]);
    else if (type === "undo" && moves.length) this.play(moves.slice(0, -1));
    else this.#answer({ type: "error", code: "not_available" });
  }

  ping() {}

  /** @param {string[]} moves All of the game's. */
  play(moves) {
    this.#show(moves);
    const { id, turn } = this.game;
    this.isKept = keep({ id, moves, at: Date.now(), stage: turn ? "playing" : "finished" });
  }

  /** Take up what another tab has played. */
  catchUp() {
    if (this.isKept) this.#show(keptGame(this.game.id)?.moves ?? []);
  }

  /** @param {string[]} moves */
  #show(moves) {
    this.game = { ...this.game, ...positionAfter(moves), version: this.game.version + 1 };
    this.#answer({ type: "state" });
  }

  /** @param {object} message As from a socket, it arrives after the sender has returned. */
  #answer(message) {
    queueMicrotask(() => this.onMessage({ ...message, state: this.game }));
  }
}
