import pytest

from infra.time_zones import find_zone


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" ASIA/tokyo ", "Asia/Tokyo"),
        ("Ａｓｉａ／Ｔｏｋｙｏ", "Asia/Tokyo"),
        ("america/new york", "America/New_York"),
        ("utc", "UTC"),
        ("Etc/GMT 9", "Etc/GMT+9"),
        ("etc/gmt-9", "Etc/GMT-9"),
    ],
)
def test_a_zone_is_found_however_it_is_typed(typed, name):
    assert find_zone(typed).key == name


@pytest.mark.parametrize("typed", ["", "Asia", "../UTC", "Mars/Olympus", "\0"])
def test_nothing_else_is_a_zone(typed):
    assert find_zone(typed) is None
