"""`cardproof conform`."""

from typing import Annotated

import typer

from .. import options, output
from ..exit_codes import ExitCode


def conform(
    game: options.GameArgument,
    logs: Annotated[list[str], typer.Argument(metavar="LOG...", help="Recorded games as JSON Lines, or -.")],
    reading: options.ReadingsOption = None,
    require_finished: Annotated[
        bool, typer.Option("--require-finished", help="Count a game that stops before its end as a fault.")
    ] = False,
    form: options.TestFormatOption = None,
    out: options.OutOption = None,
    json: options.JsonOption = False,
) -> ExitCode:
    """Hold another program's recorded games against the rules.

    \b
    Examples:
      cardproof conform cookie-monster-solitaire games.jsonl
      my-app --log | cardproof conform my_game.py - --out conform.xml

    Exit codes: 0 all conform, 1 some step breaks a rule or an invariant.
    """
    from ... import verify
    from ...models.catalog import rules_files
    from ...reports import junit
    from ...reports.json import rules as rules_json
    from ...reports.text import conformance
    from ..report_writer import ReportWriter
    from ..values import readings_from

    writer = ReportWriter(form, json, out, [*rules_files(game), *logs], ("text", "json", "junit"))
    with output.status() as (on_progress, on_compile):
        result = verify.conform(
            game,
            logs,
            readings=readings_from(reading),
            on_progress=on_progress,
            require_finished=require_finished,
            on_compile=on_compile,
        )
    writer.send(
        lambda: conformance.as_text(result),
        {"json": lambda: rules_json.conformance(result), "junit": lambda: junit.report(conformance.as_cases(result))},
    )
    for note in conformance.notes_on(result):
        output.tell(note)
    return ExitCode.NO if result.faulty else ExitCode.YES
