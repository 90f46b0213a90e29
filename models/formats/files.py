"""From a path to text, whatever program saved it."""

import codecs
import os
import re
import sys

from .locations import Location

MAX_BYTES = 1_000_000
STANDARD_INPUT = "-"

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKED_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Escape is left out: a file of coloured output is text, and gets an error at its line.
_NEVER_IN_TEXT = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_DOS_END_OF_FILE = "\x1a"


def source_name(path: str | os.PathLike[str]) -> str:
    return "standard input" if path == STANDARD_INPUT else os.fspath(path) or "''"


def read_text(path: str | os.PathLike[str], limit: int = MAX_BYTES) -> str:
    """The text of a file, or of standard input for "-"."""
    place = Location(source_name(path))
    return decode(_read_bytes(path, place, limit), place, limit)


def decode(data: bytes, place: Location, limit: int = MAX_BYTES) -> str:
    if len(data) > limit:
        raise place.error(f"this is over the limit of {limit // 1_000_000} MB")
    try:
        text = data.decode(_wide_encoding(data) or "utf-8")
    except UnicodeDecodeError:
        # Code pages agree on the letters of cards and zones, so the choice only affects punctuation and titles.
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    text = text.rstrip(_DOS_END_OF_FILE)
    if _NEVER_IN_TEXT.search(text):
        raise place.error("this is a binary file, not text; save it as plain text or CSV")
    return text


def _read_bytes(path: str | os.PathLike[str], place: Location, limit: int) -> bytes:
    """At most one byte more than the limit, so that endless input ends at once."""
    try:
        if path == STANDARD_INPUT:
            return sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
        if os.path.isdir(path):
            raise place.error("this is a folder, not a file")
        with open(path, "rb") as file:
            return file.read(limit + 1)
    except FileNotFoundError:
        raise place.error("no such file") from None
    except OSError as error:
        raise place.error(f"this file can't be read ({error.strerror})") from None


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, by its mark or by the zero byte beside each plain letter."""
    for mark, encoding in _MARKED_ENCODINGS:
        if data.startswith(mark):
            return encoding
    zeros_first, zeros_second = data[0::2].count(0), data[1::2].count(0)
    if max(zeros_first, zeros_second) > len(data) / 4:
        return "utf-16-be" if zeros_first > zeros_second else "utf-16-le"
    return None
