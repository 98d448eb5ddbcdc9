import re

import pytest
from django.test import Client

pytestmark = pytest.mark.any_database


def navigation(client, path, language="en"):
    page = client.get(path, headers={"Accept-Language": language}).text
    return re.search(r'<nav class="tabs".*?</nav>', page, re.DOTALL)[0]


def test_kept_links_mark_the_page_that_is_shown(client, db):
    for path, marked in [("/rules/", {"/rules/"}), ("/watch/", {"/watch/"}), ("/privacy/", set())]:
        assert set(re.findall(r'href="([^"]+)" aria-current', navigation(client, path))) == marked


def test_kept_links_follow_the_language_and_the_reader(client, ann, bob):
    assert "Puzzles" in navigation(Client(), "/rules/")
    assert "Puzzles" not in navigation(Client(), "/rules/", "ja")
    for reader, other in [(ann, bob), (bob, ann)]:
        client.force_login(reader)
        links = navigation(client, "/rules/")
        assert 'id="turns"' in links
        assert reader.get_absolute_url() in links
        assert other.get_absolute_url() not in links
    assert 'id="turns"' not in navigation(Client(), "/rules/")
