"""Keeping revoked, through a restore, what the site that is replaced had revoked.

The site speaks only for the players and arenas that it shares with the backup. That it lacks one
says nothing: the backup may be another site's, or newer than the site.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from itertools import chain, count
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import ForeignKey, Model

from accounts import friends, names
from accounts.models import (
    Block,
    BotToken,
    DeletedAccount,
    Friendship,
    Report,
    RevokedName,
    Sanction,
    User,
)
from accounts.moderation import sanctions
from accounts.signals import deactivated
from games.models import Game, Heartbeat, Holiday, Plan
from games.services import voiding
from honeycomb_site import personal_data
from matchmaking.arenas import lifecycle, organising
from matchmaking.challenges import endings
from matchmaking.models import Arena, Challenge, Entry, SearchAlert, Subscription

# Between shared players and arenas, the site's rows of these stand in place of the backup's.
CARRIED: list[type[Model]] = [BotToken, RevokedName, Friendship, Report, SearchAlert, Holiday]
ANNOUNCED = ["announcement", "announced_until", "restart_at"]  # These stay as they are too.


@contextmanager
def kept() -> Iterator[None]:
    """Wrap the replacing of all rows, inside a transaction that shuts everyone else out."""
    site = _Site()
    yield
    site.revoke_again()


class _Site:
    """What the site held before its rows were replaced."""

    def __init__(self) -> None:
        self.players = User.objects.in_bulk()
        self.deleted = set(DeletedAccount.objects.values_list("player_id", "date_joined"))
        self.sessions = set(Session.objects.values_list("pk", flat=True))
        self.endpoints = set(Subscription.objects.values_list("endpoint", flat=True))
        self.rows = {model: list(model._base_manager.all()) for model in CARRIED}
        self.blocks = set(Block.objects.values_list("blocker", "blocked"))
        self.challenges = set(Challenge.objects.open().values_list("sender", "expires_at"))
        self.plans = {(plan.game_id, plan.user_id): plan.lines for plan in Plan.objects.all()}
        self.arenas = list(Arena.objects.order_by("week"))
        self.kept_out = set(Entry.objects.kept_out().values_list("arena__series", "user"))
        self.announced = Heartbeat.objects.values(*ANNOUNCED).first()
        self.sanctions = {
            each: set(each.refunds.values_list("seat__game", flat=True))
            for each in Sanction.objects.order_by("pk")
        }
        self.reported_games = set(Report.objects.values_list("game", flat=True))

    def revoke_again(self) -> None:
        restored = list(User.objects.all())
        # An id may since have been given to someone else, so the moment of joining must agree too.
        joined = {(pk, player.date_joined) for pk, player in self.players.items()}
        shared = {each.pk: each for each in restored if (each.pk, each.date_joined) in joined}
        deleted = [each for each in restored if (each.pk, each.date_joined) in self.deleted]
        if shared or deleted:  # It is a backup of this site.
            self._end_sessions()
        if self.announced:
            Heartbeat.objects.update(**self.announced)
        self._delete(deleted)
        self._rename(shared)
        self._restrict(shared)
        if shared or deleted:
            self._sanction(shared)
        self._block(shared)
        self._withdraw_offers(shared)
        self._drop_lines(shared)
        self._moderate_arenas(shared)
        arenas = Arena.objects.in_bulk([arena.pk for arena in self.arenas])
        games = Game.objects.in_bulk(self.reported_games)
        self.rows[Report] = _with_known_links(self.rows[Report], shared, games)
        for model, rows in self.rows.items():
            _carry(model, rows, {User: shared, Arena: arenas, Game: games})

    def _end_sessions(self) -> None:
        for key in set(Session.objects.values_list("pk", flat=True)) - self.sessions:
            Session.objects.filter(pk=key).delete()
        for subscription in Subscription.objects.all():
            if subscription.endpoint not in self.endpoints:
                subscription.delete()

    def _delete(self, players: list[User]) -> None:
        for player in players:
            if User.objects.filter(pk=player.pk).exists():  # A bot may have gone with its owner.
                personal_data.delete(player)
        DeletedAccount.objects.bulk_create(
            [DeletedAccount(player_id=pk, date_joined=joined) for pk, joined in self.deleted],
            ignore_conflicts=True,
        )

    def _rename(self, shared: Mapping[int, User]) -> None:
        renamed = [each for pk, each in shared.items() if each.name != self.players[pk].name]
        for player in renamed:  # One may have taken the name that another gave up.
            User.objects.filter(pk=player.pk).update(name_key=f"/{player.pk}")
        for player in renamed:
            player.name = _free_name(self.players[player.pk].name)
            player.save(update_fields=["name"])

    def _restrict(self, shared: Mapping[int, User]) -> None:
        for pk, player in shared.items():
            was = self.players[pk]
            values = {
                "invite_token": was.invite_token,
                "preferences": was.preferences,  # They say which notifications are unwanted.
                "is_active": player.is_active and was.is_active,
                "is_staff": player.is_staff and was.is_staff,
                "is_superuser": player.is_superuser and was.is_superuser,
            }
            if changes := {key: new for key, new in values.items() if new != getattr(player, key)}:
                User.objects.filter(pk=pk).update(**changes)
            if "is_active" in changes:
                deactivated.send(User, user_id=pk)

    def _sanction(self, shared: Mapping[int, User]) -> None:
        """What either has undone is undone. Refunds are made anew, to the backup's ratings."""
        for was, game_ids in self.sanctions.items():
            if was.player_id and was.player_id not in shared:
                continue
            operator, undone_by = (
                pk if pk in shared else None for pk in (was.operator_id, was.undone_by_id)
            )
            sanction = Sanction.objects.filter(key=was.key).first()
            if sanction is None:
                sanction = copy(was)
                sanction.pk, sanction.operator_id, sanction.undone_by_id = None, operator, undone_by
                if was.undone_at:
                    sanction.save()  # For the log alone.
                else:
                    sanctions.impose(sanction)
            if was.undone_at:
                voiding.undo(sanction, undone_by)
            else:
                for game_id in Game.objects.in_bulk(game_ids):
                    voiding.void_game(sanction, game_id)

    def _block(self, shared: Mapping[int, User]) -> None:
        restored = set(Block.objects.values_list("blocker", "blocked"))
        for one, other in restored ^ self.blocks:
            if one in shared and other in shared:
                change = friends.block if (one, other) in self.blocks else friends.unblock
                change(shared[one], shared[other])

    def _withdraw_offers(self, shared: Mapping[int, User]) -> None:
        for each in Challenge.objects.open():
            if (
                each.sender_id in shared
                and (each.sender_id, each.expires_at) not in self.challenges
            ):
                endings.cancel(each.sender_id, Challenge.objects.filter(pk=each.pk), quietly=True)

    def _drop_lines(self, shared: Mapping[int, User]) -> None:
        for plan in Plan.objects.all():
            kept = self.plans.get((plan.game_id, plan.user_id), [])
            if plan.user_id in shared and plan.lines != kept:
                plan.lines = [line for line in plan.lines if line in kept]
                plan.save()

    def _moderate_arenas(self, shared: Mapping[int, User]) -> None:
        latest = {arena.series: arena for arena in Arena.objects.order_by("week")}
        for series, was in {arena.series: arena for arena in self.arenas}.items():
            if not (arena := latest.get(series)):
                continue
            weeks = Arena.objects.filter(series=series)
            if was.revoked_names != arena.revoked_names:
                weeks.update(name=was.name, revoked_names=was.revoked_names)
            if not was.weekly:
                weeks.unfinished().update(weekly=False)
            if was.hidden and not arena.hidden:
                organising.close(arena.pk)
        called_off = {arena.pk for arena in self.arenas if arena.called_off}
        for arena in Arena.objects.unfinished():
            if arena.pk in called_off:
                lifecycle.call_off(arena, by=arena.organiser_id)
        kept_out = set(Entry.objects.kept_out().values_list("arena__series", "user"))
        for series, user_id in self.kept_out - kept_out:
            if series in latest and user_id in shared:
                latest[series].entries.update_or_create(
                    user_id=user_id, defaults={"removed": True, "readmitted": False}
                )


