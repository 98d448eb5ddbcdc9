"""Walks every Red reply against the moves that Advanced plays as Blue."""

import argparse
import sys
from collections import Counter
from pathlib import Path
from random import Random

from tqdm import tqdm

from bench.proof.checker import RefutedError, Shape, Strategy, every_game
from cpu.engine.book import BOOK_FILE, read_book
from cpu.engine.geometry import cell_of
from cpu.engine.player import Player
from cpu.engine.searcher import Report
from games.levels import Level
from games.rules import Cell, Position


def advanced(player: Player, random: Random, reports: list[Report]) -> Strategy:
    """Advanced with a new seed at each move. A move that consults the clock is no proof."""

    def choose(position: Position) -> Cell:
        def searched(_report: Report) -> None:
            raise RefutedError(position)

        report = player.think(position, Level.ADVANCED, random.getrandbits(32), listener=searched)
        if report.nodes:
            reports.append(report)
        return cell_of(report.move)

    return choose


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.proof.check", description=__doc__)
    parser.add_argument("--book", type=Path, default=BOOK_FILE)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)
    chains: list[Report] = []
    won: set[Shape] = set()
    try:
        blue = advanced(Player(book=read_book(options.book)), Random(options.seed), chains)
        games = tqdm(every_game(blue, Position(), won), unit=" games", unit_scale=True)
        lengths = Counter(len(game.moves) for game in games)
    except (OSError, ValueError, RefutedError) as error:
        sys.exit(str(error))
    print(f"Blue wins all {lengths.total():,} games, from {len(won):,} distinct Red turns.")
    print(f"The longest game has {max(lengths)} moves.")
    print(f"The hardest chain takes {max(chain.nodes for chain in chains):,} nodes to find.")


if __name__ == "__main__":
    main()
