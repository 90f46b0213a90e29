"""`cardproof census-report`."""

from typing import Annotated

import typer

from .. import options
from ..exit_codes import ExitCode


def census_report(
    sources: Annotated[
        list[str],
        typer.Argument(metavar="CENSUS...", help="A census's folder, or the JSON of a census or a report, or -."),
    ],
    form: options.ChartFormatOption = None,
    out: options.OutOption = None,
    json: options.JsonOption = False,
) -> ExitCode:
    """Chart the par and the win rates of censuses.

    \b
    Examples:
      cardproof census-report billion size-*.json --out census.html
      cardproof census 1..100000 --json | cardproof census-report -
    """
    from ... import solvers
    from ...reports import html
    from ...reports.json import census as census_json
    from ...reports.text import census as census_text
    from ..report_writer import ReportWriter

    writer = ReportWriter(form, json, out, sources, ("text", "json", "html"))
    censuses = solvers.read_censuses(sources)
    others = {"json": lambda: census_json.report(censuses), "html": lambda: html.census(censuses)}
    writer.send(lambda: census_text.report(censuses), others)
    return ExitCode.YES
