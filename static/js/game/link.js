/** The page's line to its game: it sends one command at a time, until that is answered. */

import { Connection } from "../connection.js";
import { playOf } from "./state.js";

const HEARTBEAT_MS = 3000;
const RESEND_MS = 1500;

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("./state.js").Game} Game
 */

export class Link {
  #state;
  #onChange;
  #connection;
  #resender = 0;
  #resent = false;

  /**
   * @param {State} state Its `game`, `pending`, `connected` and `refusal` are kept here.
   * @param {(before: Game) => void} onChange
   */
  constructor(state, onChange) {
    this.#state = state;
    this.#onChange = onChange;
    this.#connection = new Connection(`/ws/games/${state.game.id}/`, {
      heartbeatMs: HEARTBEAT_MS,
      // The server answers an old version with the current state, which heals a lost push.
      ping: () => ({ type: "ping", version: state.game.version }),
      onMessage: (message) => message.state && this.#receive(message),
      onStatus: (connected, why) => {
        state.connected = connected;
        state.sentAway = why;
        if (connected) this.#resend();
        onChange(state.game);
      },
    });
  }

  /**
   * @param {string} type
   * @param {string} [cell]
   */
  send(type, cell) {
    const state = this.#state;
    state.pending = { type, version: state.game.version };
    if (cell) Object.assign(state.pending, { cell, lag: this.#connection.lag });
    state.refusal = "";
    this.#resent = false;
    this.#connection.send(state.pending);
    clearInterval(this.#resender);
    this.#resender = setInterval(() => this.#resend(), RESEND_MS);
    this.#onChange(state.game);
  }

  /** Safe to repeat: once a command has been applied, the server refuses its copies. */
  #resend() {
    if (!this.#state.pending) return clearInterval(this.#resender);
    this.#resent = true;
    this.#connection.send(this.#state.pending);
  }

  /** @param {{state: Game, code?: string, message?: string}} message */
  #receive({ state: game, code, message }) {
    const state = this.#state;
    const { game: before, pending } = state;
    if (game.version >= before.version) state.game = game;
    if (playOf(state.game) !== playOf(before)) state.refusal = "";
    // After "signed_out" the socket reconnects as whoever is signed in now, and tries again.
    const refused = code !== undefined && code !== "signed_out";
    if (pending && outlasts(pending, before, state.game, code)) {
      pending.version = state.game.version;
      this.#connection.send(pending);
    } else if (pending && (refused || isAnswered(pending, before, state.game))) {
      state.pending = null;
      const wasApplied = pending.cell ? game.moves.includes(pending.cell) : this.#resent;
      if (message && !(wasApplied && code !== "occupied")) state.refusal = message;
    }
    this.#onChange(before);
  }
}

/**
 * A move is settled only by a change of play. Anything else that changes meanwhile, such as a
 * hint's arrival, says nothing about whether it got through.
 * @param {import("./state.js").Command} command
 * @param {Game} before
 * @param {Game} game
 */
function isAnswered({ type, version }, before, game) {
  if (playOf(game) !== playOf(before)) return true;
  return ["hint", "rematch", "no_rematch"].includes(type) && game.version > version;
}

/**
 * A resignation or an undo is still meant when the other side's move has crossed it.
 * @param {import("./state.js").Command} command
 * @param {Game} before
 * @param {Game} game
 * @param {string | undefined} code
 */
function outlasts({ type }, before, game, code) {
  if (playOf(game) === playOf(before)) return code === "stale" && ["undo", "resign"].includes(type);
  if (type === "undo") return game.mode === "cpu" && game.moves.length === before.moves.length + 1;
  return type === "resign" && game.turn !== null;
}
