"""Being told when someone searches for a random match."""

import pytest
from django.urls import reverse

from accounts import friends
from honeycomb_site import personal_data
from matchmaking import notices, tasks
from matchmaking.models import SearchAlert
from matchmaking.presence import user_group
from matchmaking.queue import alerts
from matchmaking.queue import services as queue
from tests.moderating import bar
from tests.playing import match


@pytest.fixture
def search(sockets, clock, ann):
    """Ann has asked to be told."""
    alerts.switch_on(ann)

    def search(user):
        clock.shift(1)
        sockets.add(user_group(user.pk))
        queue.join(user)

    return search


def told(user):
    """The ids of the notices that stand after a sweep."""
    tasks.start_ready_games()
    stored = notices.notices_for(user.pk)["notices"]
    return [notice["id"] for notice in stored if notice["kind"] == "someone_searching"]


def test_the_notice_names_no_one_and_stands_for_as_long_as_the_search(search, ann, bob, cho, clock):
    assert not told(ann)
    search(bob)
    [notice] = told(ann)
    assert notices.notices_for(ann.pk)["notices"][0]["name"] is None
    assert not told(cho)
    clock.shift(600)
    assert told(ann) == [notice]
    queue.leave(bob.pk)
    assert not told(ann)


def test_a_search_that_is_started_again_and_again_is_told_once_in_five_minutes(
    search, ann, bob, clock
):
    search(bob)
    notices.dismiss(ann.pk, *told(ann))
    queue.leave(bob.pk)
    search(bob)
    assert not told(ann)
    clock.shift(300)
    assert told(ann)


@pytest.mark.parametrize("by_asker", [True, False])
def test_a_block_holds_in_both_directions(search, ann, bob, by_asker):
    friends.block(*((ann, bob) if by_asker else (bob, ann)))
    search(bob)
    assert not told(ann)


def test_no_one_is_called_for_their_own_search_or_for_one_that_is_paired_at_once(
    search, ann, bob, cho
):
    search(ann)
    assert not told(ann)
    queue.leave(ann.pk)
    search(bob)
    search(cho)
    assert not told(ann)


def test_no_one_is_called_for_a_searcher_who_has_left_the_site(search, sockets, ann, bob):
    search(bob)
    sockets.clear()
    assert not told(ann)


def test_no_one_is_called_out_of_a_timed_game(search, ann, bob, cho):
    match(ann, cho, pace="3+5")
    search(bob)
    assert not told(ann)


def test_the_request_lapses_after_an_hour(search, ann, bob, clock):
    clock.shift(3600)
    search(bob)
    assert not told(ann)
    assert not SearchAlert.objects.exists()


@pytest.mark.parametrize("path", ["/play/random/alert/", "/accounts/logout/"])
def test_it_is_asked_for_by_a_form_and_ended_by_it_or_by_signing_out(client, ann, path):
    client.force_login(ann)
    for _tap in range(2):
        assert client.post("/play/random/alert/").url == "/"
    assert len(personal_data.export(ann)["search_alert"]) == 1
    client.post(path, {"alert": "off"})
    assert alerts.ends_at(ann.pk) is None


def test_a_barred_player_is_neither_offered_it_nor_given_it(client, ann):
    bar(ann)
    client.force_login(ann)
    page = client.post(reverse("switch_alert"), follow=True).text
    assert ("barred you" in page, "Tell me" in page) == (True, False)
    assert not SearchAlert.objects.exists()
