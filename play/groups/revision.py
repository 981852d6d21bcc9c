"""The words that a group found hardest, and a puzzle to practise them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from lexicon.sources import find_source
from lexicon.text.entries import Word
from mobiusxw.lib.refusal import Refusal
from play import log
from play.groups.assignments import Terms, set_puzzle
from play.groups.models import TITLE_LENGTH, Assignment
from play.groups.viewers import Viewer
from play.models import Event, Game
from play.notebook.actions import make_review
from play.rules.mistakes import TELLING_EVENTS, troubled_cells
from puzzles.engine.sparse.generate import build_stock, weave
from puzzles.engine.sparse.recipe import SparseRecipe
from puzzles.grid.document import Document, Entry
from puzzles.grid.surface import Cell
from puzzles.making import pool
from puzzles.making.actions import count_puzzle
from puzzles.making.storing import PAGE_PATIENCE, refusing
from puzzles.models import Puzzle
from puzzles.own.actions import store_document

WORDS_REVISED = 12


class HardWord(NamedTuple):
    entry: Entry
    members: int  # how many had trouble with it


def hardest_words(assignment: Assignment) -> list[HardWord]:
    entries = assignment.puzzle.document.entries
    members: Counter[int] = Counter()
    shares = [0.0] * len(entries)
    for troubled in _troubles(assignment):
        whole = {c for entry in entries if troubled >= {*entry.cells} for c in entry.cells}
        for index, entry in enumerate(entries):
            # A word that was missed altogether is no mark against those that cross it.
            cells = {*entry.cells} if troubled >= {*entry.cells} else troubled - whole
            if count := len(cells.intersection(entry.cells)):
                members[index] += 1
                shares[index] += count / len(entry.cells)
    order = sorted(members, key=lambda index: (-members[index], -shares[index], index))
    return [HardWord(entries[index], members[index]) for index in order[:WORDS_REVISED]]


def _troubles(assignment: Assignment) -> Iterator[set[Cell]]:
    """For each member who has tried anything, the cells that gave trouble or are still empty."""
    board = log.board_of(assignment.puzzle)
    games = Game.objects.filter(attempts__assignment=assignment).order_by("pk")
    telling = Event.objects.filter(game__in=games, data__type__in=TELLING_EVENTS)
    troubled: defaultdict[int, set[Cell]] = defaultdict(set)
    for game_id, event in telling.values_list("game", "data").iterator():
        troubled[game_id] |= troubled_cells(board, [event])
    for game_id, live in log.open_games(games, board).items():
        if game_id in troubled:
            yield troubled[game_id].union(live.state.empty_cells(tuple(board.solution)))


def set_revision(owner: Viewer, assignment: Assignment) -> Assignment:
    """The same words give the same puzzle, so a second click sets no second one."""
    owner.check_sees_answers(assignment)
    entries = [hard.entry for hard in hardest_words(assignment)]
    title = (_("Revision: %(title)s") % {"title": assignment.title})[:TITLE_LENGTH]
    lines = [entry.answer for entry in entries]
    if lines and assignment.puzzle.lexicon == "poems":
        puzzle = make_review(owner.group.owner, find_source("poems"), lines, assignment.pk)
    else:
        puzzle = _word_puzzle(owner, assignment, entries, title)
    # With more help than the original has, it would give the original's answers away.
    return set_puzzle(owner.group, owner.visitor, puzzle, Terms(title, assignment.help))


def _word_puzzle(owner: Viewer, assignment: Assignment, entries: list[Entry], title: str) -> Puzzle:
    words = [
        Word(entry.answer, clues=(entry.clue,), written=entry.written)
        for entry in entries
        if entry.answer.isalpha() and len(entry.answer) > 1
    ]
    if not words:
        raise Refusal("nothing hard", _("Nobody has had trouble with a word yet."), 409)
    count_puzzle(f"player:{owner.group.owner_id}")
    topology = assignment.puzzle.document.topology
    with refusing(), pool.places.take(PAGE_PATIENCE):
        document = pool.run(_weave, words, SparseRecipe(1, "words", topology, islands=True))
    return store_document(replace(document, title=title), owner.visitor.player)


def _weave(words: list[Word], recipe: SparseRecipe) -> Document:
    return weave(recipe, build_stock("words", words))
