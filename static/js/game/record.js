/** The list of moves, and stepping through it. */

import { all, one } from "../dom.js";
import { shownPlies } from "./state.js";

const list = one("#moves", HTMLOListElement);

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

/** @param {import("./state.js").State} state */
export function drawRecord(state) {
  const { moves } = state.game;
  const shown = shownPlies(state);
  while (list.children.length > moves.length) list.lastElementChild?.remove();
  while (list.children.length < moves.length) {
    list.appendChild(document.createElement("li")).append(document.createElement("button"));
  }
  all("button", HTMLButtonElement, list).forEach((button, index) => {
    const current = index + 1 === shown;
    const arrived = current && button.ariaCurrent !== "true";
    button.textContent = moves[index];
    button.value = String(index + 1);
    button.setAttribute("aria-current", String(current));
    // Not scrollIntoView, which would scroll the board off a phone's screen.
    if (arrived) list.scrollTop = button.offsetTop - list.clientHeight / 2;
  });
  for (const button of all("[data-step]", HTMLButtonElement)) {
    button.disabled = shown === (STEPS[button.dataset.step ?? ""] < 0 ? 0 : moves.length);
  }
}

/**
 * @param {import("./state.js").State} state
 * @param {(plies: number) => void} show
 */
export function listenToRecord(state, show) {
  list.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) show(Number(target.value));
  });
  for (const button of all("[data-step]", HTMLButtonElement)) {
    button.addEventListener("click", () => show(shownPlies(state) + STEPS[button.dataset.step ?? ""]));
  }
  document.addEventListener("keydown", (event) => {
    const taken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (taken || !(event.key in STEPS) || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    show(shownPlies(state) + STEPS[event.key]);
  });
}
