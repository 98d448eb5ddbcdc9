"""Gets every kernel ready, so that nothing is compiled while a player waits."""

from collections.abc import Callable

from numba.core import event

# The player imports, and so declares, every kernel that it can run.
import cpu.engine.player  # noqa: F401
from cpu.engine.jit import compile_pending


def warm_up(on_compile: Callable[[], None]) -> None:
    """Load the kernels from disk. If any must be compiled instead, call `on_compile` first."""
    with event.install_listener("numba:compile", _FirstCompile(on_compile)):
        compile_pending()


class _FirstCompile(event.Listener):
    def __init__(self, announce: Callable[[], None]) -> None:
        self._announce = announce
        self._announced = False

    def on_start(self, event: event.Event) -> None:
        if not self._announced:
            self._announced = True
            self._announce()

    def on_end(self, event: event.Event) -> None:
        """Only the start is of interest."""
