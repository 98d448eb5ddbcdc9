/** Whose turn it is, or how the game ended, in words. */

import { gettext, sentences, sideName } from "../i18n.js";
import { isMyTurn, other } from "./state.js";

/** @typedef {import("./state.js").Game} Game */

/**
 * @param {Game} game
 * @param {number | null} [viewing]
 */
export function headline(game, viewing = null) {
  const { turn, result, you } = game;
  const personal = you.length === 1;
  if (turn) {
    if (viewing !== null) return gettext("Looking back");
    if (game.paused || (game.guarded && game.cpu_failed)) return gettext("Paused");
    if (game.players[turn].cpu && game.cpu_failed) return gettext("The CPU could not move");
    if (game.players[turn].cpu) return gettext("The CPU is thinking…");
    if (!personal) return gettext("%(side)s to move", { side: sideName(turn) });
    return isMyTurn(game) ? gettext("Your turn") : gettext("Opponent's turn");
  }
  if (!result) return gettext("Game aborted");
  if (result === "draw") return gettext("Draw");
  if (personal && you.includes(result)) return gettext("You win!");
  if (personal && !(game.mode === "cpu" && game.assisted)) return gettext("You lose");
  return gettext("%(side)s wins", { side: sideName(result) });
}

/** @param {Game} game */
export function ending(game) {
  const { result, reason, aborted_by: aborter, ended_because: cause, clock } = game;
  if (game.mistake && game.you.length) return endingAgainstCpu(game);
  if (reason === "agreement") return gettext("The players agreed to a draw.");
  if (result === "draw") return gettext("The board is full.");
  const subject = result ? (reason === "four" ? result : other(result)) : aborter;
  if (!subject) return gettext("It ended before both sides had moved.");
  const named = { side: sideName(subject) };
  switch (cause ?? reason) {
    case "four":
      return gettext("%(side)s made four in a row.", named);
    case "three":
      return gettext("%(side)s made three in a row.", named);
    case "resignation":
      return gettext("%(side)s resigned.", named);
    case "time":
      return gettext("%(side)s ran out of time.", named);
    case "aborted":
      return gettext("%(side)s aborted before both sides had moved.", named);
    case "no_first_move":
      return gettext("%(side)s did not make a first move in time.", named);
    case "account_closed":
      return gettext("%(side)s's account was closed.", named);
    default:
      return clock
        ? gettext("%(side)s was disconnected for over a minute.", named)
        : gettext("%(side)s left the game.", named);
  }
}

/** @param {Game} game One that a stone decided, as its player is told of it. */
function endingAgainstCpu({ result, reason, mistake, you }) {
  const byFour = reason === "four";
  if (result === you[0]) {
    return byFour ? gettext("You made four in a row.") : gettext("The CPU made three in a row.");
  }
  /** @type {Record<string, string>} */
  const causes = {
    missed_four: gettext("You missed a chance to make four."),
    double_threat: gettext("You faced two threats at once."),
    forced_three: gettext("There was no safe way to block."),
    open_threat: gettext("You could have blocked it."),
  };
  return sentences(
    byFour ? gettext("The CPU made four in a row.") : gettext("You made three in a row."),
    causes[mistake ?? ""],
  );
}
