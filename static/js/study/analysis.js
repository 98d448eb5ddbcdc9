/** The analysis board: a tree of moves, of which the address holds the current line. */

import { sideName } from "../board/draw.js";
import { RecordList } from "../board/record.js";
import { one } from "../dom.js";
import { gettext } from "../i18n.js";
import { roleName, StudyBoard } from "./board.js";
import { data, form, request, say } from "./page.js";

/**
 * @typedef {import("./board.js").Frame} Frame
 * @typedef {{verdict: string, cells: Record<string, string>, line: Frame[]}} Answer
 * @typedef {{frame: Frame, children: Node[], answer?: Answer}} Node The first child is the line.
 */

/** @type {Node} */
const root = { frame: data.boards[0], children: [] };
let current = follow(root, data.boards.slice(1));
const board = new StudyBoard(current.frame, place);
const record = new RecordList((plies) => go(line()[plies]));
const askButton = one("#ask", HTMLButtonElement);

/**
 * Make these positions the line from a node, and keep what was there as a branch.
 * @param {Node} node
 * @param {Frame[]} frames
 */
function follow(node, frames) {
  for (const frame of frames) {
    const known = node.children.find((child) => child.frame.moves.at(-1) === frame.moves.at(-1));
    const next = known ?? { frame, children: [] };
    node.children = [next, ...node.children.filter((child) => child !== next)];
    node = next;
  }
  return node;
}

function line() {
  const nodes = [root];
  for (let node = root.children[0]; node; node = node.children[0]) nodes.push(node);
  return nodes;
}

/** @param {Node} node */
function go(node) {
  current = node;
  const { frame, answer, children } = node;
  const { moves } = line().slice(-1)[0].frame;
  const shown = frame.moves.length;
  board.show(frame, { playable: frame.turn !== null, verdicts: answer?.cells });
  record.draw(moves, shown);
  say(caption(node));

  askButton.disabled = !frame.turn || Boolean(answer);
  one("#answer", HTMLElement).hidden = !answer;
  const best = answer?.line ?? [];
  one("#best", HTMLElement).replaceChildren(...best.map((_, n) => button(best.slice(0, n + 1), best)));
  one("#branching", HTMLElement).hidden = children.length < 2;
  one("#branches", HTMLElement).replaceChildren(...children.slice(1).map((child) => button([child.frame])));

  const query = new URLSearchParams(moves.length ? { moves: moves.join("") } : {});
  if (shown < moves.length) query.set("at", String(shown));
  history.replaceState(null, "", `${location.pathname}${moves.length ? `?${query}` : ""}`);
  query.set("openExternalBrowser", "1");
  one("#share", HTMLElement).dataset.share = `${location.origin}${location.pathname}?${query}`;
}

/**
 * @param {Frame[]} frames The way from the current position to where the button leads.
 * @param {Frame[]} [whole] The line that they begin.
 */
function button(frames, whole = frames) {
  const element = document.createElement("button");
  const [last] = frames.slice(-1);
  element.className = "small";
  element.append(last.moves.slice(-1)[0]);
  if (roleName(last)) element.appendChild(document.createElement("small")).append(roleName(last));
  element.addEventListener("click", () => {
    follow(current, whole);
    go(follow(current, frames));
  });
  return element;
}

/** @param {Node} node */
function caption({ frame: { turn, result }, answer }) {
  if (result === "draw") return gettext("Draw");
  if (!turn) return result ? gettext("%(side)s wins", { side: sideName(result) }) : "";
  const side = { side: sideName(turn) };
  if (answer?.verdict === "win") return gettext("Proved: %(side)s to move wins.", side);
  if (answer?.verdict === "loss") return gettext("Proved: %(side)s to move loses.", side);
  if (answer?.verdict === "draw") return gettext("Proved: a draw.");
  if (answer) return gettext("Unsettled. The best line is only an estimate.");
  return gettext("%(side)s to move", side);
}

/** @param {string} cell */
async function place(cell) {
  const from = current;
  board.show(from.frame, { pending: cell });
  const frame = await request(`/analysis/position/?moves=${[...from.frame.moves, cell].join("")}`);
  if (current !== from) return;
  if (frame) go(follow(from, [frame]));
  else board.show(from.frame, { playable: true });
}

askButton.addEventListener("click", async () => {
  const node = current;
  say(gettext("The engine is thinking…"));
  const wanted = () => current === node;
  node.answer = await request("/analysis/engine/", { body: form(node.frame.moves), wanted });
  if (node.answer) go(node);
});

go(line()[Number(new URLSearchParams(location.search).get("at") ?? NaN)] ?? current);
