"""`honeycomb up`."""

import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from honeycomb_site.launcher import site
from honeycomb_site.launcher.errors import LaunchError


class Command(BaseCommand):
    help = "Run the whole site on this machine, until Ctrl-C."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", default=8000, type=int, help="default: %(default)s")
        # Listed for --help. `honeycomb_site.cli` has already taken it.
        parser.add_argument("--data-dir", metavar="DIR", help="for the database and the secret")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        try:
            site.run(host, port, say=self._say)
        except LaunchError as error:
            sys.exit(f"honeycomb: {error}")

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
