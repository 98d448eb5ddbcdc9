"""A player's face: a small bee in a cell, whose features are picked by the name."""

import hashlib
from collections.abc import Sequence

from accounts import names

INK = "#33240f"
CELLS = [
    *["#8fd0c4", "#9cc8f0", "#b9b2ee", "#e3aee0", "#f7a9b4"],
    *["#f59f7d", "#b5d67f", "#6fbf94", "#6aa9d8", "#d98fa8"],
]
COATS = ["#ffd84d", "#ffc53a", "#ffe58a", "#ffb347", "#fff1c2"]

# The drawings are 48 units square, about the origin. They inherit a stroke of ink and no fill.
# A line of no length is a dot.
ANTENNAE = [
    '<path d="M-4-8-6-15M4-8 6-15"/><path d="M-6-15h0M6-15h0" stroke-width="4"/>',
    '<path d="M-3-8q0-9-5-8t-1 4M3-8q0-9 5-8t1 4"/>',
    '<path d="M-4-8q1-6-4-7M4-8q-1-6 4-7"/><path d="M-8-15h0M8-15h0" stroke-width="3.4"/>',
    '<path d="M-3-8-4-17M4-8l1-7 4 2"/><path d="M-4-17h0M9-13h0" stroke-width="3.4"/>',
]
EYES = [
    '<path d="M-5 0h0M5 0h0" stroke-width="4"/>',
    '<path d="M-5-1v2M5-1v2" stroke-width="3.2"/>',
    '<path d="M-7.5 1q2.5-4 5 0M2.5 1q2.5-4 5 0"/>',
    '<path d="M-5 0h0" stroke-width="4"/><path d="m7-2-4 2 4 1.5"/>',
    '<path d="M-5 0h0M5 0h0" stroke-width="3.4"/><path d="m-8-4 5 1.5M8-4 3-2.5"/>',
    '<path d="M-1.4 0a3.9 3.9 0 1 0 0 .1H1.4a3.9 3.9 0 1 0 0-.2" fill="#fff" stroke-width="1.2"/>'
    '<path d="M-5 0h0M5 0h0" stroke-width="2.8"/>',
    f'<path d="M-9-2H9L8 2H3L1-1h-2l-2 3h-5z" fill="{INK}"/>',
]
MOUTHS = [
    '<path d="M-3 4.5q3 3 6 0"/>',
    '<path d="M-2.6 4.4h5.2a2.6 2.8 0 0 1-5.2 0" fill="#d9483b" stroke-width="1.1"/>',
    '<path d="M-3.6 4.6q1.8 2.4 3.6 0 1.8 2.4 3.6 0" stroke-width="1.2"/>',
    '<path d="M-2 5.8q3 1 5-1.4"/>',
]
TRIMMINGS = [
    "",
    '<path d="M-9.5 4h1M8.5 4h1" stroke="#f47c6a" stroke-width="3.2"/>',
    '<path d="M9-10h0m3 2h0m-1 3h0m-4 0h0m-1-3h0" stroke="#fff" stroke-width="4"/>'
    '<path d="M9-7.2h0" stroke="#e8622c" stroke-width="3"/>',
    '<path d="m-8-7-6 0 4 5zl0-6 6 3z" fill="#e0475b" stroke-width="1.1"/>',
    '<path d="M-8-6q8-10 16 0h5z" fill="#2f7fd1" stroke-width="1.2"/>',
    '<path d="m0 12-5-3v6l10-6v6z" fill="#e0475b" stroke-width="1.1"/>',
]
VISOR = (
    '<path d="M-6 0H6" stroke-width="7"/><path d="M-5 0h1M4 0h1" stroke="#7ff0e0" '
    'stroke-width="2.6"/>'
)


def draw(name: str, *, bot: bool = False) -> str:
    """The SVG of a face. It holds nothing of the name's own text."""
    picks = iter(hashlib.sha256(names.key(name).encode()).digest())

    def pick(options: Sequence[str]) -> str:
        return options[next(picks) % len(options)]

    cell, coat, antennae, eyes = pick(CELLS), pick(COATS), pick(ANTENNAE), pick(EYES)
    if bot:
        return _bee(cell, "#dfe5ea", antennae + VISOR + pick(MOUTHS))
    return _bee(cell, coat, antennae + eyes + pick(MOUTHS) + pick(TRIMMINGS))


def draw_nameless() -> str:
    """For a guest, and for a player whose name is gone."""
    return _bee("#cfc6b4", "#f3ecdc", ANTENNAE[0] + EYES[0] + MOUTHS[0])


def _bee(cell: str, coat: str, features: str) -> str:
    return (
        '<svg class="face" viewBox="-24 -24 48 48" aria-hidden="true" fill="none" '
        f'stroke="{INK}" stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round">'
        f'<path d="M0-21 18.5-10.5v21L0 21-18.5 10.5v-21z" fill="{cell}" stroke="{cell}" '
        'stroke-width="6"/>'
        '<path d="M-13-5-10-1M13-5 10-1" stroke="#fff" stroke-width="11" opacity=".85"/>'
        f'<circle cy="4" r="13" fill="{coat}"/>'
        f'<path d="M-11.8 9q11.8 4 23.6 0l-1.6 3q-10.2 3.6-20.4 0zM-6 15.4q6 1 12 0-6 3-12 0" '
        f'fill="{INK}" stroke-width=".6"/>{features}</svg>'
    )
