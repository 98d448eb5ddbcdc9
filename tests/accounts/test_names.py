import pytest

from accounts.forms import RenameForm
from accounts.models import User


def rename(user, name):
    return RenameForm({"name": name}, instance=user)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("みつばち", "みつばち"),
        ("  Ｑｕｅｅｎ　　Ｂｅｅ ", "Queen Bee"),
        ("ﾊﾁﾐﾂ", "ハチミツ"),
        ("a\u200bb\u202ec", "abc"),
        ("(´・ω・`)①", "(´・ω・`)①"),
        ("❤️🐝", "❤️🐝"),
        ('<b>"[x]" 100%?#', '<b>"[x]" 100%?#'),
    ],
)
def test_a_name_is_tidied_and_reaches_its_profile(client, ann, typed, shown):
    rename(ann, typed).save()
    assert User.objects.get().name == shown
    assert client.get(ann.get_absolute_url()).context["player"] == ann


@pytest.mark.parametrize(
    "typed", ["", " ", "\u3000", "\u200b", "\u3164", "\u2800", "\ufe0f", "\u0301", "\u200d\u2060"]
)
def test_a_name_cannot_be_invisible(ann, typed):
    assert "visible" in rename(ann, typed).errors["name"][0]


@pytest.mark.parametrize("typed", ["a/b", "ａ／ｂ", ".", "..", "x" * 21])
def test_a_name_must_fit_an_address(ann, typed):
    assert not rename(ann, typed).is_valid()


@pytest.mark.parametrize("typed", ["ann", "ＡＮＮ", " Ann ", "A\u200dnn", "An\u00adn"])
def test_names_are_unique_ignoring_case_width_and_hidden_characters(ann, bob, typed):
    assert rename(bob, typed).errors["name"] == ["Someone already has this name."]
    assert rename(ann, typed).is_valid()


def test_renaming_keeps_a_rating_that_changed_meanwhile(ann):
    User.objects.update(rating=1600)
    rename(ann, "Anne").save()
    assert User.objects.named("ANNE").get().rating == 1600
