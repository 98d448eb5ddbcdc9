/** Drawing the status line, the buttons, and what a game does to a rating. */

import { all, one, setAttribute, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { commands, isOnline, nearSide, ratingChange } from "./state.js";
import * as status from "./status.js";

/** @param {import("./state.js").State} state */
export function drawPanel(state) {
  const { game } = state;
  const trouble = status.trouble(state);
  const detail = trouble || status.detail(state);
  const headline = status.headline(game, state.viewing);
  const line = one(".status", HTMLElement);
  line.toggleAttribute("data-trouble", Boolean(trouble));
  line.toggleAttribute("data-busy", status.cpuIsThinking(game));
  setText(one("#headline", HTMLElement), headline);
  setText(one("#detail", HTMLElement), detail);
  setText(one("#terms", HTMLElement), ["", ...status.terms(game)].join(" · "));
  one(".game", HTMLElement).toggleAttribute("data-looking-back", state.viewing !== null);
  one("#watchers", HTMLElement).hidden = !state.watchers;
  setText(one("#watchers b", HTMLElement), String(state.watchers));
  const rating = drawRatingChange(game);
  drawStake(game);

  // A countdown is read out once, not every second.
  const spoken = one("#spoken", HTMLElement);
  const news = [state.viewing === null && status.lastMove(game), headline, detail, rating].filter(
    Boolean,
  );
  const gist = news.join().replace(/\b\d+/g, state.viewing === null ? "" : "$&");
  if (spoken.dataset.gist !== gist) spoken.textContent = [...new Set(news)].join(" ");
  spoken.dataset.gist = gist;

  drawButtons(state);
}

/**
 * @param {import("./state.js").Game} game
 * @returns {string} The same in words, or nothing.
 */
function drawRatingChange(game) {
  const [box] = all("#change", HTMLElement);
  if (!box) return "";
  const change = game.turn ? null : ratingChange(game);
  box.hidden = !change;
  if (!change) return "";
  const [after, by] = [`${change.after}${change.provisional ? "?" : ""}`, status.signed(change.by)];
  setText(one("b", HTMLElement, box), after);
  setText(one("span", HTMLElement, box), by);
  return `${one("small", HTMLElement, box).textContent} ${after} (${by})`;
}

/** @param {import("./state.js").Game} game */
function drawStake({ cpu_rating: rating, assisted }) {
  const counted = rating?.score === 0.5 ? "draw" : "loss";
  const stage = rating?.stage === "counted" && assisted ? counted : rating?.stage;
  for (const line of all("[data-stage]", HTMLElement)) line.hidden = line.dataset.stage !== stage;
}

/** @param {import("./state.js").State} state */
function drawButtons(state) {
  const { game } = state;
  const offered = commands(state);
  for (const button of all("[data-command]", HTMLButtonElement)) {
    const enabled = offered[button.dataset.command ?? ""];
    button.hidden = enabled === undefined;
    // Not `disabled`, which would drop the focus.
    setAttribute(button, "aria-disabled", enabled ? null : "true");
    button.toggleAttribute("data-pending", state.pending?.type === button.dataset.command);
  }
  const mine = game.players[nearSide(game)].wants_rematch;
  setText(
    one('[data-command="no_rematch"]', HTMLElement),
    mine ? gettext("Cancel") : gettext("Decline"),
  );
  setText(one("#hints-left", HTMLElement), String(game.hints?.left ?? ""));
  const isOver = game.turn === null;
  const crowded = offered.no_rematch !== undefined;
  show("#share", !crowded && (isOver || isOnline(game) || !game.you.length));
  show("#rematch", Boolean(game.rematch));
  for (const link of all("#rematch", HTMLAnchorElement)) {
    setAttribute(link, "href", game.rematch && `/games/${game.rematch}/`);
  }
  show("#return", isOver);
  show("#review", isOver && game.moves.length > 0);
  show("#again", isOver || game.mode === "local");
  show("#next-opponent", game.result === nearSide(game) && !game.assisted);
  for (const link of all("#analyse", HTMLAnchorElement))
    link.search = `moves=${game.moves.join("")}`;
}

/**
 * @param {string} selector Of something that not every game's page has.
 * @param {boolean} shown
 */
function show(selector, shown) {
  for (const element of all(selector, HTMLElement)) element.hidden = !shown;
}
