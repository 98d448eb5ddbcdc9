"""Mutable structures that Python and kernels share, laid out from a class's annotations.

A kernel receives one as a single pointer, which is far cheaper to pass than a tuple of arrays.
"""

from typing import Any, get_type_hints

import numpy as np
from numba.np.numpy_support import from_dtype
from numpy.typing import NDArray

CACHE_LINE = 64  # Bytes.


def dtype_of(fields: type) -> np.dtype[np.void]:
    """The layout of a class whose every field is `Annotated[T, numpy_format]`."""
    hints = get_type_hints(fields, include_extras=True)
    return np.dtype([(name, hint.__metadata__[0]) for name, hint in hints.items()], align=True)


def numba_type_of(fields: type) -> Any:
    return from_dtype(dtype_of(fields))


def zeros(fields: type, length: int) -> NDArray[Any]:
    """An array of records that starts on a cache line, so that no vector straddles two."""
    dtype = dtype_of(fields)
    memory = np.zeros(length * dtype.itemsize + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + length * dtype.itemsize].view((np.record, dtype))
