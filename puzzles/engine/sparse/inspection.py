"""An independent check of a sparse board, which may be several islands.

The engine's validator judges each island. Like it, this file restates the twist and uses nothing
of the weaver's.
"""

from collections.abc import Container
from dataclasses import replace

from puzzles.engine.errors import InvalidPuzzle
from puzzles.engine.puzzle import Entry, Puzzle
from puzzles.engine.validator import validate

_Cell = tuple[int, int]


def inspect(
    puzzle: Puzzle, answers: Container[str], *, islands: bool = False, must_go_round: bool = False
) -> None:
    """Raise InvalidPuzzle unless the board is sound and no poem's clue holds an answer."""
    parts = _islands(puzzle)
    if islands and len(parts) > 1:
        _check_whole(puzzle, parts)
        alone = [_alone(puzzle, part) for part in parts]
        for island in alone:
            validate(island, answers)
        if must_go_round and not any(_goes_round(island, answers) for island in alone):
            raise InvalidPuzzle("The puzzle does not go round the strip")
    else:
        validate(puzzle, answers, must_go_round=must_go_round)
    for entry in puzzle.entries:
        if entry.source and "paragraphs" in entry.source:
            shown = [entry.clue, entry.source.get("title", ""), entry.source.get("neighbour", "")]
            if any(other.answer in text for other in puzzle.entries for text in shown):
                raise InvalidPuzzle(f"{entry.number} {entry.direction} gives a line away")


def _goes_round(island: Puzzle, answers: Container[str]) -> bool:
    try:
        validate(island, answers, must_go_round=True)
    except InvalidPuzzle:
        return False
    return True


def _islands(puzzle: Puzzle) -> list[set[_Cell]]:
    """The white cells, grouped by touch."""
    links: dict[_Cell, list[_Cell]] = {
        (row, col): []
        for row, text in enumerate(puzzle.grid)
        for col, mark in enumerate(text)
        if mark != "#"
    }
    for row, col in links:
        over_seam = col + 1 == puzzle.width and puzzle.topology == "mobius"
        for other in (
            (puzzle.height - 1 - row, 0) if over_seam else (row, col + 1),
            (row + 1, col),
        ):
            if other in links:
                links[row, col].append(other)
                links[other].append((row, col))
    parts: list[set[_Cell]] = []
    while links:
        pending = [next(iter(links))]
        parts.append(set())
        while pending:
            parts[-1].add(cell := pending.pop())
            pending += links.pop(cell, ())
    return parts


def _check_whole(puzzle: Puzzle, parts: list[set[_Cell]]) -> None:
    white = set().union(*parts)
    if not white >= {*puzzle.givens, *(entry.cells[0] for entry in puzzle.entries)}:
        raise InvalidPuzzle("A given or an entry lies on a block")
    if _numbered(puzzle.entries) != puzzle.entries:
        raise InvalidPuzzle("An entry has the wrong number")
    if len({entry.answer for entry in puzzle.entries}) != len(puzzle.entries):
        raise InvalidPuzzle("An answer is repeated")


def _alone(puzzle: Puzzle, part: set[_Cell]) -> Puzzle:
    grid = tuple(
        "".join(mark if (row, col) in part else "#" for col, mark in enumerate(text))
        for row, text in enumerate(puzzle.grid)
    )
    entries = tuple(entry for entry in puzzle.entries if entry.cells[0] in part)
    return replace(puzzle, grid=grid, entries=_numbered(entries), givens=())


def _numbered(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    starts = sorted({entry.cells[0] for entry in entries})
    return tuple(replace(entry, number=starts.index(entry.cells[0]) + 1) for entry in entries)
