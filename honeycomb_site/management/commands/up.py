"""`honeycomb up`."""

from typing import Any

from honeycomb_site.launcher import site
from honeycomb_site.management.base import ListeningCommand


class Command(ListeningCommand):
    help = "Run the whole site on this machine, until Ctrl-C."

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        site.run_whole(host, port, self.say)
