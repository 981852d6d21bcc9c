"""Slots and their crossings as a constraint network, kept arc consistent with bitsets.

It knows nothing of boards: two slots cross wherever they name the same cell.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from puzzles.engine.index import Column, WordIndex
from puzzles.engine.slots import crossings
from puzzles.engine.topology import Cell

# With this few words left, reading their letters is cheaper than testing each letter for a word.
FEW_WORDS = 16
# With more words than this left, a slot seldom rules out a letter, so it is not asked.
MANY_WORDS = 300
# Each dead end counts this much more than the one before, so old troubles fade.
BLAME_GROWTH = 1.005
BLAME_CEILING = 1e9


class Link(NamedTuple):
    """A crossing, as one of its two slots sees it."""

    cell: int
    shift: int  # where this position lies in a word's spelling
    by_letter: list[int]  # this slot's words, by their letter here
    other: int
    column: Column  # the other slot's words, by their letter here
    position: int


class State(NamedTuple):
    words: list[int]  # by slot, the words that it may still take
    sizes: list[int]  # by slot, how many those are
    letters: list[int]  # by crossing, the letters that it may still take
    taken: list[int]  # by length, the words that are placed

    def copy(self) -> "State":
        return State(self.words[:], self.sizes[:], self.letters[:], self.taken[:])


class Network:
    def __init__(self, runs: Sequence[Sequence[Cell]], index: WordIndex) -> None:
        self.lengths = [len(run) for run in runs]
        self.shelves = [index.shelves[length] for length in self.lengths]
        self.links: list[list[Link]] = [[] for _ in runs]
        # By crossing, how much trouble it has given. Long slots start with more.
        self.weights: list[float] = []
        # By slot, the sum of its crossings' weights.
        self.burdens = [0.0] * len(runs)
        self._blame_step = 1.0
        self._alphabet_size = len(index.codes)
        for cell, pair in enumerate(crossings(runs).values()):
            weight = self.lengths[pair[0][0]] * self.lengths[pair[1][0]] / 25
            self.weights.append(weight)
            for (slot, here), (other, there) in (pair, pair[::-1]):
                by_letter = self.shelves[slot].columns[here].by_letter
                column = self.shelves[other].columns[there]
                shift = here * self._alphabet_size
                self.links[slot].append(Link(cell, shift, by_letter, other, column, here))
                self.burdens[slot] += weight

    def start(self, domains: Sequence[int]) -> State | None:
        """The state in which each slot may take the given words, or None if that cannot be."""
        sizes = [words.bit_count() for words in domains]
        letters = [(1 << self._alphabet_size) - 1] * len(self.weights)
        state = State(list(domains), sizes, letters, [0] * (max(self.lengths, default=0) + 1))
        queue = [slot for slot, size in enumerate(sizes) if size <= MANY_WORDS]
        return state if all(sizes) and self.settle(state, queue) else None

    def settle(self, state: State, queue: list[int]) -> bool:
        """Pass on the losses of the queued slots until nothing changes. False at a dead end."""
        # This loop is most of the engine's time, hence its length and its locals.
        domains, sizes, letters, taken = state
        size_of, links = sizes.__getitem__, self.links
        while queue:
            slot = min(queue, key=size_of)
            queue.remove(slot)
            words, size = domains[slot], sizes[slot]
            spelled = 0
            if size == 1:
                length = self.lengths[slot]
                if taken[length] & words:
                    return False
                taken[length] |= words
                spelled = self.shelves[slot].spellings[words.bit_length() - 1]
            elif size <= FEW_WORDS:
                spellings = self.shelves[slot].spellings
                while words:
                    top = words.bit_length() - 1
                    spelled |= spellings[top]
                    words ^= 1 << top
            for cell, shift, by_letter, other, column, _ in links[slot]:
                before = letters[cell]
                if spelled:
                    after = spelled >> shift & before
                elif before & (before - 1):
                    after = before
                    for code in _codes(before):
                        if not words & by_letter[code]:
                            after ^= 1 << code
                else:
                    continue
                if after != before:
                    letters[cell] = after
                    left = domains[other] & column[after]
                    if left != domains[other]:
                        if not left:
                            self.blame(cell, slot, other, letters)
                            return False
                        domains[other] = left
                        sizes[other] = count = left.bit_count()
                        if count <= MANY_WORDS and other not in queue:
                            queue.append(other)
        return True

    def blame(self, cell: int, slot: int, emptied: int, letters: Sequence[int]) -> None:
        """Note that a crossing left a slot with no word, so that the search comes here sooner."""
        step = self._blame_step
        self.weights[cell] += step
        self.burdens[slot] += step
        self.burdens[emptied] += step
        self._blame_step *= BLAME_GROWTH
        if step > BLAME_CEILING:
            self._blame_step = 1000.0
            scale = self._blame_step / step
            self.weights[:] = [weight * scale + 1 for weight in self.weights]
            self.burdens[:] = [
                burden * scale + len(links)
                for burden, links in zip(self.burdens, self.links, strict=True)
            ]


@lru_cache(maxsize=30_000)
def _codes(letters: int) -> tuple[int, ...]:
    """The bits that are set. Sets that differ only in rare letters share most of the work."""
    if letters.bit_count() > 32:  # too deep to recurse, as with Chinese
        return tuple(code for code, bit in enumerate(bin(letters)[::-1]) if bit == "1")
    top = letters.bit_length() - 1
    return (*_codes(letters ^ 1 << top), top) if letters else ()
