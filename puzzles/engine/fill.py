"""The filler: backtracking over bitsets with arc consistency, dom/wdeg and restarts."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from puzzles.engine.chance import Chance, log2
from puzzles.engine.errors import TimedOut
from puzzles.engine.index import WordIndex, members
from puzzles.engine.slots import crossings
from puzzles.engine.topology import Cell

FEW = 24
MANY = 300
CANDIDATES = 12
FIRST_RESTART = 30
SCORE_WEIGHT = 2
NOISE = 16
_codes = lru_cache(maxsize=20000)(members)
_log2 = lru_cache(maxsize=None)(log2)


class _Restart(Exception):
    pass


class Filler:
    def __init__(
        self,
        runs: Sequence[Sequence[Cell]],
        index: WordIndex,
        chance: Chance,
        out_of_time: Callable[[], bool],
    ) -> None:
        self.index, self.chance, self.out_of_time = index, chance, out_of_time
        self.lengths = [len(run) for run in runs]
        self.shelves = [index.shelves[len(run)] for run in runs]
        self.links = [[] for _ in runs]
        stride = len(index.codes)
        self.full = (1 << stride) - 1
        shared = crossings(runs)
        for cell, pair in enumerate(shared.values(), start=60):
            for (slot, position), (other, there) in (pair, pair[::-1]):
                self.links[slot].append(
                    (
                        cell,
                        position * stride,
                        self.shelves[slot].columns[position].by_letter,
                        other,
                        self.shelves[other].columns[there],
                        position,
                    )
                )
        self.cells = len(shared)
        self.weights = [len(links) + 1.0 for links in self.links]
        self.dead_ends = 0
        self.impossible = False

    def fill(self, domains, budget):
        self.impossible = True
        domains = list(domains)
        sizes = [d.bit_count() for d in domains]
        masks = [0] * 60 + [self.full] * self.cells
        if not all(sizes) or not self._propagate(
            domains, sizes, masks, [s for s, n in enumerate(sizes) if n <= MANY]
        ):
            return None
        end, patience = self.dead_ends + budget, FIRST_RESTART
        while self.dead_ends < end:
            self.limit = min(end, self.dead_ends + patience)
            try:
                found = self._search(domains, sizes, masks, range(len(sizes)))
            except _Restart:
                patience += patience // 8
                continue
            if found is None:
                return None
            self.impossible = False
            return [
                shelf.words[d.bit_length() - 1]
                for shelf, d in zip(self.shelves, found, strict=False)
            ]
        self.impossible = False
        return None

    def nearest(self, slot, count):
        near = [slot]
        for known in near:
            if len(near) >= count:
                break
            near += [
                link[3] for link in self.chance.shuffled(self.links[known]) if link[3] not in near
            ]
        return set(near[:count])

    def _search(self, domains, sizes, masks, unfilled):
        weights = self.weights
        while True:
            if self.out_of_time():
                raise TimedOut
            unfilled = [s for s in unfilled if sizes[s] > 1]
            if not unfilled:
                return domains
            ranks = [sizes[s] / weights[s] for s in unfilled]
            slot = unfilled[ranks.index(min(ranks))]
            bit = 1 << self._pick(slot, domains, sizes, masks)
            d, n, m = domains[:], sizes[:], masks[:]
            d[slot], n[slot] = bit, 1
            if self._propagate(d, n, m, [slot]):
                found = self._search(d, n, m, unfilled)
                if found:
                    return found
            self.dead_ends += 1
            if self.dead_ends >= self.limit:
                raise _Restart
            domains, sizes, masks = domains[:], sizes[:], masks[:]
            domains[slot] ^= bit
            sizes[slot] -= 1
            if not self._propagate(domains, sizes, masks, [slot]):
                return None

    def _pick(self, slot, domains, sizes, masks):
        words = domains[slot] & ~masks[self.lengths[slot]] or domains[slot]
        size = sizes[slot]
        while size > 8 * CANDIDATES:
            words = words & self.chance.bits(words.bit_length()) or words
            size //= 2
        links = [
            (position, domains[other], column.by_letter, {})
            for _, _, _, other, column, position in self.links[slot]
            if sizes[other] > 1
        ]
        shelf, codes, fraction = self.shelves[slot].words, self.index.codes, self.chance.fraction
        best, choice = -1e9, 0
        for _ in range(CANDIDATES):
            if not words:
                break
            top = words.bit_length() - 1
            words ^= 1 << top
            word = shelf[top]
            merit = word.score * SCORE_WEIGHT + NOISE * fraction()
            for position, domain, by_letter, seen in links:
                letter = word.answer[position]
                if letter not in seen:
                    seen[letter] = (
                        _log2((domain & by_letter[codes[letter]]).bit_count()) + 200
                        if domain & by_letter[codes[letter]]
                        else -1000
                    )
                merit += seen[letter]
            if merit > best:
                best, choice = merit, top
        return choice

    def _propagate(self, domains, sizes, masks, queue):
        while queue:
            slot = min(queue, key=sizes.__getitem__)
            queue.remove(slot)
            words, size = domains[slot], sizes[slot]
            spelled = 0
            if size <= FEW:
                if size == 1:
                    if masks[self.lengths[slot]] & words:
                        self.weights[slot] += 1
                        return False
                    masks[self.lengths[slot]] |= words
                spellings = self.shelves[slot].spellings
                while words:
                    top = words.bit_length() - 1
                    spelled |= spellings[top]
                    words ^= 1 << top
            for cell, shift, by_letter, other, column, _ in self.links[slot]:
                old = masks[cell]
                if spelled:
                    new = spelled >> shift & old
                elif old & (old - 1):
                    new = 0
                    for code in _codes(old):
                        if words & by_letter[code]:
                            new |= 1 << code
                else:
                    continue
                if new != old:
                    masks[cell] = new
                    left = domains[other] & column[new]
                    count = left.bit_count()
                    if count != sizes[other]:
                        if not count:
                            self.weights[slot] += 1
                            self.weights[other] += 1
                            return False
                        domains[other], sizes[other] = left, count
                        if count <= MANY and other not in queue:
                            queue.append(other)
        return True
