from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import Exists, F, OuterRef, Q

RUNG_OF = {"novice": 1, "beginner": 3, "intermediate": 6, "advanced": 12}


def give_games_their_rungs(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    games = apps.get_model("games", "Game").objects.using(editor.connection.alias)
    for level, rung in RUNG_OF.items():
        games.filter(mode="cpu", level=level, rung=None).update(rung=rung)


def count_finished_games(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    """Assisted and unfinished games cost nothing, since their players were told of no such rule."""
    alias, ladder_game = editor.connection.alias, apps.get_model("games", "LadderGame")
    moves = apps.get_model("games", "Move").objects.filter(game=OuterRef("game"))
    seats = (
        apps.get_model("games", "Seat")
        .objects.using(alias)
        .filter(mode="cpu", is_cpu=False, is_practice=False, game__assisted=False)
        .exclude(result="")
        .filter(
            Q(result=F("side"))
            | Q(Exists(moves.filter(ply=3)), side="blue")
            | Q(Exists(moves.filter(ply=4)), side="red")
        )
        .values("game", "user", "guest", "side", "result", "game__rung", "game__created_at")
    )
    counted = (
        ladder_game(
            game_id=seat["game"],
            user_id=seat["user"],
            guest=seat["guest"],
            rung=seat["game__rung"],
            began_at=seat["game__created_at"],
            score={seat["side"]: 1, "draw": 0.5}.get(seat["result"], 0),
        )
        for seat in seats
    )
    ladder_game.objects.using(alias).bulk_create(counted, batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [("games", "0013_ladder")]

    operations = [
        migrations.RunPython(give_games_their_rungs, migrations.RunPython.noop),
        migrations.RunPython(count_finished_games, migrations.RunPython.noop),
    ]
