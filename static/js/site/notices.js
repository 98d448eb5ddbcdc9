/** Requests, invitations and matches, which reach a signed-in player on any page. */

import { call } from "../attention.js";
import { Connection } from "../connection.js";
import { one, setText } from "../dom.js";
import { gettext } from "../i18n.js";

/** A waiting player asks more often, in case the push that brings the match is lost. */
const HEARTBEAT_MS = { idle: 20_000, seeking: 2500 };
const CLOSE_SIGNED_OUT = 4401;

/**
 * @typedef {{id: number, name: string, room?: string}} Caller
 *
 * @typedef {object} Notices The server's snapshot; see docs/protocol.md.
 * @property {boolean} seeking
 * @property {string | null} visiting
 * @property {{id: string, timed: boolean}[]} games
 * @property {Caller[]} requests
 * @property {Caller[]} invitations
 * @property {Caller[]} visitors
 *
 * @typedef {object} Notice
 * @property {string} key The same for as long as it is the same news.
 * @property {string} text
 * @property {string} [path] Where it leads.
 * @property {boolean} [quiet]
 */

const tray = one("#notices", HTMLElement);

/** @param {() => void} onNews */
export function listenForNotices(onNews) {
  /** @type {Notice[]} */
  let notices = [];
  /** The games that were already on when this page opened. @type {string[] | undefined} */
  let known;
  let seeking = false;
  new Connection("/ws/site/", {
    get heartbeatMs() {
      return seeking ? HEARTBEAT_MS.seeking : HEARTBEAT_MS.idle;
    },
    finalCode: CLOSE_SIGNED_OUT,
    ping: () => ({ type: "ping" }),
    onMessage(/** @type {{type: string, state?: Notices}} */ { type, state }) {
      if (type === "changed") onNews();
      if (!state) return;
      seeking = state.seeking || state.visiting !== null;
      known ??= state.games.map(({ id }) => id);
      show((notices = describe(state, known)));
    },
    onStatus(connected, why) {
      const text = why || gettext("Connection lost. Reconnecting…");
      const lost = { key: "offline", text, quiet: true };
      // Only a page that waits for news needs to say so. A game's page has its own words.
      show(connected || !document.querySelector("[data-refresh]") ? notices : [lost]);
    },
  });
}

/**
 * @param {Notices} state
 * @param {string[]} known
 * @returns {Notice[]}
 */
function describe({ seeking, visiting, games, requests, invitations, visitors }, known) {
  const searching = gettext("Waiting for an opponent…");
  const waiting = gettext("You are waiting in a room.");
  return [
    ...games
      .filter(({ id, timed }) => timed || !known.includes(id))
      .map(({ id }) => ({ key: id, text: gettext("Your game has started."), path: `/games/${id}/` })),
    ...invitations.map(({ id, name, room }) => ({
      key: `invitation-${id}`,
      text: gettext("%(name)s invites you to play.", { name }),
      path: `/rooms/${room}/`,
    })),
    ...visitors.map(({ id, name, room }) => ({
      key: `visit-${id}`,
      text: gettext("%(name)s is waiting in your room.", { name }),
      path: `/rooms/${room}/`,
    })),
    ...requests
      .filter(({ name }) => !visitors.some((visitor) => visitor.name === name))
      .map(({ id, name }) => ({
        key: `request-${id}`,
        text: gettext("%(name)s wants to be your friend.", { name }),
        path: "/friends/",
      })),
    ...(seeking ? [{ key: "seeking", text: searching, path: "/play/random/", quiet: true }] : []),
    ...(visiting ? [{ key: "visiting", text: waiting, path: `/rooms/${visiting}/`, quiet: true }] : []),
  ];
}

/**
 * Each notice calls once in a tab, however often it reconnects or turns the page.
 * @param {Notice[]} notices
 */
function show(notices) {
  const shown = notices.filter(
    ({ key, path }) => path !== location.pathname && sessionStorage.getItem(key) !== "dismissed",
  );
  for (const { key, text, quiet } of notices) {
    if (quiet || sessionStorage.getItem(key)) continue;
    sessionStorage.setItem(key, "heard");
    call(text);
  }
  const keys = String(shown.map(({ key }) => key));
  if (tray.dataset.keys !== keys) tray.replaceChildren(...shown.map(build));
  tray.dataset.keys = keys;
}

/** @param {Notice} notice */
function build({ key, text, path, quiet }) {
  const copy = document.importNode(one("#notice", HTMLTemplateElement).content, true);
  const element = one(".notice", HTMLElement, copy);
  const link = one("a", HTMLAnchorElement, element);
  setText(one("p", HTMLElement, element), text);
  setText(link, gettext("Open"));
  if (path) link.href = path;
  else link.remove();
  one("button", HTMLElement, element).addEventListener("click", () => {
    if (!quiet) sessionStorage.setItem(key, "dismissed");
    element.remove();
  });
  return element;
}
