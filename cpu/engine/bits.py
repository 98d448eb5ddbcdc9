"""Bit operations for kernels, each a single instruction."""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from cpu.engine.jit import inlined


def _instruction(emit: Callable[[Any, Any], Any]) -> Any:
    def define(_typing_context: object, _bits: object) -> tuple[object, object]:
        def generate(_context: object, builder: Any, _signature: object, arguments: Any) -> Any:
            return emit(builder, arguments[0])

        return types.int64(types.int64), generate

    return intrinsic(define)


_population = _instruction(lambda builder, bits: builder.ctpop(bits))
_trailing_zeros = _instruction(lambda builder, bits: builder.cttz(bits, cgutils.true_bit))


@inlined
def count(bits: int) -> int:
    return int(_population(bits))


@inlined
def first(bits: int) -> int:
    """The index of the lowest bit of a set that is not empty."""
    return int(_trailing_zeros(bits))


@inlined
def lowest(bits: int) -> int:
    """The set of just the lowest bit."""
    return bits & -bits


@inlined
def several(bits: int) -> bool:
    return bits & (bits - 1) != 0
