"""Short vectors that kernels keep in registers. LLVM maps them to whatever the processor has.

Numba's own vectoriser works only on loops over memory. Every operation here has a fixed order
and none is fused, so results are the same on any machine.
"""

import operator
from collections.abc import Callable
from typing import Annotated, Any, Protocol, Self

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

WORD_COUNT = 4
LANE_COUNT = 32


class _Words(Protocol):
    def __and__(self, other: Self) -> Self: ...
    def __or__(self, other: Self) -> Self: ...
    def __lshift__(self, other: Self) -> Self: ...
    def __rshift__(self, other: Self) -> Self: ...


class _Lanes(Protocol):
    def __add__(self, other: Self) -> Self: ...
    def __mul__(self, other: Self) -> Self: ...


class _Vector(types.Type):
    def __init__(self, item: Any, layout: Any) -> None:
        self.item, self.layout = item, layout
        super().__init__(f"{item}x{layout.count}")


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: object, vector: _Vector) -> None:
        super().__init__(manager, vector, vector.layout)  # type: ignore[no-untyped-call]


_WORDS = _Vector(types.int64, ir.VectorType(ir.IntType(64), WORD_COUNT))
_LANES = _Vector(types.float32, ir.VectorType(ir.FloatType(), LANE_COUNT))
Words = Annotated[_Words, _WORDS]
Lanes = Annotated[_Lanes, _LANES]


def _indexes(values: list[int]) -> Any:
    return ir.Constant(ir.VectorType(ir.IntType(32), len(values)), values)


def _address(context: Any, builder: Any, row_type: Any, row: Any, vector: _Vector) -> Any:
    data = context.make_array(row_type)(context, builder, row).data
    return builder.bitcast(data, vector.layout.as_pointer())


def _loader(vector: _Vector) -> Any:
    def define(_typing: object, row: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            return builder.load(_address(context, builder, row, values[0], vector), align=1)

        return (vector(row), generate) if row.dtype == vector.item else None

    return intrinsic(define)


def _storer(vector: _Vector) -> Any:
    def define(_typing: object, row: Any, _value: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, values: Any) -> None:
            builder.store(values[1], _address(context, builder, row, values[0], vector), align=1)

        return (types.none(row, vector), generate) if row.dtype == vector.item else None

    return intrinsic(define)


def _spreader(vector: _Vector) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        one = builder.insert_element(vector.layout(None), values[0], cgutils.int32_t(0))
        return builder.shuffle_vector(one, one, _indexes([0] * vector.layout.count))

    return intrinsic(lambda _typing, _item: (vector(vector.item), generate))


def _folder(vector: _Vector, instruction: str) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        rest = values[0]
        while half := rest.type.count // 2:
            low = builder.shuffle_vector(rest, rest, _indexes([*range(half)]))
            high = builder.shuffle_vector(rest, rest, _indexes([*range(half, 2 * half)]))
            rest = getattr(builder, instruction)(low, high)
        return builder.extract_element(rest, cgutils.int32_t(0))

    return intrinsic(lambda _typing, _vector: (vector.item(vector), generate))


def _pairwise(vector: _Vector, emit: Callable[[Any, Any, Any], Any]) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return emit(builder, *values)

    return intrinsic(lambda _typing, _left, _right: (vector(vector, vector), generate))


def _bind(symbol: Callable[..., Any], vector: _Vector, instruction: str) -> None:
    apply = _pairwise(vector, getattr(ir.IRBuilder, instruction))

    def implementation(left: Any, right: Any) -> Any:
        return apply(left, right)

    @overload(symbol, jit_options={"forceinline": True})
    def _choose(left: Any, right: Any) -> Any:
        return implementation if left == right == vector else None


def _gate(builder: Any, control: Any, value: Any) -> Any:
    zero = _LANES.layout(None)
    return builder.select(builder.fcmp_ordered(">", control, zero), value, zero)


_bind(operator.and_, _WORDS, "and_")
_bind(operator.or_, _WORDS, "or_")
_bind(operator.lshift, _WORDS, "shl")
_bind(operator.rshift, _WORDS, "lshr")
_bind(operator.add, _LANES, "fadd")
_bind(operator.mul, _LANES, "fmul")

# A row is a contiguous one-dimensional array as long as the vector.
load_words: Callable[[Any], Words] = _loader(_WORDS)
spread_word: Callable[[int], Words] = _spreader(_WORDS)
union: Callable[[Words], int] = _folder(_WORDS, "or_")

load: Callable[[Any], Lanes] = _loader(_LANES)
store: Callable[[Any, Lanes], None] = _storer(_LANES)
spread: Callable[[float], Lanes] = _spreader(_LANES)
total: Callable[[Lanes], float] = _folder(_LANES, "fadd")
# The second vector where the first is positive, and zero elsewhere.
gate: Callable[[Lanes, Lanes], Lanes] = _pairwise(_LANES, _gate)
