import pytest

from bench.proof.build_book import NoWinError, book_entries
from bench.proof.first_moves import settle
from bench.proof.prover import Prover, Style, ask, weights_for
from cpu.engine.bitboard import stones_of, vacant
from cpu.engine.geometry import cell_of, each, set_of
from cpu.engine.network import shipped_weights
from cpu.engine.searcher import Searcher
from cpu.engine.symmetry import canonical
from games.rules import Cell, Position, Side
from tests import cases

# Too few to settle many cases, so that the proof-number search has to split them.
STYLE = Style(nodes_per_search=1_000)


@pytest.fixture
def searcher():
    return Searcher(shipped_weights(), megabytes=4)


def provers(searcher):
    return {side: Prover(searcher, side, STYLE) for side in Side}


def test_solved_positions_get_their_true_verdict(searcher):
    for case in cases.load("verdicts"):
        position = Position.after(case["moves"].split())
        words = {"win": f"{position.turn} wins", "loss": f"{position.turn.opponent} wins"}
        verdict = settle(provers(searcher), position, nodes=10**7)
        assert verdict == words.get(case["result"], "draw"), case


def test_a_winning_move_is_a_best_move(searcher):
    for case in cases.load("positions")[::4]:
        position = Position.after(case["moves"].split())
        move = Prover(searcher, position.turn, STYLE).winning_move(*stones_of(position))
        assert cell_of(move).name in case["best"] if case["result"] == "win" else move == 0


def test_of_the_replies_to_the_centre_only_the_eight_distinct_ones_are_asked_about():
    mine, theirs, skip = ask(*stones_of(Position.after(["e5"])))
    replies = [canonical(theirs, move) for move in each(vacant(mine, theirs) & ~skip)]
    assert len(replies) == len(set(replies)) == 8


def test_the_provers_network_proves_an_opening_that_the_engines_own_does_not():
    def is_proved(weights):
        provers = {Side.BLUE: Prover(Searcher(weights, megabytes=16), Side.BLUE)}
        return settle(provers, Position.after(["a2", "f7"]), nodes=5_000_000) == "blue wins"

    assert is_proved(weights_for(Side.BLUE))
    assert not is_proved(shipped_weights())


def test_a_spent_budget_leaves_the_question_open(searcher):
    assert settle(provers(searcher), Position.after(["a1"]), 5_000) == "open"


def test_the_book_builder_proves_the_centre_afresh(searcher):
    book = dict(book_entries(searcher, 0, 0, set_of([Cell.named("e5")])))
    centre = Position.after(["e5"])
    assert {canonical(*stones_of(centre.play(cell))) for cell in centre.legal_moves()} < set(book)


def test_no_book_is_made_for_a_move_that_loses(searcher):
    mine, theirs = stones_of(Position.after(["a1", "e5", "a5", "e4"]))
    with pytest.raises(NoWinError):
        dict(book_entries(searcher, mine, theirs, set_of([Cell.named("i1")])))
