"""Writes proof obligations as SMT-LIB files, in a folder for each set-up."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from ..models import InputError, Variant

if TYPE_CHECKING:
    from ..solvers.smt import Prover

_MOST_LETTERS = 60


class ObligationFolder:
    """It must be new or empty, so that no file of an earlier proof can pass for part of this one."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path)
        try:
            self._path.mkdir(parents=True, exist_ok=True)
            if any(self._path.iterdir()):
                raise InputError(f"{path} is not empty; proof obligations need a folder of their own")
        except (OSError, ValueError) as error:
            raise self._unwritable(error) from None

    def _unwritable(self, error: Exception) -> InputError:
        return InputError(f"cannot write to the folder {self._path}: {getattr(error, 'strerror', None) or error}")

    def write(self, setup: Variant, prover: "Prover") -> None:
        """The queries that Z3 did not refute go in a folder `open`."""
        folder = self._path / f"players-{setup.players}-size-{setup.size}"
        files = {folder / "lemmas.txt": "".join(f"{words}\n" for words in prover.invariant.in_words())}
        for number, query in enumerate(prover.obligations, 1):
            words = "-".join(re.findall(r"[a-z0-9]+", query.title.lower()))[:_MOST_LETTERS].rstrip("-")
            files[folder / ("" if query.answer == "unsat" else "open") / f"{number:03}-{words}.smt2"] = query.script
        try:
            for path, text in files.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8")
        except OSError as error:
            raise self._unwritable(error) from None
