"""The `honeycomb` command: Django's own, with this site's settings."""

import argparse
import io
import os
import runpy
import sys
from importlib.metadata import version

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from honeycomb_site.launcher.errors import OperatorError


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name must not crash an ASCII terminal.
        sys.stdout.reconfigure(errors="backslashreplace")
    # Any command takes --data-dir. It is read here because the settings depend on it.
    parser = argparse.ArgumentParser("honeycomb", add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir")
    options, arguments = parser.parse_known_args()
    if "--version" in arguments or arguments[:1] == ["version"]:
        sys.stdout.write(f"Honeycomb {version('honeycomb')}\n")
        return
    if arguments == ["ugi"]:  # Setting up the site would take a third of the engine's start.
        runpy.run_module("cpu.ugi", run_name="__main__")
        return
    if options.data_dir:
        os.environ["HONEYCOMB_DATA_DIR"] = options.data_dir
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "honeycomb_site.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018  (Loads them, to report a mistake in one line.)
        execute_from_command_line(["honeycomb", *arguments])
    except (ImproperlyConfigured, OperatorError) as error:
        sys.exit(f"honeycomb: {error}")


if __name__ == "__main__":
    main()
