/** The tutorial: one move to find in each lesson. */

import { sound } from "../attention.js";
import { one, setText } from "../dom.js";
import { gettext, sentences } from "../i18n.js";
import { StudyBoard } from "./board.js";
import { data, say } from "./page.js";

const MISSES_BEFORE_A_HINT = 2;

/**
 * @typedef {import("./board.js").Frame} Frame
 * @type {{title: string, task: string, praise: string, board: Frame, answer: string, line: Frame[]}[]}
 */
const lessons = data.lessons;
const board = new StudyBoard(lessons[0].board, place);
const next = one("#next", HTMLButtonElement);
const progress = one("#progress", HTMLProgressElement);
let index = 0;
let misses = 0;

function begin() {
  const lesson = lessons[index];
  misses = 0;
  next.hidden = true;
  setText(one("#lesson", HTMLElement), lesson.title);
  board.show(lesson.board, { playable: true });
  say(lesson.task);
}

/** @param {string} cell */
function place(cell) {
  const { answer, board: start, line, praise, task } = lessons[index];
  if (cell !== answer) {
    const why = start.lose.includes(cell)
      ? gettext("%(cell)s makes three in a row, and loses the game.", { cell })
      : gettext("Not %(cell)s.", { cell });
    board.show(start, { playable: true, hint: ++misses >= MISSES_BEFORE_A_HINT ? answer : undefined });
    return say(sentences(why, task), "bad");
  }
  board.show(line[0]);
  board.playOut(line.slice(1));
  sound("end");
  say(praise, "good");
  progress.value = index + 1;
  next.hidden = index + 1 === lessons.length;
  one("#graduate", HTMLElement).hidden = !next.hidden;
}

next.addEventListener("click", () => {
  index++;
  begin();
});
begin();
