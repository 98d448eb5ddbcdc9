"""Each task is woken by what gives it work, and says when it is next due."""

from datetime import timedelta
from unittest.mock import Mock

import pytest
from celery import signals
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import bots, friends
from accounts.models import Report, User
from accounts.moderation import reports
from cpu.models import Review
from cpu.study import scheduling
from games.models.actors import Actor
from games.rules import Side
from games.services import absence, outages, rematches
from games.services.group_names import seat_group
from games.services.play import resign
from honeycomb_site import tasks  # noqa: F401  (Connects the workers' signals.)
from honeycomb_site.beat import TASKS, report_alive
from honeycomb_site.ops import health
from infra import background, scheduler
from infra.scheduler import AGAIN, Scheduler
from matchmaking import notices
from matchmaking.arenas import organising
from matchmaking.models import Challenge, Delivery, Seek, Subscription
from matchmaking.presence import user_group
from matchmaking.queue import alerts
from matchmaking.queue import services as queue
from tests.matchmaking.arenas.evening import new_arena
from tests.offering import join, new_room, offer
from tests.playing import cpu_game, match, play, send, state

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.usefixtures("redis", "clock", "sockets"),
]


@pytest.fixture
def woken(monkeypatch):
    """Gives the names that have been woken since it was last asked."""
    names = []
    monkeypatch.setattr(scheduler, "_send", names.append)

    def take():
        background.flush()
        taken, names[:] = set(names), []
        assert taken <= {*TASKS, scheduler.EVERY_TASK}
        return taken

    return take


def run(name):
    return TASKS[name].work()


def test_an_idle_site_runs_no_task_more_often_than_every_half_minute():
    asked = {name: due_in for name in TASKS if (due_in := run(name)) is not None}
    seconds = {name: due_in.total_seconds() for name, due_in in asked.items()}
    assert seconds == {"flags": 31, "absence anywhere": 30, "positions": 30}


def test_flags_are_looked_for_before_either_clock_could_run_out(clock, ann, bob):
    game = play(match(ann, bob, pace="1+2"), "e5 a1")
    clock.shift(55)
    assert run("flags") == timedelta(seconds=5 + 1)
    play(game, "e6")  # Red has a minute, but may hand the turn back at once.
    assert run("flags") == timedelta(seconds=7 + 1)
    play(game, "a2")
    clock.shift(8.001)
    run("flags")
    assert state(game)["reason"] == "time"


def test_a_move_wakes_nothing(woken, ann, bob):
    games = [cpu_game(), match(ann, bob, pace="3+5")]
    assert woken() == {"absence"}
    for game in games:
        play(game, "e5 a1 c3")
    assert woken() == set()


def test_absence_is_watched_after_a_start_and_while_a_rematch_is_offered(
    woken, clock, sockets, ann, bob
):
    game = match(ann, bob, pace="3+5")
    assert (woken(), run("absence")) == ({"absence"}, AGAIN)
    send(resign, game, ann)
    clock.shift(absence.CHECKED_FOR_SECONDS + 1)
    assert [run("absence"), run("absence")] == [AGAIN, None]
    sockets.add(seat_group(game.pk, ann.pk))
    send(rematches.offer, game, ann)
    assert (woken(), run("waits")) == ({"waits"}, Challenge.TIMED_OPEN_FOR)
    sockets.clear()
    run("presence")
    assert "waits" in woken()
    run("waits")
    assert (run("waits"), Challenge.objects.get().state) == (None, "withdrawn")


def test_the_queue_is_looked_at_again_only_while_a_reach_may_widen(clock, sockets, ann, bob):
    User.objects.filter(pk=bob.pk).update(rating=2500)
    sockets.update([user_group(ann.pk), user_group(bob.pk)])
    queue.join(ann)
    assert run("waits") is None
    queue.join(bob)
    assert run("waits") == AGAIN
    clock.shift(7)
    assert (run("waits"), Seek.objects.count()) == (None, 0)


