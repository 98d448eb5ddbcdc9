/** Turning the mouse, touch and keys into "preview this cell" and "place here". */

import { one } from "../dom.js";
import { step } from "./geometry.js";

/**
 * @typedef {object} Handlers
 * @property {() => boolean} isLive Whether the arrow keys belong to the board.
 * @property {() => string | null} previewed
 * @property {(cell: string | null) => void} preview
 * @property {(cell: string) => void} place
 */

/**
 * @param {SVGSVGElement} board
 * @param {Handlers} handlers
 */
export function listen(board, handlers) {
  listenToPointers(board, handlers);
  listenToKeys(board, handlers);
}

/** @param {Event} event */
function cellOf({ target }) {
  return (target instanceof Element && target.closest("[data-cell]")?.getAttribute("data-cell")) || null;
}

/**
 * @param {SVGSVGElement} board
 * @param {Handlers} handlers
 */
function listenToPointers(board, { previewed, preview, place }) {
  // Some browsers call every click a mouse's, so the press before it is what tells.
  let touched = false;
  board.addEventListener("pointerdown", (event) => (touched = event.pointerType !== "mouse"));
  board.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") preview(cellOf(event));
  });
  board.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "mouse") preview(null);
  });
  board.addEventListener("click", (event) => {
    const cell = cellOf(event);
    if (!cell || (touched && cell !== previewed())) preview(cell);
    else place(cell);
  });
}

/**
 * @param {SVGSVGElement} board
 * @param {Handlers} handlers
 */
function listenToKeys(board, { isLive, preview, place }) {
  let cursor = one('[data-cell="e5"]', SVGGElement, board);
  let row = "";
  cursor.tabIndex = 0;

  /** @param {string} name */
  function moveTo(name) {
    const cell = board.querySelector(`[data-cell="${name}"]`);
    if (!(cell instanceof SVGGElement)) return;
    cursor.tabIndex = -1;
    cursor = cell;
    cursor.tabIndex = 0;
    cursor.focus();
    preview(name);
  }

  board.addEventListener("keydown", (event) => {
    const cell = cellOf(event);
    if (!cell || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) place(cell);
    } else if (event.key.startsWith("Arrow") && isLive()) moveTo(step(cell, event.key));
    else return;
    event.preventDefault();
  });

  // A cell's name may be typed anywhere on the page.
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.key === "Shift") return;
    const key = event.key.normalize("NFKC").toLowerCase();
    if (row && /^[1-9]$/.test(key) && !document.querySelector("dialog[open]")) moveTo(row + key);
    row = /^[a-i]$/.test(key) ? key : "";
  });
}
