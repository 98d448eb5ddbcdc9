/** The list of moves, and stepping through it. */

import { all, one, setText } from "../dom.js";
import { sideOf } from "./stones.js";

/** How far each button and key steps. @type {Record<string, number>} */
const STEPS = {
  first: -Infinity,
  back: -1,
  forward: 1,
  last: Infinity,
  Home: -Infinity,
  ArrowLeft: -1,
  ArrowRight: 1,
  End: Infinity,
};

/** A move's button has room for its cell, and for a word on it. */
function emptyButton() {
  const button = document.createElement("button");
  button.appendChild(document.createElement("span")).translate = false;
  button.append(document.createElement("small"));
  return button;
}

export class RecordList {
  #list = one("#moves", HTMLOListElement);
  #shown = 0;
  #first = 0;
  #length = 0;

  /** @param {(plies: number) => void} show Called with how many moves the board is to show. */
  constructor(show) {
    /** @param {string} step */
    const take = (step) =>
      show(Math.max(this.#first, Math.min(this.#length, this.#shown + STEPS[step])));
    this.#list.addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("button");
      if (button) show(Number(button.value));
    });
    for (const button of all("[data-step]", HTMLButtonElement)) {
      button.addEventListener("click", () => {
        if (button.getAttribute("aria-disabled") !== "true") take(button.dataset.step ?? "");
      });
    }
    document.addEventListener("keydown", (event) => {
      const taken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
      if (taken || !(event.key in STEPS) || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      take(event.key);
    });
  }

  /**
   * @param {string[]} moves
   * @param {number} shown How many of them are on the board.
   * @param {{first?: number, notes?: string[]}} [options] How many to leave out; a word on each.
   */
  draw(moves, shown, { first = 0, notes = [] } = {}) {
    const list = this.#list;
    const moved = shown !== this.#shown || moves.length !== this.#length;
    [this.#shown, this.#first, this.#length] = [shown, first, moves.length];
    // The buttons are kept, so that the one with the focus is not lost.
    while (list.children.length > moves.length - first) list.lastElementChild?.remove();
    while (list.children.length < moves.length - first) {
      list.appendChild(document.createElement("li")).append(emptyButton());
    }
    all("button", HTMLButtonElement, list).forEach((button, index) => {
      const ply = first + index;
      setText(one("span", HTMLElement, button), moves[ply]);
      setText(one("small", HTMLElement, button), notes[ply] ?? "");
      button.value = String(ply + 1);
      button.className = sideOf(ply);
      button.setAttribute("aria-current", String(ply + 1 === shown));
      // Not scrollIntoView, which would scroll the board off a phone's screen.
      if (moved && ply + 1 === shown) list.scrollTop = button.offsetTop - list.clientHeight / 2;
    });
    for (const button of all("[data-step]", HTMLButtonElement)) {
      const end = STEPS[button.dataset.step ?? ""] < 0 ? first : moves.length;
      // Not `disabled`, which would drop the focus.
      button.setAttribute("aria-disabled", String(shown === end));
    }
  }
}
