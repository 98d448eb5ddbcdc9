/** The games that this device keeps, one entry each in its local storage. */

const PREFIX = "offline-game:";

/**
 * @typedef {object} KeptGame
 * @property {string} id
 * @property {string[]} moves
 * @property {number} at When it last changed, in milliseconds since 1970.
 * @property {"playing" | "finished" | "sent"} stage
 */

/** @returns {KeptGame[]} The newest first. */
export function keptGames() {
  try {
    return Object.entries(localStorage)
      .filter(([key]) => key.startsWith(PREFIX))
      .map(([, text]) => JSON.parse(text))
      .sort((one, other) => other.at - one.at);
  } catch {
    return []; // The browser denies the site its storage.
  }
}

/** @param {string} id */
export const keptGame = (id) => keptGames().find((game) => game.id === id);

/**
 * @param {KeptGame} game One with no moves is removed.
 * @returns {boolean} False if the storage is denied or full.
 */
export function keep(game) {
  try {
    if (game.moves.length) localStorage.setItem(PREFIX + game.id, JSON.stringify(game));
    else localStorage.removeItem(PREFIX + game.id);
    return true;
  } catch {
    return false;
  }
}

/** @param {() => void} listener Called when another page may have changed a game. */
export function onChangeElsewhere(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener());
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}
