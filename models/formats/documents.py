"""Deals and lines that come as JSON."""

import json
import re
from collections import Counter
from functools import partial

from ..errors import InputError
from .locations import Location, clipped
from .versions import check_version
from .words import is_note, split_lines

_STARTS_AS_JSON = re.compile(r"""\s*(\{|\[\s*["'\]])""")
_STRING_OR_TRAILING_COMMA = re.compile(r"""("(?:[^"\\\n]|\\.)*+"?)|,(?=\s*[\]}])""")


def json_document(text: str, source: str) -> object | None:
    """The object or list that the text holds, or None when the text is not meant as JSON."""
    # Notes become blank lines, so that an error's line number stays true.
    text = "\n".join("" if is_note(line) else line for line in split_lines(text))
    if not _STARTS_AS_JSON.match(text):
        return None
    # A dict or a list pasted from Python may have trailing commas and single quotes.
    if '"' not in text:
        text = text.replace("'", '"')
    text = _STRING_OR_TRAILING_COMMA.sub(lambda found: found[1] or " ", text)
    place = Location(source)
    try:
        document: object = json.loads(text, object_pairs_hook=partial(_without_repeats, place=place))
    except json.JSONDecodeError as error:
        if text.lstrip().startswith("[") and text.rstrip().endswith("]"):
            return None  # Not cut short, so perhaps a list on each line, which is read as text.
        raise Location(source, f"line {error.lineno}").error(
            f"this is not valid JSON ({error.msg}: column {error.colno})"
        ) from None
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise place.error("this JSON is nested too deeply or holds too long a number") from None
    if isinstance(document, dict) and "format" in document:
        check_version(document["format"], place)
    return document


def _without_repeats(pairs: list[tuple[str, object]], place: Location) -> dict[str, object]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise place.error(f"{clipped(key)!r} is given twice")
    return dict(pairs)


def strings_in(value: object) -> list[str] | None:
    """A JSON string, or a list of them, as a list. None for anything else."""
    items = value if isinstance(value, list) else [value]
    strings = [item for item in items if isinstance(item, str)]
    return strings if len(strings) == len(items) else None
