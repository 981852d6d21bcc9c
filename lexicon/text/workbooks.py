"""Rows of cells from an xlsx workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import islice
from typing import Any

from lexicon.text.decoding import other_format
from lexicon.text.delimited import Row
from lexicon.text.headers import role_of
from lexicon.text.message import Message, gettext_noop
from lexicon.text.problems import MAX_UNPACKED_BYTES, Ambiguous, Unreadable, refusal

_EXCEL_ROWS = 1_048_576
_COLUMNS_READ = 40
_SHEETS_READ = 50
# openpyxl yields every missing row too, so one formatted cell at the bottom makes a million.
_ROWS_GLANCED_AT = 5000
# openpyxl gives a failed formula's error as if it were text.
_ERROR = re.compile(r"#(N/A|(NULL|DIV/0|VALUE|REF|NUM|SPILL|CALC)!|NAME\?)")
# It also leaves the format's escapes in: a carriage return comes as _x000D_.
_ESCAPES = re.compile("(?:_x[0-9A-Fa-f]{4}_)+")


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def unpacked_size(data: bytes) -> int:
    """`zipfile` never reads past the sizes that an archive states, so they can be trusted."""
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise _damaged() from error
    names = {member.filename for member in members}
    if not any(name.startswith("xl/") for name in names):
        kinds = {"word/document.xml": "Word", "mimetype": "OpenDocument"}
        raise other_format(next((kinds[name] for name in kinds if name in names), "ZIP"))
    size = sum(member.file_size for member in members)
    if size > MAX_UNPACKED_BYTES:
        raise refusal(
            gettext_noop("The workbook unpacks to more than %(limit)s MB. Save it as CSV instead."),
            limit=MAX_UNPACKED_BYTES // 1024**2,
        )
    return size


def read_rows(data: bytes, roles: Mapping[str, str], sheet: str = "") -> Iterator[Row]:
    import openpyxl

    unpacked_size(data)
    # About styles and features that we skip. Some come only as the rows are read.
    warnings.filterwarnings("ignore", module="openpyxl")
    try:
        book = openpyxl.load_workbook(
            io.BytesIO(data), read_only=True, data_only=True, keep_links=False
        )
        yield from _rows(_choose_sheet(book, roles, sheet))
    except Unreadable:
        raise
    except Exception as error:  # openpyxl lets through whatever zlib and the XML parser raise
        raise _damaged() from error


def _choose_sheet(book: Any, roles: Mapping[str, str], wanted: str) -> Any:
    if wanted in [sheet.title for sheet in book.worksheets]:  # `sheetnames` has charts too
        return book[wanted]
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    tops = {
        sheet: list(islice(_rows(sheet, _ROWS_GLANCED_AT), 30)) for sheet in visible[:_SHEETS_READ]
    }
    filled = [sheet for sheet, top in tops.items() if top]
    headed = [sheet for sheet in filled if any(_is_header(row, roles) for row in tops[sheet])]
    if not filled:
        raise refusal(gettext_noop("The file is empty."))
    if not wanted and len(headed or filled) == 1:
        return (headed or filled)[0]
    question = Message(gettext_noop("Which sheet of the workbook holds the list?"))
    options = {sheet.title: Message("%(name)s", {"name": sheet.title}) for sheet in filled}
    raise Ambiguous(question, "sheet", options)


def _is_header(row: Row, roles: Mapping[str, str]) -> bool:
    return any(role_of(cell, roles) in ("answer", "text") for cell in row[1])


def _rows(sheet: Any, most: int = _EXCEL_ROWS) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state a size that leaves rows out
    rows = sheet.iter_rows(values_only=True, max_col=_COLUMNS_READ)
    for number, values in enumerate(islice(rows, most), 1):
        if values.count(None) == len(values):
            continue
        cells = ["" if value is None else _as_text(value) for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells


def _as_text(value: object) -> str:
    # Excel turns the words TRUE and FALSE into truth values.
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"  # the digits that Excel shows
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    text = str(value)
    return "" if _ERROR.fullmatch(text) else _ESCAPES.sub(_unescape, text)


def _unescape(escapes: re.Match[str]) -> str:
    text = bytes.fromhex(re.sub("[_x]", "", escapes[0])).decode("utf-16-be", "replace")
    return text.replace("\r", "")


def _damaged() -> Unreadable:
    return refusal(gettext_noop("The workbook is damaged. Save it again as xlsx or CSV."))
