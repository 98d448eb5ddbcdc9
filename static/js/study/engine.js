/** Keeps asking the server about the position on the board, until the answer is final. */

import { gettext } from "../i18n.js";
import { ACCEPTED, ask, pause } from "./page.js";

// bench/load/analysis.py asks at these same intervals.
/** Between questions about new positions, so that a held key stays within the server's limit. */
const SPACING_MS = 220;
const FIRST_POLL_MS = 50;
const DEEPER_POLL_MS = 800;
const SLOWEST_POLL_MS = 2000;
const BUSY_MS = 5000;
const FORBIDDEN = 403;
const CONFLICT = 409;

/**
 * @typedef {object} Worth For the side to move.
 * @property {"win" | "draw" | "loss" | "open"} verdict All but "open" are proved.
 * @property {number} chance The expected score, from 0 to 1.
 * @property {number | null} within The most moves that the winner needs, if that is known.
 *
 * @typedef {Worth & {worths: Record<string, Worth>, line: import("./board.js").Frame[], final: boolean}} Answer
 *
 * @typedef {object} Handlers They hear only of the position that is being followed.
 * @property {(trouble: string) => void} changed There is a new answer, or a reason why not.
 * @property {() => void} declined The player would rather keep a game unassisted.
 */

export class Engine {
  /** By their moves. @type {Map<string, Answer>} */
  #answers = new Map();
  #following = 0;
  #askedAt = -Infinity;
  #handlers;

  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
  }

  /** @param {string[]} moves */
  answerTo(moves) {
    return this.#answers.get(moves.join(""));
  }

  /** The server deepens an answer only while it is asked for. */
  stop() {
    this.#following++;
  }

  /** @param {string[]} moves */
  async follow(moves) {
    const following = ++this.#following;
    const wanted = () => following === this.#following;
    if (this.answerTo(moves)?.final) return;
    const early = this.#askedAt + SPACING_MS - performance.now();
    if (early > 0) await pause(early);
    if (!wanted()) return;
    const began = (this.#askedAt = performance.now());
    while (wanted()) {
      const { status, trouble } = await this.#ask(moves);
      if (!wanted()) return;
      if (status === CONFLICT) return this.#handlers.declined();
      const [answer, waited] = [this.answerTo(moves), performance.now() - began];
      const isBusy = status === ACCEPTED && waited > BUSY_MS;
      this.#handlers.changed(isBusy ? gettext("The engine is busy. Still waiting…") : trouble);
      if (answer?.final || status === FORBIDDEN) return;
      const usual = answer ? DEEPER_POLL_MS : Math.max(FIRST_POLL_MS, waited / 4);
      await pause(trouble ? SLOWEST_POLL_MS : Math.min(usual, SLOWEST_POLL_MS));
      await inView();
    }
  }

  /** @param {string[]} moves */
  async #ask(moves) {
    try {
      const { status, answer, error = "" } = await ask("/analysis/engine/", moves);
      // On a slow line, an earlier request may be answered last.
      if (answer && status !== ACCEPTED && !this.answerTo(moves)?.final)
        this.#answers.set(moves.join(""), answer);
      return { status, trouble: error };
    } catch {
      return { status: 0, trouble: gettext("The engine cannot be reached. Still trying…") };
    }
  }
}

async function inView() {
  if (!document.hidden) return;
  await new Promise((resolve) => {
    document.addEventListener("visibilitychange", resolve, { once: true });
  });
}
