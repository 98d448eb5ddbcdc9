/** Sending the site what the device has and it lacks. Every page does, until nothing is left. */

import { csrfToken } from "../csrf.js";
import { read, write } from "../storage.js";
import { forget, keep, keptGame, keptGames, newId, UNSENT_SOUND } from "./storage.js";

const ADDRESS = "/play/offline/";
/** A dead line may give no error at all. */
const GIVE_UP_MS = 10_000;
const RETRY_MS = { least: 1000, most: 30_000 };
const CONFLICT = 409;
/**
 * The site's game went another way, is no longer there, or is a guest's whose cookie is lost.
 * The device's stones then become a game of their own.
 */
const BEYOND_REACH = ["stale", "gone", "orphaned"];

let turn = Promise.resolve();
let retry = 0;
let failures = 0;

/** @returns {Promise<void>} Resolves when everything has been tried. Tabs take turns. */
export function sync() {
  turn = turn.then(async () => {
    clearTimeout(retry);
    if (read(UNSENT_SOUND) === null && !keptGames().some((game) => game.unsent)) return;
    try {
      await ("locks" in navigator ? navigator.locks.request("sync", sendAll) : sendAll());
      failures = 0;
    } catch {
      retry = setTimeout(sync, Math.min(RETRY_MS.most, RETRY_MS.least * 2 ** failures++));
    }
  });
  return turn;
}

async function sendAll() {
  for (const { id } of keptGames()) await send(id);
  const on = read(UNSENT_SOUND);
  if (on === null) return;
  const { ok } = await post("/settings/sound/", { sound: on ? "on" : "off" });
  if (ok && read(UNSENT_SOUND) === on) write(UNSENT_SOUND, null);
}

/**
 * Another account's game stays unsent, until its owner has signed in again.
 * @param {string} id
 * @returns {Promise<void>}
 */
async function send(id) {
  const sent = keptGame(id);
  if (!sent?.unsent) return;
  const response = await post(ADDRESS, {
    id,
    moves: sent.moves.join(" "),
    undone: sent.undone?.join(" ") ?? "",
    version: String(sent.version ?? ""),
    deleted: String(Boolean(sent.deleted)),
    key: sent.key ?? "",
    player: sent.player ?? "",
  });
  if (!response.ok && response.status !== CONFLICT) throw new Error(response.statusText);
  const { state, code } = await response.json();

  const game = keptGame(id);
  if (!game) return;
  const hasNewStones = game.played && game.moves.length && !game.deleted;
  if (sent.deleted || (code === "gone" && !hasNewStones)) return forget(id);
  if (code === "too_fast") throw new Error(code);
  const { moves, at, was, player, refusal } = game;
  if (JSON.stringify(game) !== JSON.stringify(sent)) {
    if (state?.id === id) keep({ ...game, version: state.version });
    return send(id); // It has been played on meanwhile.
  }
  if (state?.id === id) {
    return keep({ id, at, was, refusal, moves: state.moves, version: state.version });
  }
  if (!state && !BEYOND_REACH.includes(code)) return keep({ ...game, refusal: code });
  const own = { id: state?.id ?? newId(), was: id, moves, at, version: state?.version };
  keep({ ...own, player, refusal: code, unsent: !state, played: !state });
  forget(id);
  return send(own.id);
}

/**
 * @param {string} address
 * @param {Record<string, string>} fields
 */
async function post(address, fields) {
  const request = new AbortController();
  const { signal } = request;
  setTimeout(() => request.abort(), GIVE_UP_MS);
  if (!csrfToken()) await fetch(ADDRESS, { signal });
  const headers = { "X-CSRFToken": csrfToken() };
  const body = new URLSearchParams(fields);
  return fetch(address, { method: "POST", headers, body, signal, keepalive: true });
}
