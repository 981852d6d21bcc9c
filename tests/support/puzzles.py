"""Small puzzles drawn as text, for tests that are not about generating them."""

import itertools

from lexicon.text.entries import Word
from puzzles.engine.puzzle import Placement, assemble
from puzzles.engine.topology import topology
from puzzles.models import Puzzle

_ids = itertools.count()

# TWIST runs over the seam, and TEA hangs down from its first letter.
TWIST = """
    ####TW
    ####E#
    IST#A#
"""


def _runs(board, white, step, back):
    for start in sorted(white):
        if back(start) not in white and step(start) in white:
            cells = [start]
            while step(cells[-1]) in white:
                cells.append(step(cells[-1]))
            yield tuple(cells)


def puzzle_json(drawing=TWIST, givens=(), sources=None, **params):
    rows = drawing.split()
    board = topology(params.pop("topology", "mobius"), len(rows[0]), len(rows))
    white = {(r, c) for r, c in board.cells() if rows[r][c] != "#"}
    runs = [("across", run) for run in _runs(board, white, board.right, board.left)]
    runs += [("down", run) for run in _runs(board, white, board.down, board.up)]
    placements = []
    for number, (direction, cells) in enumerate(runs, 1):
        answer = "".join(rows[r][c] for r, c in cells)
        source = (sources or {}).get(answer)
        placements.append(Placement(direction, cells, Word(answer), f"Clue {number}", source))
    size = {"topology": board.name, "width": board.width, "height": board.height}
    return {
        "id": f"test{next(_ids):08}",
        "params": {"lexicon": "english", **size, "seed": 42, **params},
        **assemble(board, placements, givens).to_json(),
    }


def stored_puzzle(drawing=TWIST, kind="words", fields=None, **options):
    content = puzzle_json(drawing, **options)
    puzzle_id, params = content.pop("id"), content.pop("params")
    return Puzzle.objects.create(
        id=puzzle_id,
        recipe={},
        params=params,
        content=content,
        lexicon=params["lexicon"],
        kind=kind,
        **(fields or {}),
    )
