"""Measures the site under load, on loopback. Each benchmark's `--help` has its method."""

import argparse
import gc
import json
import resource

from bench.load import (
    analysis,
    arena,
    background,
    bots,
    capacity,
    idle,
    moves,
    onlookers,
    pages,
    soak,
    sweeps,
    thinking,
)

BENCHMARKS = [
    moves,
    soak,
    capacity,
    sweeps,
    onlookers,
    thinking,
    analysis,
    pages,
    background,
    bots,
    arena,
    idle,
]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.load", description=__doc__)
    commands = parser.add_subparsers(required=True)
    for benchmark in BENCHMARKS:
        name, method = benchmark.__name__.split(".")[-1], str(benchmark.__doc__)
        command = commands.add_parser(name, help=method.splitlines()[0], description=method)
        command.set_defaults(run=benchmark.run)
        command.add_argument(
            "--postgres",
            metavar="URL",
            default="",
            help="a server on which a database may be created, and dropped again (default: SQLite)",
        )
        benchmark.add_arguments(command)
    options = vars(parser.parse_args(arguments))
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    gc.set_threshold(100_000, 100, 100)  # The clients' own pauses would count as the site's.
    print(json.dumps(options.pop("run")(**options), indent=2))


if __name__ == "__main__":
    main()
