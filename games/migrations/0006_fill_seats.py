from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import Exists, OuterRef


def copy_from_games(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    game = apps.get_model("games", "Game").objects.filter(pk=OuterRef("game"))
    apps.get_model("games", "Seat").objects.using(editor.connection.alias).update(
        **{name: game.values(name) for name in ("mode", "level", "result")},
        is_practice=Exists(game.filter(preset_plies__isnull=False)),
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0005_seats_repeat_their_game")]

    operations = [migrations.RunPython(copy_from_games, migrations.RunPython.noop)]
