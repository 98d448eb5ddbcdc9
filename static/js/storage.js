/** The device's local storage, which may be full, or denied to the site. */

/** What a full or denied storage did not take. It lasts as long as the page. @type {Map<string, any>} */
export const unwritten = new Map();
const changes = new EventTarget();

/** @param {string} key */
export function read(key) {
  try {
    return unwritten.has(key)
      ? unwritten.get(key)
      : JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null removes it.
 */
export function write(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    unwritten.delete(key);
  } catch {
    unwritten.set(key, value);
  }
  changes.dispatchEvent(new Event("change"));
}

/** @param {string} prefix */
export function keysUnder(prefix) {
  const keys = new Set(unwritten.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // The browser denies the site its storage.
  }
  return [...keys].filter((key) => key.startsWith(prefix));
}

/** @param {() => void} listener Called when this page or another may have changed something. */
export function onChange(listener) {
  changes.addEventListener("change", listener);
  addEventListener("storage", listener);
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}
