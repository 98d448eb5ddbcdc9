/** The opening explorer: what people have played in the position on the board. */

import { all, one, setAttribute, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { read, write } from "../storage.js";
import { drawTimes } from "../times.js";
import { pause, send } from "./page.js";

const KEPT_OPEN = "analysis:explorer-open";
/** Between requests, so that a held key stays within the server's limit. */
const SPACING_MS = 220;
const TOO_MANY_REQUESTS = 429;

/**
 * @typedef {object} Handlers
 * @property {(cell: string) => void} play
 * @property {() => void} filtered
 */

export class Explorer {
  #frame = one("#explorer", HTMLDetailsElement);
  #form = one("form", HTMLFormElement, this.#frame);
  #status = one("#explored-total", HTMLElement);
  #panel = one("#explored", HTMLElement);
  /** @type {string[]} */
  #moves = [];
  /** The query that the panel answers. It is out of date while another is wanted. */
  #shown = "";
  #busy = false;
  /** Read before the board rewrites the address. */
  #isSought = location.hash === "#explorer";
  /** @type {Record<string, import("./engine.js").Worth>} */
  #worths = {};

  /** @param {Handlers} handlers */
  constructor({ play, filtered }) {
    this.#frame.open = this.#isSought || Boolean(this.filter.player) || Boolean(read(KEPT_OPEN));
    this.#frame.addEventListener("toggle", () => {
      write(KEPT_OPEN, this.#frame.open);
      this.#catchUp();
    });
    const refilter = () => {
      filtered();
      this.#catchUp();
    };
    this.#form.addEventListener("change", refilter);
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      refilter();
    });
    this.#panel.addEventListener("click", ({ target, detail }) => {
      const button = target instanceof Element && target.closest("button");
      // By the second half of a double click, the button may be another position's.
      if (button && detail < 2 && this.#shown === this.#query) play(button.value);
    });
  }

  /** As an address holds it. @returns {Record<string, string>} */
  get filter() {
    const player = one("[name=player]", HTMLInputElement, this.#form).value.trim();
    const side = one("[name=side]", HTMLSelectElement, this.#form).value;
    return { ...(player && { player }), ...(side && { side }) };
  }

  get #query() {
    return String(new URLSearchParams({ moves: this.#moves.join(""), ...this.filter }));
  }

  /** @param {string[]} moves */
  follow(moves) {
    this.#moves = moves;
    this.#catchUp();
  }

  /**
   * The engine may prove more than the server knew. While it is off, no proof is shown.
   * @param {boolean} isEngineOn
   * @param {Record<string, import("./engine.js").Worth>} [worths]
   */
  prove(isEngineOn, worths = {}) {
    this.#frame.toggleAttribute("data-proves", isEngineOn);
    this.#worths = worths;
    if (this.#shown === this.#query) this.#drawProofs();
  }

  /** One request at a time. What is shown stays meanwhile, so that the page keeps its height. */
  async #catchUp() {
    const isOutdated = () => this.#frame.open && this.#shown !== this.#query;
    this.#panel.setAttribute("aria-busy", String(isOutdated()));
    if (this.#busy) return;
    this.#busy = true;
    while (isOutdated()) {
      const [query, spacing] = [this.#query, pause(SPACING_MS)];
      const answer = await this.#fetch(query);
      if (query === this.#query) {
        this.#show(answer, query);
        if (this.#shown !== query) break; // It failed. The next step or choice asks again.
      }
      await spacing;
    }
    this.#busy = false;
  }

  /** @param {string} query */
  async #fetch(query) {
    try {
      const response = await send(`${this.#frame.dataset.source}?${query}`);
      const isPanel = response.ok || response.status === TOO_MANY_REQUESTS;
      return { text: isPanel ? await response.text() : "", ok: response.ok };
    } catch {
      return { text: "", ok: false };
    }
  }

  /**
   * @param {{text: string, ok: boolean}} answer
   * @param {string} query
   */
  #show({ text, ok }, query) {
    const [summary, ...rest] = new DOMParser().parseFromString(text, "text/html").body.children;
    const hadFocus = this.#panel.contains(document.activeElement);
    const failure = gettext("The site could not be reached. Please try again.");
    setText(this.#status, summary?.textContent?.trim() ?? failure);
    this.#panel.replaceChildren(...rest);
    this.#panel.setAttribute("aria-busy", "false");
    this.#shown = ok ? query : "";
    this.#drawProofs();
    drawTimes();
    if (this.#isSought) this.#frame.scrollIntoView();
    this.#isSought = false;
    const next = this.#panel.querySelector("button") ?? one("summary", HTMLElement, this.#frame);
    if (hadFocus) next.focus({ preventScroll: true });
  }

  #drawProofs() {
    /** @type {Record<string, string>} */
    const words = {
      win: gettext("Proved win"),
      draw: gettext("Proved draw"),
      loss: gettext("Proved loss"),
    };
    for (const cell of all("[data-move]", HTMLElement, this.#panel)) {
      const { move = "", known = "" } = cell.dataset;
      const verdict = [this.#worths[move]?.verdict, known].find((each) => each in words) ?? "";
      setAttribute(cell, "data-verdict", verdict);
      setText(cell, words[verdict] ?? "");
    }
  }
}
