"""Writing a file whole or not at all, as a long run may be stopped at any moment."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    draft = path.with_suffix(".part")
    with draft.open("wb") as file:
        yield file
    draft.replace(path)
