"""Games, with their moves and hints."""

import string
from typing import Any, Self

from django.apps import apps
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from games.models.choices import (
    ENDINGS,
    ONLINE_MODES,
    RESULTS,
    SIDES,
    Cause,
    HintReason,
    Mode,
    Pace,
    Proposal,
    ProposalStatus,
    Unrated,
)
from games.models.opponents import OPPONENTS, Opponent
from games.rules import Ending, Result, Side
from games.rules.clock import MOVE_TIMES, TimeControl, is_timed

VOIDED = Q(unrated_because=Unrated.VOIDED.value)
# No IN, for which SQLite would not see that its index serves the query.
_UNINDEXED = Q(
    *(~Q(mode=mode.value) for mode in (Mode.BOT, Mode.CPU, Mode.LOCAL)),
    ~Q(result=""),
    is_indexed=False,
)


def new_game_id() -> str:
    """72 random bits: whoever has the id may watch, so it must not be guessable."""
    return get_random_string(14, string.ascii_lowercase + string.digits)


def _seats() -> Any:
    """`Seat.objects`, whose module imports this one."""
    return apps.get_model("games", "Seat").objects


class GameQuerySet(models.QuerySet["Game"]):
    def live(self) -> Self:
        """Unfinished online games."""
        return self.filter(deadline__isnull=False)

    def on_the_clock(self) -> Self:
        """Unfinished timed games."""
        return self.live().exclude(pace__in=list(MOVE_TIMES))

    def slow(self) -> Self:
        """Unfinished online games that are not timed."""
        return self.live().filter(pace__in=list(MOVE_TIMES))

    def unindexed(self) -> Self:
        """Finished online games between people that the index of positions has yet to read."""
        return self.filter(_UNINDEXED)

    def with_seats(self) -> Self:
        return self.prefetch_related(models.Prefetch("seats", _seats().select_related("user")))

    def played_by(self, *user_ids: int) -> Self:
        """Games in which any of these players has a seat."""
        return self.filter(pk__in=_seats().filter(user__in=user_ids).values("game"))

    def being_played_by(self, *user_ids: int) -> Self:
        """Their unfinished games, found without going through all their others."""
        seats = _seats().filter(user__in=user_ids, ended_at=None)
        return self.filter(pk__in=seats.values("game"))

    def timed_game_of(self, *user_ids: int) -> "Game | None":
        """The one that keeps any of these players busy. No one is ever in two."""
        game_ids = list(_seats().timed_game_ids(user_ids))
        return self.filter(pk__in=game_ids).first() if game_ids else None

    def cells(self) -> dict[str, list[str]]:
        """The cells played, by game, in one query however many games there are."""
        played: dict[str, list[str]] = {}
        for pk, cell in self.order_by("moves__ply").values_list("pk", "moves__cell"):
            played.setdefault(pk, []).extend([cell] if cell else [])
        return played


