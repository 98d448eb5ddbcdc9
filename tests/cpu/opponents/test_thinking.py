from datetime import timedelta
from itertools import count
from types import SimpleNamespace

import pytest
from django.utils import timezone
from kombu.exceptions import OperationalError

from cpu.engine.geometry import cell_of
from cpu.engine.player import THINKING_SECONDS, Player
from cpu.engine.searcher import Limits
from cpu.opponents import thinking
from cpu.opponents.thinking import HANDLING, OUTAGE, PATIENCE, PROOF_SECONDS, SHORTEST, share, think
from games.rules import Position
from infra.queues import Job, Queue

BALANCED = Position.after(["a3", "e5", "c3"])
WON_BY_A_QUIET_MOVE = Position.after(["b2", "d4", "e6"])


class Unhurried(Player):
    """Notes the time that it is given, and counts nodes instead."""

    def think(self, position, level, seed, limits, listener=None):
        self.seconds = limits.seconds
        return super().think(position, level, seed, Limits(nodes=200_000), listener)


@pytest.fixture
def engine(monkeypatch):
    """No time passes while it thinks, so a slow machine cuts no search short."""
    monkeypatch.setattr(thinking, "time", SimpleNamespace(monotonic=lambda: 0))
    return Unhurried(megabytes=4)


def crowd(size=100):
    for _ in range(size):
        Job("cpu.move", Queue.DEEP, (), gives_way=True).enqueue()


@pytest.mark.parametrize(("waited", "behind"), [(0, 0), (0, 1), (1, 0), (OUTAGE, 0), (-5, 0)])
def test_a_job_has_its_full_second_where_that_keeps_nobody_waiting_long(waited, behind):
    assert share(waited, behind) == THINKING_SECONDS


@pytest.mark.parametrize("first", [THINKING_SECONDS, share(0, 19)])
def test_twenty_at_once_get_equal_shares_and_end_within_three_lone_answers(first):
    now, shares = first + HANDLING, []
    for behind in reversed(range(19)):
        shares.append(share(now, behind))
        now += shares[-1] + HANDLING
    assert now < 3 * THINKING_SECONDS
    assert shares == pytest.approx([shares[0]] * 19)
    assert shares[0] > SHORTEST


def test_the_share_follows_the_queue_and_the_wait(redis, engine, monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    think(engine, BALANCED, 1, timezone.now())
    assert engine.seconds == THINKING_SECONDS
    think(engine, BALANCED, 1, timezone.now() - timedelta(seconds=PATIENCE))
    assert engine.seconds == SHORTEST
    crowd()
    think(engine, BALANCED, 1, timezone.now())
    assert engine.seconds == SHORTEST


def test_a_search_makes_way_for_a_crowd_that_comes_after_it_began(engine, monkeypatch):
    def depth(*lengths):
        seen = iter(lengths)
        monkeypatch.setattr(thinking, "_waiting", lambda: next(seen, lengths[-1]))
        engine.searcher.forget()
        return think(engine, BALANCED, 1, timezone.now()).depth

    monkeypatch.setattr(thinking, "time", SimpleNamespace(monotonic=count().__next__))
    assert depth(0, 0, 0, 19) == 3 < depth(0)


def test_a_proved_win_is_not_hurried_in_any_process_until_the_game_ends(redis, engine):
    crowd()
    position = WON_BY_A_QUIET_MOVE
    side, times = position.turn, []
    while not position.outcome:
        mover = Unhurried(megabytes=1) if position.turn is side else engine
        position = position.play(cell_of(think(mover, position, 1, timezone.now()).move))
        times.append(mover.seconds)
    assert position.outcome.result == side
    assert {times[0], *times[1::2]} == {SHORTEST}
    assert set(times[2::2]) == {PROOF_SECONDS}


def test_without_the_broker_advanced_thinks_as_if_alone(redis, engine, monkeypatch):
    def lost(queue):
        raise OperationalError

    monkeypatch.setattr(thinking, "queue_length", lost)
    think(engine, BALANCED, 1, timezone.now())
    assert engine.seconds == THINKING_SECONDS
