"""Packing a whole list into a small board, by beam search.

A board's rows and columns are laid end to end as the bits of one integer, so a few shifts find
every place where a word fits. Words that a pass leaves out count for more in the next, and so
go in earlier ("squeaky wheel" optimisation).
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from puzzles.engine.sparse.canvas import Canvas, Spot, lanes_of
from puzzles.engine.sparse.stock import Strand
from puzzles.engine.sparse.weaver import Weaver
from puzzles.grid.surface import DIRECTIONS, Cell, Direction, Surface

# A layout's worth is counted in bits of the tape that it leaves free.
PER_LETTER = 6
PER_CROSSING = 16
PER_PASS_LEFT_OUT = 4
# The beam's width is this over the square of the number of words, so that passes cost alike.
BEAM_BUDGET = 8000
NARROWEST_BEAM, WIDEST_BEAM = 3, 20
# A word that crosses nothing is tried in this many places.
ISLAND_PLACES = 4


class _Place(NamedTuple):
    """Where an answer may lie. The masks are positions on the tape."""

    direction: Direction
    cells: tuple[Cell, ...]
    along: int  # its cells, for words in its own direction
    across: tuple[int, ...]  # each of its cells, for words that cross it
    whole: int
    taken: int  # with its margin, where no later word may put a letter of its own


class _Tape:
    """The board as bits. A lane that closes is written twice, so that a word can pass its join."""

    def __init__(self, board: Surface) -> None:
        self._lanes = lanes_of(board)
        self._bits: dict[tuple[Direction, Cell | None], int] = defaultdict(int)
        self._starts: dict[int, tuple[Direction, Cell]] = {}
        position = 1
        for direction in DIRECTIONS:
            for lane in board.lines(direction):
                cells = (lane[-1], *lane, *lane) if board.wraps(direction) else lane
                first = position + board.wraps(direction)
                self._starts |= {first + at: (direction, cell) for at, cell in enumerate(lane)}
                for at, cell in enumerate(cells):
                    self._bits[direction, cell] |= 1 << position + at
                position += len(cells) + 1
        # Python works far faster on `everything ^ bits` than on `~bits`, which is negative.
        self.everything = (1 << position) - 1
        self.starts, self.place = cache(self._starts_for), cache(self._place)

    def _starts_for(self, length: int) -> int:
        return sum(
            1 << position
            for position, (direction, cell) in self._starts.items()
            if self._lanes[direction].run(cell, 0, length)
        )

    def _place(self, position: int, length: int) -> _Place:
        direction, first = self._starts[position]
        lanes, other = self._lanes[direction], DIRECTIONS[direction == "across"]
        cells = lanes.run(first, 0, length)
        assert cells
        ends = [lanes.before[first], lanes.after[cells[-1]]]
        sides = [side for cell in cells for side in lanes.flanks[cell]]
        along = self._mask(direction, cells)
        across = tuple(self._bits[other, cell] for cell in cells)
        margin = self._mask(direction, ends + sides) | self._mask(other, ends)
        whole = along | sum(across)
        return _Place(direction, cells, along, across, whole, whole | margin)

    def _mask(self, direction: Direction, cells: Iterable[Cell | None]) -> int:
        return sum(self._bits[direction, cell] for cell in set(cells))


class _Layout(NamedTuple):
    waiting: tuple[int, ...]  # indexes of words
    letters: dict[str, int]  # where a word may cross each letter
    laid: tuple[tuple[int, _Place], ...] = ()
    filled: int = 0
    taken: int = 0  # filled, or in a margin
    along: int = 0
    gains: int = 0


# Its worth, the layout that it adds to, the word, its place, and the gains with it.
_Step = tuple[int, _Layout, int, _Place, int]


class Packer:
    """With `islands`, a word stands apart when none that is left can cross."""

    def __init__(self, words: Sequence[Strand], weaver: Weaver, *, islands: bool) -> None:
        self._words, self._weaver, self._islands = words, weaver, islands
        self._answers = [strand.word.answer for strand in words]
        self._weights = [PER_LETTER * len(answer) for answer in self._answers]
        self._width = max(NARROWEST_BEAM, min(WIDEST_BEAM, BEAM_BUDGET // len(words) ** 2))

    def canvases(self, board: Surface, passes: int) -> Iterator[Canvas]:
        """Canvases that hold every word."""
        tape = _Tape(board)
        if not all(tape.starts(len(answer)) for answer in self._answers):
            return
        for _ in range(passes):
            layouts = self._search(tape)
            for word in layouts[0].waiting:
                self._weights[word] += PER_PASS_LEFT_OUT
            for layout in () if layouts[0].waiting else layouts:
                spots = [Spot(self._words[at], p.direction, p.cells) for at, p in layout.laid]
                yield Canvas(board, roomy=False).keeping(spots, islands=True)

    def _search(self, tape: _Tape) -> list[_Layout]:
        """The fullest layouts that one pass reaches, best first."""
        layouts = [self._first(tape) for _ in range(self._width)]
        while True:
            self._weaver.watch_clock()
            steps = self._steps(tape, layouts, apart=False)
            if not steps and self._islands:
                steps = self._steps(tape, layouts, apart=True)
            if not steps:
                return layouts
            best = heapq.nlargest(self._width, steps, key=itemgetter(0))
            layouts = [self._after(*step[1:]) for step in best]

    def _first(self, tape: _Tape) -> _Layout:
        chance, words = self._weaver.chance, tuple(range(len(self._words)))
        word = max(chance.shuffled(words)[:3], key=self._weights.__getitem__)
        length = len(self._answers[word])
        place = tape.place(chance.choice(list(_positions(tape.starts(length)))), length)
        return self._after(_Layout(words, {}), word, place, self._weights[word])

    def _steps(self, tape: _Tape, layouts: list[_Layout], *, apart: bool) -> list[_Step]:
        steps: dict[int, _Step] = {}  # by shape, or the beam would fill with one layout's orders
        for layout in layouts:
            filled, taken, along = layout.filled, layout.taken, layout.along
            for word, fits, crosses in _starts_of(self._answers, layout, tape):
                length, worth = len(self._answers[word]), layout.gains + self._weights[word]
                starts = islice(_positions(fits), ISLAND_PLACES) if apart else _positions(crosses)
                for start in starts:
                    place = tape.place(start, length)
                    crossings = (filled >> start & (1 << length) - 1).bit_count()
                    gains = worth + PER_CROSSING * crossings
                    used = (taken | place.taken).bit_count()
                    steps[along | place.along] = gains - used, layout, word, place, gains
        return list(steps.values())

    def _after(self, layout: _Layout, word: int, place: _Place, gains: int) -> _Layout:
        letters = dict(layout.letters)
        for letter, bits in zip(self._answers[word], place.across, strict=True):
            old = letters.get(letter, 0)
            letters[letter] = old & ~place.along if bits & layout.filled else old | bits
        return _Layout(
            tuple(other for other in layout.waiting if other != word),
            letters,
            (*layout.laid, (word, place)),
            layout.filled | place.whole,
            layout.taken | place.taken,
            layout.along | place.along,
            gains,
        )


def _starts_of(
    answers: Sequence[str], layout: _Layout, tape: _Tape
) -> Iterator[tuple[int, int, int]]:
    """Each waiting word that fits: where, and at which of those places it crosses something."""
    free, filled = tape.everything ^ layout.taken, layout.filled
    allowed = {letter: free | openings for letter, openings in layout.letters.items()}
    clear_ends: dict[int, int] = {}
    for word in layout.waiting:
        answer = answers[word]
        if (length := len(answer)) not in clear_ends:
            touching = filled << 1 | filled >> length
            clear_ends[length] = tape.starts(length) & (tape.everything ^ touching)
        fits = clear_ends[length]
        for at, letter in enumerate(answer):
            if not (fits := fits & allowed.get(letter, free) >> at):
                break
        else:
            crosses = 0
            for at, letter in enumerate(answer):
                crosses |= layout.letters.get(letter, 0) >> at
            yield word, fits, fits & crosses


def _positions(bits: int) -> Iterator[int]:
    while bits:
        position = bits.bit_length() - 1
        yield position
        bits ^= 1 << position
