import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import play.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("puzzles", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(default=play.models.new_code, max_length=16, unique=True),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[("solo", "solo"), ("coop", "together")], max_length=4
                    ),
                ),
                ("locked", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("attended", models.BigIntegerField()),
                ("seq", models.PositiveIntegerField(default=0)),
                ("solved_at", models.DateTimeField(null=True)),
                (
                    "next_game",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="previous_game",
                        to="play.game",
                    ),
                ),
                (
                    "puzzle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="puzzles.puzzle",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Checkpoint",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="play.game",
                    ),
                ),
                ("data", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="IdleMove",
            fields=[
                ("move_key", models.CharField(max_length=96, primary_key=True, serialize=False)),
                ("seq", models.PositiveIntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="play.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveIntegerField()),
                ("is_host", models.BooleanField(default=False)),
                ("removed", models.BooleanField(default=False)),
                ("set_aside", models.BooleanField(db_default=False, default=False)),
                (
                    "time_zone",
                    models.CharField(
                        default=django.utils.timezone.get_current_timezone_name, max_length=64
                    ),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now, null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="play.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="memberships",
                        to="accounts.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("message_id", models.CharField(max_length=64)),
                ("text", models.CharField(max_length=500)),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat",
                        to="play.game",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="play.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PoemMet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=16)),
                ("slot", models.PositiveSmallIntegerField()),
                ("line", models.TextField()),
                ("title", models.TextField()),
                ("dynasty", models.TextField()),
                ("author", models.TextField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="poems",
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
        ),
        migrations.CreateModel(
            name="Result",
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
                        choices=[("words", "Crossword"), ("poems", "Poems")], max_length=8
                    ),
                ),
                ("date", models.DateField()),
                ("on_the_day", models.BooleanField()),
                ("first_attempt", models.BooleanField()),
                ("together", models.BooleanField()),
                ("helped", models.BooleanField()),
                ("milliseconds", models.BigIntegerField()),
                ("score", models.IntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="results",
                        to="play.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="accounts.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("together", models.BooleanField()),
                ("band", models.PositiveSmallIntegerField()),
                ("score", models.IntegerField()),
                ("entries", models.IntegerField(default=0)),
                (
                    "puzzle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="puzzles.puzzle",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RankingEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("together", models.BooleanField(verbose_name="team")),
                ("score", models.IntegerField(verbose_name="score")),
                ("milliseconds", models.BigIntegerField(verbose_name="time")),
                (
                    "removed",
                    models.BooleanField(default=False, verbose_name="removed by a curator"),
                ),
                ("listed", models.BooleanField(default=False, verbose_name="listed")),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entry",
                        to="play.game",
                    ),
                ),
                (
                    "puzzle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="puzzles.puzzle",
                        verbose_name="puzzle",
                    ),
                ),
            ],
            options={
                "verbose_name": "ranking entry",
                "verbose_name_plural": "ranking entries",
                "indexes": [
                    models.Index(
                        fields=["puzzle", "together", "listed", "-score", "milliseconds", "id"],
                        name="ranking_order",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "game_id",
                        "seq",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("move_key", models.CharField(max_length=96, null=True)),
                ("data", models.JSONField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="play.game",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("move_key",), name="a_move_applies_once")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("game", "seat"), name="one_member_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("player", "game"), name="one_seat_a_player"),
        ),
        migrations.AddConstraint(
            model_name="chatline",
            constraint=models.UniqueConstraint(
                fields=("member", "message_id"), name="a_line_is_said_once"
            ),
        ),
        migrations.AddIndex(
            model_name="poemmet",
            index=models.Index(fields=["player", "id"], name="a_players_latest_poems"),
        ),
        migrations.AddConstraint(
            model_name="poemmet",
            constraint=models.UniqueConstraint(
                fields=("player", "digest"), name="a_poem_is_met_once"
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["player", "on_the_day", "date"], name="a_players_days"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                fields=[
                    "player",
                    "series",
                    "date",
                    "milliseconds",
                    "first_attempt",
                    "together",
                    "helped",
                ],
                name="a_players_times",
            ),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(
                fields=("puzzle", "together", "band", "score"), name="one_tally_a_band"
            ),
        ),
    ]
