"""From a recipe and a word list to a validated puzzle."""

from collections.abc import Callable

from lexicon.text.message import Message, gettext_noop
from puzzles.engine.chance import Chance
from puzzles.engine.errors import NoSolution, TimedOut
from puzzles.engine.fill import Filler
from puzzles.engine.index import WordIndex
from puzzles.engine.pattern_file import parse_pattern, pattern_slots
from puzzles.engine.patterns import Draughtsman
from puzzles.engine.puzzle import Placement, Puzzle, assemble
from puzzles.engine.recipe import Recipe
from puzzles.engine.topology import topology
from puzzles.engine.validator import validate

__all__ = ["generate", "never", "parse_pattern"]


def never() -> bool:
    return False


def generate(recipe: Recipe, index: WordIndex, out_of_time: Callable[[], bool] = never) -> Puzzle:
    recipe.check()
    board = topology(recipe.topology, recipe.width, recipe.height)
    chance = Chance(recipe.seed)
    usable = [shelf.scoring(recipe.min_score) for shelf in index.shelves]
    stale = set(recipe.avoid_clues)
    spent = [w.answer for w in index if w.clues and stale.issuperset(w.clues)] if stale else []
    for answer in (*recipe.avoid_words, *spent):
        if answer in index:
            usable[len(answer)] &= ~index.bit(answer)
    counts = [words.bit_count() for words in usable]
    draughtsman = Draughtsman(board, recipe, counts, index.crossing_cost, chance)
    for attempt in range(recipe.max_attempts):
        if out_of_time():
            raise TimedOut
        slots = (
            pattern_slots(board, recipe.pattern) if recipe.pattern else draughtsman.draw(attempt)
        )
        if not slots:
            continue
        filler = Filler([slot.cells for slot in slots], index, chance, out_of_time)
        words = filler.fill(
            [usable[len(slot.cells)] for slot in slots], 500 if recipe.pattern else 100
        )
        if words:
            placements = []
            for slot, word in zip(slots, words, strict=True):
                clues = [clue for clue in word.clues if clue not in stale] or [""]
                placements.append(
                    Placement(*slot, word, clues[min(recipe.clue_level, len(clues) - 1)])
                )
            puzzle = assemble(board, placements)
            validate(puzzle, index, must_go_round=board.wraps and not recipe.pattern)
            return puzzle
        if recipe.pattern and filler.impossible:
            raise NoSolution(Message(gettext_noop("This list cannot fill this pattern.")))
    raise NoSolution(Message(gettext_noop("No puzzle was found within the budget.")))
