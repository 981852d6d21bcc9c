"""From bytes to text."""

import re

from lexicon.text.problems import refusal
from mobiusxw.lib.message import gettext_noop

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16",
    "utf-16-be": "UTF-16 BE",
    "gb18030": "GBK / GB18030",
    "cp1252": "Windows-1252",
    "big5": "Big5",
    "mac-roman": "Mac Roman",
    "cp1250": "Windows-1250",
}
# chardet has one name for an encoding with a byte-order mark, and another without.
_DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252", "big5")
# chardet weighs only a file's start, and takes a little Chinese among much ASCII for accents.
_LONG_ASCII = re.compile(rb"(?<![\t-\r -~])([\t-\r -~]{20})[\t-\r -~]+([\t-\r -~]{20})")


def decode(data: bytes, encoding: str = "") -> str:
    """The file's text, with \\n for every kind of line end."""
    import chardet

    def detect(sample: bytes) -> str | None:
        found = chardet.detect(sample, include_encodings=_DETECTED, max_bytes=len(sample) + 1)
        return found["encoding"]

    # Once the ASCII is shortened, one stray control character is enough to look like binary data.
    codec = encoding or detect(_LONG_ASCII.sub(rb"\1\2", data)) or detect(data)
    if not codec:
        raise refusal(gettext_noop("This file holds binary data, not a word list."))
    try:
        return _with_plain_line_ends(data.decode(codec)).replace("\ufeff", "")
    except UnicodeDecodeError as error:
        above = _with_plain_line_ends(data[: error.start].decode(codec, "replace"))
        raise refusal(
            gettext_noop(
                "Line %(number)s has a character that is not %(encoding)s. "
                "Choose another encoding, or save the file as UTF-8."
            ),
            number=above.count("\n") + 1,
            encoding=ENCODINGS.get(codec.lower(), codec),
        ) from error


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
