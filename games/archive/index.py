"""Keeping the index of positions up to date with finished games. Only the scheduler writes it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from math import inf
from time import monotonic

from django.db import transaction
from django.db.models import Count, Min, QuerySet

from games.archive import keys
from games.models import Game, IndexedGame, Occurrence, PositionTally, Seat
from games.models.positions import Counts
from games.rules import Side

GAMES_A_BATCH = 10  # On SQLite a move waits for one batch at most.
CROWD = 100  # A position that so many games have reached gets a tally.


def catch_up(seconds: float = inf) -> bool:
    """Index games for about so long. Say whether none is left."""
    until = monotonic() + seconds
    while Game.objects.unindexed().exists():  # So that an idle site takes no lock.
        ids, are_earlier = _next_batch()
        cells = Game.objects.filter(pk__in=ids).cells()
        _store({pk: keys.steps(cells[pk]) for pk in ids}, are_earlier=are_earlier)
        if monotonic() >= until:
            return False
    return True


def outdate(game_id: str) -> None:
    """Have a game looked at again, since it has ceased or begun to count."""
    Game.objects.filter(pk=game_id).update(is_indexed=False)


def tally_all() -> None:
    """For an index whose occurrences were written in bulk, and which has no tally yet."""
    _tally_crowded(Occurrence.objects.all())


def _next_batch() -> tuple[list[str], bool]:
    """Games in the order in which to number them, and whether they precede all that are indexed.

    The index begins with the newest game and grows both ways, so none waits behind an old one.
    """
    waiting = Game.objects.unindexed().values_list("pk", flat=True)
    start = IndexedGame.objects.order_by("pk").values_list("game__ended_at", flat=True).first()
    if not start:
        return list(waiting.order_by("-ended_at")[:1]), False
    if later := list(waiting.filter(ended_at__gt=start).order_by("ended_at")[:GAMES_A_BATCH]):
        return later, False
    return list(waiting.filter(ended_at__lte=start).order_by("-ended_at")[:GAMES_A_BATCH]), True


@transaction.atomic
def _store(steps: Mapping[str, list[keys.Step]], *, are_earlier: bool) -> None:
    """A finished online game's moves never change. All else is read under the lock."""
    batch = Game.objects.filter(pk__in=steps)
    games = batch.select_for_update(no_key=True).only("result", "unrated_because").in_bulk()
    seats = Seat.objects.filter(game__in=games).only("game", "side", "user", "rating_before")
    seat_at = {(seat.game_id, seat.side): seat for seat in seats}

    # A voided game has its number too, so that it is back in its place if it comes to count.
    known = list(IndexedGame.objects.filter(game__in=games))
    lowest = IndexedGame.objects.aggregate(lowest=Min("pk"))["lowest"]
    new = IndexedGame.objects.bulk_create(
        IndexedGame(
            pk=lowest - place if are_earlier else None,
            game_id=pk,
            blue_id=seat_at[pk, Side.BLUE].user_id,
            red_id=seat_at[pk, Side.RED].user_id,
            result=games[pk].result,
        )
        for place, pk in enumerate(steps, start=1)
        if all(each.game_id != pk for each in known)
    )

    changes: dict[int, Counts] = defaultdict(Counter)
    for each in known:
        positions = [position for position, _move in steps[each.game_id]]
        stored = Occurrence.objects.filter(position__in=positions, indexed_game=each)
        for position, move in stored.values_list("position", "move"):
            changes[position][move, each.result] -= 1
        stored.delete()
    occurrences = []
    for each in [*known, *new]:
        if games[each.game_id].is_voided:
            continue
        rating = _mean_rating([seat_at[each.game_id, side] for side in Side])
        for position, move in steps[each.game_id]:
            occurrences.append(
                Occurrence(position=position, indexed_game_id=each.pk, move=move, rating=rating)
            )
            changes[position][move, each.result] += 1
    Occurrence.objects.bulk_create(occurrences)
    _update_tallies(changes)
    batch.update(is_indexed=True)


def _mean_rating(seats: Collection[Seat]) -> int:
    return round(sum(seat.rating_before or 0 for seat in seats) / len(seats))


def _update_tallies(changes: Mapping[int, Counts]) -> None:
    tallies = PositionTally.objects.select_for_update().order_by("pk").filter(pk__in=changes)
    counts = {tally.position: tally.counts for tally in tallies}
    for position in counts:
        counts[position].update(changes[position])
    PositionTally.objects.bulk_create(
        [PositionTally.of(position, counts[position]) for position in counts],
        update_conflicts=True,
        unique_fields=["position"],
        update_fields=["rows"],
    )
    _tally_crowded(Occurrence.objects.filter(position__in=changes.keys() - counts.keys()))


def _tally_crowded(occurrences: QuerySet[Occurrence]) -> None:
    crowded = occurrences.values("position").annotate(games=Count("*")).filter(games__gte=CROWD)
    for position in list(crowded.values_list("position", flat=True)):
        rows = Occurrence.objects.filter(position=position)
        counts = Counter(rows.values_list("move", "indexed_game__result"))
        PositionTally.of(position, counts).save(force_insert=True)
