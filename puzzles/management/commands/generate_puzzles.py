import math
import os
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from functools import partial
from typing import Any

from django.core.management import CommandError, CommandParser

from lexicon.models import STARTER_SLUGS
from lexicon.sources import UnknownList, find_source
from puzzles.engine.errors import BadRecipe, GenerationError
from puzzles.engine.recipe import DEFAULT_ATTEMPTS, MAX_ATTEMPTS, MAX_HEIGHT, MAX_WIDTH, MIN_SIZE
from puzzles.engine.sparse.recipe import LEVELS
from puzzles.grid.surface import TOPOLOGIES
from puzzles.making import batches, search
from puzzles.making.requests import STYLES, PuzzleRequest, fresh_seed, spec_for
from puzzles.making.specs import Spec
from puzzles.making.storing import store_puzzle
from puzzles.management import files
from puzzles.management.base import PuzzleCommand, whole_number

# A seed that runs out of attempts is tried again with the next number.
BUDGETS = (DEFAULT_ATTEMPTS, 10 * DEFAULT_ATTEMPTS)
MAX_COUNT = 1_000_000
CHOICES = ("width", "height", "topology", "style", "level", "theme")


class Command(PuzzleCommand):
    help = "Make puzzles, and print each as a line of JSON or write it to a folder."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--lexicon", default="english", help="english (default), poems, idioms or a slug")
        add("--words", metavar="FILE", help="a list that is not stored and needs no clues")
        add("--pattern", metavar="FILE", help="rows of # for a block and . for a white cell")
        add("--width", type=whole_number(MIN_SIZE, MAX_WIDTH), metavar="W", help="in cells")
        add("--height", type=whole_number(MIN_SIZE, MAX_HEIGHT), metavar="H", help="in cells")
        add("--topology", choices=TOPOLOGIES, default="mobius", help="default: mobius")
        add("--style", choices=STYLES, default="", help="default: what suits the list")
        add("--level", choices=LEVELS, default="", help="sets the clues and the default size")
        add("--theme", default="", help="for poems, such as 山水")
        add("--seed", type=int, metavar="S", help="the first seed (default: random)")
        add("--count", type=whole_number(1, MAX_COUNT), default=1, metavar="N", help="default: 1")
        add("--timeout", type=_seconds, default=60, metavar="SECONDS", help="a seed (default: 60)")
        add("--max-attempts", type=whole_number(1, MAX_ATTEMPTS), metavar="N",
            help="for each seed (default: 200, and then 2,000)")  # fmt: skip
        add("--jobs", type=whole_number(1, 256), metavar="N", help="default: every core")
        add("--out", metavar="DIR", help="a file for each puzzle; run it again to resume")

    def handle(self, *args: Any, count: int, out: str | None, **options: Any) -> None:
        first = fresh_seed() if options["seed"] is None else options["seed"]
        spec, set_up = self.first_order(first, options)
        budgets = [options["max_attempts"]] if options["max_attempts"] else BUDGETS
        self.folder = None if out is None else files.Folder(out)
        self.done, self.count = 0, count
        tasks = self.missing(spec, range(first, first + count), partial(batches.tries, budgets))
        processes = min(count, options["jobs"] or _cores())
        failed = []
        try:
            with closing(batches.run(tasks, options["timeout"], processes, set_up)) as outcomes:
                for tried, result in outcomes:
                    if isinstance(result, BadRecipe):
                        raise result  # no other seed would fare better
                    if isinstance(result, GenerationError):
                        failed.append(str(tried.recipe.seed))
                        self.stderr.write(self.step(tried, f"{result.reason}. {result.message}"))
                    else:
                        self.deliver(tried, result, store=set_up is None)
        except BrokenProcessPool as error:
            raise CommandError("A worker was stopped. If memory ran out, lower --jobs.") from error
        if failed:
            raise CommandError(f"{len(failed)} of {count} seeds failed: {', '.join(failed)}")

    def first_order(
        self, seed: int, options: dict[str, Any]
    ) -> tuple[Spec, Callable[[], None] | None]:
        """The spec, and for a loose list what each process must do to know it."""
        slug = options["lexicon"]
        pattern = None if options["pattern"] is None else files.read_pattern(options["pattern"])
        asked = PuzzleRequest(seed, pattern=pattern, **{name: options[name] for name in CHOICES})
        if options["words"] is None or asked.style == "themed":
            self.prepare_if_new()
        if options["words"] is None:
            try:
                return spec_for(find_source(slug), asked), None
            except UnknownList as error:
                raise CommandError(f"--lexicon: no approved list is called {slug!r}.") from error
        if slug not in STARTER_SLUGS:
            raise CommandError("With --words, --lexicon can only be english, poems or idioms.")
        reading = files.read_words(options["words"], "words" if slug == "english" else slug)
        source, entries = files.loose_list(reading)
        dropped = f"; dropped {len(reading.dropped):,} (import_wordlist --dry-run says why)"
        self.tell(f"Read {len(entries):,} {reading.kind}{dropped if reading.dropped else ''}.")
        return spec_for(source, asked, len(entries)), partial(search.adopt, source, entries)

    def missing(
        self, spec: Spec, seeds: range, tries: Callable[[Spec, int], list[Spec]]
    ) -> Iterator[list[Spec]]:
        for seed in seeds:
            specs = tries(spec, seed)
            if self.folder and any(map(self.folder.holds, specs)):
                self.tell(self.step(specs[0], "already there"))
            else:
                yield specs

    def deliver(self, spec: Spec, made: search.Made, store: bool) -> None:
        grid = made.puzzle
        puzzle = {"id": spec.puzzle_id, **spec.sign(grid).to_json()}
        if store:
            puzzle = store_puzzle(spec, made).to_json()
        puzzle["stats"] = {"fill_seconds": made.fill_seconds}
        if self.folder:
            self.folder.write(spec, puzzle)
        else:
            self.print_json(puzzle)
        left_out = f"; not placed: {', '.join(grid.unplaced)}" if grid.unplaced else ""
        self.tell(self.step(spec, f"{spec.puzzle_id} in {made.fill_seconds:.2f} s{left_out}"))

    def step(self, spec: Spec, news: str) -> str:
        self.done += 1
        return f"[{self.done}/{self.count}] seed {spec.recipe.seed}: {news}"


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _seconds(text: str) -> float:
    try:
        if 0 < (seconds := float(text)) < math.inf:
            return seconds
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
