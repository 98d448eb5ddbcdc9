from random import Random

from bench.claims.kinds import reviews
from bench.claims.solver import Solver
from bench.claims.tally import Tally
from cpu.findings import Findings, Kind, Mark, Standing
from cpu.verdicts import Verdict
from games.rules import Position


def test_the_solver_contradicts_nothing_that_a_sample_of_reviews_states():
    tally = Tally()
    reviews.check(Solver(nodes=20_000), tally, Random(1), reviews.LONG_GAME_EVERY)
    assert tally.contradicted == []
    assert tally.total[True] > 100


def test_a_false_claim_is_contradicted():
    game, tally = Position.after(["e3", "a1", "e4", "a3", "e5"]), Tally()
    standings = [Standing(Verdict.OPEN, 0.5)] * 6
    findings = Findings(standings, [Mark(4, Kind.THREE, "e2", Verdict.WIN, [])])
    reviews.check_review(Solver(nodes=20_000), tally, game, findings)
    assert len(tally.contradicted) == 1
