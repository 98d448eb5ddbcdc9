/** Sending a finished game to the server, and opening its review. */

import { csrfToken } from "../csrf.js";
import { one, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { keep, keptGame } from "./storage.js";

const GIVE_UP_MS = 10_000;
const TOO_MANY_REQUESTS = 429;

let sending = false;

/**
 * @param {{id: string, moves: string[]}} game
 * @param {HTMLElement} button
 */
export async function review(game, button) {
  if (sending) return;
  sending = button.toggleAttribute("data-pending", true);
  const response = await store(game).catch(() => null);
  sending = button.toggleAttribute("data-pending", false);
  if (!response?.ok) return explain(response?.status);
  const kept = keptGame(game.id);
  if (kept?.stage === "finished") keep({ ...kept, stage: "sent" });
  const form = Object.assign(document.createElement("form"), {
    method: "post",
    action: `${response.url}review/`,
  });
  document.body.appendChild(withToken(form)).submit();
}

/** @param {HTMLFormElement} form A page that the device keeps is drawn with no token. */
export function withToken(form) {
  const field = { type: "hidden", name: "csrfmiddlewaretoken", value: csrfToken() };
  form.append(Object.assign(document.createElement("input"), field));
  return form;
}

/** @param {{id: string, moves: string[]}} game */
async function store({ id, moves }) {
  const request = new AbortController();
  const { signal } = request;
  setTimeout(() => request.abort(), GIVE_UP_MS);
  if (!csrfToken()) await fetch(location.pathname, { signal });
  const body = new URLSearchParams({ key: id, moves: moves.join(" ") });
  const headers = { "X-CSRFToken": csrfToken() };
  return fetch(location.pathname, { method: "POST", headers, body, signal });
}

/** @param {number | undefined} status */
function explain(status) {
  const why =
    status === TOO_MANY_REQUESTS
      ? gettext("That was too much at once. Please wait a few minutes.")
      : gettext("A review needs the network. This game stays on the device, so try again later.");
  setText(one("#why-not-sent", HTMLElement), why);
  one("#not-sent", HTMLDialogElement).showModal();
}
