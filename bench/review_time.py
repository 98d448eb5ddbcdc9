"""Time reviews of long games beside Advanced's moves: `python -m bench.review_time`."""

import time
from random import Random

from cpu.engine.player import Player
from cpu.study.judge import Judge
from cpu.study.review import review_game
from games.levels import Level
from games.rules import Position

GAMES = 10
PLIES = 30
UNSETTLED = Position.after(["a3", "e5", "c3"])  # Advanced takes its whole time over it.


def long_game(engine: Player, random: Random) -> Position:
    position = Position()
    while len(position.moves) < PLIES:
        position = Position() if position.outcome else position
        position = position.play(engine.choose(position, Level.BEGINNER, random.getrandbits(31)))
    return position


if __name__ == "__main__":
    engine, random, seconds = Player(), Random(1), []
    for _ in range(GAMES):
        game = long_game(engine, random)
        began = time.perf_counter()
        review_game(Judge(engine), game, lambda done: None)
        seconds.append(time.perf_counter() - began)
    began = time.perf_counter()
    engine.choose(UNSETTLED, Level.ADVANCED, 1)
    move = time.perf_counter() - began
    print(f"{GAMES} games of {PLIES} moves: mean {sum(seconds) / GAMES:.1f} s, ", end="")
    print(f"slowest {max(seconds):.1f} s, or {max(seconds) / move:.1f} of Advanced's moves")
