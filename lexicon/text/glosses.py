"""What vocabulary lists write beside a word: its part of speech, its sound, its other forms."""

import re

_SHORT = "n|v|vt|vi|adj|adv|prep|conj|pron"
_PART_OF_SPEECH = (
    rf"(?:{_SHORT}|noun|verb|adjective|adverb|preposition|conjunction|pronoun)\.?"
    "|(?:名|动|形容|副|介|连|代)词"
)
_GLOSS = re.compile(
    rf"(?:{_PART_OF_SPEECH})(?:[ /,&]+(?:{_PART_OF_SPEECH}))*|/[^/]+/|\[[^]]+]", re.IGNORECASE
)
_BESIDE_A_WORD = re.compile(
    r"""
    (?<!\S) (?: \([^()]*\) | \[[^][]*] | /[^/\s][^/]*/ ) (?!\w)  # (to) run [rʌn], not colo(u)r
    | \([^()]*\.\) | （[^（）]*）                                # run(v.)
    | (?<=\w) \s / \s .*                                         # leaf / leaves, not AC/DC
    """
    rf"| \s (?:{_SHORT})\.$",
    re.VERBOSE,
)


def is_gloss(cell: str) -> bool:
    return _GLOSS.fullmatch(cell) is not None


def without_glosses(text: str) -> str:
    """The word alone. Text that is all in brackets is itself the word."""
    while (rest := " ".join(_BESIDE_A_WORD.sub(" ", text).split())) and rest != text:
        text = rest
    return text
