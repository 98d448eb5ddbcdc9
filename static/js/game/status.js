/** The game's state in words, beyond its headline. */

import { sideOf } from "../board/stones.js";
import { gettext, sentences, sideName } from "../i18n.js";
import { ending } from "./headline.js";
import { claimableIn, isAsked, isMyTurn, nearSide, opponentIsAway, other } from "./state.js";

/** After this long, a search is no longer just thinking. */
const DELAYED_MS = 6000;

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("./state.js").Game} Game
 */

/** @param {Game} game */
export const cpuIsThinking = ({ turn, players, hints, paused, cpu_failed: failed }) =>
  turn !== null && !paused && !failed && (players[turn].cpu || Boolean(hints?.awaited));

/**
 * What has gone wrong, if anything.
 * @param {State} state
 */
export function trouble(state) {
  if (state.unsent) return state.unsent;
  // Before the connection, since a database that stays away takes the socket with it.
  if (state.pending && state.unsaved) return state.unsaved;
  if (!state.connected) return state.sentAway || gettext("Connection lost. Reconnecting…");
  if (state.refusal) return state.refusal;
  if (state.game.guarded && state.game.cpu_failed) {
    return sentences(
      gettext("A rated game is at a position like this."),
      gettext("Try again later, or now for a weak move and an uncounted game."),
    );
  }
  if (state.game.cpu_failed) {
    return isMyTurn(state.game)
      ? gettext("The engine failed to find a hint. None was used up.")
      : gettext("The engine has failed. The game is saved.");
  }
  if (cpuIsThinking(state.game) && state.age > DELAYED_MS) {
    return gettext("The CPU is delayed. Your game is saved and will go on by itself.");
  }
  const wait = claimableIn(state);
  if (wait === null) return "";
  return wait
    ? gettext("Your opponent has dropped. You can claim the win in %(seconds)s s.", inSeconds(wait))
    : gettext("Your opponent has not come back.");
}

/** @param {State} state */
export function detail(state) {
  const { game, viewing, age } = state;
  if (viewing !== null) {
    return gettext("Showing move %(n)s of %(total)s", { n: viewing, total: game.moves.length });
  }
  if (!game.turn) return sentences(ending(game), rematch(game) || limited(game));
  if (game.paused) {
    return game.you.length
      ? gettext("For fair play, this game waits until your timed online game is over.")
      : gettext("This game waits while its player is in a timed online game.");
  }
  const swapped = swap(game);
  const away = opponentIsAway(game) ? gettext("Your opponent is not connected.") : "";
  if (game.clock && game.clock.first_move !== null) {
    const left = inSeconds(Math.max(0, game.clock.first_move - age));
    const due =
      game.you.length && !isMyTurn(game)
        ? gettext("Their first move is due in %(seconds)s s.", left)
        : gettext("The first move is due in %(seconds)s s.", left);
    return sentences(swapped || away || limited(game) || colour(game), due);
  }
  if (game.hints?.awaited) return gettext("Looking for a hint…");
  if (game.hints?.cell) return hint(game.hints.cell, game.hints.reason);
  if (swapped) return swapped;
  if (!game.you.length) return gettext("You are watching.");
  const news = proposal(game) || lastMove(game);
  if (away) return sentences(news, away);
  if (news) return sentences(news, engineUse(game));
  return limited(game) || gettext("Four in a row wins. Three loses.");
}

/** @param {Game} game */
const colour = ({ you }) =>
  you.length ? gettext("You are %(side)s.", { side: sideName(you[0]) }) : "";

/** @param {Game} game What a player needs to know of a takeback or a draw. */
function proposal(game) {
  if (!game.proposal) return "";
  const { kind, by, status } = game.proposal;
  const isDraw = kind === "draw";
  if (status === "accepted") return gettext("The move was taken back.");
  if (status === "declined") {
    if (!game.you.includes(by)) return "";
    return isDraw ? gettext("The draw was declined.") : gettext("The takeback was declined.");
  }
  const facts = { cell: game.moves.at(game.turn === by ? -2 : -1) ?? "" };
  if (isAsked(game)) {
    return isDraw
      ? gettext("Your opponent offers a draw.")
      : gettext("Your opponent asks to take back %(cell)s.", facts);
  }
  return isDraw
    ? gettext("You have offered a draw.")
    : gettext("You have asked to take back %(cell)s.", facts);
}

