/** The analysis board. One position is current, and all that the page shows or sends is of it. */

import { sound } from "../attention.js";
import { sideName, sideOf } from "../board/draw.js";
import { RecordList } from "../board/record.js";
import { one, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { read, write } from "../storage.js";
import { roleName, StudyBoard } from "./board.js";
import { Engine } from "./engine.js";
import { Explorer } from "./explorer.js";
import { describeCells, HeatMap, percent } from "./heat.js";
import { pointAt } from "./links.js";
import { data, say } from "./page.js";
import { Tree } from "./tree.js";

/**
 * @typedef {import("./board.js").Frame} Frame
 * @typedef {import("./engine.js").Answer} Answer
 */

const SWITCHED_OFF = "analysis:engine-off";

/** What the page was opened with. @type {{moves: string[], details: Record<string, string>}} */
const opened = data;
const tree = new Tree();
let current = tree.follow(opened.moves);
/** After a jump along the best line, its stones are numbered. @type {number | undefined} */
let numberedFrom;

const board = new StudyBoard(current.frame, play);
const explorer = new Explorer({ play, filtered: updateLinks });
const heatMap = new HeatMap();
const record = new RecordList(
  (plies) => go(tree.line()[plies]),
  (ply, cell) => go(tree.follow([...tree.line()[ply].frame.moves, cell])),
);
const engineSwitch = one("#engine", HTMLInputElement);
const engine = new Engine({
  changed: drawAnswer,
  declined: () => {
    engineSwitch.checked = false;
    consult();
  },
});

/** @param {string} cell */
function play(cell) {
  go(tree.follow([...current.frame.moves, cell]));
  sound("stone");
}

/**
 * @param {import("./tree.js").Node} node
 * @param {number} [numbered]
 */
function go(node, numbered) {
  [current, numberedFrom] = [node, numbered];
  const { moves } = tree.line().slice(-1)[0].frame;
  board.show(node.frame);
  record.draw(moves, node.frame.moves.length, { branches: tree.branches() });
  one("#return", HTMLElement).hidden = opened.moves.every((cell, ply) => cell === moves[ply]);
  updateLinks();
  explorer.follow(node.frame.moves);
  consult();
}

function updateLinks() {
  const { moves } = tree.line().slice(-1)[0].frame;
  // An imported game's names and result belong in the address only while its moves do.
  const details = moves.join() === opened.moves.join() ? opened.details : {};
  pointAt(moves, current.frame, { ...details, ...explorer.filter });
}

function consult() {
  if (engineSwitch.checked && current.frame.turn) engine.follow(current.frame.moves);
  else engine.stop();
  drawAnswer();
}

/** @param {string} [trouble] */
function drawAnswer(trouble = "") {
  const { frame } = current;
  const isOn = engineSwitch.checked;
  const answer = isOn ? engine.answerTo(frame.moves) : undefined;
  const best = answer?.line[0]?.moves.at(-1);
  const notes = answer && describeCells(answer.worths, best);
  board.mark({ playable: frame.turn !== null, numberedFrom, notes });
  heatMap.draw(answer?.worths, best);
  explorer.prove(isOn, answer?.worths);
  say(trouble || caption(frame, answer), trouble ? "bad" : "");
  drawBar(frame, answer);
  drawBestLine(answer?.line ?? [], frame.moves.length);
  one("#answer", HTMLElement).hidden = !isOn || !frame.turn;
  one("#legend", HTMLElement).hidden = !isOn;
  const thinks = isOn && frame.turn && !trouble && !answer?.final;
  const doing = answer ? gettext("Looking deeper…") : gettext("The engine is thinking…");
  setText(one("#thinking", HTMLElement), thinks ? doing : "");
}

/**
 * Without an answer the bar keeps its length, so that it does not jump at every move.
 * @param {Frame} frame
 * @param {Answer} [answer]
 */
function drawBar({ turn, result }, answer) {
  const bar = one("#bar", HTMLElement);
  const forMover = answer && (turn === "blue" ? answer.chance : 1 - answer.chance);
  const blue = result ? { blue: 1, draw: 0.5, red: 0 }[result] : forMover;
  const isEstimate = answer?.verdict === "open";
  bar.dataset.kind = blue === undefined ? "none" : isEstimate ? "estimate" : "proof";
  if (blue !== undefined) bar.style.setProperty("--blue-share", String(blue));
  const estimate = gettext("Estimate: Blue %(percent)s", { percent: `${percent(blue ?? 0)}%` });
  setText(one("#standing", HTMLElement), isEstimate ? estimate : answer ? gettext("Proved") : "");
}

/**
 * A button to go to each position. They are kept, so that the one with the focus is not lost.
 * @param {Frame[]} frames
 * @param {number} numbered
 */
function drawBestLine(frames, numbered) {
  const row = one("#best", HTMLElement);
  const blank = one("#move-button", HTMLTemplateElement).content;
  while (row.children.length > frames.length) row.lastElementChild?.remove();
  while (row.children.length < frames.length)
    row.append(one("button", HTMLElement, blank).cloneNode(true));
  frames.forEach((frame, n) => {
    const button = /** @type {HTMLElement} */ (row.children[n]);
    setText(one("span", HTMLElement, button), frame.moves.slice(-1)[0]);
    setText(one("small", HTMLElement, button), roleName(frame));
    button.dataset.side = sideOf(frame.moves.length - 1);
    button.onclick = ({ detail }) => {
      // By the second half of a double click, the button is another position's.
      if (detail < 2) go(tree.follow(frame.moves), numbered);
    };
  });
}

/**
 * @param {Frame} frame
 * @param {Answer} [answer]
 */
function caption({ moves, turn, result }, answer) {
  if (result === "draw") return gettext("Draw");
  if (!turn) return result ? gettext("%(side)s wins", { side: sideName(result) }) : "";
  if (!answer || answer.verdict === "open")
    return gettext("%(side)s to move", { side: sideName(turn) });
  if (answer.verdict === "draw") return gettext("Proved: a draw.");
  const facts = {
    mover: sideName(turn),
    winner: sideName(answer.verdict === "win" ? turn : sideOf(moves.length + 1)),
    count: answer.within ?? 0,
  };
  if (!facts.count) return gettext("%(mover)s to move. Proved: %(winner)s wins.", facts);
  return facts.count === 1
    ? gettext("%(mover)s to move. Proved: %(winner)s wins within one move.", facts)
    : gettext("%(mover)s to move. Proved: %(winner)s wins within %(count)s moves.", facts);
}

one("#return", HTMLElement).addEventListener("click", () => {
  const { moves } = current.frame;
  const left = opened.moves.findIndex((cell, ply) => cell !== moves[ply]);
  tree.follow(opened.moves);
  go(tree.line()[left]);
});
engineSwitch.addEventListener("change", () => {
  consult();
  write(SWITCHED_OFF, !engineSwitch.checked);
});
engineSwitch.checked &&= !read(SWITCHED_OFF);
go(tree.line()[Number(new URLSearchParams(location.search).get("at") ?? NaN)] ?? current);
