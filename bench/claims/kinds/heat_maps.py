"""Checks every proved cell of the analysis board's heat maps, first and final, with its length."""

from collections.abc import Iterator
from random import Random

from tqdm import tqdm

from bench.claims.solver import Solver
from bench.claims.tally import Tally
from cpu.engine.player import Player
from cpu.study.heat_map import deepen
from cpu.study.judge import Judge
from cpu.verdicts import HeatMap, Verdict, Worth
from games.rules import Cell, Position

SAMPLE = 100
ENDGAME_STONES = range(42, 56)


def check(solver: Solver, tally: Tally, random: Random, sample: int) -> None:
    engine = Player()
    judge = Judge(engine)
    for number in tqdm(range(sample), unit="position", disable=None):
        position = _from_a_game(engine, random) if number % 3 else _endgame(random)
        check_position(solver, tally, judge, position)


def check_position(solver: Solver, tally: Tally, judge: Judge, position: Position) -> None:
    first = deepen(judge, position)
    maps = [first, deepen(judge, position, first)]
    for whole in dict.fromkeys((each.verdict, each.within) for each in maps):
        _check(solver, tally, "Position", position, *whole)
    for name, worth in dict.fromkeys(_proved_cells(maps)):
        # After the move it is the other side's turn, and a winner has used one of its moves.
        within = worth.within and worth.within - (worth.verdict is Verdict.WIN)
        after = position.play(Cell.named(name))
        _check(solver, tally, "Cell", after, worth.verdict.reversed, within, worth.verdict)


def _proved_cells(maps: list[HeatMap]) -> Iterator[tuple[str, Worth]]:
    for each in maps:
        yield from (item for item in each.worths.items() if item[1].verdict is not Verdict.OPEN)


def _check(
    solver: Solver,
    tally: Tally,
    subject: str,
    position: Position,
    verdict: Verdict,
    within: int | None,
    shown_as: Verdict | None = None,
) -> None:
    claim = f"{subject}: {shown_as or verdict}{'' if within is None else ' within its length'}"
    if verdict is Verdict.DRAW:
        tally.add(claim, position, solver.result(position), Verdict.DRAW)
    elif verdict is not Verdict.OPEN:
        forces = solver.wins if verdict is Verdict.WIN else solver.loses
        tally.add(claim, position, forces(position, within))


def _from_a_game(engine: Player, random: Random) -> Position:
    """Between two of the lower rungs, who play much as people do."""
    game, rungs = Position(), random.choices(range(2, 10), k=2)
    while not game.outcome:
        game = game.play(engine.choose(game, rungs[len(game.moves) % 2], random.getrandbits(31)))
    return game.rewound(random.randrange(len(game.moves)))


def _endgame(random: Random) -> Position:
    """Few games last this long, so these are played at random, with no threats."""
    position, stones = Position(), random.choice(ENDGAME_STONES)
    while len(position.moves) < stones:
        cells = position.legal_moves()
        random.shuffle(cells)
        quiet = (p for p in map(position.play, cells) if not p.outcome and not p.threat_cells())
        position = next(quiet, Position())
    return position
