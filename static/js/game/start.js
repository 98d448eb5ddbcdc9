/** A game page's first script: it opens the socket, and makes the board playable. */

import { Connection } from "../connection.js";
import { Play } from "./play.js";

/** @type {import("./state.js").Game} */
const game = JSON.parse(document.querySelector("#state")?.textContent ?? "");

export const play = new Play(game, (listener) => {
  // The server sends no web push about a game that is in view.
  const ping = (/** @type {boolean} */ woken) => ({
    ...listener.ping(woken),
    hidden: document.hidden,
  });
  const connection = new Connection(`/ws/games/${game.id}/`, { ...listener, ping });
  document.addEventListener("visibilitychange", () => document.hidden && connection.ping());
  return connection;
});
