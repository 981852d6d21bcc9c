"""From bytes to text, whatever saved them."""

import codecs
import re

from lexicon.text.chinese import HAN, in_gb2312, is_common, simplify
from lexicon.text.message import Message, gettext_noop
from lexicon.text.normalise import tidy
from lexicon.text.problems import Ambiguous, Unreadable, refusal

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
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    b"\x84\x31\x95\x33": "gb18030",
}
_OTHER_FORMATS = {
    b"%PDF-": "PDF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"GIF89a": "GIF",
    b"\x1f\x8b": "gzip",
    b"Rar!\x1a": "RAR",
    b"7z\xbc\xaf": "7z",
    b"{\\rtf": "RTF",
    b"\xd0\xcf\x11\xe0": "Office 97 (.xls, .doc)",
}
_SAMPLE_BYTES = 20_000
_LINE_WITH_HIGH_BYTES = re.compile(rb"(?<![^\r\n])[^\r\n\x80-\xff]*+[\x80-\xff][^\r\n]*")


def _read_as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# Lists merged from several sources mix UTF-8 with Windows bytes.
codecs.register_error("lexicon-windows", _read_as_windows)


def other_format(name: str) -> Unreadable:
    return refusal(
        gettext_noop(
            "This is a file of type %(format)s, not a word list. "
            "Save the words as text, CSV or xlsx, or paste them."
        ),
        format=name,
    )


def decode(data: bytes, encoding: str = "") -> str:
    """The file's text, with \\n for every kind of line end."""
    for signature, name in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise other_format(name)
    if encoding and encoding not in ENCODINGS:
        raise refusal(
            gettext_noop("The encoding must be one of: %(names)s."), names=", ".join(ENCODINGS)
        )
    encoding = encoding or _declared(data) or _utf16(data)
    if not encoding:
        _refuse_binary(data[:_SAMPLE_BYTES].decode("latin-1"))
        encoding = _guess(data)
    text = data.decode(encoding, "lexicon-windows" if encoding == "utf-8" else "replace")
    _refuse_binary(text[:_SAMPLE_BYTES])
    if re.match(r"\ufeff?\s*<(!doctype|html|\?xml)", text[:200], re.IGNORECASE):
        raise other_format("HTML / XML")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def _declared(data: bytes) -> str:
    return next((name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark)), "")


def _utf16(data: bytes) -> str:
    """Without a byte-order mark, UTF-16 shows as zero bytes on one side."""
    sample = data[:_SAMPLE_BYTES]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) < max(3, len(sample) / 50, 3 * min(even, odd)):
        return ""
    return "utf-16-be" if even > odd else "utf-16-le"


def _refuse_binary(sample: str) -> None:
    if len(re.findall("[\x00-\x08\x0e-\x19]", sample)) > max(2, len(sample) / 50):
        raise refusal(gettext_noop("This file holds binary data, not a word list."))


def _guess(data: bytes) -> str:
    try:
        data.decode()
    except UnicodeDecodeError:
        sample = _telling_lines(data)
    else:
        return "utf-8"
    as_utf8 = sample.decode("utf-8", "replace")
    broken = as_utf8.count("\ufffd")
    if len(re.findall("[^\x00-\x7f]", as_utf8)) - broken >= 2 * broken:
        return "utf-8"

    # Western text read as GBK gives lone, rare characters that stick to Latin letters.
    as_chinese = simplify(sample.decode("gb18030", "replace"))
    wide = re.findall("[^\x00-\x7f]", as_chinese)
    everyday = sum(map(in_gb2312, wide))
    apart = re.findall(f"[{HAN}]{{2,}}|(?<![A-Za-z])[{HAN}](?![A-Za-z])", as_chinese)
    characters = re.findall(f"[{HAN}]", as_chinese)
    common = sum(map(is_common, characters))
    is_mostly_apart = 2 * sum(map(len, apart)) >= len(characters)
    if everyday >= 0.9 * len(wide) and 2 * common >= len(characters) and is_mostly_apart:
        return "gb18030"
    as_western = sample.decode("utf-8", "lexicon-windows")
    odd = re.findall("[^\x00-\x7f]{4}|\ufffd|[a-z][ŽŠŒŸ‡ˆ‰]|[¤¦¨¬¯¸¶]", as_western)
    if common < len(wide) and len(odd) <= sample.count(b"\n") / 20:
        return "utf-8"  # and Windows-1252 wherever it is not
    raise _which_encoding(sample)


def _telling_lines(data: bytes) -> bytes:
    sample = b""
    for line in _LINE_WITH_HIGH_BYTES.finditer(data):
        sample += line[0][:_SAMPLE_BYTES] + b"\n"
        if len(sample) > _SAMPLE_BYTES:
            break
    return sample


def _which_encoding(sample: bytes) -> Ambiguous:
    first = sample.partition(b"\n")[0]
    options = {
        codec: Message(
            "%(name)s: %(text)s", {"name": name, "text": tidy(first.decode(codec, "replace"))[:60]}
        )
        for codec, name in ENCODINGS.items()
        if not codec.startswith("utf-16")
    }
    question = gettext_noop(
        "The file does not say how its characters are encoded, and it could be read in several "
        "ways. Choose the one that looks right, or save the file as UTF-8."
    )
    return Ambiguous(Message(question), "encoding", options)
