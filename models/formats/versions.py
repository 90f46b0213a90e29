"""The version of the file formats that cardproof writes."""

import re

from .locations import Location, clipped

FORMAT_VERSION = 1

_VERSION_COMMENT = re.compile(r"# ?cardproof format (\d{1,9})")


def check_version(version: object, place: Location, newest: int = FORMAT_VERSION) -> None:
    if type(version) is not int or version < 1:
        raise place.error(f"the format must be a whole number from 1, not {clipped(repr(version))}")
    if version > newest:
        raise place.error(
            f"this is format {clipped(str(version))}, from a newer cardproof; "
            f"this one reads up to format {newest}, so upgrade it"
        )


def check_version_comment(line: str, place: Location) -> None:
    if found := _VERSION_COMMENT.search(line):
        check_version(int(found[1]), place)
