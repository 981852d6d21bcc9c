"""One pattern on its way to a puzzle: filled, then mended and polished a corner at a time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from lexicon.text.entries import DEFAULT_SCORE, Word
from puzzles.engine.chance import Chance
from puzzles.engine.editor import Editor, Review
from puzzles.engine.fill import Filler
from puzzles.engine.index import WordIndex
from puzzles.engine.puzzle import Placement
from puzzles.engine.slots import Slot

# How many slots are taken out to mend a clash: a few at first, then more.
CORNER_SIZES = (6, 12, 20, 32, 50)
# Dead ends allowed in reworking a corner, for each slot in it.
CORNER_BUDGET = 3
POLISH_CORNERS = (8, 12, 16)


@dataclass(frozen=True, slots=True)
class Workshop:
    """What every draft of one recipe shares."""

    index: WordIndex
    usable: Sequence[int]  # by length, the words that the recipe allows
    editor: Editor
    chance: Chance
    out_of_time: Callable[[], bool]


class Draft:
    def __init__(self, shop: Workshop, slots: Sequence[Slot], fixed: Mapping[int, Word]) -> None:
        """`fixed` gives some slots their word, which need not be in the list."""
        self._shop = shop
        self.slots, self.fixed = slots, fixed
        self._open = [slot for number, slot in enumerate(slots) if number not in fixed]
        self._domains = [shop.usable[len(slot.cells)] for slot in self._open]
        self._words: list[Word] = []  # for the open slots
        self._review = Review([], [])
        self.filler = Filler(
            [slot.cells for slot in self._open], shop.index, shop.chance, shop.out_of_time
        )
        letters = {
            cell: letter
            for number, word in fixed.items()
            for cell, letter in zip(slots[number].cells, word.answer, strict=True)
        }
        if letters:
            for number, slot in enumerate(self._open):
                self._domains[number] &= shop.index.matching(list(map(letters.get, slot.cells)))

    def fill(self, budget: int) -> bool:
        words = self.filler.fill(self._domains, budget)
        if words is not None:
            self._words, self._review = words, self._read(words)
        return words is not None

    def mend(self) -> bool:
        """Rework the grid until no answers clash, and say whether that succeeded."""
        while clashes := self._review.clashes:
            suspects = [slot for slot in clashes[0] if slot < len(self._open)]
            if not any(self._replace(slot, size) for size in CORNER_SIZES for slot in suspects):
                return False
        return True

    def polish(self, rounds: int) -> None:
        """Rework corners round dull answers, and keep each version that scores better."""
        chance, shelves = self._shop.chance, self._shop.index.shelves
        for _ in range(rounds if self._words else 0):
            # The dullest of three, so that one stubborn word cannot take every round.
            slot = min(
                (chance.below(len(self._words)) for _ in range(3)),
                key=lambda slot: self._words[slot].score,
            )
            word = self._words[slot]
            better = shelves[len(word.answer)].scoring(word.score + 1)
            words = self._rework(slot, better, chance.choice(POLISH_CORNERS))
            if words and _merit(words) > _merit(self._words):
                review = self._read(words)
                if len(review.clashes) <= len(self._review.clashes):
                    self._words, self._review = words, review

    def placements(self) -> list[Placement]:
        slots = [*self._open, *(self.slots[number] for number in self.fixed)]
        words = [*self._words, *self.fixed.values()]
        return [
            Placement(slot.direction, slot.cells, word, clue)
            for slot, word, clue in zip(slots, words, self._review.clues, strict=True)
        ]

    def _read(self, words: list[Word]) -> Review:
        clues, clashes = self._shop.editor.review([*words, *self.fixed.values()])
        # Fixed words that clash with each other are their author's choice.
        return Review(clues, [pair for pair in clashes if min(pair) < len(words)])

    def _replace(self, slot: int, size: int) -> bool:
        others = ~self._shop.index.bit(self._words[slot].answer)
        words = self._rework(slot, others, size)
        if words is None:
            return False
        review = self._read(words)
        if len(review.clashes) >= len(self._review.clashes):
            return False
        self._words, self._review = words, review
        return True

    def _rework(self, slot: int, allowed: int, size: int) -> list[Word] | None:
        """Fill the slots nearest to one again, giving that one a word from `allowed`."""
        corner = self.filler.nearest(slot, size)
        bit = self._shop.index.bit
        domains = [
            self._domains[other] if other in corner else bit(word.answer)
            for other, word in enumerate(self._words)
        ]
        domains[slot] &= allowed
        return self.filler.fill(domains, CORNER_BUDGET * size)


def _merit(words: Sequence[Word]) -> int:
    # One poor answer spoils more than one lively answer adds.
    return sum(word.score - 2 * max(DEFAULT_SCORE - word.score, 0) for word in words)
