import pytest

from accounts import friends
from accounts.friends import Relation
from accounts.models import Friendship, User
from tests.playing import race, refused


def relations(one, other):
    return friends.relation(one, other), friends.relation(other, one)


def test_a_request_becomes_a_friendship_when_accepted(ann, bob):
    friends.request(ann, bob)
    friends.request(ann, bob)
    assert relations(ann, bob) == (Relation.ASKED, Relation.WAS_ASKED)
    with refused("no_request"):
        friends.accept(ann, bob)
    friends.accept(bob, ann)
    assert list(User.objects.friends_of(ann)) == [bob]
    assert list(User.objects.friends_of(bob)) == [ann]


@pytest.mark.parametrize(("action", "by_sender"), [("cancel", True), ("decline", False)])
def test_a_request_can_be_dropped(client, ann, bob, action, by_sender):
    friends.request(ann, bob)
    user, other = (ann, bob) if by_sender else (bob, ann)
    client.force_login(user)
    client.post(f"/friends/{other.pk}/{action}/")
    assert relations(ann, bob) == (Relation.NONE, Relation.NONE)


def test_cancelling_too_late_keeps_the_friendship_and_removing_ends_it(ann, bob):
    friends.request(ann, bob)
    friends.accept(bob, ann)
    friends.drop_request(ann, bob)
    assert friends.are_friends(ann, bob)
    friends.remove(ann, bob)
    assert not Friendship.objects.exists()


def test_crossing_requests_make_one_friendship(transactional_db, redis, ann, bob):
    race(lambda: friends.request(ann, bob), lambda: friends.request(bob, ann))
    assert Friendship.objects.get().accepted_at


def test_no_one_is_their_own_friend(ann):
    with refused("yourself"):
        friends.request(ann, ann)


def test_a_block_ends_the_friendship_and_stops_both_sides_asking(ann, bob):
    friends.accept_invitation(ann, bob)
    friends.block(ann, bob)
    assert relations(ann, bob) == (Relation.BLOCKING, Relation.NONE)
    for ask in (friends.request, friends.accept_invitation):
        for pair in [(ann, bob), (bob, ann)]:
            with refused("unavailable"):
                ask(*pair)
    friends.unblock(ann, bob)
    friends.request(bob, ann)
    assert friends.relation(ann, bob) == Relation.WAS_ASKED


def test_an_invitation_link_needs_one_confirming_click(client, ann, bob):
    link = f"/invite/{ann.invite_token}/"
    assert f"/accounts/login/?next={link}" in client.get(link).text
    client.force_login(bob)
    client.get(link)
    assert not friends.are_friends(ann, bob)
    client.post(link)
    assert friends.are_friends(ann, bob)


def test_a_replaced_invitation_link_stops_working(client, ann):
    client.force_login(ann)
    client.post("/friends/renew-link/")
    assert client.get(f"/invite/{ann.invite_token}/").status_code == 404


def test_players_are_found_by_part_of_a_name_in_any_case_or_width(client, sockets, ann, bob):
    client.force_login(ann)
    assert client.get("/friends/", {"q": " ｂＯ"}).context["found"] == [(bob, Relation.NONE)]
    assert client.get("/friends/", {"q": "\0"}).context["found"] == []
