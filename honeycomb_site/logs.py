"""The form of a log line. Libraries' messages are included, so secrets are blanked in all."""

import logging
import re
from collections.abc import Iterable

BLANK = "***"
SHORTEST_SECRET = 8  # Blanking a shorter one would spoil ordinary words, and so give it away.
_PRIVATE = [
    r"(?<=://)[^\s/@:]*:[^\s/]*(?=@)",  # The user and password in an address.
    r"(?<![\w.+%-])[\w.+%-]+(?:@|%40)[\w-]+(?:\.[\w-]+)+",  # An e-mail address.
    r"(?<=/invite/)\w+",
    r"(?<=[?&]code=)[^\s&'\"]+",  # What Google hands back at sign-in.
]
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029]")


class Formatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str | None]) -> None:
        super().__init__("{asctime} {levelname} {name} game={game} {message}", style="{")
        known = [re.escape(text) for text in secrets if text and len(text) >= SHORTEST_SECRET]
        self._private = re.compile("|".join([*_PRIVATE, *known]))

    def format(self, record: logging.LogRecord) -> str:
        text = self._private.sub(BLANK, super().format(record))
        # Only an entry's first line begins at the margin, so no visitor's text can forge another.
        return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text).replace("\n", "\n  ")