@pytest.mark.parametrize("wait", ["search", "visit", "challenge"])
def test_a_wait_is_attended_to_until_it_has_lapsed(wait, woken, clock, sockets, ann, bob):
    if wait == "search":
        queue.join(ann)
    elif wait == "visit":
        join(new_room(bob, pace="3+5"), ann)
    else:
        bot = bots.create(bob, "Robo")
        sockets.add(user_group(bot.pk))
        offer(ann, bot, pace="3+5")
    due_in = Challenge.BOT_ANSWERS_WITHIN if wait == "challenge" else AGAIN
    assert (woken(), run("waits")) == ({"waits"}, due_in)
    clock.shift(301)
    run("waits")
    assert run("waits") is None


def test_a_slow_offer_is_left_alone_until_it_expires(woken, clock, ann):
    new_room(ann, pace="3d")
    assert (woken(), run("waits")) == ({"waits"}, timedelta(days=7))


def test_an_alert_is_switched_off_on_time(ann):
    alerts.switch_on(ann)
    assert run("waits") == timedelta(hours=1)


def test_an_arena_is_run_from_its_reminders_to_its_end_without_waking_itself(woken, ann):
    arena = new_arena(ann, starts_in=60)
    assert (woken(), run("arenas")) == ({"arenas"}, timedelta(minutes=55))
    organising.start_now(arena.pk, ann)
    assert woken() == {"arenas"}
    assert run("arenas") <= AGAIN
    assert woken() == set()
    organising.end_now(arena.pk, ann)
    assert run("arenas") is None


def test_a_web_push_is_attended_to_until_it_has_been_made(woken, ann, bob):
    now = timezone.now()
    session = Session.objects.create(session_key="key", expire_date=now)
    Subscription.objects.create(user=bob, session=session)
    notices.announce(ann.pk)
    assert woken() == set()
    friends.request(ann, bob)
    assert (woken(), run("web pushes")) == ({"web pushes"}, AGAIN)
    Delivery.objects.update(due_at=now + timedelta(seconds=10))
    assert run("web pushes") == timedelta(seconds=10)


def test_jobs_are_watched_from_a_workers_start_for_as_long_as_any_is_awaited(woken, ann):
    signals.worker_ready.send(None)
    assert woken() == {"lost jobs"}
    signals.task_prerun.send(None, task=Mock(request={}))
    assert woken() == {"lost jobs"}
    game = cpu_game(side=Side.RED)
    assert run("lost jobs") == AGAIN
    play(game, "e5")
    assert run("lost jobs") is None
    scheduling.request(Review.objects.create(game=game), "someone")
    assert run("lost jobs") == AGAIN


def test_the_end_of_a_pause_has_the_cpus_move_sent_again(woken, ann, bob):
    cpu_game(Actor(ann.pk), side=Side.RED)
    game = match(ann, bob, pace="3+5")
    woken()
    assert run("lost jobs") is None
    send(resign, game, ann)
    assert (woken(), run("lost jobs")) == ({"lost jobs"}, AGAIN)


def test_a_new_web_process_an_outage_and_a_step_of_the_clock_wake_every_task(woken, clock, step):
    outages.record_alive(starting=True)
    assert woken() == {scheduler.EVERY_TASK}
    outages.record_alive()
    assert woken() == set()
    for trouble in (step, clock.shift):
        trouble(60)
        outages.record_alive()
        assert woken() == {scheduler.EVERY_TASK}


@pytest.mark.parametrize(
    ("has_failed", "running_for", "healthy"),
    [(False, 0, True), (True, 0, False), (False, 5, False)],
)
def test_the_scheduler_is_healthy_only_while_flags_can_fall(has_failed, running_for, healthy):
    beat = Scheduler({})
    beat.runners["flags"] = Mock(has_failed=has_failed, running_for=running_for)
    report_alive(beat)
    assert health.are_served([health.SCHEDULER]) == healthy


def test_a_report_is_forgotten_a_year_after_it_was_closed(clock, ann, bob):
    for reason in ("name", "engine", "stalling"):
        reports.report(ann, bob, reason)
    for reason, days in [("name", 2), ("engine", 364)]:
        reports.close(Report.objects.filter(reason=reason), acted_on=False)
        clock.shift(timedelta(days=days))
    TASKS["old reports"].work()
    assert set(Report.objects.values_list("reason", flat=True)) == {"engine", "stalling"}
