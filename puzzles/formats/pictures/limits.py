"""The limits on a picture, and why one is not read."""

from mobiusxw.lib.message import Message, gettext_noop
from puzzles.formats import errors
from puzzles.formats.errors import FormatError

MAX_BYTES = 20 * 1024 * 1024
MAX_PIXELS = 60_000_000  # admits a phone's 50-megapixel mode
MAX_PAGES = 3  # of a PDF, searched for a grid


def check_bytes(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        template = gettext_noop("The picture is too large. The limit is %(most)s MB.")
        raise errors.too_large(template, most=MAX_BYTES >> 20)


def too_many_pixels() -> FormatError:
    template = gettext_noop("The picture has too many pixels. The limit is %(most)s megapixels.")
    return errors.too_large(template, most=MAX_PIXELS // 1_000_000)


def not_a_picture() -> FormatError:
    return errors.unfit(gettext_noop("This is not a JPEG, PNG, WebP, HEIC or PDF file."))


def damaged() -> FormatError:
    return errors.damaged(gettext_noop("The picture is damaged or cut off."))


def locked() -> FormatError:
    return errors.unfit(gettext_noop("The PDF needs a password. Send a screenshot of it instead."))


def no_grid() -> FormatError:
    template = gettext_noop("No crossword grid was found in the picture.")
    return FormatError("no grid", Message(template))


def bad_corners() -> FormatError:
    template = gettext_noop("These corners do not enclose a grid. Put one on each of its corners.")
    return FormatError("no grid", Message(template))


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]
