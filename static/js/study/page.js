/** What the study pages share: their data, their caption, and questions to the server. */

import { one, setText } from "../dom.js";
import { gettext } from "../i18n.js";

const POLL_MS = 300;
const DELAYED_MS = 8000;
const ACCEPTED = 202;

/** @type {any} */
export const data = JSON.parse(one("#data", HTMLScriptElement).text);

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * @param {string} text
 * @param {"good" | "bad" | ""} [mood]
 */
export function say(text, mood = "") {
  const caption = one("#caption", HTMLElement);
  setText(caption, text);
  caption.dataset.mood = mood;
}

/**
 * A form for the server, with the CSRF token.
 * @param {string[]} [moves]
 */
export function form(moves = []) {
  const csrfmiddlewaretoken = one("[name=csrfmiddlewaretoken]", HTMLInputElement).value;
  return new URLSearchParams({ moves: moves.join(""), csrfmiddlewaretoken });
}

/**
 * Fetch an answer, asking again while a worker is on it. A refusal or a failure is put in the
 * caption, and gives null. So does an answer that is no longer wanted.
 * @param {string} url
 * @param {{body?: URLSearchParams, wanted?: () => boolean}} [options]
 * @returns {Promise<any>}
 */
export async function request(url, { body, wanted = () => true } = {}) {
  const began = performance.now();
  try {
    while (wanted()) {
      const response = await fetch(url, { method: body ? "POST" : "GET", body });
      const answer = await response.json();
      if (!wanted()) break;
      if (!response.ok) say(answer.error, "bad");
      if (response.status !== ACCEPTED) return response.ok ? answer : null;
      const delayed = performance.now() - began > DELAYED_MS;
      if (delayed) say(gettext("The engine is busy. Still waiting…"));
      await pause(delayed ? 5 * POLL_MS : POLL_MS);
    }
  } catch {
    say(gettext("The site could not be reached. Please try again."), "bad");
  }
  return null;
}