/** @param {Game} game */
function engineUse({ players }) {
  const users = Object.values(players).filter((player) => player.used_engine);
  if (users.length === 2) return gettext("Both players used the engine.");
  const name = users[0]?.name ?? gettext("Former player");
  return users.length ? gettext("%(name)s used the engine.", { name }) : "";
}

/**
 * The offer of a swap, or what a swap did, until the viewer has moved in their new colour.
 * @param {Game} game
 */
function swap(game) {
  const { swapped, moves, mode, level, you } = game;
  if (game.can_swap && isMyTurn(game)) return gettext("Swap, or place a stone to stay Red.");
  if (!swapped) return "";
  if (you.includes("blue") && moves.length <= 2) {
    return sentences(gettext("You are Blue now."), moves.length === 2 ? lastMove(game) : "");
  }
  if (moves.length !== 1) return "";
  if (!you.length) return gettext("The colours have been swapped.");
  if (mode !== "cpu") return gettext("Your opponent swapped. You are Red now.");
  return level === "advanced" && moves[0] === "e5"
    ? gettext("The CPU swapped and took e5, a proved win. Undo, and open nearer the edge.")
    : gettext("The CPU swapped and took your stone. You are Red now.");
}

/**
 * @param {string} cell
 * @param {string | null} reason
 */
function hint(cell, reason) {
  /** @type {Record<string, string>} */
  const reasons = {
    four: gettext("This makes four and wins."),
    chain: gettext("This starts a chain of threats that wins by force."),
    win: gettext("This is proved to win."),
    only_defence: gettext("The only defence: every other move loses."),
    lost: gettext("This position is already lost against best play. This move holds out."),
    draw: gettext("With best play this is a draw."),
    balanced: gettext("A balanced opening: the CPU gains little by swapping."),
    swap: gettext("Swapping looks better. If you play on, try this cell."),
    estimate: gettext("The engine's best guess. Nothing is proved."),
  };
  return [gettext("Hint: %(cell)s", { cell }), reasons[reason ?? ""]].filter(Boolean).join(" · ");
}

/** @param {Game} game */
export function lastMove({ moves }) {
  const cell = moves.at(-1);
  const side = sideName(sideOf(moves.length - 1));
  return cell ? gettext("%(side)s played %(cell)s.", { side, cell }) : "";
}

/**
 * What the record adds to the mode and the clock.
 * @param {Game} game
 */
export function terms(game) {
  /** @type {Record<string, string>} */
  const unrated = {
    casual: gettext("Casual"),
    daily_limit: limited(game),
    colours: limited(game),
    aborted: gettext("Unrated: aborted"),
    barred: gettext("Unrated by the operator's decision"),
    voided: gettext("Voided by the operator: not counted"),
  };
  return [
    game.rated && gettext("Rated"),
    game.unrated_because && unrated[game.unrated_because],
    game.preset !== null && gettext("Practice: not counted"),
    game.swapped && gettext("Colours swapped after move 1"),
    game.assisted && game.mode === "cpu" && gettext("With help: not counted"),
    !(game.turn && game.you.length) && engineUse(game),
  ].filter(Boolean);
}

/** @param {Game} game */
function limited({ unrated_because: reason }) {
  if (reason === "colours") return gettext("Unrated: Blue must first play a rated game as Red.");
  return reason === "daily_limit" ? gettext("Unrated: a pair gets 10 rated games a day.") : "";
}

/** @param {Game} game */
function rematch(game) {
  if (!game.you.length) return "";
  if (game.players[nearSide(game)].wants_rematch) {
    const waits = !game.clock && !game.players[other(nearSide(game))].bot;
    return waits
      ? gettext("You can leave. The offer waits for a week.")
      : gettext("Waiting for your opponent…");
  }
  const offered = game.players[other(nearSide(game))].wants_rematch;
  return offered ? gettext("Your opponent offers a rematch.") : "";
}

/** @param {number} ms */
const inSeconds = (ms) => ({ seconds: Math.ceil(ms / 1000) });
