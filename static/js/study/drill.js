/** The drill of Red's first reply. The page has the answers, from cpu/puzzles/drill.py. */

import { sound } from "../attention.js";
import { one, setText } from "../dom.js";
import { gettext, sentences } from "../i18n.js";
import { settle } from "../taps.js";
import { StudyBoard } from "./board.js";
import { frameAfter } from "./frames.js";
import { data, say } from "./page.js";

/** @type {{first: string, replies: Record<string, number>, toughest: string[]}[]} */
const round = data.round;
let index = 0;
/** The questions that had a wrong reply, or whose answer was shown. @type {Set<number>} */
const missed = new Set();
const board = new StudyBoard(frameAfter([round[0].first]), place);
const next = one("#next", HTMLButtonElement);
const again = one("#again", HTMLAnchorElement);
const reveal = one("#reveal", HTMLButtonElement);
const progress = one("#progress", HTMLProgressElement);

function begin() {
  const { first, toughest } = round[index];
  next.hidden = true;
  reveal.hidden = false;
  ask();
  const task = toughest.length
    ? gettext("Every reply is proved lost, so this one is not scored. Which is hardest to beat?")
    : gettext("Find a reply that is not proved lost.");
  say(sentences(gettext("Blue opens at %(cell)s.", { cell: first }), task));
}

/** @param {string} [hint] */
function ask(hint) {
  const { first } = round[index];
  board.show(frameAfter([first]), { playable: true, hint });
  linkTo([first]);
}

/** @param {string[]} moves */
function linkTo(moves) {
  one("#analyse", HTMLAnchorElement).search = `?moves=${moves.join("")}`;
}

/** @param {string} cell */
function place(cell) {
  const { first, replies, toughest } = round[index];
  if (cell in replies) {
    say(praise(cell), "good");
    sound("win");
  } else if (toughest.length) {
    say(sympathy(cell));
    sound("stone");
  } else {
    missed.add(index);
    ask();
    linkTo([first, cell]);
    return say(gettext("%(cell)s is proved lost. Try another reply.", { cell }), "bad");
  }
  board.show(frameAfter([first, cell]));
  linkTo([first, cell]);
  conclude();
}

/** @param {string} cell */
function praise(cell) {
  const { replies } = round[index];
  const [[best, most]] = Object.entries(replies);
  return sentences(
    gettext("%(cell)s is not proved lost, nor proved safe.", { cell }),
    gettext("The engine estimates Red's chance at %(percent)s.", { percent: `${replies[cell]}%` }),
    replies[cell] === most
      ? gettext("No reply has a better estimate.")
      : gettext("It prefers %(cell)s, at %(percent)s.", { cell: best, percent: `${most}%` }),
  );
}

/** @param {string} cell */
function sympathy(cell) {
  const { toughest } = round[index];
  return sentences(
    toughest.includes(cell)
      ? gettext("%(cell)s is among the replies that took the longest search to refute.", { cell })
      : gettext("%(cell)s took a longer search to refute.", { cell: toughest[0] }),
    gettext("Blue must still find the win. Under the swap rule, swap instead."),
  );
}

function conclude() {
  progress.value = index + 1;
  const onward = index + 1 < round.length ? next : again;
  reveal.hidden = true;
  onward.hidden = false;
  if (onward === next) return;
  const scored = round.flatMap(({ toughest }, n) => (toughest.length ? [] : [n]));
  const score = { right: scored.filter((n) => !missed.has(n)).length, all: scored.length };
  setText(
    one("#score", HTMLElement),
    gettext("Right at the first try: %(right)s of %(all)s", score),
  );
}

/** For the keyboard, when the button that had the focus has done its work. */
function focusBoard() {
  one('.board [tabindex="0"]', SVGElement).focus({ preventScroll: true });
}

next.addEventListener("click", ({ detail }) => {
  settle(one(".panel", HTMLElement)); // The caption changes its height, and moves all below it.
  index++;
  begin();
  if (!detail) focusBoard();
});
reveal.addEventListener("click", ({ detail }) => {
  const { replies, toughest } = round[index];
  const [cell] = [...Object.keys(replies), ...toughest];
  missed.add(index);
  ask(cell);
  say(gettext("Hint: %(cell)s", { cell }));
  if (!detail) focusBoard();
});
begin();
