"""A word list as bitsets: one big integer per length, position and letter, one bit per word."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from lexicon.text.entries import Word
from puzzles.engine.chance import LOG_UNIT, log2

# The longest slot there is: a loop of the widest strip, less its one block.
MAX_LENGTH = 59
# A point of score counts as much as this many sixteenths of a bit of crossing freedom.
SCORE_WEIGHT = 2
# The commonest letters fall into four groups, and every union within a group is made in advance.
# A shelf may spend this much on them, so a larger shelf has smaller groups.
TABLE_BITS = 48_000_000
LARGEST_GROUP = 7
# A shelf with fewer words is too seldom used to earn tables or spellings in advance.
SMALL_SHELF = 200
# And one with more would spend too long on spellings that are never read.
HUGE_SHELF = 12_000
# A spelling has a bit for each letter of the alphabet at each position.
SMALL_ALPHABET = 64


class Column(dict[int, int]):
    """One position of one length. Maps a set of letters to the words that have one of them there.

    Sets of both kinds are bitsets. Only single letters are kept: other sets seldom come twice.
    """

    __slots__ = ("_group", "_letters", "_mask", "_tables", "by_letter")

    def __init__(self, letters: str, codes: dict[str, int], group: int) -> None:
        rows = {letter: bytearray(len(letters) // 8 + 1) for letter in set(letters)}
        for word, letter in enumerate(letters):
            rows[letter][word >> 3] |= 1 << (word & 7)
        self.by_letter = [0] * len(codes)
        self._letters = 0
        for letter, row in rows.items():
            self.by_letter[codes[letter]] = int.from_bytes(row, "little")
            self._letters |= 1 << codes[letter]
        self.update({1 << code: words for code, words in enumerate(self.by_letter) if words})
        self._group, self._mask = group, (1 << group) - 1
        self._tables = [_unions(self.by_letter[n * group : (n + 1) * group]) for n in range(4)]

    def __missing__(self, letters: int) -> int:
        # Unrolled, because the filler spends a tenth of its time here.
        group, mask = self._group, self._mask
        first, second, third, fourth = self._tables
        letters &= self._letters
        words = first[letters & mask]
        if (letters := letters >> group) & mask:
            words |= second[letters & mask]
        if (letters := letters >> group) & mask:
            words |= third[letters & mask]
        if (letters := letters >> group) & mask:
            words |= fourth[letters & mask]
        letters >>= group
        while letters:
            code = letters.bit_length() - 1
            words |= self.by_letter[4 * group + code]
            letters ^= 1 << code
        return words


def _unions(sets: Sequence[int]) -> list[int]:
    """For each subset of the sets, written as bits, its union."""
    unions = [0]
    for words in sets:
        unions += [union | words for union in unions] if words else unions
    return unions


class Shelf:
    """The words of one length. The higher a word's bit, the more promising it is."""

    def __init__(self, length: int, words: list[Word], codes: dict[str, int]) -> None:
        self.words = words
        self.all = (1 << len(words)) - 1
        text = "".join([word.answer for word in words])
        affordable = (TABLE_BITS // (4 * len(text) + 1) or 1).bit_length() - 1
        group = min(affordable, LARGEST_GROUP) if len(words) >= SMALL_SHELF else 0
        self.columns = [Column(text[position::length], codes, group) for position in range(length)]
        spellings = _Spellings(words, codes)
        self.spellings: list[int] | _Spellings = spellings
        if group and len(words) < HUGE_SHELF and len(codes) <= SMALL_ALPHABET:
            self.spellings = [spellings[word] for word in range(len(words))]
        self._lowest_score = min((word.score for word in words), default=0)
        self._scores = bytes(min(word.score, 255) for word in reversed(words))

    def scoring(self, least: int) -> int:
        """The words with at least this score."""
        if least <= self._lowest_score:
            return self.all
        digits = (b"0" * least + b"1" * 256)[:256]
        return int(self._scores.translate(digits) or b"0", 2)


class _Spellings(dict[int, int]):
    """Maps a word to an integer with a field per position, in which its letter's bit is set."""

    def __init__(self, words: list[Word], codes: dict[str, int]) -> None:
        self._words = words
        self._codes = codes

    def __missing__(self, word: int) -> int:
        codes, spelling = self._codes, 0
        for letter in reversed(self._words[word].answer):
            spelling = spelling << len(codes) | 1 << codes[letter]
        self[word] = spelling
        return spelling


class WordIndex:
    """Build it once for a list and reuse it. The order of the input makes no difference."""

    def __init__(self, words: Iterable[Word]) -> None:
        self._words: dict[str, Word] = {}
        for word in words:
            if word.score > 0 and 1 < len(word.answer) <= MAX_LENGTH:
                self._words[word.answer] = max(word, self._words.get(word.answer, word))
        counts = Counter("".join(self._words))
        alphabet = sorted(counts, key=lambda letter: (-counts[letter], letter))
        self.codes = {letter: code for code, letter in enumerate(alphabet)}
        self._commonness = {letter: log2(count) for letter, count in counts.items()}
        # How unlikely it is that two words agree at a crossing, in `log2` units.
        squares = sum(count * count for count in counts.values())
        self.crossing_cost = log2(counts.total() ** 2) - log2(squares) if counts else LOG_UNIT
        by_length: list[list[Word]] = [[] for _ in range(MAX_LENGTH + 1)]
        for word in sorted(self._words.values(), key=lambda word: word.answer):
            by_length[len(word.answer)].append(word)
        self.shelves = [
            Shelf(length, sorted(words, key=self._promise), self.codes)
            for length, words in enumerate(by_length)
        ]

    def __len__(self) -> int:
        return len(self._words)

    def __contains__(self, answer: object) -> bool:
        return answer in self._words

    def __iter__(self) -> Iterator[Word]:
        return (word for shelf in self.shelves for word in shelf.words)

    def get(self, answer: str) -> Word | None:
        return self._words.get(answer)

    def bit(self, answer: str) -> int:
        """The answer's bit on the shelf for its length, or 0 if it is not listed."""
        return self.matching(answer) if answer in self._words else 0

    def matching(self, letters: Sequence[str | None]) -> int:
        """The words of this length that have these letters; None stands for any."""
        shelf = self.shelves[len(letters)]
        words = shelf.all
        for column, letter in zip(shelf.columns, letters, strict=True):
            if letter is not None:
                words &= column.by_letter[self.codes[letter]] if letter in self.codes else 0
        return words

    def _promise(self, word: Word) -> int:
        return SCORE_WEIGHT * word.score + sum(map(self._commonness.__getitem__, word.answer))
