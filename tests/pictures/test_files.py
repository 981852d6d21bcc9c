import io
import pickle
import random
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from PIL import Image, ImageOps

from puzzles.formats.errors import FormatError
from puzzles.formats.pictures.reading import MAX_BYTES, preview_of, read_grid
from puzzles.studio import pictures
from tests.pictures.drawing import draw_grid, encode

ROWS = ("#.....", "......", "...#..", "......", "....##")
PAGE = ImageOps.expand(draw_grid(ROWS), 40, "white")
BLANK = Image.new("RGB", (300, 200), "white")


def reason(data):
    with pytest.raises(FormatError) as refused:
        read_grid(data)
    return pickle.loads(pickle.dumps(refused.value)).reason


@pytest.mark.parametrize(
    ("format", "mode"),
    [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "P"), ("WEBP", "RGB"), ("PDF", "RGB")],
)
def test_formats(format, mode):
    grid = read_grid(encode(PAGE.convert(mode), format))
    assert pickle.loads(pickle.dumps(grid)).rows == ROWS


def test_sixteen_bit_grey():
    deep = np.asarray(PAGE.convert("L")).astype(np.uint16) * 200 + 5000
    assert read_grid(encode(Image.fromarray(deep))).rows == ROWS


def test_what_is_transparent_is_paper():
    ink = Image.new("RGBA", PAGE.size)
    ink.putalpha(ImageOps.invert(PAGE.convert("L")))
    assert read_grid(encode(ink)).rows == ROWS


def test_the_preview_is_small_and_turned_as_exif_says():
    exif = Image.Exif()
    exif[0x0112] = 6
    preview = preview_of(encode(Image.new("RGB", (2400, 1200)), "JPEG", exif=exif))
    assert Image.open(io.BytesIO(preview)).size == (600, 1200)


def test_three_pages_of_a_pdf_are_searched():
    third = encode(BLANK, "PDF", save_all=True, append_images=[BLANK, PAGE])
    grid = read_grid(third)
    assert (grid.rows, grid.preview) == (ROWS, preview_of(third))
    fourth = encode(BLANK, "PDF", save_all=True, append_images=[BLANK, BLANK, PAGE])
    assert reason(fourth) == "no grid"


@pytest.mark.parametrize("side", [8_000, 60_000])
def test_too_many_pixels_are_refused_by_the_header_alone(side):
    data = bytearray(encode(BLANK))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    assert reason(bytes(data)) == "too large"


def test_other_refusals():
    assert reason(bytes(MAX_BYTES + 1)) == "too large"
    assert reason(b"") == reason(encode(PAGE, "TIFF")) == "unsupported format"
    assert reason(b"\0\0\0\x18ftypheic" + bytes(40)) == "damaged"
    for size in (1, 1), (3000, 1):
        assert reason(encode(Image.new("RGB", size))) == "no grid"
    assert (
        reason(encode(Image.frombytes("L", (500, 500), random.Random(0).randbytes(500**2))))
        == "no grid"
    )


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "PDF"])
def test_a_file_cut_off_is_damaged(format):
    data = encode(PAGE, format)
    assert reason(data[: len(data) // 2]) == "damaged"


def test_importing_the_reader_loads_nothing_heavy():
    script = (
        "import sys; from puzzles.formats.pictures import reading; reading.can_read_text();"
        "assert not {'cv2', 'numpy', 'pypdfium2', 'rapidocr', 'onnxruntime'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[2])


def test_the_command_prints_the_rows_or_refuses(tmp_path, capsys):
    PAGE.save(tmp_path / "grid.png")
    call_command("read_grid", str(tmp_path / "grid.png"))
    assert capsys.readouterr().out.splitlines() == list(ROWS)
    BLANK.save(tmp_path / "blank.png")
    with pytest.raises(CommandError, match="No crossword grid"):
        call_command("read_grid", str(tmp_path / "blank.png"))


@pytest.mark.django_db
def test_a_pdf_that_takes_too_long_is_given_up(client, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_SECONDS", 0.001)
    file = SimpleUploadedFile("page.pdf", encode(PAGE, "PDF"))
    response = client.post("/api/pictures/grid", {"file": file})
    assert response.status_code == 503
    assert "too long" in response.json()["message"]
