"""`cardproof drive`."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from .. import options, output
from ..exit_codes import ExitCode


def drive(
    game: options.GameArgument,
    command: Annotated[
        list[str] | None, typer.Argument(metavar="[-- PROGRAM...]", help="The command that starts your program.")
    ] = None,
    python: Annotated[
        str | None, typer.Option("--python", metavar="FILE:CLASS", help="A Python class, in place of a program.")
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", callback=options.at_most(10**8), help="How many games.")] = 100,
    reading: options.ReadingsOption = None,
    players: options.PlayersOption = None,
    size: options.HandSizeOption = None,
    seed: options.SeedOption = 0,
    legal_only: Annotated[bool, typer.Option("--legal-only", help="Offer it no illegal moves.")] = False,
    timeout: Annotated[float, typer.Option(metavar="S", help="The longest wait for a program's answer.")] = 10.0,
    form: options.TestFormatOption = None,
    out: options.OutOption = None,
    json: options.JsonOption = False,
) -> ExitCode:
    """Play whole games against your own program, to find its bugs.

    \b
    Examples:
      cardproof drive hearts -- node hearts.js
      cardproof drive my_game.py --python my_app.py:MyGame --out drive.xml

    Exit codes: 0 no difference found, 1 it breaks a rule, 2 it crashed, hung or broke the protocol.
    """
    from ... import verify
    from ...models import InputError
    from ...models.catalog import rules_files
    from ...reports import junit
    from ...reports.json import conformance as conformance_json
    from ...reports.text import conformance
    from ..python_class import class_named
    from ..report_writer import ReportWriter
    from ..values import readings_from

    if bool(command) == (python is not None):
        raise InputError("give either the command of a program, after --, or --python FILE:CLASS")
    inputs = [*rules_files(game), *(command or ()), python and python.rpartition(":")[0]]
    writer = ReportWriter(form, json, out, inputs, ("text", "json", "junit"))
    # What a class prints must not get into the report.
    with output.status() as (on_progress, on_compile), redirect_stdout(sys.stderr):
        result = verify.drive(
            game,
            command or class_named(python or ""),
            games=games,
            readings=readings_from(reading),
            players=players,
            size=size,
            seed=seed,
            legal_only=legal_only,
            timeout=timeout,
            on_progress=on_progress,
            on_compile=on_compile,
        )
    forms = {
        "json": lambda: conformance_json.drive(result),
        "junit": lambda: junit.report(conformance.drive_as_cases(result)),
    }
    writer.send(lambda: conformance.drive_as_text(result), forms)
    return ExitCode.NO if result.failure else ExitCode.YES
