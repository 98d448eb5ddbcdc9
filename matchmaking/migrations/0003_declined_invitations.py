from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matchmaking", "0002_visits_lapse"),
    ]

    operations = [
        migrations.AddField(
            model_name="invitation",
            name="declined",
            field=models.BooleanField(default=False),
        ),
    ]
