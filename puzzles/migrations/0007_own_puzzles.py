import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("puzzles", "0006_themes_and_mini"),
    ]

    operations = [
        migrations.AddField(
            model_name="puzzle",
            name="maker",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="accounts.player",
            ),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="visibility",
            field=models.CharField(
                choices=[("private", "Private"), ("link", "Shared by link")],
                db_default="link",
                default="link",
                max_length=8,
                verbose_name="visibility",
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="about",
            field=models.CharField(
                choices=[
                    ("clue", "The clue"),
                    ("answer", "The answer"),
                    ("puzzle", "The whole puzzle"),
                ],
                max_length=6,
                verbose_name="about",
            ),
        ),
        migrations.CreateModel(
            name="Listing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="listings",
                        to="accounts.player",
                    ),
                ),
                (
                    "puzzle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="puzzles.puzzle",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "puzzle"), name="listed_once")
                ],
            },
        ),
    ]
