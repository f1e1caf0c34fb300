"""The operator's picture files: checked at start-up, and scaled when they are first asked for."""

import asyncio
import mmap
import warnings
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import structlog
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from startable_engine.hosting import listed

LONGEST_SIDE = 960
# At each limit, decoding takes 250 MiB at most. An ordinary JPEG is decoded already scaled down.
MOST_MEGAPIXELS = {"JPEG": 70, "progressive JPEG": 40, "PNG": 30, "WebP": 16}

_SUFFIXES = {".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp"}
# These are refused, since to pass over them would leave pictures out of a deck without a word.
_UNSUPPORTED_SUFFIXES = {
    *(".heic", ".heif", ".avif", ".jxl", ".gif", ".bmp", ".tif", ".tiff", ".svg", ".psd"),
    *(".dng", ".cr2", ".cr3", ".nef", ".arw", ".raf", ".orf", ".rw2"),
}
# By Pillow's names. An MPO is a phone's JPEG with a depth map or a preview after it.
_FORMATS = {"JPEG": "JPEG", "MPO": "JPEG", "PNG": "PNG", "WEBP": "WebP"}
_END_MARKERS = {"JPEG": b"\xff\xd9", "PNG": b"IEND"}  # opening a WebP already checks its length

_log = structlog.get_logger()
# One picture at a time, so that scaling takes one core and one picture's memory at most.
_scaler = ThreadPoolExecutor(1, "pictures")


class BadPicture(Exception):
    """The file cannot be shown. The message says why."""


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES | _UNSUPPORTED_SUFFIXES and not path.is_dir()


class Picture:
    """A file, and the small JPEG that is served for it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._scaled: Future[bytes] | None = None
        self._scaled_from: object = None

    def check(self) -> None:
        """Raise `BadPicture` for all that can be told without decoding the pixels."""
        if (suffix := self.path.suffix.lower()) in _UNSUPPORTED_SUFFIXES:
            raise BadPicture(
                f"{suffix[1:].upper()} is not supported. Save it as JPEG, PNG or WebP."
            )
        with self.path.open("rb") as file, _opened(file) as image:
            if marker := _END_MARKERS.get(_FORMATS[str(image.format)]):
                with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
                    if data.rfind(marker, file.tell()) < 0:  # a thumbnail in the header has one too
                        raise BadPicture("The file is cut short. Copy it again.")

    async def jpeg(self) -> bytes | None:
        """The picture as its file is now, or `None` if the file has gone or gone bad."""
        try:
            status = self.path.stat()
            edition = status.st_ino, status.st_size, status.st_ctime_ns
            if self._scaled is None or edition != self._scaled_from:
                self._scaled, self._scaled_from = _scaler.submit(_scale, self.path), edition
            # Requests share the work, so one that is abandoned must not cancel it.
            return await asyncio.shield(asyncio.wrap_future(self._scaled))
        except (BadPicture, OSError) as error:
            self._scaled = None
            _log.warning("picture_unreadable", file=str(self.path), detail=str(error))
            return None


@contextmanager
def _opened(file: BinaryIO) -> Iterator[Image.Image]:
    """Read the header, and refuse a picture that is too large before its pixels are decoded."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata, which is dropped anyway
            image = Image.open(file, formats=("JPEG", "PNG", "WEBP"))
        kind = "progressive JPEG" if "progressive" in image.info else _FORMATS[str(image.format)]
        if image.width * image.height > MOST_MEGAPIXELS[kind] * 1_000_000:
            raise _too_large()
        yield image
    except Image.DecompressionBombError:
        raise _too_large() from None
    except UnidentifiedImageError:
        raise BadPicture(
            "It is not a JPEG, PNG or WebP picture. Other formats, such as HEIC, are not supported."
        ) from None
    except (OSError, SyntaxError, ValueError) as error:  # Pillow raises each for a damaged file
        raise BadPicture(f"The file is damaged: {error}.") from None


def _too_large() -> BadPicture:
    limits = listed([f"{most} for a {kind}" for kind, most in MOST_MEGAPIXELS.items()])
    return BadPicture(f"It has too many pixels. The limit in megapixels is {limits}.")


def _scale(path: Path) -> bytes:
    """The picture upright, in sRGB, on white where it is transparent, and with no metadata."""
    with path.open("rb") as file, _opened(file) as image:
        profile = image.info.get("icc_profile")
        if image.mode == "I;16":  # converting would clip these greys to white
            image = image.point(lambda grey: grey / 256).convert("L")
        if image.mode in ("1", "P") or "transparency" in image.info:  # these cannot be blended
            image = image.convert("RGBA")
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS, reducing_gap=1)
        image = ImageOps.exif_transpose(image)
        if profile:
            image = _in_srgb(image, profile)
        image = image.convert("RGBA")
    blank = Image.new("RGB", image.size, "white")  # only pixels are copied to it
    blank.paste(image, mask=image)
    encoded = BytesIO()
    blank.save(encoded, "JPEG", quality=82)
    return encoded.getvalue()


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    """Phones use a wider range of colours, which would look dull once the profile is dropped."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    with suppress(ImageCms.PyCMSError):  # browsers too ignore a profile that does not fit
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
    return image
