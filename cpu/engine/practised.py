"""The rungs between Intermediate and Advanced, which have the network's eye but little patience."""

from dataclasses import dataclass
from random import Random

from cpu.engine.bitboard import fours, safe_moves
from cpu.engine.casual import INTERMEDIATE_PLIES, best_within
from cpu.engine.geometry import FULL, each
from cpu.engine.searcher import Limits, Searcher

OPENING_NOISE = 6.0  # Logits. For Red's first stone, so that games differ.


@dataclass(frozen=True, slots=True)
class Practised:
    """Sees all that Intermediate sees, and chooses among the moves that it would allow."""

    # The most threats in a chain of its own that it finds without a search.
    chain: int
    # The most that chance adds to the network's liking for a move, in logits.
    noise: float = 0
    nodes: int = 0

    def move(self, searcher: Searcher, mine: int, theirs: int, random: Random) -> int:
        """The searcher is wiped, so that the move depends on the position and the seed alone."""
        if not theirs:  # No first move is bad, and the network would only ever pick two.
            return random.choice([*each(FULL)])
        moves = best_within(mine, theirs, INTERMEDIATE_PLIES)
        opening = not mine
        if not opening and not moves & fours(mine) and moves & safe_moves(mine, theirs):
            chain = searcher.chain(mine, theirs)
            if chain and chain.depth <= self.chain:
                return chain.move
            if self.nodes:
                searcher.forget()
                searcher.vary(random)
                report = searcher.search(mine, theirs, Limits(nodes=self.nodes), skip=~moves)
                if report.score is not None:  # Or the nodes ran out before any move was judged.
                    return report.move
        liking = searcher.first_impressions(mine, theirs, moves)
        noise = OPENING_NOISE if opening else self.noise
        return max(liking, key=lambda move: liking[move] + noise * random.random())
