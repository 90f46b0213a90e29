"""Sends a report, in the form asked for, to standard output or to a file."""

import io
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import RenderableType

from ..models import InputError, RulesError
from . import output
from .destinations import check_writable, write_file

if TYPE_CHECKING:
    from ..reports.cases import Case

_BY_SUFFIX = {".json": "json", ".xml": "junit", ".sarif": "sarif", ".html": "html", ".htm": "html"}


def forms_for_ci(cases: Callable[[], list["Case"]]) -> dict[str, Callable[[], object]]:
    from ..reports import junit, sarif

    return {"junit": lambda: junit.report(cases()), "sarif": lambda: sarif.report(cases())}


class ReportWriter:
    def __init__(
        self,
        form: str | None,
        as_json: bool,
        out: str | None,
        inputs: Iterable[str | None],
        forms: tuple[str, ...] | None = None,
    ) -> None:
        if as_json and form not in (None, "json") and out is None:
            raise InputError(f"--json and --format {form} both want standard output; give --out FILE for the {form}")
        if out is not None:
            check_writable(out, inputs)
        by_name = _BY_SUFFIX.get(Path(out or "").suffix.lower())
        self._form, self._as_json, self._out = form or by_name or ("json" if as_json else "text"), as_json, out
        if forms and self._form not in forms:
            raise InputError(f"this report has no {self._form} form; it has {', '.join(forms)}")

    @contextmanager
    def reporting_mistakes(self) -> Iterator[None]:
        """CI uploads the file whatever happened, so a mistake in the rules is written to it too."""
        try:
            yield
        except RulesError as error:
            from ..reports.cases import of_mistake

            forms = forms_for_ci(partial(of_mistake, error))
            if self._out is not None and self._form in forms:
                write_file(self._out, self._document(forms[self._form]()))
            raise

    def _document(self, made: object) -> str:
        return made if isinstance(made, str) else json.dumps(made, indent=1 if self._out else None) + "\n"

    def send(self, text: Callable[[], RenderableType], others: Mapping[str, Callable[[], object]]) -> None:
        """`others` gives each other form, as its text or as a JSON object."""
        if self._out is None and self._form == "text":
            output.write_report(text())
            return
        made = output.rendered(text(), io.StringIO()) if self._form == "text" else others[self._form]()
        document = self._document(made)
        if self._out is None:
            output.write(document)
            return
        write_file(self._out, document)
        if self._as_json:
            output.write_json(others["json"]())
        else:
            output.write_report(text())
