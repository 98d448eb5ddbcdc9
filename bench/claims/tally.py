"""Counts of the claims that a solver has confirmed, could not reach, or has contradicted."""

from collections import Counter, defaultdict

from games.rules import Position

HEADINGS = {True: "confirmed", None: "beyond the limit", False: "contradicted"}


class Tally:
    def __init__(self) -> None:
        self.counts: dict[str, Counter[bool | None]] = defaultdict(Counter)
        self.contradicted: list[str] = []

    def add(self, claim: str, position: Position, found: object, expected: object = True) -> None:
        """`claim` names a row of the table. `found` is the solver's answer: None if it has none."""
        holds = None if found is None else found == expected
        self.counts[claim][holds] += 1
        if holds is False:
            self.contradicted.append(f"{claim}: {position.notation} gives {found}, not {expected}")

    @property
    def total(self) -> Counter[bool | None]:
        return sum(self.counts.values(), Counter())

    def __str__(self) -> str:
        rows = [["Claim", *map(str.capitalize, HEADINGS.values())], ["---"] * (1 + len(HEADINGS))]
        for claim, counts in [*sorted(self.counts.items()), ("All", self.total)]:
            rows.append([claim, *(f"{counts[holds]:,}" for holds in HEADINGS)])
        return "\n".join([*(f"| {' | '.join(row)} |" for row in rows), *self.contradicted])
