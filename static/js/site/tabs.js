/** What the tabs of one browser agree on: which of them acts on news, and what was dismissed. */

import { keysUnder, read, write } from "../storage.js";
import { serverNow } from "../times.js";

const KEPT_MS = 24 * 3600 * 1000;
const DISMISSED = "dismissed:";
const CLAIMS = "claims";

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * True in exactly one tab, once. Web Locks need HTTPS, and in localStorage two tabs can both find
 * a key missing, so this is an IndexedDB transaction.
 * @param {string} key
 * @returns {Promise<boolean>}
 */
export async function claim(key) {
  try {
    const transaction = (await (database ??= openDatabase())).transaction(CLAIMS, "readwrite");
    const claims = transaction.objectStore(CLAIMS);
    const old = await result(
      claims.index("at").getAllKeys(IDBKeyRange.upperBound(serverNow() - KEPT_MS)),
    );
    for (const each of old) claims.delete(each);
    if (await result(claims.count(key))) return false;
    claims.add({ at: serverNow() }, key);
    await new Promise((resolve, reject) =>
      Object.assign(transaction, { oncomplete: resolve, onabort: reject }),
    );
    return true;
  } catch {
    // Safari's Lockdown Mode has no IndexedDB. There each tab acts, which is better than none.
    database = undefined;
    const first = !sessionStorage.getItem(key);
    sessionStorage.setItem(key, "claimed");
    return first;
  }
}

/** @param {string} key */
export function dismiss(key) {
  for (const stored of keysUnder(DISMISSED)) {
    if (!isDismissed(stored.slice(DISMISSED.length))) write(stored, null);
  }
  write(DISMISSED + key, serverNow());
}

/** @param {string} key */
export function isDismissed(key) {
  return Number(read(DISMISSED + key)) > serverNow() - KEPT_MS;
}

/** @param {() => void} listener */
export function onDismissalElsewhere(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(DISMISSED) && listener());
}

function openDatabase() {
  const request = indexedDB.open("tabs");
  request.onupgradeneeded = () => request.result.createObjectStore(CLAIMS).createIndex("at", "at");
  return result(request);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
