"""Points under instant rules."""

from play.rules.board import Board

RIGHT = 10
REVEALED = 2
WRONG = -3
LINES_AT_ONCE = {1: 5, 2: 15}
COMBO_LENGTH = 5

LEVELS = ("beginner", "intermediate", "challenge")
PROMOTION_SHARE = 0.8
DEMOTION_SHARE = 0.4


def best_score(board: Board) -> int:
    """The most that could be scored: every character right, and lines finished in pairs."""
    open_lines = sum(not board.givens.issuperset(slot.cells) for slot in board.slots)
    pairs = _most_pairs(board)
    characters = len(board.solution) - len(board.givens)
    return (
        RIGHT * characters + LINES_AT_ONCE[2] * pairs + LINES_AT_ONCE[1] * (open_lines - 2 * pairs)
    )


def suggested_level(board: Board, score: int) -> str | None:
    best, rank = best_score(board), LEVELS.index(board.level)
    if score > PROMOTION_SHARE * best and rank + 1 < len(LEVELS):
        return LEVELS[rank + 1]
    return LEVELS[0] if score < DEMOTION_SHARE * best else None


def _most_pairs(board: Board) -> int:
    """A maximum matching of Across to Down lines over their open crossings (Kuhn's algorithm)."""
    crossed: dict[int, list[int]] = {}
    for cell, indexes in board.slots_at.items():
        if len(indexes) == 2 and cell not in board.givens:
            across, down = board.slot_index(cell, "across"), board.slot_index(cell, "down")
            crossed.setdefault(across, []).append(down)
    partner: dict[int, int] = {}

    def pair(across: int, tried: set[int]) -> bool:
        for down in crossed[across]:
            if down not in tried:
                tried.add(down)
                if down not in partner or pair(partner[down], tried):
                    partner[down] = across
                    return True
        return False

    return sum(pair(across, set()) for across in crossed)
