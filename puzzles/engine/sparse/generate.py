"""From a recipe and a stock to a validated sparse board."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from lexicon.text.chinese import has_chinese, is_common
from mobiusxw.lib.message import Message, gettext_noop
from puzzles.engine.assemble import Placement, assemble
from puzzles.engine.chance import Chance
from puzzles.engine.editor import review
from puzzles.engine.errors import BadRecipe
from puzzles.engine.generate import never
from puzzles.engine.sparse.canvas import Spot
from puzzles.engine.sparse.chosen import weave_chosen
from puzzles.engine.sparse.crisscross import criss_cross
from puzzles.engine.sparse.line_clues import varied_clues
from puzzles.engine.sparse.on_subject import titled, weave_subject
from puzzles.engine.sparse.recipe import LEVELS, SparseRecipe
from puzzles.engine.sparse.selection import select
from puzzles.engine.sparse.stock import Stock, Strand, build_stock
from puzzles.engine.sparse.trimming import trim
from puzzles.engine.sparse.verses import tells
from puzzles.engine.sparse.weaver import Weaver
from puzzles.engine.subjects.subject import Subject
from puzzles.grid.document import Document
from puzzles.grid.surface import Cell
from puzzles.grid.validator import validate

__all__ = ["Stock", "build_stock", "weave"]

RATINGS = {"beginner": 1, "intermediate": 2, "challenge": 4}
# A board rates one higher if it hides this many characters outside GB2312 level 1,
# or if its entries are less familiar than this on average.
MANY_RARE_CHARACTERS = 2
FAMILIAR = 4
# With one blank, an entry is a spelling test.
FEWEST_BLANKS = 2


def weave(recipe: SparseRecipe, stock: Stock, out_of_time: Callable[[], bool] = never) -> Document:
    """Make the recipe's board, or raise a GenerationError that says why there is none."""
    recipe.check()
    if recipe.kind != stock.kind:
        raise BadRecipe.not_one_of("kind", [stock.kind])
    chance = Chance(recipe.kind, recipe.level, recipe.seed)
    weaver = Weaver(chance, out_of_time)
    weaver.watch_clock()
    avoided = frozenset(recipe.avoid_words)
    strands = [s for s in _on_theme(recipe, stock) if s.word.answer not in avoided]
    subject = Subject(**recipe.subject) if recipe.subject else None
    if recipe.kind == "words":
        canvas = criss_cross(recipe, strands, weaver)
    elif subject and subject.lines:
        canvas = weave_chosen(subject.lines, recipe.level, stock.every, weaver)
    elif subject:
        canvas = weave_subject(recipe, subject, stock.every, _resting(stock.every, avoided), weaver)
    else:
        canvas = select(recipe, strands, _resting(strands, avoided), weaver)
    board, spots = trim(canvas.board, canvas.spots)
    placements = [
        Placement(
            spot.direction,
            spot.cells,
            spot.strand.word,
            clue,
            _source(spot, spots, stock, chance),
            spot.strand.verse.rendering("english") if spot.strand.verse else "",
        )
        for spot, clue in zip(spots, _clues(recipe, spots, chance), strict=True)
    ]
    if recipe.kind == "words":
        placed = {spot.strand.family for spot in spots}
        unplaced = [strand.word.answer for strand in strands if strand.family not in placed]
        puzzle = assemble(board, placements, unplaced=unplaced)
    else:
        puzzle = _rated(
            assemble(board, placements, _givens(recipe, placements, chance)), recipe, spots
        )
    apart = recipe.islands or (recipe.kind, recipe.level) == ("poems", "beginner")
    validate(puzzle, stock.answers, islands=apart, must_go_round=["across"] if recipe.ring else [])
    return titled(puzzle, subject, spots) if subject else puzzle


def _on_theme(recipe: SparseRecipe, stock: Stock) -> list[Strand]:
    strands = stock.strands[recipe.level]
    if not recipe.theme:
        return strands
    if not stock.themes:
        raise BadRecipe(Message(gettext_noop("These poems have no themes.")), "theme")
    if recipe.theme not in stock.themes:
        raise BadRecipe.not_one_of("theme", stock.themes)
    return [s for s in strands if s.verse and recipe.theme in s.verse.poem.themes]