class Game(models.Model):
    id = models.CharField(
        _("ID"), primary_key=True, max_length=14, default=new_game_id, editable=False
    )
    mode = models.CharField(_("mode"), max_length=16, choices=Mode)
    # In a CPU game, the opponent's place on the ladder.
    rung = models.PositiveSmallIntegerField(_("rung"), null=True, blank=True)
    pace = models.CharField(_("clock"), max_length=8, choices=Pace, blank=True)
    rated = models.BooleanField(_("rated"), default=False)
    unrated_because = models.CharField(
        _("why it is not rated"), max_length=16, choices=Unrated, blank=True
    )
    swap_rule = models.BooleanField(_("swap rule"), default=False)
    swapped = models.BooleanField(_("swapped"), default=False)
    # In rating points. It is fixed at the start, so that the rating can be replayed after a refit.
    blue_advantage = models.PositiveSmallIntegerField(_("Blue's advantage"), default=0)
    assisted = models.BooleanField(
        _("assisted"), default=False, help_text=_("Undo or a hint was used.")
    )
    # Set in a practice game, which begins after so many given moves and counts for nothing.
    preset_plies = models.PositiveSmallIntegerField(
        _("moves given at the start"), null=True, blank=True
    )
    rematch = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("rematch")
    )

    # Rises with every change.
    version = models.PositiveIntegerField(_("version"), default=0)
    # The version of the last change to the play. A command that saw this one or a later one is
    # fresh, so a hint or a notice that arrives meanwhile does not spoil a move.
    play_version = models.PositiveIntegerField(_("version of the play"), default=0)
    turn = models.CharField(_("turn"), max_length=4, choices=SIDES, default=Side.BLUE.value)
    turn_began_at = models.DateTimeField(_("turn began"), default=timezone.now)
    # When the turn runs out. Set exactly while an online game is unfinished.
    deadline = models.DateTimeField(_("deadline"), null=True, blank=True)
    awaits_cpu = models.BooleanField(_("awaits the CPU"), default=False)
    # Set from when the CPU's move or hint is given up until it is asked again or the play changes.
    cpu_failed = models.BooleanField(_("the CPU failed"), default=False)
    # Set with `cpu_failed`, if the move was withheld because a rated game stood near this position.
    guarded = models.BooleanField(_("near a rated game"), default=False)

    # The latest. Once answered, it is kept until its player moves, so that they learn of it.
    proposal = models.CharField(
        _("proposal"), max_length=8, choices=Proposal, blank=True, default=""
    )
    proposed_by = models.CharField(
        _("proposed by"), max_length=4, choices=SIDES, blank=True, default=""
    )
    proposal_status = models.CharField(
        _("state of the proposal"), max_length=8, choices=ProposalStatus, blank=True, default=""
    )

    created_at = models.DateTimeField(_("created"), default=timezone.now)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)
    result = models.CharField(_("result"), max_length=4, choices=RESULTS, blank=True)
    ending = models.CharField(_("ending"), max_length=16, choices=ENDINGS, blank=True)
    ended_because = models.CharField(
        _("why it ended"), max_length=16, choices=Cause, blank=True, default=""
    )
    is_indexed = models.BooleanField(default=False, editable=False)

    objects = GameQuerySet.as_manager()

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        # The scheduler finds its work through these, however many games are stored.
        indexes = [
            models.Index(fields=["deadline"], condition=Q(deadline__isnull=False), name="game_due"),
            models.Index(fields=["rung"], condition=Q(awaits_cpu=True), name="game_awaits_cpu"),
            models.Index(fields=["ended_at"], condition=_UNINDEXED, name="game_unindexed"),
            models.Index(fields=["id"], condition=VOIDED, name="game_voided"),
            # What a history is filtered by. A game enters it only as it ends.
            models.Index(
                fields=["id", "pace", "rated", "ending"],
                condition=Q(ended_at__isnull=False),
                name="game_terms",
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    @property
    def is_online(self) -> bool:
        return self.mode in ONLINE_MODES

    @property
    def is_voided(self) -> bool:
        return self.unrated_because == Unrated.VOIDED

    @property
    def opponent(self) -> Opponent | None:
        """In a CPU game, whom the CPU plays as."""
        return OPPONENTS[self.rung] if self.rung else None

    @property
    def opener(self) -> Side:
        """The side now held by whoever placed the first stone."""
        return Side.RED if self.swapped else Side.BLUE

    @property
    def is_timed(self) -> bool:
        return is_timed(self.pace)

    @property
    def is_slow(self) -> bool:
        return self.is_online and not self.is_timed

    @property
    def time_control(self) -> TimeControl | None:
        return TimeControl.parse(self.pace) if self.is_timed else None

    @property
    def ended_by(self) -> Side | None:
        """The side whose move or resignation ended the game."""
        if self.ending == Ending.RESIGNATION:
            return Side(self.result).opponent
        return Side(self.turn) if self.ending and Ending(self.ending).on_board else None

    def score_of(self, side: str) -> float:
        return {side: 1, Result.DRAW: 0.5}.get(self.result, 0)

    def has_open_proposal(self, proposal: Proposal, by: Side) -> bool:
        return (self.proposal, self.proposed_by, self.proposal_status) == (
            proposal,
            by,
            ProposalStatus.OPEN,
        )

    def set_proposal(self, proposal: str = "", by: str = "", status: str = "") -> None:
        """With no arguments, there is none."""
        self.proposal, self.proposed_by, self.proposal_status = str(proposal), str(by), str(status)


class Move(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    ply = models.PositiveSmallIntegerField(help_text="From 1.")
    cell = models.CharField(max_length=2)
    played_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["ply"]
        constraints = [models.UniqueConstraint(fields=["game", "ply"], name="one_move_a_ply")]

    def __str__(self) -> str:
        return f"{self.ply}. {self.cell}"


class Hint(models.Model):
    """Advanced's choice in one position. It counts against the game's three once it has a cell."""

    PER_GAME = 3

    game = models.ForeignKey(Game, models.CASCADE, related_name="hints", db_index=False)
    board = models.CharField(max_length=61, help_text="B, R or . for each cell in reading order.")
    cell = models.CharField(max_length=2, blank=True)
    reason = models.CharField(max_length=16, choices=HintReason, blank=True, default="")
    asked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "board"], name="one_hint_a_board")]
        indexes = [models.Index(fields=["asked_at"], condition=Q(cell=""), name="hint_awaited")]

    def __str__(self) -> str:
        return self.cell or "awaited"
