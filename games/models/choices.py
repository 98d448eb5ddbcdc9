"""The game's nouns as the database stores them, with the words that players read."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from games.levels import Level
from games.rules import Ending, Result, Side


class Mode(TextChoices):
    RANDOM = "random", _("Random match")
    ROOM = "room", _("Room match")
    CHALLENGE = "challenge", _("Open challenge")
    ARENA = "arena", _("Arena")
    BOT = "bot", _("Game with a bot")
    CPU = "cpu", _("Play the CPU")
    LOCAL = "local", _("Two players")


# These differ only in how the players met. The game's own code treats them alike.
ONLINE_MODES = tuple(mode for mode in Mode if mode not in (Mode.CPU, Mode.LOCAL))


class Pace(TextChoices):
    """A value is in `clock.MOVE_TIMES`, or is what `TimeControl.parse` reads."""

    UNTIMED = "", _("No clock (14 days a move)")
    FAST = "1+2", _("1 min + 2 s")
    STANDARD = "3+5", _("3 min + 5 s")
    LONG = "10+10", _("10 min + 10 s")
    ONE_DAY = "1d", _("1 day a move")
    THREE_DAYS = "3d", _("3 days a move")
    SEVEN_DAYS = "7d", _("7 days a move")


SLOW_PACES = (Pace.ONE_DAY, Pace.THREE_DAYS, Pace.SEVEN_DAYS)


class Colour(TextChoices):
    """The side that someone asks for."""

    BLUE = "blue", _("Blue (first)")
    RED = "red", _("Red (second)")
    RANDOM = "random", _("Random")


class Greeting(TextChoices):
    HELLO = "hello", _("Hello!")
    GOOD_LUCK = "good_luck", _("Good luck!")
    GOOD_MOVE = "good_move", _("Good move!")
    THANKS = "thanks", _("Thanks!")
    GOOD_GAME = "good_game", _("Good game!")


class Proposal(TextChoices):
    """What two players can agree on in the course of a game."""

    TAKEBACK = "takeback"
    DRAW = "draw"


class ProposalStatus(TextChoices):
    OPEN = "open"
    ACCEPTED = "accepted"
    DECLINED = "declined"


class Unrated(TextChoices):
    """Why an online game is not rated."""

    CASUAL = "casual", _("Casual")
    DAILY_LIMIT = "daily_limit", _("Daily limit")
    COLOURS = "colours", _("Too many games as Blue")
    ABORTED = "aborted", _("Aborted")
    BARRED = "barred", _("A player is barred")
    VOIDED = "voided", _("Voided")


class Cause(TextChoices):
    """Why a game was aborted or abandoned, where its ending alone would mislead."""

    NO_FIRST_MOVE = "no_first_move", _("No first move")
    ACCOUNT_CLOSED = "account_closed", _("Account closed")  # Deactivated or deleted.


class Start(TextChoices):
    """How a game against the CPU begins."""

    STANDARD = "standard", _("Standard start")
    FAIR = "fair", _("Swap rule")


class HintReason(TextChoices):
    """Why a hint is what it is. All but the last three are proved."""

    FOUR = "four"
    CHAIN = "chain"  # It is a threat, and further threats win by force.
    WIN = "win"  # In another way.
    ONLY_DEFENCE = "only_defence"  # Every other move loses. This one is not known to.
    DRAW = "draw"
    LOST = "lost"  # Every move loses against best play.
    BALANCED = "balanced"  # An even first stone, under the swap rule.
    SWAP = "swap"  # Swapping looks better. The cell is the engine's choice for playing on.
    ESTIMATE = "estimate"


SIDES = {Side.BLUE.value: _("Blue"), Side.RED.value: _("Red")}
RESULTS = SIDES | {Result.DRAW.value: _("Draw")}
LEVELS = {
    Level.NOVICE.value: _("Novice"),
    Level.BEGINNER.value: _("Beginner"),
    Level.INTERMEDIATE.value: _("Intermediate"),
    Level.ADVANCED.value: _("Advanced"),
}
ENDINGS = {
    Ending.FOUR.value: _("Four in a row"),
    Ending.THREE.value: _("Three in a row"),
    Ending.FULL.value: _("Full board"),
    Ending.RESIGNATION.value: _("Resignation"),
    Ending.TIME.value: _("Out of time"),
    Ending.ABANDONMENT.value: _("Abandoned"),
    Ending.ABORTED.value: _("Aborted"),
    Ending.AGREEMENT.value: _("By agreement"),
}
