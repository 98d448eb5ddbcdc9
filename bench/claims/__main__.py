"""Checks what the site states as proved against an exact solver, and prints the counts."""

import argparse
import pkgutil
import sys
from importlib import import_module
from random import Random

from bench.claims import kinds
from bench.claims.solver import NODES, Solver
from bench.claims.tally import Tally


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.claims", description=__doc__)
    names = [module.name for module in pkgutil.iter_modules(kinds.__path__)]
    parser.add_argument("kind", choices=names)
    parser.add_argument("--sample", type=int, help="how many to check (default: set by the kind)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--nodes", type=int, default=NODES, help="the limit for one search")
    parser.add_argument(
        "--second", metavar="COMMAND", default="", help="a solver for what lies beyond the limit"
    )
    options = parser.parse_args(arguments)
    kind, tally = import_module(f"{kinds.__name__}.{options.kind}"), Tally()
    solver = Solver(options.nodes, options.second)
    kind.check(solver, tally, Random(options.seed), options.sample or kind.SAMPLE)
    print(tally)
    sys.exit(bool(tally.contradicted))


if __name__ == "__main__":
    main()
