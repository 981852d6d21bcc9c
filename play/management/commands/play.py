import os
import sys
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import formats, translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.visitors import Visitor
from lexicon.sources import find_source
from play.actions.local_player import local_player
from play.adapters.terminal.local_settings import language_of, today
from play.adapters.terminal.session import Session
from play.adapters.terminal.streams import Streams
from puzzles.access import check_may_read_list, daily_of, find_or_make_daily, find_puzzle
from puzzles.engine.recipe import MAX_HEIGHT, MAX_WIDTH, MIN_SIZE
from puzzles.engine.sparse.recipe import LEVELS
from puzzles.grid.surface import TOPOLOGIES
from puzzles.making import search
from puzzles.making.forms import LEVEL_NAMES
from puzzles.making.requests import PuzzleRequest, fresh_seed, spec_for
from puzzles.making.storing import find_stored, refusing, store_puzzle
from puzzles.management.base import PuzzleCommand, calendar_date, whole_number
from puzzles.models import Puzzle, Series

SEARCH_SECONDS = 60
CHOICES = ("level", "seed", "theme", "width", "height", "topology")
LANGUAGES = {"en": "en", "zh": "zh-hans", "zh-hans": "zh-hans"}


class Command(PuzzleCommand):
    help = "Play in the terminal: today's daily, a stored puzzle, or a new one. Games resume."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--daily", nargs="?", const="", choices=["", *Series.values], metavar="SERIES",
            help="words, mini or poems (default: poems in Chinese, otherwise words)")  # fmt: skip
        add(
            "--date",
            type=calendar_date,
            metavar="YYYY-MM-DD",
            help="the daily's date (default: today)",
        )
        add("--puzzle", metavar="ID", help="a stored puzzle")
        add("--lexicon", help="a new puzzle from english, poems, idioms or a list's slug")
        add("--level", choices=LEVELS, help="without --lexicon, this means poems")
        add("--seed", type=int, metavar="S", help="default: random")
        add("--theme", help="for poems, such as 山水")
        add("--width", type=whole_number(MIN_SIZE, MAX_WIDTH), metavar="W", help="in cells")
        add("--height", type=whole_number(MIN_SIZE, MAX_HEIGHT), metavar="H", help="in cells")
        add("--topology", choices=TOPOLOGIES, help="default: mobius")
        add("--language", choices=LANGUAGES, help="default: from LC_ALL, LC_MESSAGES or LANG")

    def handle(self, *args: Any, **options: Any) -> None:
        language = LANGUAGES.get(options["language"]) or language_of(os.environ)
        with translation.override(language):
            streams = Streams(sys.stdin, sys.stdout)
            puzzle = self.choose(options, prefers_poems=language == "zh-hans")
            Session(local_player(), puzzle, _title(puzzle), streams).play()

    def choose(self, options: dict[str, Any], prefers_poems: bool) -> Puzzle:
        asked_for = {name: options[name] for name in CHOICES if options[name] is not None}
        wants_daily = options["daily"] is not None or options["date"] is not None
        wants_new = bool(asked_for or options["lexicon"] is not None)
        if wants_daily + wants_new + (options["puzzle"] is not None) > 1:
            raise CommandError(_("Choose one: a daily, a --puzzle, or the options of a new one."))
        self.prepare_if_new()
        if options["puzzle"] is not None:
            return find_puzzle(options["puzzle"], Visitor())
        if not wants_new:
            series = options["daily"] or (Series.POEMS if prefers_poems else Series.WORDS)
            return find_or_make_daily(series, options["date"] or today(os.environ)).puzzle
        usual = "poems" if prefers_poems or asked_for.keys() & {"level", "theme"} else "english"
        with refusing():
            asked = PuzzleRequest(**{"seed": fresh_seed(), **asked_for})
            spec = spec_for(find_source(options["lexicon"] or usual), asked)
            check_may_read_list(spec.source.slug, None, local_player().pk)
            return find_stored(spec) or store_puzzle(spec, search.make(spec, SEARCH_SECONDS))


def _title(puzzle: Puzzle) -> str:
    kind = {"poems": _("Poems"), "idioms": _("Idioms")}.get(puzzle.kind, _("Crossword"))
    comma = pgettext("in a title", ", ")
    if daily := daily_of(puzzle):
        kind = daily.get_series_display() if daily.series == Series.MINI else kind
        return comma.join([kind, formats.date_format(daily.date)])
    level = str(dict(LEVEL_NAMES).get(puzzle.params.get("level"), ""))
    return comma.join(filter(None, [kind, level]))
