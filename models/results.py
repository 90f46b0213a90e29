"""What the results of all public functions share."""

import reprlib
from importlib import import_module
from typing import Any, ClassVar

_BRIEF = reprlib.Repr()
_BRIEF.maxstring, _BRIEF.maxother, _BRIEF.maxtuple, _BRIEF.maxdict = 100, 160, 8, 8


class Result:
    """A subclass names the attributes that its `repr` shows: `class Check(Result, shown="game verdict")`."""

    _shown: ClassVar[list[str]]

    def __init_subclass__(cls, shown: str) -> None:
        # A dataclass writes a `repr` unless the class itself has one.
        cls._shown, cls.__repr__ = shown.split(), Result.__repr__  # type: ignore[method-assign]

    def __repr__(self) -> str:
        shown = (f"{name}={_BRIEF.repr(getattr(self, name))}" for name in self._shown)
        return f"{type(self).__name__}({', '.join(shown)})"

    def to_json(self) -> dict[str, Any]:
        """What its command prints with `--json`."""
        # All JSON is written in `reports`, which imports the results. So this one call goes up, and only when made.
        document: dict[str, Any] = import_module("cardproof.reports.results").to_json(self)
        return document
