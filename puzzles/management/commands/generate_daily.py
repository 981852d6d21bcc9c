import datetime
import json
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from puzzles import calendar
from puzzles.actions.dailies import SERIES_ON_OFFER, ensure_daily


class Command(BaseCommand):
    help = "Make the missing dailies of every series."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--date", type=datetime.date.fromisoformat, metavar="YYYY-MM-DD")
        parser.add_argument("--days", type=int)
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(
        self,
        *args: Any,
        date: datetime.date | None,
        days: int | None,
        as_json: bool,
        **options: Any,
    ) -> None:
        if days is not None and days < 1:
            raise CommandError("--days must be at least 1.")
        first = date or calendar.oldest_current_date()
        for offset in range(days or (1 if date else len(calendar.current_dates()))):
            day = first + datetime.timedelta(offset)
            for series in SERIES_ON_OFFER:
                puzzle = ensure_daily(series, day).puzzle
                if as_json:
                    line = {**puzzle.to_json(), "series": series, "date": day.isoformat()}
                    self.stdout.write(json.dumps(line, ensure_ascii=False))
