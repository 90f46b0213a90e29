"""Where in its input a mistake is."""

from dataclasses import dataclass

from ..errors import InputError

_LONGEST_QUOTE = 40


@dataclass(frozen=True)
class Location:
    """A file's name and, when known, a spot in it such as "line 3"."""

    source: str
    spot: str = ""

    def error(self, cause: object) -> InputError:
        return InputError(f"{self.source}, {self.spot}: {cause}" if self.spot else f"{self.source}: {cause}")


def clipped(word: str) -> str:
    """A user's word, short enough for a message."""
    return word if len(word) <= _LONGEST_QUOTE else word[:_LONGEST_QUOTE] + "..."
