"""Draws patterns of blocks that the list at hand is likely to fill."""

from collections.abc import Sequence
from functools import partial

from puzzles.engine.anneal import BIT, Costs, Line, anneal
from puzzles.engine.chance import Chance, log2
from puzzles.engine.recipe import Recipe
from puzzles.engine.slots import Slot, find_slots
from puzzles.engine.topology import Topology

FAULT = 14 * BIT
THREE = 3 * BIT
BLOCK_PRICE = 1 * BIT
SWEEPS = 6


class Draughtsman:
    def __init__(
        self,
        board: Topology,
        recipe: Recipe,
        counts: Sequence[int],
        crossing_cost: int,
        chance: Chance,
    ) -> None:
        self.board, self.recipe, self.counts, self.chance = board, recipe, counts, chance
        self.slack = [
            log2(n) - length * crossing_cost // 2 if n else -FAULT - length * crossing_cost
            for length, n in enumerate([*counts, 0])
        ]
        self.low = board.wraps and board.height < 6
        costs = {}
        self.lines = []
        for cells, closed in [(l, board.wraps) for l in board.loops()] + [
            (c, False) for c in board.columns()
        ]:
            key = len(cells), closed
            self.lines.append(Line(cells, costs.setdefault(key, Costs(partial(self._judge, *key)))))

    def _judge(self, size, closed, blocks):
        runs = [len(run) for run in f"{blocks:0{size}b}".split("1")]
        if closed:
            if not blocks:
                return 3 * FAULT - self.slack[size], 0
            runs[0] += runs.pop()
        energy, unchecked = BLOCK_PRICE * blocks.bit_count(), 0
        if not any(runs):
            energy += 3 * FAULT
        for run in runs:
            if run == 1 and self.low:
                unchecked += 1
            elif run > 2:
                energy += THREE * (run == 3) - self.slack[run]
            elif run:
                energy += FAULT
        return energy, unchecked

    def draw(self, attempt: int) -> list[Slot] | None:
        board, recipe, chance = self.board, self.recipe, self.chance
        cells = board.cells()
        share = min(recipe.max_block_share, 0.2 + attempt * 0.004)
        pinned, blocks = [], []
        if recipe.min_seam_length and board.wraps:
            loop = chance.choice(board.loops())
            length = recipe.min_seam_length + chance.below(2)
            start = board.width - 1 - chance.below(length - 1)
            pinned = [loop[(start + i) % len(loop)] for i in range(-1, length + 1)]
            blocks = list({pinned[0], pinned[-1]})
        groups = [[c] for c in cells if c not in pinned]
        found = anneal(
            self.lines, groups, blocks, int(share * len(cells)), 1 + attempt // 4, SWEEPS, chance
        )
        white = set(cells) - found
        if len(found) > recipe.max_block_share * len(cells) or not board.is_connected(white):
            return None
        if board.wraps and (
            any(found.isdisjoint(l) for l in board.loops()) or not board.goes_round(white)
        ):
            return None
        slots = find_slots(board, white)
        lengths = [len(s.cells) for s in slots]
        if not slots or min(lengths) < 3 or (not self.low and sum(lengths) != 2 * len(white)):
            return None
        seam = [len(s.cells) for s in slots if board.crosses_seam(s.cells)]
        if board.wraps and (
            len(seam) < recipe.min_seam_entries or max(seam, default=0) < recipe.min_seam_length
        ):
            return None
        return slots
