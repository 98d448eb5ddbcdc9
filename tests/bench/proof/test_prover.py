import pytest

from bench.proof.build_book import NoWinError, book_entries
from bench.proof.first_moves import settle
from bench.proof.prover import Prover, Question
from cpu.engine.bitboard import stones_of
from cpu.engine.geometry import cell_of, set_of
from cpu.engine.network import shipped_weights
from cpu.engine.searcher import Searcher
from cpu.engine.symmetry import canonical
from games.rules import Cell, Position
from tests import cases

# Too few to settle many cases, so that the proof-number search has to split them.
NODES_PER_SEARCH = 1_000


@pytest.fixture
def searcher():
    return Searcher(shipped_weights(), megabytes=4)


def test_solved_positions_get_their_true_verdict(searcher):
    for case in cases.load("verdicts"):
        position = Position.after(case["moves"].split())
        words = {"win": f"{position.turn} wins", "loss": f"{position.turn.opponent} wins"}
        verdict = settle(Prover(searcher, NODES_PER_SEARCH), position, nodes=10**7)
        assert verdict == words.get(case["result"], "draw"), case


def test_a_winning_move_is_a_best_move(searcher):
    for case in cases.load("positions")[::4]:
        question = Question(*stones_of(Position.after(case["moves"].split())))
        move = Prover(searcher, NODES_PER_SEARCH).winning_move(question)
        assert cell_of(move).name in case["best"] if case["result"] == "win" else move == 0


def test_a_spent_budget_leaves_the_question_open(searcher):
    assert settle(Prover(searcher, NODES_PER_SEARCH), Position.after(["a1"]), 5_000) == "open"


def test_the_book_builder_proves_the_centre_afresh(searcher):
    book = dict(book_entries(searcher, 0, 0, set_of([Cell.named("e5")])))
    centre = Position.after(["e5"])
    assert {canonical(*stones_of(centre.play(cell))) for cell in centre.legal_moves()} < set(book)


def test_no_book_is_made_for_a_move_that_loses(searcher):
    mine, theirs = stones_of(Position.after(["a1", "e5", "a5", "e4"]))
    with pytest.raises(NoWinError):
        dict(book_entries(searcher, mine, theirs, set_of([Cell.named("i1")])))
