"""From a path to text, whatever program saved it."""

import codecs
import os
import re
import sys

from .locations import Location

MAX_BYTES = 1_000_000
STANDARD_INPUT = "-"

# Code pages agree on the letters of cards and zones, so one can stand for all.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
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
    data = data.removeprefix(codecs.BOM_UTF8)  # an editor may keep the mark, and yet save in a code page
    text = data.decode(encoding_of(data), errors="replace").rstrip(_DOS_END_OF_FILE)
    if _NEVER_IN_TEXT.search(text):
        raise place.error("this is a binary file, not text; save it as plain text or CSV")
    return text


def encoding_of(data: bytes) -> str:
    import chardet

    return chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"] or "cp1252"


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
