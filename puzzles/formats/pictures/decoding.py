"""A file's bytes to upright RGB pages."""

import io
import warnings
from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageOps

from puzzles.formats.errors import FormatError
from puzzles.formats.pictures import limits
from puzzles.formats.pictures.arrays import Pixels, scaled

PREVIEW_SIDE = 1200
# How each format begins. Pillow is offered no other, as it has many decoders that are seldom used.
SIGNATURES: dict[str, tuple[int, bytes | tuple[bytes, ...]]] = {
    "JPEG": (0, b"\xff\xd8\xff"),
    "PNG": (0, b"\x89PNG"),
    "WEBP": (8, b"WEBP"),
    "HEIF": (4, (b"ftyphei", b"ftyphev", b"ftypmif1", b"ftypmsf1")),
}


def format_of(data: bytes) -> str:
    for name, (offset, signature) in SIGNATURES.items():
        if data.startswith(signature, offset):
            return name
    if limits.is_pdf(data):
        return "PDF"
    raise limits.not_a_picture()


def pages(data: bytes, side: int) -> Iterator[Pixels]:
    """Each is at most `side` pixels long."""
    limits.check_bytes(data)
    if (name := format_of(data)) == "PDF":
        from puzzles.formats.pictures import pdf

        yield from pdf.pages(data, side)
        return
    try:
        pixels = _decode(data, name, side)
    except Image.DecompressionBombError:
        raise limits.too_many_pixels() from None
    except (FormatError, MemoryError, ImportError):
        raise
    except Exception as error:  # decoders raise whatever the damage leads them to
        raise limits.damaged() from error
    yield pixels


def _decode(data: bytes, name: str, side: int) -> Pixels:
    if name == "HEIF":
        import pi_heif

        pi_heif.register_heif_opener()
    # Pillow warns of odd metadata and of sizes that are refused here anyway.
    with warnings.catch_warnings(action="ignore"):
        image: Image.Image = Image.open(io.BytesIO(data), formats=[name])
        if image.width * image.height > limits.MAX_PIXELS:
            raise limits.too_many_pixels()
        # A JPEG decodes much faster at a half or a quarter, which is worth a slightly small result.
        share = 0.85 * side / max(image.size)
        image.draft("RGB", (int(image.width * share) + 1, int(image.height * share) + 1))
        ImageOps.exif_transpose(image, in_place=True)
        pixels = np.asarray(_on_white(image))
    scale = side / max(pixels.shape[:2])
    return scaled(pixels, scale) if scale < 1 else pixels


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    layer = image.convert("RGBA")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(layer, mask=layer)
    return paper


def preview(pixels: Pixels) -> bytes:
    scale = PREVIEW_SIDE / max(pixels.shape[:2])
    file = io.BytesIO()
    Image.fromarray(scaled(pixels, scale) if scale < 1 else pixels).save(file, "JPEG", quality=80)
    return file.getvalue()
