"""From text as people write it to answers as they stand in a grid."""

import re
import unicodedata

from lexicon.text.chinese import simplify

# Letters that Unicode does not take apart into a base and an accent.
_LIGATURES = str.maketrans({"Æ": "AE", "Œ": "OE", "ẞ": "SS"})
_STROKES = str.maketrans({"Ø": "O", "Ł": "L", "Đ": "D", "Ð": "D", "Ħ": "H", "Þ": "TH"})
# ʻ and ʼ count as letters in Unicode but are written as apostrophes.
_NOT_IN_ANSWERS = re.compile(r"[\W_\u02b9-\u02bf]+")
_ASCII_NOT_IN_ANSWERS = bytes(code for code in range(128) if not chr(code).isalnum())
_SIGNS = re.compile("[™℠]")
_COLOUR_CODES = re.compile(r"\x1b\[[0-9;]*m")
# Controls, lone surrogates, zero-width spaces and the marks that reverse the direction of text.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
_FORMULA = re.compile(r"'*[=+\-@]")


def normalise_answer(text: str, keep_accents: bool = False) -> str:
    """Drop case, accents, spaces and punctuation, and simplify Chinese: Crème brûlée → CREMEBRULEE.

    Digits stay, so that the caller can tell CATCH22 from CATCH.
    """
    if text.isascii():
        if not text.isalpha():
            text = text.encode().translate(None, _ASCII_NOT_IN_ANSWERS).decode()
        return text.upper()
    text = unicodedata.normalize("NFKC", _SIGNS.sub("", text)).upper().translate(_LIGATURES)
    if not keep_accents:
        text = unicodedata.normalize("NFD", text).translate(_STROKES)
    return simplify(_NOT_IN_ANSWERS.sub("", text))


def tidy(text: str) -> str:
    """One line of visible text with single spaces, cut off far past the limit of any field."""
    text = text[:100_000]
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", _COLOUR_CODES.sub("", text)))
    return " ".join(text.split())


def guard(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell
