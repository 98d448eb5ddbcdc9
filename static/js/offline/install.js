/** What every page does to prepare the device for being offline, and to catch up afterwards. */

import { onPage } from "../mount.js";
import { read, write } from "../storage.js";
import { forgetSent, isAhead, keptGames, UNSENT_SOUND } from "./storage.js";
import { sync } from "./sync.js";

/** Until then the line is left to the page and its socket. */
const AFTER_LOAD_MS = 1000;

const root = document.documentElement;
const isCopy = document.body.hasAttribute("data-offline-copy");
const language = root.lang; // A page translator may change it later.

/** The kept pages are nobody's, so the service worker dresses them in these. */
async function notePreferences() {
  const attributes = [...root.attributes]
    .filter(({ name }) => name.startsWith("data-") && name !== "data-unsent")
    .map(({ name, value }) => [name, value]);
  const cache = await caches.open("preferences");
  await cache.put("/preferences", new Response(JSON.stringify({ language, attributes })));
}

async function install() {
  const { serviceWorker } = navigator;
  const keep = async () => (await serviceWorker.ready).active?.postMessage("keep");
  serviceWorker.addEventListener("controllerchange", keep);
  keep();
  await serviceWorker.register("/service-worker.js");
}

/** @param {() => Promise<void>} step It fails with no network or storage, and no page needs it. */
const attempt = (step) => () => step().catch(() => {});

if (read(UNSENT_SOUND) !== null) root.toggleAttribute("data-muted", !read(UNSENT_SOUND));

// Plain HTTP has neither, except on localhost.
if ("serviceWorker" in navigator && "caches" in self) {
  attempt(notePreferences)();
  new MutationObserver(attempt(notePreferences)).observe(root, { attributes: true });
  addEventListener("load", () => setTimeout(attempt(install), AFTER_LOAD_MS));
}

// Whoever signs out leaves behind only what the site does not have yet.
if (!isCopy) {
  const [, player = ""] = (document.body.dataset.shell ?? "").split(" ");
  if (read("player") && read("player") !== player) forgetSent();
  write("player", player || null);
}

onPage("main", () => {
  const games = keptGames().filter((game) => !game.deleted && (isCopy || isAhead(game)));
  // At a game's address, the device stands in for a site that is away or knows less.
  const here = games.find(({ id }) => location.pathname === `/games/${id}/`);
  if (here && !document.querySelector("#delete")) {
    location.replace(`/play/offline/?game=${here.id}${location.hash}`);
  } else if (games.length && document.querySelector("#kept")) {
    import("./list.js").then(({ drawList }) => drawList());
  }
});

sync();
addEventListener("online", sync);
