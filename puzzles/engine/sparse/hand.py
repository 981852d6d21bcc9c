"""The strands that one attempt may use, in order of preference and filed by letter."""

from collections.abc import Container, Iterable, Iterator, Sequence

from puzzles.engine.sparse.stock import Strand


class Hand:
    def __init__(self, strands: Sequence[Strand]) -> None:
        self.strands = strands
        self.places: dict[str, list[int]] = {}  # letter → the strands that hold it
        for at, strand in enumerate(strands):
            for letter in strand.word.answer:
                places = self.places.setdefault(letter, [])
                if not places or places[-1] != at:
                    places.append(at)


class Turns:
    """A hand's strands take turns, round and round. Those of the `late` families come last."""

    def __init__(self, hand: Hand, late: Container[int]) -> None:
        self._hand, self._late = hand, late
        self._next = 0

    def everyone(self) -> list[Strand]:
        strands = self._hand.strands
        return [strands[at] for _, at in self._in_order(range(len(strands)))]

    def holding(self, letters: Iterable[str]) -> Iterator[Strand]:
        """One round of the strands with any of these letters. The next goes on from the last."""
        start, places = self._next, self._hand.places
        for wait, at in self._in_order({at for letter in letters for at in places.get(letter, ())}):
            self._next = start + wait + 1
            yield self._hand.strands[at]
        self._next = start

    def _in_order(self, places: Iterable[int]) -> list[tuple[int, int]]:
        strands, late, start = self._hand.strands, self._late, self._next
        size = len(strands)
        return sorted(
            [((at + size * (strands[at].family in late) - start) % (2 * size), at) for at in places]
        )
