"""The errors that cardproof raises on purpose."""

from collections.abc import Iterable
from difflib import get_close_matches

from .ir.nodes import Origin


class InputError(ValueError):
    """Bad input or usage. The message names the cause and the place."""


class IllegalMove(ValueError):
    """A move that the rules do not allow in the state it was applied to. `rule` is the one that says no."""

    def __init__(self, message: str, rule: Origin | None = None) -> None:
        super().__init__(message)
        self.rule = rule


class InternalError(RuntimeError):
    """A fault of cardproof's own, such as a solver's line that the interpreter refuses."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, with the nearest ones."""
    names = list(known)
    if nearest := get_close_matches(name.lower(), names):
        return InputError(f"unknown {kind} {name!r}; did you mean {' or '.join(nearest)}?")
    return InputError(f"unknown {kind} {name!r}; choose from: {', '.join(names) or '(there are none)'}")


class RulesError(InputError):
    """A mistake in a rules file, at its line."""

    def __init__(self, message: str, file: str, line: int) -> None:
        super().__init__(f"{file}:{line}: {message}")
        self.message, self.file, self.line = message, file, line

    def __reduce__(self) -> tuple[type["RulesError"], tuple[str, str, int]]:
        return RulesError, (self.message, self.file, self.line)


class RulesWarning(UserWarning):
    """Something in a rules file that has a meaning, but probably not the one intended."""
