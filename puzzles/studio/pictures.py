"""Reading an uploaded picture in a child process, for the studio's page."""

import base64
import faulthandler
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Annotated, Any

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, ValidationError

from accounts.models import Player
from mobiusxw.lib.refusal import Refusal
from puzzles.formats.errors import FormatError
from puzzles.formats.pictures import limits, reading
from puzzles.making import pool
from puzzles.making.storing import PAGE_PATIENCE
from puzzles.own.actions import count_upload
from puzzles.studio.sketch import SIDES

MOST_SECONDS = 120

_Share = Annotated[float, Field(ge=-0.5, le=1.5)]
_Point = tuple[_Share, _Share]
_Side = Annotated[int, Field(ge=SIDES[0], le=SIDES[-1])]
_Row = Annotated[str, Field(pattern=r"^[.#]{3,30}$")]


class Seen(BaseModel):
    corners: tuple[_Point, _Point, _Point, _Point] | None = None
    size: tuple[_Side, _Side] | None = None
    rows: tuple[_Row, ...] = Field((), max_length=SIDES[-1])


def read(part: str, file: "UploadedFile[bytes]", seen_json: str, player: Player) -> dict[str, Any]:
    try:
        seen = Seen.model_validate_json(seen_json)
    except ValidationError:
        raise Refusal("bad parameter", "seen: " + _("The request cannot be read."), 422) from None
    if part == "text" and not (seen.corners and len(set(map(len, seen.rows))) == 1):
        raise Refusal("bad parameter", "seen: " + _("The request cannot be read."), 422)
    count_upload(player)
    data = file.read(reading.MAX_BYTES + 1)
    try:
        with pool.places.take(PAGE_PATIENCE):
            if part == "grid" and not limits.is_pdf(data):
                return pool.run(_grid, data, seen)
            # A process of its own gives back the gigabyte that reading text takes, and can be
            # ended when a small PDF takes for ever to draw.
            ending = partial(faulthandler.dump_traceback_later, MOST_SECONDS, exit=True)
            with pool.new_pool(1, ending) as child:
                return child.submit(_grid if part == "grid" else _text, data, seen).result()
    except FormatError as error:
        raise Refusal(error.reason, error.message.render(_)) from error
    except BrokenProcessPool as error:
        message = _("The picture took too long to read, or too much memory. Try a screenshot.")
        raise Refusal("unavailable", message, 503) from error


def _grid(data: bytes, seen: Seen) -> dict[str, Any]:
    """With no grid in it, the picture is still shown, so that the person can point to one."""
    try:
        found = reading.read_grid(data, seen.corners, seen.size)._asdict()
    except FormatError as error:
        if error.reason != "no grid" or seen.corners:
            raise
        found = {"rows": (), "doubtful": (), "preview": reading.preview_of(data)}
    return found | {"preview": base64.b64encode(found["preview"]).decode()}


def _text(data: bytes, seen: Seen) -> dict[str, Any]:
    assert seen.corners
    text = reading.read_text(data, reading.Grid(seen.rows, (), seen.corners, b""))
    return {
        "clues": [[*name, clue] for name, clue in text.clues.items()],
        "letters": [[*cell, letter] for cell, letter in text.letters.items()],
    }
