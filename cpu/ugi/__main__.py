"""The engine over UGI on the standard streams."""

import signal
import sys
from contextlib import suppress
from functools import partial

from cpu.engine.warmup import warm_up
from cpu.ugi.session import converse


def main() -> None:
    warm_up(partial(print, "Compiling the engine; later starts are quick.", file=sys.stderr))
    # Once nobody reads the answers, end at once and quietly, as other filters do.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # Stray bytes must reach the session as an unknown command, not as a decoding error.
    lines = (line.decode("utf-8-sig", errors="replace") for line in sys.stdin.buffer)
    with suppress(KeyboardInterrupt):
        converse(lines, partial(print, flush=True))


if __name__ == "__main__":
    main()
