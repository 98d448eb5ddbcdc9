from unittest.mock import Mock

import pytest

from bench import ladder
from bench.tally import Tally
from cpu.engine.casual import Casual
from cpu.engine.player import STYLES
from games.levels import RUNGS


def test_a_run_resumes_and_replays_only_what_has_changed(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(ladder, "play", play := Mock(wraps=ladder.play))

    def run(games, log="log"):
        play.reset_mock()
        ladder.main(["--rungs", "2", "3", "--games", str(games), "--log", str(tmp_path / log)])
        return play.call_count, capsys.readouterr().out

    run(4)
    resumed, whole = run(10), run(10, "other")
    assert (resumed[0], whole[0], resumed[1]) == (12, 20, whole[1])
    monkeypatch.setitem(STYLES, 3, Casual(plies=2, noise=1))
    assert run(10)[0] == 10


def test_ratings_follow_the_scores_from_intermediates():
    ratings = ladder.fitted_ratings({rung: Tally(wins=10, losses=1) for rung in RUNGS[1:]})
    assert [ratings[rung] for rung in (5, 6, 8)] == pytest.approx([1100, 1500, 2300])
