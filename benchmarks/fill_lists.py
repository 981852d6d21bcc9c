"""The word lists that the filling benchmarks use."""

import re
from pathlib import Path

from lexicon.text.entries import Word
from lexicon.text.reading import read_list

STARTER = Path(__file__).resolve().parent.parent / "lexicon" / "data" / "english"
SCOWL = Path("/usr/share/dict/scowl")


def starter() -> list[Word]:
    data = b"\n".join(path.read_bytes() for path in sorted(STARTER.glob("*.dict")))
    return read_list(data, "english.dict").words


def larger() -> list[Word]:
    """About 60,000 words: Debian's SCOWL up to size 50, without names."""
    return _scowl(("english-words", "american-words"), largest=50)


def huge(count: int) -> list[Word]:
    """All of SCOWL, and then its words joined in pairs, until there are this many."""
    words = _scowl(("*",), largest=95)
    answers = dict.fromkeys(word.answer for word in words)
    for first, second in zip(words, reversed(words), strict=True):
        answers[first.answer + second.answer[:4]] = None
    return [Word(answer, 30 + len(answer) * 7 % 40) for answer in list(answers)[:count]]


def _scowl(kinds: tuple[str, ...], largest: int) -> list[Word]:
    if not SCOWL.is_dir():
        raise SystemExit("This benchmark needs Debian's word lists: apt-get install scowl")
    answers = {
        line.upper()
        for kind in kinds
        for path in SCOWL.glob(f"{kind}.*")
        if int(path.suffix[1:]) <= largest
        for line in path.read_text("latin-1").split()
        if re.fullmatch("[a-z]{3,}", line)
    }
    return [Word(answer) for answer in sorted(answers)]
