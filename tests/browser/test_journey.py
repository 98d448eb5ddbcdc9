"""The whole site, signed in to through allauth's Google provider."""

import re

import pytest
import requests
from playwright.sync_api import expect

from tests.browser.person import PHONE, play_out
from tests.live.site import Site
from tests.playing import BLUE_WINS
from tests.tools import google


@pytest.fixture(scope="module")
def issuer():
    with google.issuer() as address:
        yield address


@pytest.fixture(scope="module")
def site(tmp_path_factory, issuer):
    with Site(tmp_path_factory.mktemp("google"), google.site_environment(issuer)) as site:
        yield site


@pytest.fixture
def newcomer(visit):
    def newcomer(*device):
        person = visit(*device)
        # The provider's page links a stylesheet on the internet.
        outside = re.compile(r"^https://")
        person.context.route(outside, lambda route: route.fulfill(content_type="text/css"))
        person.expected_errors = ["integrity"]
        person.context.route("**/favicon.ico", lambda route: route.fulfill())
        return person

    return newcomer


def sign_in(person, issuer, subject, name=None):
    claims = {"name": f"Private {subject}", "email": f"{subject}@private.example"}
    requests.put(f"{issuer}/users/{subject}", json=claims, timeout=10).raise_for_status()
    person.press("Sign in with Google")
    person.page.locator("input[name=sub]").fill(subject)
    person.press("Authorize")
    if name:
        choose_name(person, name)


def choose_name(person, name):
    person.page.get_by_label("Name").fill(name)
    person.press("Start playing")


def test_two_players_sign_in_befriend_play_and_find_their_records(site, issuer, newcomer):
    ann, bee = newcomer(), newcomer(PHONE)
    for person, subject, name in [(ann, "1", "Ann"), (bee, "2", "みつばち")]:
        person.go("/")
        person.press("Sign in")
        sign_in(person, issuer, subject, name)

    bee.press("Friends")
    bee.page.get_by_role("searchbox").fill("ａｎｎ")
    bee.press("Search")
    bee.press("Add friend")
    ann.sees("みつばち wants to be your friend", within="#notices")
    ann.press("Open", within="#notices")
    ann.press("Accept")
    bee.sees("Ann", within="#friends")

    ann.go("/")
    ann.press("Room match")
    ann.page.get_by_text("Options").click()
    ann.page.get_by_label("Blue (first)").check()
    ann.page.get_by_label("Rated").check()
    ann.press("Create a room")
    code = ann.page.locator("#room-id").inner_text()
    bee.go("/rooms/")
    typed = f"{code[:3]}　{code[3:]}".translate(str.maketrans("0123456789", "０１２３４５６７８９"))
    bee.page.get_by_label("Room ID").fill(typed)
    bee.press("Join")
    play_out(ann, bee, BLUE_WINS)
    ann.reads("You win!")
    bee.reads("Blue made four in a row.")

    for person in (ann, bee):
        person.go("/")
        person.press("Random match")
        if person is ann:
            ann.sees("Waiting for an opponent")
    play_out(bee, ann, "e5 a1")  # Ann has had Blue, so now it is the other's turn for it.
    ann.press("Resign")
    ann.press("Resign", within="dialog")
    bee.reads("Red resigned.")
    bee.sees("+216", within="#near")

    for person, name in [(ann, "Ann"), (bee, "みつばち")]:
        person.go(f"/players/{name}/")
        expect(person.page.locator("#history li")).to_contain_text(["Random match", "Room match"])
        person.go("/leaderboard/")
        expect(person.page.locator("#ratings th[scope=row]")).to_have_text(["みつばち", "Ann"])
        person.sees(name, within="#ratings [aria-current]")
    stored = site.run("dumpdata").stdout
    assert "Ann" in stored
    assert "private" not in stored.lower()


def test_a_stranger_with_a_rooms_link_signs_up_and_plays(issuer, newcomer):
    host, guest = newcomer(), newcomer(PHONE)
    host.go("/rooms/")
    sign_in(host, issuer, "3", "Host")
    host.press("Create a room")
    link = host.page.get_by_role("textbox", name="Link to this room").input_value()
    assert link.endswith("/?openExternalBrowser=1")

    guest.go(link)
    sign_in(guest, issuer, "4", "ＨＯＳＴ")
    guest.sees("Someone already has this name.")
    choose_name(guest, "Visitor")
    guest.press("Become friends and play")
    for person in (host, guest):
        person.sees("Visitor", within=".game")


def test_an_invited_guest_refuses_consent_and_then_signs_up(issuer, newcomer):
    inviter, invited = newcomer(), newcomer()
    inviter.go("/friends/")
    sign_in(inviter, issuer, "5", "Inviter")
    link = inviter.page.get_by_role("textbox", name="Your invitation link").input_value()

    invited.go("/")
    invited.press("Two players")
    invited.play("e5")
    invited.go(link)
    invited.press("Sign in to accept")
    assert "Demo" not in invited.page.content()
    invited.press("Sign in with Google")
    invited.press("Deny")
    invited.sees("That is fine")
    invited.go(link)
    invited.press("Sign in to accept")
    sign_in(invited, issuer, "6", "Invited")
    invited.press("Become friends")
    inviter.sees("Invited", within="#friends")

    invited.go("/settings/")
    invited.press("Sign out")
    invited.press("Sign in")
    sign_in(invited, issuer, "6")
    invited.sees("Two players", within=".unfinished")
