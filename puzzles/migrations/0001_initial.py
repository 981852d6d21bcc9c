import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="issued to")),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                (
                    "is_active",
                    models.BooleanField(
                        default=True, help_text="Untick to revoke it.", verbose_name="active"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created at")),
            ],
            options={
                "verbose_name": "API token",
                "verbose_name_plural": "API tokens",
            },
        ),
        migrations.CreateModel(
            name="Puzzle",
            fields=[
                (
                    "id",
                    models.CharField(
                        max_length=12, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("recipe", models.JSONField(verbose_name="recipe")),
                ("params", models.JSONField(verbose_name="parameters")),
                ("content", models.JSONField(verbose_name="content")),
                ("lexicon", models.CharField(max_length=100, verbose_name="word list")),
                ("kind", models.CharField(max_length=8, verbose_name="kind")),
                (
                    "reveals_allowed",
                    models.BooleanField(default=True, verbose_name="reveals allowed"),
                ),
                (
                    "key_holder",
                    models.PositiveBigIntegerField(blank=True, editable=False, null=True),
                ),
                ("original_clues", models.JSONField(blank=True, default=dict, editable=False)),
                ("taken_down", models.BooleanField(default=False, verbose_name="taken down")),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created at")),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="private to",
                    ),
                ),
            ],
            options={
                "verbose_name": "puzzle",
                "verbose_name_plural": "puzzles",
            },
        ),
        migrations.CreateModel(
            name="Daily",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "series",
                    models.CharField(
                        choices=[("words", "Crossword"), ("poems", "Poems")],
                        max_length=8,
                        verbose_name="series",
                    ),
                ),
                ("date", models.DateField(verbose_name="date")),
                ("reroll", models.PositiveIntegerField(default=0, verbose_name="reroll")),
                ("theme", models.SlugField(blank=True, db_index=False, verbose_name="themed list")),
                (
                    "puzzle",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="daily",
                        to="puzzles.puzzle",
                        verbose_name="puzzle",
                    ),
                ),
            ],
            options={
                "verbose_name": "daily",
                "verbose_name_plural": "dailies",
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slot_index", models.PositiveSmallIntegerField()),
                (
                    "about",
                    models.CharField(
                        choices=[("clue", "The clue"), ("answer", "The answer")],
                        max_length=6,
                        verbose_name="about",
                    ),
                ),
                ("comment", models.CharField(blank=True, max_length=500, verbose_name="comment")),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created at")),
                ("is_open", models.BooleanField(db_index=True, default=True, verbose_name="open")),
                (
                    "puzzle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="puzzles.puzzle",
                        verbose_name="puzzle",
                    ),
                ),
            ],
            options={
                "verbose_name": "report",
                "verbose_name_plural": "reports",
            },
        ),
        migrations.AddIndex(
            model_name="puzzle",
            index=models.Index(
                condition=models.Q(("taken_down", True)), fields=["id"], name="puzzles_taken_down"
            ),
        ),
        migrations.AddConstraint(
            model_name="daily",
            constraint=models.UniqueConstraint(fields=("series", "date"), name="one_daily_a_day"),
        ),
    ]
