/** A puzzle. The server judges each move, and defends or refutes. */

import { sound } from "../attention.js";
import { confirm } from "../confirm.js";
import { one } from "../dom.js";
import { gettext, sentences } from "../i18n.js";
import { settle } from "../taps.js";
import { describeMove, StudyBoard } from "./board.js";
import { frameAfter } from "./frames.js";
import { data, request, say } from "./page.js";
import { drawStanding, streakIsAtStake } from "./standing.js";

/**
 * @typedef {import("./board.js").Frame} Frame
 *
 * @typedef {object} Answer
 * @property {string} verdict
 * @property {boolean} accepted
 * @property {boolean} finished
 * @property {Frame[]} line The reply to a right move, if any, or the refutation of a wrong one.
 * @property {import("./standing.js").Standing} standing
 */

/** The latest position that the solver reached by right moves. @type {Frame} */
let reached = data.board;
const isDefence = data.kind === "defence";
const board = new StudyBoard(reached, place);
const retry = one("#retry", HTMLButtonElement);
const reveal = one("#reveal", HTMLButtonElement);

/** @param {string} [hint] */
function resume(hint) {
  board.show(reached, { playable: true, hint });
  retry.hidden = true;
  reveal.hidden = reveal.disabled = false;
  if (hint) say(gettext("Hint: %(cell)s", { cell: hint }));
  else if (isDefence) say(gettext("Find the move that does not lose."));
  else say(gettext("Find the move that wins by force."));
}

/** @param {string} cell */
async function place(cell) {
  const moves = [...reached.moves, cell];
  board.show(frameAfter(moves));
  sound("stone");
  reveal.disabled = true;
  say(gettext("The engine is thinking…"));
  /** @type {Answer | null} */
  const answer = await request("try/", { moves, wanted: board.watch() });
  if (!answer) {
    reveal.disabled = false;
    return board.show(reached, { playable: true });
  }
  if (answer.accepted) await accept(cell, answer);
  else refute(cell, answer);
  drawStanding(answer.standing);
}

/**
 * @param {string} cell
 * @param {Answer} answer
 */
async function accept(cell, { verdict, line, finished, standing }) {
  await board.playOut(line);
  reached = line[0] ?? board.frame;
  if (!finished) {
    resume();
    return say(sentences(gettext("That still wins."), describeMove(reached)), "good");
  }
  // Only in a mistake of one's own can a defence be accepted with no proof.
  const defence =
    standing.progress && verdict === "open"
      ? gettext("The engine finds no forced loss after %(cell)s.", { cell })
      : gettext("%(cell)s holds.", { cell });
  const ending = isDefence ? defence : describeMove(reached);
  if (standing.shown && standing.solved) {
    say(sentences(ending, gettext("You solved this puzzle earlier, and that still counts.")));
  } else if (standing.shown) {
    say(sentences(ending, gettext("A move was shown, so this does not count as solved.")));
  } else if (standing.solved) {
    say(sentences(ending, gettext("Solved!")), "good");
    sound("win");
  } else {
    say(sentences(ending, gettext("For it to count, reload and play it from the start.")));
  }
  reveal.hidden = true;
  one("#next", HTMLElement).classList.add("primary");
}

/**
 * @param {string} cell
 * @param {Answer} answer
 */
function refute(cell, { verdict, line }) {
  /** @type {Record<string, string>} */
  const words = {
    loss: gettext("%(cell)s loses. This is how.", { cell }),
    draw: gettext("%(cell)s only draws. This is how.", { cell }),
    open: gettext("The engine finds no forced win after %(cell)s. This is its defence.", { cell }),
  };
  const three = gettext("%(cell)s makes three in a row, and loses the game.", { cell });
  say(reached.lose.includes(cell) ? three : words[isDefence ? "loss" : verdict], "bad");
  retry.hidden = false;
  reveal.hidden = true;
  board.playOut(line, (frame) => board.show(frame, { numberedFrom: reached.moves.length }));
}

/** For the keyboard, when the button that had the focus has done its work. */
function focusBoard() {
  one('.board [tabindex="0"]', SVGElement).focus({ preventScroll: true });
}

retry.addEventListener("click", ({ detail }) => {
  settle(one(".panel", HTMLElement)); // The caption changes its height, and moves all below it.
  resume();
  if (!detail) focusBoard();
});
reveal.addEventListener("click", async ({ detail }) => {
  const question = gettext("This daily puzzle will then not count for your streak.");
  if (streakIsAtStake && !(await confirm(question, gettext("Show the move")))) return;
  if (!detail) focusBoard();
  reveal.disabled = true;
  board.show(reached);
  say(gettext("The engine is thinking…"));
  const wanted = board.watch();
  const answer = await request("reveal/", { moves: reached.moves, wanted });
  if (!wanted()) return;
  reveal.disabled = false;
  if (!answer) return board.show(reached, { playable: true });
  resume(answer.cell);
  drawStanding(answer.standing);
});
resume();
drawStanding(data.standing);
