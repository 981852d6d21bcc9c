"""An independent check of a finished puzzle.

It imports none of the generator's logic and restates the twist, so a fault there cannot hide here.
"""

from collections.abc import Container

from puzzles.engine.errors import InvalidPuzzle
from puzzles.engine.puzzle import Puzzle

_Cell = tuple[int, int]
_Steps = dict[_Cell, _Cell]


def validate(puzzle: Puzzle, answers: Container[str], *, must_go_round: bool = False) -> None:
    """Raise InvalidPuzzle unless the puzzle is sound and takes every answer from `answers`."""
    if puzzle.topology not in ("mobius", "flat"):
        raise InvalidPuzzle(f"Unknown topology {puzzle.topology!r}")
    if [len(row) for row in puzzle.grid] != [puzzle.width] * puzzle.height:
        raise InvalidPuzzle(f"The grid is not {puzzle.width} by {puzzle.height}")
    letters = {
        (row, col): letter
        for row, text in enumerate(puzzle.grid)
        for col, letter in enumerate(text)
        if letter != "#"
    }
    steps = _steps(puzzle, letters)
    _check_slots(puzzle, letters, steps)
    _check_answers(puzzle, letters, answers)
    _check_paths(letters, steps, must_go_round)
    if not letters.keys() >= set(puzzle.givens):
        raise InvalidPuzzle("A given is not a white cell")


def _steps(puzzle: Puzzle, letters: dict[_Cell, str]) -> dict[str, _Steps]:
    """For each direction, the white cell that follows each white cell."""
    across, down = {}, {}
    for cell in letters:
        row, col = cell
        beside = (row, col + 1)
        if col + 1 == puzzle.width and puzzle.topology == "mobius":
            beside = (puzzle.height - 1 - row, 0)
        if beside in letters:
            across[cell] = beside
        if (row + 1, col) in letters:
            down[cell] = (row + 1, col)
    return {"across": across, "down": down}


def _check_slots(puzzle: Puzzle, letters: dict[_Cell, str], steps: dict[str, _Steps]) -> None:
    runs = []
    for direction, following in steps.items():
        walked = 0
        for start in following.keys() - following.values():
            run = [start]
            while run[-1] in following:
                run.append(following[run[-1]])
            walked += len(run) - 1
            runs.append((direction, tuple(run)))
        if walked != len(following):
            raise InvalidPuzzle("A loop has no block")
    if sorted(runs) != sorted((entry.direction, entry.cells) for entry in puzzle.entries):
        raise InvalidPuzzle("The listed slots are not the runs of white cells")
    if not runs or letters.keys() != {cell for _, run in runs for cell in run}:
        raise InvalidPuzzle("The slots do not cover the white cells")
    starts = sorted({run[0] for _, run in runs})
    for entry in puzzle.entries:
        if starts[entry.number - 1 : entry.number] != [entry.cells[0]] or entry.number < 1:
            raise InvalidPuzzle(f"{entry.number} {entry.direction} has the wrong number")


def _check_answers(puzzle: Puzzle, letters: dict[_Cell, str], answers: Container[str]) -> None:
    seen = set()
    for entry in puzzle.entries:
        name = f"{entry.number} {entry.direction}"
        if "".join([letters[cell] for cell in entry.cells]) != entry.answer:
            raise InvalidPuzzle(f"{name} disagrees with the grid")
        if entry.answer not in answers:
            raise InvalidPuzzle(f"{name} is not in the list")
        if entry.answer in seen:
            raise InvalidPuzzle(f"{name} repeats an answer")
        seen.add(entry.answer)


def _check_paths(letters: dict[_Cell, str], steps: dict[str, _Steps], must_go_round: bool) -> None:
    # Each link records whether it passes the seam: eastward 1, westward -1.
    links: dict[_Cell, list[tuple[_Cell, int]]] = {cell: [] for cell in letters}
    for direction, following in steps.items():
        for here, there in following.items():
            seam = int(direction == "across" and there[1] == 0)
            links[here].append((there, seam))
            links[there].append((here, -seam))
    pending = [next(iter(letters))]
    laps = {pending[0]: 0}
    goes_round = False
    while pending:
        here = pending.pop()
        for there, seam in links[here]:
            if there not in laps:
                laps[there] = laps[here] + seam
                pending.append(there)
            elif laps[there] != laps[here] + seam:
                goes_round = True
    if len(laps) != len(letters):
        raise InvalidPuzzle("The grid is not connected")
    if must_go_round and not goes_round:
        raise InvalidPuzzle("The puzzle does not go round the strip")