def _free_name(name: str) -> str:
    """The name, with a number if a player whom only the backup knows has it."""
    numbered = (f"{name[: names.MAX_LENGTH - len(str(n)) - 1]} {n}" for n in count(2))
    return next(each for each in chain([name], numbered) if not User.objects.named(each).exists())


def _with_known_links(
    reports: list[Any], players: Mapping[int, User], games: Mapping[str, Game]
) -> list[Model]:
    """A report outlives a game or a reporter that the backup lacks. Those left alike are one."""
    distinct: dict[object, Model] = {}
    for report in reports:
        report.reporter_id = report.reporter_id if report.reporter_id in players else None
        report.game_id = report.game_id if report.game_id in games else None
        is_repeatable = report.closed_at or report.game_id or not report.reporter_id
        about = (report.reporter_id, report.player_id, report.arena_id, report.name, report.reason)
        distinct.setdefault(report.pk if is_repeatable else about, report)
    return list(distinct.values())


def _carry(
    model: type[Model], rows: list[Model], shared: Mapping[Any, Mapping[Any, Model]]
) -> None:
    """Put the rows in place of the restored ones, where all that they refer to is shared."""
    fields = [field for field in model._meta.concrete_fields if field != model._meta.auto_field]
    links = [field for field in fields if isinstance(field, ForeignKey)]

    def is_shared(row: Model) -> bool:
        targets = ((link.related_model, getattr(row, link.attname)) for link in links)
        return all(pk is None or pk in shared[target] for target, pk in targets)

    def by_values(rows: Iterable[Model]) -> dict[tuple[Any, ...], Model]:
        return {
            tuple(getattr(row, field.attname) for field in fields): row
            for row in filter(is_shared, rows)
        }

    wanted, restored = by_values(rows), by_values(model._base_manager.all())
    for values in restored.keys() - wanted.keys():
        restored[values].delete()
    for values in wanted.keys() - restored.keys():
        model._base_manager.create(
            **{field.attname: value for field, value in zip(fields, values, strict=True)}
        )
