/** Answers a two-player game's page in the server's place, from what the device keeps. No DOM here. */

import { positionAfter } from "../rules.js";
import { read } from "../storage.js";
import { keep, keptGame } from "./storage.js";

/** @typedef {import("../game/state.js").Game} Game */

export class Referee {
  lag = 0;
  /** @type {(message: object) => void} */
  onMessage = () => {};
  /** The site's latest word. @type {Pick<Game, "moves" | "version"> | null} */
  #heard = null;

  /** @param {Game} game A snapshot with the id of a game that the device keeps. */
  constructor(game) {
    this.game = game;
  }

  /** @param {{type?: string, cell?: string}} command */
  send({ type, cell }) {
    const { moves, turn } = this.game;
    const undone = keptGame(this.game.id)?.undone ?? [];
    if (type === "move" && cell && turn && !moves.includes(cell)) {
      this.change({ moves: [...moves, cell], played: true });
    } else if (type === "undo" && moves.length) {
      const line = moves.join("");
      const isKnown = undone.some((each) => each.startsWith(line));
      const lines = isKnown ? undone : [...undone, line];
      this.change({ moves: moves.slice(0, -1), undone: lines, played: true });
    } else this.#answer({ type: "error", code: "not_available" });
  }

  ping() {}

  /** @param {Partial<import("./storage.js").KeptGame>} fields For the site to be told of. */
  change(fields) {
    const kept = keptGame(this.game.id);
    const player = kept?.player ?? read("player") ?? undefined;
    if (kept) keep({ ...kept, ...fields, player, at: Date.now(), unsent: true });
    this.catchUp();
  }

  /** @param {Pick<Game, "moves" | "version">} state The site's. */
  hear(state) {
    this.#heard = state;
    this.catchUp();
  }

  /**
   * Take up what another tab or device has played. What is unsent is for the site to settle.
   * @returns {void}
   */
  catchUp() {
    const kept = keptGame(this.game.id);
    if (!kept) return;
    if (this.#heard && !kept.unsent && this.#heard.version > (kept.version ?? 0)) {
      const { moves, version } = this.#heard;
      const hasOwnStones = !kept.version && kept.moves.length > 0;
      keep({ ...kept, version, ...(hasOwnStones ? { unsent: true, played: true } : { moves }) });
      return this.catchUp();
    }
    if (kept.moves.join() === this.game.moves.join()) return;
    this.game = { ...this.game, ...positionAfter(kept.moves), version: this.game.version + 1 };
    this.#answer({ type: "state" });
  }

  /** @param {object} message As from a socket, it arrives after the sender has returned. */
  #answer(message) {
    queueMicrotask(() => this.onMessage({ ...message, state: this.game }));
  }
}