def _resting(strands: Sequence[Strand], avoided: frozenset[str]) -> set[int]:
    if not avoided:
        return set()
    return {s.family for s in strands if s.verse and not avoided.isdisjoint(s.verse.poem.lines)}


def _clues(recipe: SparseRecipe, spots: Sequence[Spot], chance: Chance) -> list[str]:
    if recipe.varied_clues and (verses := [s.strand.verse for s in spots if s.strand.verse]):
        return varied_clues(verses, recipe.level, chance)
    level, words = LEVELS.index(recipe.level), [spot.strand.word for spot in spots]
    if recipe.kind == "words":
        return review(words, level).clues
    return [word.clues[min(level, len(word.clues) - 1)] if word.clues else "" for word in words]


def _source(
    spot: Spot, spots: Sequence[Spot], stock: Stock, chance: Chance
) -> dict[str, Any] | None:
    answer, verse = spot.strand.word.answer, spot.strand.verse
    if not has_chinese(answer):
        return None
    helps = {"pinyin": stock.sounds.pinyin(answer), "decoys": stock.sounds.decoys(answer, chance)}
    if verse and any(tells(verse.neighbour, other.strand.word.answer) for other in spots):
        verse = verse._replace(neighbour="")
    return (verse.source() if verse else {}) | helps


def _givens(recipe: SparseRecipe, placements: Sequence[Placement], chance: Chance) -> set[Cell]:
    """At intermediate, the crossings. Then an entry with no given gets an uncrossed one."""
    visits = Counter(cell for placement in placements for cell in placement.cells)
    # The solver is to find a 飞花令's character, and to pass on those of a 接龙.
    key, is_chain = recipe.subject.get("key"), recipe.subject.get("kind") == "chain"
    givens = set()
    if recipe.level == "intermediate" and not is_chain:
        letters = (pair for p in placements for pair in zip(p.cells, p.word.answer, strict=True))
        givens = _given_crossings(placements, visits) - {cell for cell, ch in letters if ch == key}
    for placement in placements:
        if not givens.isdisjoint(placement.cells) or len(placement.cells) <= FEWEST_BLANKS:
            continue
        # The best to give is hard to type, and is not in the clue already.
        options = zip(placement.cells, placement.word.answer, strict=True)
        ranked = [
            (ch == key, ch in placement.clue, is_common(ch), chance.fraction(), cell)
            for cell, ch in options
            if visits[cell] == 1
        ]
        givens.add(min(ranked)[-1])
    return givens


def _given_crossings(placements: Sequence[Placement], visits: Counter[Cell]) -> set[Cell]:
    """The crossings, less the few that would leave an entry nearly finished."""
    givens = {cell for cell, count in visits.items() if count > 1}

    def shown_beside(cell: Cell) -> int:
        return sum(len(givens.intersection(p.cells)) for p in placements if cell in p.cells)

    for placement in placements:
        while (shown := sorted(givens.intersection(placement.cells))) and (
            len(placement.cells) - len(shown) < FEWEST_BLANKS
        ):
            givens.remove(max(shown, key=shown_beside))
    return givens


def _rated(puzzle: Document, recipe: SparseRecipe, spots: Sequence[Spot]) -> Document:
    """The engine's rating counts entries, which says little about a handful of lines."""
    hidden = {cell for spot in spots for cell in spot.cells}.difference(puzzle.givens)
    rare = sum(not is_common(puzzle.grid[row][col]) for row, col in hidden)
    obscure = sum(spot.strand.familiarity for spot in spots) < FAMILIAR * len(spots)
    rating = RATINGS[recipe.level] + (rare >= MANY_RARE_CHARACTERS or obscure)
    assert puzzle.difficulty, "assemble rates every puzzle"
    return replace(puzzle, difficulty=puzzle.difficulty._replace(rating=rating))
