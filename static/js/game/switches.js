/** The switches on a game's page. They are sent beside the socket, and say so if that fails. */

import { sound } from "../attention.js";
import { csrfToken } from "../csrf.js";
import { one } from "../dom.js";
import { gettext } from "../i18n.js";
import { UNSENT_SOUND } from "../offline/storage.js";
import { sync } from "../offline/sync.js";
import { forgetFrame } from "../site/game_frame.js";
import { write } from "../storage.js";

/** A dead line may give no error at all. */
const PATIENCE_MS = 8000;

/**
 * @param {string} address
 * @param {Record<string, string>} [fields]
 * @returns {Promise<Response | null>} Null if no answer came.
 */
export function post(address, fields) {
  const answer = fetch(address, {
    method: "POST",
    headers: { "X-CSRFToken": csrfToken() },
    body: new URLSearchParams(fields),
    redirect: "manual",
    keepalive: true, // The game may end, and lead away from this page.
  }).catch(() => null);
  return Promise.race([answer, new Promise((done) => setTimeout(done, PATIENCE_MS, null))]);
}

/** @param {string} failure For the status line. Empty if the switch worked. */
export function report(failure) {
  document.dispatchEvent(new CustomEvent("switched", { detail: failure }));
}

/**
 * @param {string} address
 * @param {string} name
 * @param {boolean} on
 * @returns {Promise<string>} What went wrong, if anything.
 */
export async function saveSetting(address, name, on) {
  const response = await post(address, { [name]: on ? "on" : "off" });
  forgetFrame();
  return response?.ok ? "" : gettext("The setting could not be saved. It holds on this page.");
}

export function listenToSoundSwitch() {
  const root = document.documentElement;
  const button = one("#sound button", HTMLElement);
  button.setAttribute("aria-pressed", String(!root.hasAttribute("data-muted")));
  button.addEventListener("click", () => {
    const on = !root.toggleAttribute("data-muted");
    button.setAttribute("aria-pressed", String(on));
    sound("stone");
    write(UNSENT_SOUND, on);
    sync().then(forgetFrame);
  });
}

/**
 * "Pause after this game" shows as pressed only once the server has answered, so a second tap asks
 * the same again.
 * @param {{pause: string, join: string}} arena
 */
export function listenToPauseSwitch({ pause, join }) {
  const button = one("#pause", HTMLButtonElement);
  button.addEventListener("click", async () => {
    const pausing = button.getAttribute("aria-pressed") !== "true";
    button.toggleAttribute("data-pending", true);
    const response = await post(pausing ? pause : join);
    button.toggleAttribute("data-pending", false);
    const isDone = response?.type === "opaqueredirect";
    if (isDone) button.setAttribute("aria-pressed", String(pausing));
    report(isDone ? "" : gettext("That did not go through. Please try again."));
  });
}
