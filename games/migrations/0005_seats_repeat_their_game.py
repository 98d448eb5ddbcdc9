import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_fill_rankings_and_history"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="seat",
            name="seat_history",
        ),
        migrations.AddField(
            model_name="seat",
            name="is_practice",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="level",
            field=models.CharField(
                blank=True,
                choices=[
                    ("novice", "Novice"),
                    ("beginner", "Beginner"),
                    ("intermediate", "Intermediate"),
                    ("advanced", "Advanced"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="mode",
            field=models.CharField(
                choices=[
                    ("random", "Random match"),
                    ("room", "Room match"),
                    ("cpu", "Play the CPU"),
                    ("local", "Two players"),
                ],
                default="",
                max_length=16,
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="seat",
            name="result",
            field=models.CharField(
                blank=True,
                choices=[("blue", "Blue"), ("red", "Red"), ("draw", "Draw")],
                max_length=4,
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="user",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="seats",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                fields=["user", "ended_at", "id", "side", "mode", "level", "is_practice", "result"],
                name="seat_history",
            ),
        ),
    ]
