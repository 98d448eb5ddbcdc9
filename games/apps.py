"""The app of games, their records and their statistics."""

from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Game records")

    def ready(self) -> None:
        import_module("games.receivers")
