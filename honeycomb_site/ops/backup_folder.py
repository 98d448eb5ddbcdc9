"""The folder of the backups that the site takes by itself, and how long they stay in it."""

import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.utils import timezone

from honeycomb_site.environment import DATA_DIR

PATH = DATA_DIR / "backups"
KEPT_FOR = timedelta(days=30)  # The privacy page promises it.
# As it also says, the last one from before a gap stays until newer ones reach back so far.
OVERLAP = timedelta(days=7)
DRAFT_PREFIX = ".honeycomb-"
LONGEST_BACKUP = timedelta(hours=6)
DAILY, UPGRADE = "daily", r"schema-\d+"
_TIME = "%Y-%m-%d-%H%M%S"


def new_file(kind: str) -> Path:
    return PATH / f"{timezone.now():{_TIME}}-{kind}.sqlite3"


def listed(kind: str) -> dict[Path, datetime]:
    """With when each was begun, the newest first. A file with any other name is the operator's."""
    found = {}
    for file in sorted(PATH.glob("*.sqlite3"), reverse=True):
        if named := re.fullmatch(rf"([\d-]+)-(?:{kind})\.sqlite3", file.name):
            with suppress(ValueError):
                found[file] = datetime.strptime(named[1], _TIME).replace(tzinfo=UTC)
    return found


def displace_daily(count: int) -> None:
    """Keep the latest few, and the first of each of as many days: one day's displace no other's."""
    now, files = timezone.now(), listed(DAILY)
    nearest = sorted(files, key=lambda file: abs(now - files[file]))  # The clock may have been off.
    first_of_day = {files[file].date(): file for file in nearest}
    for file in set(files) - {*nearest[:count], *list(first_of_day.values())[:count]}:
        file.unlink(missing_ok=True)


def discard_old(*, spare_last: bool) -> None:
    """Also what a clock that was far ahead has dated, and the drafts of killed processes.

    A backup that restores may yet hold a site that was emptied or spoilt during a long stop.
    """
    now = timezone.now()
    oldest = KEPT_FOR - 2 * LONGEST_BACKUP  # The next look may be hours off.
    ages = {file: abs(now - at) for file, at in listed(f"{DAILY}|{UPGRADE}").items()}
    old = [file for file, age in ages.items() if age >= oldest]
    if spare_last and not any(OVERLAP <= ages.get(file, oldest) < oldest for file in listed(DAILY)):
        last = next((file for file in listed(DAILY) or ages if file in old), None)
        old = [file for file in old if file != last]
    for file in old:
        file.unlink(missing_ok=True)
    for folder in PATH.glob(f"{DRAFT_PREFIX}*"):
        with suppress(FileNotFoundError):
            if abs(now - datetime.fromtimestamp(folder.stat().st_mtime, UTC)) >= LONGEST_BACKUP:
                shutil.rmtree(folder)
