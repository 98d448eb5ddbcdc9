/** The two-player games that this device keeps, one entry each. */

import { keysUnder, read, unwritten, write } from "../storage.js";

export const UNSENT_SOUND = "unsent-sound";
const PREFIX = "offline-game:";
const ID_LENGTH = 14;
/** Of the games that the site has too, so many stay ready for a lost network. */
const SENT_GAMES_KEPT = 10;

/**
 * @typedef {object} KeptGame
 * @property {string} id
 * @property {string[]} moves
 * @property {number} at When it last changed, in milliseconds since 1970.
 * @property {number} [version] The site's, once that has stored the game.
 * @property {boolean} [unsent] It has a change that the site has not answered.
 * @property {boolean} [played] That change includes a move or an undo.
 * @property {string} [player] The account that made it, and that alone may send it.
 * @property {string} [refusal] The code with which the site last refused it.
 * @property {string[]} [undone] The lines taken back since the site's last answer, each run together.
 * @property {boolean} [deleted]
 * @property {string} [was] Its id before it became a game of its own.
 * @property {string} [key] Its whole id in release 0.5, if that sent it for a review.
 */

/** @returns {KeptGame[]} The newest first. */
export function keptGames() {
  return keysUnder(PREFIX)
    .flatMap((key) => read(key) || [])
    .sort((one, other) => other.at - one.at);
}

/** @param {string} id @returns {KeptGame | null} */
export const keptGame = (id) => read(PREFIX + id);

/** @param {KeptGame} game */
export const keep = (game) => write(PREFIX + game.id, game);

/** @param {string} id */
export const forget = (id) => write(PREFIX + id, null);

/** @param {KeptGame} game Whether the site lacks any of it. */
export const isAhead = ({ unsent, version }) => unsent || !version;

/**
 * Forget the games that would lose no stone by it.
 * @param {number} [spared] So many of the newest stay.
 */
export function forgetSent(spared = 0) {
  const spare = keptGames().filter((game) => !game.unsent && (game.version || !game.moves.length));
  for (const { id } of spare.slice(spared)) forget(id);
}

/** @param {string} [asked] Without a usable one, it is a new game. @returns {string} Its id. */
export function openGame(asked = "") {
  const id = asked.match(`^[a-z0-9]{${ID_LENGTH}}`)?.[0] ?? newId();
  if (!keptGame(id)) {
    forgetSent(SENT_GAMES_KEPT);
    keep({ id, moves: [], at: Date.now() });
  }
  return id;
}

export const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(ID_LENGTH))].map((n) => (n % 36).toString(36)).join("");

// Release 0.5 gave games longer ids, and a stage. It promised to send none unasked, so none is unsent.
for (const { id, moves, at, ...rest } of keptGames()) {
  if (!("stage" in rest)) continue;
  const short = id.slice(0, ID_LENGTH);
  if ((keptGame(short)?.at ?? 0) <= at) {
    keep({ id: short, moves, at, ...(rest.stage === "sent" && { key: id }) });
  }
  if (short === id) continue;
  // A full storage keeps the old entry for the next page.
  if (unwritten.has(PREFIX + short)) unwritten.set(PREFIX + id, null);
  else forget(id);
}
