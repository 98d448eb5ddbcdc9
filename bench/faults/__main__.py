"""Play games on a site whose parts are killed at random, then audit its database.

python -m bench.faults [--games 200] [--pairs 8] [--seed 1]
"""

import argparse
import json
import random
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count
from pathlib import Path

from tqdm import tqdm

from bench.faults.audit import audit
from bench.faults.players import Regulars
from bench.live.site import Site

VICTIMS = ["web", "quick", "deep", "redis"]
SECONDS_BETWEEN_KILLS = (3, 9)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="at least")
    parser.add_argument("--pairs", type=int, default=8, help="games that are on at once")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--database-url", default="", help="an empty PostgreSQL database")
    options = parser.parse_args()

    env = {"DATABASE_URL": options.database_url}
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder), env) as site:
        pairs = [Regulars(site.url, n, options.seed) for n in range(options.pairs)]
        kills = play_under_fire(site, pairs, options.games, random.Random(options.seed))
        rows = json.loads(site.run("dumpdata", "accounts.user", "games").stdout)
    faults = audit(rows, [game for pair in pairs for game in pair.games])
    moves = sum(len(game.acknowledged) for pair in pairs for game in pair.games)
    games = sum(len(pair.games) for pair in pairs)
    print(json.dumps({"games": games, "moves": moves, "kills": kills, **faults}))
    return int(any(faults.values()))


def play_under_fire(
    site: Site, pairs: list[Regulars], games: int, rng: random.Random
) -> Counter[str]:
    numbers, kills = count(), Counter[str]()
    progress = tqdm(total=games, unit="game", disable=None)

    def keep_playing(pair: Regulars) -> None:
        while (number := next(numbers)) < games or len(kills) < len(VICTIMS):
            pair.play(number)
            progress.update()

    with progress, ThreadPoolExecutor(len(pairs)) as threads:
        playing = [threads.submit(keep_playing, pair) for pair in pairs]
        victims: list[str] = []
        while wait(playing, timeout=rng.uniform(*SECONDS_BETWEEN_KILLS)).not_done:
            victims = victims or rng.sample(VICTIMS, len(VICTIMS))
            site.kill(victim := victims.pop())
            kills[victim] += 1
        for done in playing:
            done.result()
    return kills


if __name__ == "__main__":
    sys.exit(main())
