import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="BlockedWord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "text",
                    models.CharField(
                        help_text="Only whole words match, so add plurals and other forms too.",
                        max_length=60,
                        unique=True,
                        verbose_name="word or phrase",
                    ),
                ),
                (
                    "is_blocked",
                    models.BooleanField(
                        default=True,
                        help_text="Untick to allow it. An allowed phrase (Moby Dick) may hold a blocked word.",
                        verbose_name="blocked",
                    ),
                ),
                ("serial", models.PositiveIntegerField(editable=False, unique=True)),
                ("updated_at", models.DateTimeField(auto_now=True, verbose_name="updated at")),
            ],
            options={
                "verbose_name": "blocked word",
                "verbose_name_plural": "block list",
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("reading", "Being read"),
                            ("failed", "Could not be read"),
                            ("preview", "Not sent yet"),
                            ("pending", "Pending"),
                            ("approved", "Approved"),
                            ("rejected", "Rejected"),
                            ("replaced", "Replaced"),
                            ("discarded", "Discarded"),
                        ],
                        db_index=True,
                        default="reading",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("progress", models.PositiveSmallIntegerField(default=0)),
                ("reason", models.TextField(blank=True, verbose_name="reason")),
                ("edition", models.PositiveIntegerField(default=0)),
                ("version", models.PositiveIntegerField(default=0)),
                ("fingerprint", models.CharField(blank=True, max_length=64)),
                ("summary", models.JSONField(blank=True, default=dict)),
                ("screened_through", models.PositiveIntegerField(default=0)),
                (
                    "updated_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="updated at"
                    ),
                ),
            ],
            options={
                "verbose_name": "submission",
                "verbose_name_plural": "submissions",
                "permissions": [("review_revision", "Can review lists and their entries")],
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "revision",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="lexicon.revision",
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=255)),
                ("compressed", models.BinaryField()),
                ("language", models.CharField(max_length=10)),
                ("choices", models.JSONField(default=dict)),
                ("question", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="DroppedLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("text", models.TextField(blank=True)),
                ("reason", models.CharField(max_length=20)),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="dropped_lines",
                        to="lexicon.revision",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WordList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(unique=True, verbose_name="short name")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("words", "Words"),
                            ("idioms", "Chinese words and idioms"),
                            ("poems", "Chinese poems"),
                        ],
                        default="words",
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                ("keep_accents", models.BooleanField(default=False, verbose_name="keep accents")),
                ("credit", models.CharField(max_length=200, verbose_name="source")),
                ("licence", models.CharField(max_length=100, verbose_name="licence")),
                ("is_public", models.BooleanField(default=False, verbose_name="public")),
                ("is_withdrawn", models.BooleanField(default=False, verbose_name="withdrawn")),
                (
                    "withdrawal_reason",
                    models.CharField(
                        blank=True, max_length=500, verbose_name="reason for withdrawal"
                    ),
                ),
                ("files_digest", models.CharField(blank=True, max_length=64)),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created at")),
                (
                    "approved",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="lexicon.revision",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="word_lists",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="uploader",
                    ),
                ),
            ],
            options={
                "verbose_name": "word list",
                "verbose_name_plural": "word lists",
            },
        ),
        migrations.AddField(
            model_name="revision",
            name="word_list",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="revisions",
                to="lexicon.wordlist",
                verbose_name="word list",
            ),
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True, verbose_name="when")),
                (
                    "act",
                    models.CharField(
                        choices=[
                            ("approve", "Approved the list"),
                            ("reject", "Rejected the list"),
                            ("withdraw", "Withdrew the list"),
                            ("reinstate", "Reinstated the list"),
                            ("describe", "Changed the list’s details"),
                            ("reject_entries", "Rejected entries"),
                            ("restore_entries", "Restored entries"),
                            ("edit_entry", "Edited an entry"),
                            ("block", "Blocked a word"),
                            ("allow", "Allowed a word"),
                            ("correct_clue", "Corrected a puzzle’s clue"),
                            ("take_down", "Took a puzzle down"),
                            ("put_back", "Put a puzzle back"),
                            ("close_report", "Closed a report"),
                            ("remake_daily", "Made a daily again"),
                        ],
                        max_length=20,
                        verbose_name="decision",
                    ),
                ),
                ("detail", models.TextField(blank=True, verbose_name="detail")),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="who",
                    ),
                ),
                (
                    "word_list",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="decisions",
                        to="lexicon.wordlist",
                        verbose_name="word list",
                    ),
                ),
            ],
            options={
                "verbose_name": "decision",
                "verbose_name_plural": "decisions",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("answer", models.CharField(max_length=50, verbose_name="answer")),
                (
                    "written",
                    models.CharField(blank=True, max_length=120, verbose_name="written form"),
                ),
                ("score", models.PositiveIntegerField(default=50, verbose_name="score")),
                ("clues", models.TextField(blank=True, verbose_name="clues")),
                ("poem", models.JSONField(blank=True, null=True)),
                ("search_text", models.TextField()),
                (
                    "flag",
                    models.PositiveSmallIntegerField(
                        choices=[(0, ""), (1, "Blocked clue"), (2, "Blocked")], default=0
                    ),
                ),
                ("is_rejected", models.BooleanField(default=False, verbose_name="rejected")),
                ("is_new", models.BooleanField(default=False)),
                ("is_changed", models.BooleanField(default=False)),
                ("curated_from", models.CharField(blank=True, max_length=50)),
                (
                    "revision",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="lexicon.revision",
                    ),
                ),
            ],
            options={
                "verbose_name": "entry",
                "verbose_name_plural": "entries",
                "indexes": [
                    models.Index(
                        fields=["revision", "-flag", "answer"], name="lexicon_flagged_first"
                    ),
                    models.Index(
                        condition=models.Q(("is_rejected", True)),
                        fields=["revision"],
                        name="lexicon_rejected",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("revision", "answer"), name="lexicon_one_per_answer"
                    )
                ],
            },
        ),
    ]
