"""A message and a planned restart, as the pages, the sockets and every way to a game meet them."""

import asyncio
import json
import re
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.utils import timezone

from accounts import bots, friends
from games.models import Game, Heartbeat
from games.services import announcements, outages, rematches
from games.services.play import resign
from games.sockets import stamps
from honeycomb_site.views.offline import copies
from matchmaking.challenges import services as challenges
from matchmaking.models import Arena
from matchmaking.presence import user_group
from matchmaking.queue import services as queue
from tests.matchmaking.arenas.evening import Evening, new_arena
from tests.offering import join, new_room, offer
from tests.playing import cpu_game, match, play, refused, send
from tests.sockets import Page

pytestmark = pytest.mark.usefixtures("db", "redis")
TEN_MINUTES = timedelta(minutes=10)


def plan():
    announcements.plan_restart(TEN_MINUTES)
    announcements.refresh_shown()  # As each web process does within a second.


def shown(response):
    found = re.search('id="announcement" type="application/json">(.*?)</script>', response.text)
    return found and json.loads(found[1])


def test_a_page_has_it_in_the_readers_language_with_no_query(client, django_assert_num_queries):
    announcements.announce({"en": "</script>", "ja": "大会"}, TEN_MINUTES)
    announcements.refresh_shown()
    with django_assert_num_queries(0):
        pages = [client.get("/rules/", headers={"Accept-Language": each}) for each in ("en", "ja")]
    assert [shown(page)["text"] for page in pages] == ["</script>", "大会"]
    assert b'id="announcement"' not in copies.PAGES["rules"](copies.BlankRequest()).content


def test_a_message_in_one_language_is_for_everyone_until_its_time_is_up(client, clock):
    announcements.announce({"ja": "大会"}, TEN_MINUTES)
    announcements.refresh_shown()
    assert shown(client.get("/rules/")) == {"text": "大会", "restart_at": None}
    clock.shift(TEN_MINUTES)
    announcements.refresh_shown()
    assert shown(client.get("/rules/")) is None


@pytest.mark.django_db(transaction=True)
def test_a_socket_hears_of_what_another_process_has_stored(monkeypatch):
    monkeypatch.setattr(outages, "INTERVAL", timedelta(milliseconds=10))
    plan()

    @async_to_sync
    async def listen():
        page, stamping = Page("/ws/announcement/"), asyncio.create_task(stamps.keep_stamping())
        first = await page.next()
        await Heartbeat.objects.aupdate(restart_at=None)
        second = await page.next()
        stamping.cancel()
        await page.close()
        return [bool(each["state"]["restart_at"]) for each in (first, second)]

    assert listen() == [True, False]


def test_only_timed_games_wait_for_a_restart(ann, bob, cho):
    under_way = match(ann, bob, pace="3+5")
    announcements.plan_restart(TEN_MINUTES)
    send(resign, play(under_way, "e5 a1"), ann)
    with refused("restarting"):
        match(ann, cho, pace="3+5")
    assert all([match(ann, cho, pace="3d"), match(ann, cho), cpu_game()])


def test_no_timed_game_is_offered_or_accepted(sockets, ann, bob):
    bot, last = bots.create(bob, "Robo"), play(match(ann, bob, pace="3+5"), "e5 a1")
    send(resign, last, ann)
    friends.accept_invitation(ann, bob)
    sockets.update(user_group(each.pk) for each in (ann, bob, bot))
    room, to_bot = new_room(ann, pace="3+5"), offer(ann, bot, pace="3+5")
    send(rematches.offer, last, ann)
    announcements.plan_restart(TEN_MINUTES)
    for attempt in [
        lambda: queue.join(ann),
        lambda: new_room(bob, pace="1+2"),
        lambda: offer(bob, bot, pace="3+5"),
        lambda: join(room, bob),
        lambda: challenges.accept(to_bot.pk, bot),
        lambda: send(rematches.offer, last, bob),
    ]:
        with refused("restarting"):
            attempt()
    assert new_room(bob, pace="3d").is_open
    announcements.call_off_restart()
    assert join(room, bob).is_timed


def test_those_in_the_queue_keep_their_places(sockets, ann, bob):
    for user in (ann, bob):
        sockets.add(user_group(user.pk))
        queue.join(user)
    announcements.plan_restart(TEN_MINUTES)
    assert queue.pair_waiting() is not None
    assert not Game.objects.exists()
    announcements.call_off_restart()
    queue.pair_waiting()
    assert Game.objects.timed_game_of(ann.pk)


def test_an_arena_pairs_no_one_meanwhile(clock, sockets, ann, bob):
    evening = Evening(new_arena(ann), clock, sockets)
    evening.join(ann, bob)
    announcements.plan_restart(TEN_MINUTES)
    evening.wait(0)
    clock.shift(5)
    outages.record_alive()
    evening.wait(0)
    assert not evening.game_of(ann)
    announcements.call_off_restart()
    evening.wait(0)
    assert evening.game_of(ann)


@pytest.mark.parametrize(
    ("after", "stopped_for", "ends"),
    [(60, 5, True), (60, 0, False), (601, 0, True)],
    ids=["early", "one more process", "one at a time"],
)
def test_a_start_of_the_site_ends_it(clock, after, stopped_for, ends):
    announcements.announce({"en": "News"}, timedelta(days=1))
    plan()
    clock.shift(after)
    outages.record_alive()
    clock.shift(stopped_for)
    outages.record_alive(starting=True)
    announced = announcements.read()
    assert (announced.restart_at is None, announced.texts) == (ends, {"en": "News"})


def test_one_that_is_forgotten_lapses(clock, ann, bob):
    plan()
    clock.shift(TEN_MINUTES + announcements.RESTART_LAPSES_AFTER - timedelta(seconds=1))
    with refused("restarting"):
        queue.join(ann)
    clock.shift(1)
    queue.join(ann)
    assert match(ann, bob, pace="3+5").is_timed


@pytest.mark.parametrize("seconds", [-3600, 3600])
def test_a_step_of_the_clock_leaves_both_with_the_time_that_they_had(step, seconds):
    announcements.announce({"en": "News"}, TEN_MINUTES)
    announcements.plan_restart(TEN_MINUTES)
    outages.record_alive()
    step(seconds)
    outages.record_alive()
    announced = announcements.read()
    assert announced.restart_at == announced.until == timezone.now() + TEN_MINUTES


@pytest.mark.parametrize(("left", "held"), [(300, True), (100, False)])
def test_an_arenas_time_stands_still_unless_it_is_nearly_over(clock, sockets, ann, left, held):
    arena = new_arena(ann)
    evening = Evening(arena, clock, sockets)
    evening.wait(0)
    Arena.objects.update(ends_at=timezone.now() + timedelta(seconds=left))
    announcements.plan_restart(TEN_MINUTES)
    for _ in range(54):
        clock.shift(6)
        outages.record_alive(rested=True)
        evening.wait(0)
    arena.refresh_from_db()
    assert arena.finished != held
    assert (arena.ends_at - timezone.now() == timedelta(seconds=left)) == held
