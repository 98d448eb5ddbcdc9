"""The page of a player's mistakes."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from cpu.models import SeatReview
from games.services import guests
from tests.cpu.reviews.reviewing import MISSED_CHAIN, review_games_of, stored_games
from tests.playing import GUEST, cpu_game, play

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _signed_in(client, ann):
    client.force_login(ann)


def listed(client, address):
    """The seats on all of its pages."""
    path, _, query = address.partition("?")
    numbers = client.get(address).context["page"].paginator.page_range
    pages = (client.get(f"{path}?{query}&page={n}").context["page"] for n in numbers)
    return [seat for page in pages for seat in page]


def test_a_newcomer_is_not_led_to_the_page_and_finds_it_empty(client):
    assert "/mistakes/" not in client.get("/puzzles/").text
    assert "There is no game to review yet." in client.get("/mistakes/").text
    assert client.get("/mistakes/nothing/").status_code == 404


def test_every_count_leads_to_that_many_games_of_the_readers(client, ann, bob):
    now = timezone.now()
    earlier = now - timedelta(days=1)
    gaps = stored_games(ann, earlier, 9, pattern="gap")
    stored_games(ann, earlier, 3, pattern="double")
    stored_games(ann, now, 2, pattern="double")
    stored_games(ann, now, 1, pattern="")
    stored_games(ann, now, 9, result="blue", pattern="")
    stored_games(ann, now, 4)
    stored_games(bob, now, 2, pattern="gap")
    page = client.get("/mistakes/")
    rows = [(g.name, len(g.seats), g.trend) for g in page.context["summary"].losses]
    assert rows == [
        ("gap", 9, "rarer"),
        ("double", 5, "unclear"),
        ("other", 1, "unclear"),
        ("lost", 15, "rarer"),
    ]
    links = re.findall(r'href="(/mistakes/[^"]+)">\s*(\d+)', page.text)
    assert len(links) == 14
    assert [len(listed(client, address)) for address, _ in links] == [int(n) for _, n in links]
    assert set(listed(client, "/mistakes/gap/?half=nonsense")) == set(gaps)


def test_no_trend_is_shown_from_too_few_games(client, ann):
    stored_games(ann, timezone.now(), 19, pattern="gap")
    page = client.get("/mistakes/").text
    assert "It takes 20 reviewed games" in page
    assert "half" not in page


def test_games_played_as_a_guest_are_counted_after_signing_in(client, ann):
    game = play(cpu_game(GUEST), MISSED_CHAIN)
    guests.adopt(GUEST.user_id, ann.pk)
    for _ in range(2):
        assert "1 game is waiting" in client.get("/mistakes/").text
    assert SeatReview.objects.count() == 1
    [mistake] = review_games_of(ann)
    assert mistake.get_absolute_url() in client.get("/mistakes/").text
    assert [seat.game for seat in listed(client, "/mistakes/due/")] == [game]
    assert "Puzzles from your games are waiting." in client.get("/puzzles/").text


@pytest.mark.parametrize("games", [1, 120])
def test_the_page_makes_a_fixed_number_of_queries(client, ann, games, django_assert_num_queries):
    stored_games(ann, timezone.now(), games, pattern="gap")
    with django_assert_num_queries(9):
        page = client.get("/mistakes/")
    assert len(page.context["summary"].reviewed.seats) == min(games, 100)
