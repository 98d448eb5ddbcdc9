"""Declares Numba kernels, typed by their annotations and compiled only on request."""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast, get_args, get_origin

import numba
from filelock import FileLock
from numba import types

import games.rules

Function = TypeVar("Function", bound=Callable[..., object])

_PLAIN: dict[object, Any] = {
    int: types.int64,
    bool: types.boolean,
    float: types.float64,
    None: types.none,
}
# In order of definition, which puts every callee before its callers.
_pending: list[tuple[Any, object]] = []


def kernel(function: Function) -> Function:
    """Make a function a kernel. It may not allocate, and it runs without the GIL.

    Annotate with a type in `_PLAIN`, with `Annotated[T, numba_type]`, or with a tuple of those.
    """
    return _declare(function, inline=False)


def inlined(function: Function) -> Function:
    """Make a function a kernel whose body is merged into the kernels that call it."""
    return _declare(function, inline=True)


def compile_pending() -> None:
    """Compile each kernel declared since the last call, or load it from the disk cache."""
    if not _pending:
        return
    # Of two processes that start together, one compiles and the other loads the result.
    with FileLock(Path(_pending[0][0].stats.cache_path) / "kernels.lock"):
        while _pending:
            dispatcher, signature = _pending[0]
            dispatcher.compile(signature)
            dispatcher.disable_compile()
            del _pending[0]


def _declare(function: Function, *, inline: bool) -> Function:
    declared = inspect.signature(function)
    parameters = [_numba_type(parameter.annotation) for parameter in declared.parameters.values()]
    # Numba names a cache file after the function, and checks only that function's own file for
    # changes. Callees and constants from other files are compiled in, so the name covers them.
    cast(FunctionType, function).__qualname__ += f"_{_source_digest()}"
    options: dict[str, Any] = {
        "forceinline": inline,
        "nogil": True,
        "error_model": "numpy",
        "no_cfunc_wrapper": True,
        "_nrt": False,  # No reference counts: they would cost two atomic writes an array a call.
    }
    dispatcher = numba.njit(cache=True, **options)(function)
    _pending.append((dispatcher, _numba_type(declared.return_annotation)(*parameters)))
    return cast(Function, dispatcher)


def _numba_type(annotation: Any) -> Any:
    if get_origin(annotation) is tuple:
        return types.Tuple([*map(_numba_type, get_args(annotation))])  # type: ignore[no-untyped-call]
    if hasattr(annotation, "__metadata__"):
        return annotation.__metadata__[0]
    return _PLAIN[annotation]


@cache
def _source_digest() -> str:
    digest = hashlib.sha256()
    for package in (Path(__file__).parent, Path(games.rules.__file__).parent):
        for source in sorted(package.rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:12]
