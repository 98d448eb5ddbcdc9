/**
 * A two-player game's page, whether the server drew it or the device kept it. The device plays the
 * game, so the network makes no difference to it, and sync.js tells the site when it can.
 */

import { confirm } from "../confirm.js";
import { csrfToken } from "../csrf.js";
import { one } from "../dom.js";
import { carried } from "../game/captions.js";
import { showGame } from "../game/page.js";
import { Play } from "../game/play.js";
import { report } from "../game/switches.js";
import { gettext } from "../i18n.js";
import { onChange, unwritten } from "../storage.js";
import { follow } from "../topics.js";
import { Referee } from "./referee.js";
import { forget, isAhead, keptGame, keptGames, openGame } from "./storage.js";
import { sync } from "./sync.js";

/** Long enough for the home page to be drawn without a deleted game, unless the line is bad. */
const DELETING_MS = 1500;
const NOT_FOUND = 4404;

/** @type {import("../game/state.js").Game} */
const drawn = carried("state");
const isBlank = location.pathname === "/play/offline/";
const id = openGame(isBlank ? (new URLSearchParams(location.search).get("game") ?? "") : drawn.id);
const referee = new Referee({ ...drawn, id });
if (isBlank) history.replaceState(null, "", `/games/${id}/${location.hash}`);
else referee.hear(drawn);

/** @type {import("../topics.js").Line | undefined} */
let line;
let isLeaving = false;

/** The game of its own that this one has become. */
const successor = () => keptGames().find(({ was }) => was === id);

function keepUp() {
  const kept = keptGame(id);
  if (!kept || kept.deleted) return void leave(Boolean(kept));
  referee.catchUp();
  if (!kept.version) return;
  line ??= follow(`games/${id}`, {
    onMessage: ({ state }) => state && referee.hear(state),
    onOpen: sync,
    onEnd: async (code) => {
      if (code !== NOT_FOUND) return;
      await sync();
      if (!keptGame(id)?.played) forget(id);
    },
  });
}

/** @param {boolean} isDeleted If not, it may have become a game of its own. */
async function leave(isDeleted) {
  if (isLeaving) return;
  isLeaving = true;
  await Promise.race([sync(), new Promise((done) => setTimeout(done, DELETING_MS))]);
  const own = !isDeleted && successor();
  location.replace(own ? `/games/${own.id}/${own.refusal === "stale" ? "#parted" : ""}` : "/");
}

const { signal } = new AbortController(); // This page is left only by a load.
onChange(keepUp);
keepUp();
const play = new Play(
  referee.game,
  ({ onMessage }) => {
    referee.onMessage = async (message) => {
      onMessage(message);
      await sync();
      if (unwritten.size && keptGame(id)?.unsent) {
        report(
          gettext("This browser cannot store the game. Keep this page open until you are online."),
        );
      }
    };
    return referee;
  },
  signal,
);
showGame(play, signal);
sync();
if (location.hash === "#parted") {
  history.replaceState(null, "", location.pathname);
  report(gettext("Another device played on differently, so both games are kept."));
}

const remove = one("#delete", HTMLElement);
remove.addEventListener("click", async () => {
  if (await confirm(gettext("Delete this game?"), remove.textContent ?? "")) {
    referee.change({ deleted: true });
  }
});

// A kept page's forms have no token.
one("#again", HTMLFormElement).addEventListener("submit", (event) => {
  if (!isBlank) return;
  event.preventDefault();
  location.assign("/play/offline/");
});

const review = one("#review", HTMLFormElement);
review.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = one("button", HTMLElement, review);
  // The site's answer shows that it is there, and has every stone.
  referee.change({ refusal: undefined });
  button.toggleAttribute("data-pending", true);
  isLeaving = true; // For the review, even if the game takes a new address meanwhile.
  await sync();
  isLeaving = false;
  button.toggleAttribute("data-pending", false);
  const kept = keptGame(id) ?? successor();
  if (!kept) return keepUp();
  if (isAhead(kept)) {
    report(
      kept.refusal === "not_seated"
        ? gettext("To review this game, sign in to the account that played it.")
        : gettext("A review needs the network. Please try again later."),
    );
    return keepUp();
  }
  const token = { type: "hidden", name: "csrfmiddlewaretoken", value: csrfToken() };
  review.append(Object.assign(document.createElement("input"), token));
  review.action = `/games/${kept.id}/review/`;
  review.submit();
});
