/**
 * The rules, for boards that answer without the server. No DOM here.
 * It is a copy of games/rules, and the same cases test both. The server judges whatever is stored.
 */

/**
 * @typedef {"blue" | "red"} Side
 *
 * @typedef {object} Position What `board_state` in games/rendering/snapshots.py gives.
 * @property {string[]} moves
 * @property {Side | null} turn Null once the game is over.
 * @property {string[]} lose Where the mover would make three, and no four.
 * @property {Side | "draw" | null} result
 * @property {"four" | "three" | "full" | null} reason
 * @property {string[][]} lines The runs that ended the game.
 */

/** Each cell's axial coordinates from the centre, in reading order. */
const POINTS = new Map(
  [..."abcdefghi"].flatMap((letter, row) => {
    const r = row - 4;
    const first = Math.max(-4, -4 - r);
    return Array.from({ length: 9 - Math.abs(r) }, (_, n) => [letter + (n + 1), [first + n, r]]);
  }),
);
const AT = new Map([...POINTS].map(([cell, point]) => [point.join(), cell]));
const DIRECTIONS = [
  [1, 0],
  [-1, 1],
  [0, 1],
];

/** The names of the cells, from a1 to i5. @type {readonly string[]} */
export const CELLS = [...POINTS.keys()];

/**
 * The position that the moves lead to from the empty board.
 * @param {readonly string[]} moves
 * @returns {Position}
 * @throws {RangeError} If a cell is unknown or taken, or is played after the end.
 */
export function positionAfter(moves) {
  /** @type {Pick<Position, "result" | "reason" | "lines"> | null} */
  let outcome = null;
  for (const [ply, cell] of moves.entries()) {
    if (outcome || !POINTS.has(cell) || moves.indexOf(cell) < ply)
      throw new RangeError(`${cell} cannot be played`);
    outcome = judge(moves.slice(0, ply), cell);
  }
  if (outcome) return { moves: [...moves], turn: null, lose: [], ...outcome };
  const turn = sideOf(moves.length);
  const lose = cellsMaking(moves, turn, (length) => length === 3);
  return { moves: [...moves], turn, lose, result: null, reason: null, lines: [] };
}

/**
 * Where a side would make four: its wins if it is to move, and else its threats.
 * There are none once the game is over.
 * @param {readonly string[]} moves
 * @param {Side} side
 */
export const fourCells = (moves, side) =>
  positionAfter(moves).turn ? cellsMaking(moves, side, (length) => length >= 4) : [];

/** @param {number} ply From 0. @returns {Side} */
const sideOf = (ply) => (ply % 2 ? "red" : "blue");

/** @param {readonly string[]} moves @param {Side} side */
const stonesOf = (moves, side) => new Set(moves.filter((_, ply) => sideOf(ply) === side));

/**
 * How a move ends the game, if it does.
 * @param {string[]} before
 * @param {string} cell
 * @returns {Pick<Position, "result" | "reason" | "lines"> | null}
 */
function judge(before, cell) {
  const mover = sideOf(before.length);
  const runs = runsThrough(cell, stonesOf(before, mover)).sort();
  const fours = runs.filter((run) => run.length >= 4);
  const threes = runs.filter((run) => run.length === 3);
  if (fours.length) return { result: mover, reason: "four", lines: fours };
  if (threes.length) return { result: sideOf(before.length + 1), reason: "three", lines: threes };
  return before.length + 1 === CELLS.length ? { result: "draw", reason: "full", lines: [] } : null;
}

/**
 * The empty cells at which a side's longest run would be of a wanted length.
 * @param {readonly string[]} moves
 * @param {Side} side
 * @param {(length: number) => boolean} wanted
 */
function cellsMaking(moves, side, wanted) {
  const stones = stonesOf(moves, side);
  return CELLS.filter(
    (cell) =>
      !moves.includes(cell) &&
      wanted(Math.max(...runsThrough(cell, stones).map((run) => run.length))),
  );
}

/**
 * The unbroken run of stones around a cell in each direction, in reading order.
 * @param {string} cell
 * @param {Set<string>} stones
 */
const runsThrough = (cell, stones) =>
  DIRECTIONS.map(([dq, dr]) => [
    ...ray(cell, -dq, -dr, stones).reverse(),
    cell,
    ...ray(cell, dq, dr, stones),
  ]);

/**
 * @param {string} cell
 * @param {number} dq
 * @param {number} dr
 * @param {Set<string>} stones
 * @returns {string[]}
 */
function ray(cell, dq, dr, stones) {
  const [q, r] = /** @type {number[]} */ (POINTS.get(cell));
  const next = AT.get(`${q + dq},${r + dr}`);
  return next && stones.has(next) ? [next, ...ray(next, dq, dr, stones)] : [];
}
