from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import Count, F, OuterRef, Q


def count_earlier_wins(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    alias, tally = editor.connection.alias, apps.get_model("games", "CpuWins")
    wins = (
        apps.get_model("games", "Seat")
        .objects.using(alias)
        .filter(
            user__isnull=False,
            game__mode="cpu",
            game__result=F("side"),
            game__assisted=False,
            game__preset_plies=None,
        )
    )
    levels = ["advanced", "intermediate", "beginner", "novice"]
    rows = wins.values("user_id").annotate(
        **{level: Count("pk", filter=Q(game__level=level)) for level in levels}
    )
    tally.objects.using(alias).bulk_create((tally(**row) for row in rows), batch_size=1000)


def date_seats(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    game = apps.get_model("games", "Game").objects.filter(pk=OuterRef("game"))
    seats = apps.get_model("games", "Seat").objects.using(editor.connection.alias)
    seats.update(ended_at=game.values("ended_at"))


class Migration(migrations.Migration):
    dependencies = [("games", "0003_rankings_and_history")]

    operations = [
        migrations.RunPython(count_earlier_wins, migrations.RunPython.noop),
        migrations.RunPython(date_seats, migrations.RunPython.noop),
    ]
