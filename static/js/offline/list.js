/** The list of the device's games: those that the page does not show already. */

import { all, one, setText } from "../dom.js";
import { headline } from "../game/headline.js";
import { positionAfter } from "../rules.js";
import { onChange } from "../storage.js";
import { drawTimes } from "../times.js";
import { isAhead, keptGames } from "./storage.js";

export function drawList() {
  // A player's home page lists a game as soon as it is sent. A visitor's does not.
  const listsSent = document.querySelector("#your-games[data-part]");
  const games = keptGames()
    .filter((game) => game.moves.length && !game.deleted && (!listsSent || isAhead(game)))
    .filter(({ id }) => !document.querySelector(`#your-games [href="/games/${id}/"]`));
  for (const list of all("#kept", HTMLElement)) {
    list.hidden = !games.length;
    one("ul", HTMLElement, list).replaceChildren(...games.map(row));
  }
  drawTimes();
}

/** @param {import("./storage.js").KeptGame} kept */
function row({ id, moves, at }) {
  const item = document.importNode(one("#kept template", HTMLTemplateElement).content, true);
  // That page waits for no network, and takes the game's own address.
  one("a", HTMLAnchorElement, item).href = `/play/offline/?game=${id}`;
  one("time", HTMLTimeElement, item).dateTime = new Date(at).toISOString();
  /** All that a headline reads of a game between two people at one board. @type {any} */
  const game = { ...positionAfter(moves), you: [], players: { blue: {}, red: {} } };
  setText(one(".badge", HTMLElement, item), headline(game));
  return item;
}

onChange(drawList);
