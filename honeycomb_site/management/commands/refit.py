"""`honeycomb refit`."""

from typing import Any

from django.core.management.base import CommandParser

from accounts.advantage import DEFAULT, fit
from games.services import advantage
from honeycomb_site.launcher.errors import OperatorError
from honeycomb_site.launcher.preparation import explained
from honeycomb_site.management.base import OperatorCommand

FEWEST_GAMES = 200  # So many fix the advantage to about 50 points either way.


class Command(OperatorCommand):
    help = "Fit the advantage that ratings allow Blue to this site's own games."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="only show the result")
        parser.add_argument("--default", action="store_true", help="go back to the default")
        super().add_arguments(parser)

    def handle(self, *args: Any, dry_run: bool, default: bool, **options: Any) -> None:
        with explained("Check --data-dir, since the site's database cannot be read"):
            self.say(f"Ratings now allow Blue {advantage.current()} points.")
        found = DEFAULT if default else self._fit()
        self.say(f"The {'default' if default else 'fit'} is {found} points.")
        if dry_run:
            self.say("Nothing was changed.")
            return
        if default:
            advantage.restore_default()
        else:
            advantage.adopt(found)
        self.say("This holds for games that start from now on. No rating was changed.")

    def _fit(self) -> int:
        games = advantage.games_to_fit()
        if len(games) < FEWEST_GAMES:
            raise OperatorError(
                f"A fit needs {FEWEST_GAMES} rated games between people without the swap rule, "
                f"and this site has {len(games)}. Nothing was changed."
            )
        score = sum(game.score for game in games) / len(games)
        self.say(f"Blue scored {score:.1%} in {len(games):,} games.")
        return fit(games)
