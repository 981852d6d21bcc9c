"""Read a crossword from a picture.

The web server imports this and calls it in a child process. So OpenCV, NumPy, PDFium and the OCR
are imported only inside the calls, and all that goes in or comes out can be pickled.
"""

from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

from puzzles.formats.errors import check_sides
from puzzles.formats.pictures import limits
from puzzles.formats.pictures.limits import MAX_BYTES as MAX_BYTES
from puzzles.formats.pictures.limits import MAX_PIXELS as MAX_PIXELS

if TYPE_CHECKING:
    from puzzles.formats.pictures.arrays import Pixels

# Pixels on the longer side. A grid of 30 that fills a third of a page still has cells of 20.
GRID_SIDE = 2000
TEXT_SIDE = 3200

Point = tuple[float, float]
# The grid's top left, top right, bottom right and bottom left, as shares of the picture's sides.
Corners = tuple[Point, Point, Point, Point]


class Grid(NamedTuple):
    rows: tuple[str, ...]  # of "#" and "."
    doubtful: tuple[tuple[int, int], ...]  # (row, col)
    corners: Corners
    preview: bytes  # a JPEG


class Text(NamedTuple):
    clues: dict[tuple[str, int], str]  # by ("across" or "down", number)
    letters: dict[tuple[int, int], str]  # by (row, col); only suggestions


def read_grid(
    data: bytes, corners: Corners | None = None, size: tuple[int, int] | None = None
) -> Grid:
    """`corners` say where the grid is and which way is up. `size` is (width, height) in cells.

    Corners may be rough, as they snap to the nearest lines. A refusal is a `FormatError`.
    """
    limits.check_bytes(data)
    if size:
        check_sides(*size)

    import numpy as np

    from puzzles.formats.pictures import decoding, finding, framing, upright
    from puzzles.formats.pictures.arrays import size_of

    if corners:
        _, picture = _page(data, GRID_SIDE)
        found = framing.read_inside(picture, np.array(corners) * size_of(picture), size)
    else:
        for picture in decoding.pages(data, GRID_SIDE):
            if first := finding.find_grid(picture):
                found = first
                break
        else:
            raise limits.no_grid()
        if size and found.blocks.shape != (size[1], size[0]):
            found = framing.read_inside(picture, found.sheet.corners, size)
    shares = np.clip((found.sheet.corners + 0.5) / size_of(picture), 0, 1)
    a, b, c, d = ((round(x, 5), round(y, 5)) for x, y in shares.tolist())
    doubtful = tuple((row, col) for row, col in np.argwhere(found.doubtful).tolist())
    return Grid(upright.pattern(found.blocks), doubtful, (a, b, c, d), decoding.preview(picture))


def preview_of(data: bytes) -> bytes:
    """The picture that `corners` refer to, as a JPEG."""
    from puzzles.formats.pictures import decoding

    return decoding.preview(_page(data, GRID_SIDE)[1])


def can_read_text() -> bool:
    return all(find_spec(name) for name in ("rapidocr", "onnxruntime"))


def read_text(data: bytes, grid: Grid) -> Text:
    """Without the OCR, this finds only the clues in a PDF's own text."""
    import numpy as np

    from puzzles.formats.pictures import clues, decoding, framing, letters, lines
    from puzzles.formats.pictures.arrays import size_of

    index, picture = _page(data, TEXT_SIDE)
    corners = framing.clockwise(np.array(grid.corners) * size_of(picture))
    size = len(grid.rows[0]), len(grid.rows)
    found: dict[tuple[str, int], str] = {}
    if decoding.format_of(data) == "PDF":
        from puzzles.formats.pictures import pdf

        text, boxes = pdf.characters(data, index)
        printed = lines.from_characters(text, boxes * size_of(picture), corners, size)
        found = clues.match_clues(printed, grid.rows)
    if not can_read_text():
        return Text(found, {})

    from puzzles.formats.pictures.ocr import Reader

    reader = Reader()
    if not found:
        found = clues.match_clues(reader.lines(lines.straighten(picture, corners, size)), grid.rows)
    sheet = framing.read_inside(picture, corners, size).sheet
    return Text(found, letters.read_letters(sheet.pixels, grid.rows, reader.words))


def _page(data: bytes, side: int) -> tuple[int, "Pixels"]:
    """The first page that has a grid, or else the first."""
    from itertools import islice

    from puzzles.formats.pictures import decoding, finding

    limits.check_bytes(data)
    index = 0
    if decoding.format_of(data) == "PDF":
        pages = enumerate(decoding.pages(data, GRID_SIDE))
        index = next((at for at, page in pages if finding.find_grid(page)), 0)
    for picture in islice(decoding.pages(data, side), index, None):
        return index, picture
    raise limits.damaged()
