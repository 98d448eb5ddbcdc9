"""Finding a time zone by its name, as people type it."""

import re
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from infra.unicode import fold


def find_zone(typed: str) -> ZoneInfo | None:
    name = _names().get(_key(typed))
    return ZoneInfo(name) if name else None


@cache
def _names() -> dict[str, str]:
    return {_key(name): name for name in available_timezones()}


def _key(name: str) -> str:
    """A space may stand for the underscore of New_York, or in an address for the plus of GMT+9."""
    return re.sub(r"[\s_+]+", " ", fold(name))
