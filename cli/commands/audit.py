"""`cardproof audit`."""

from typing import Annotated, Literal

import typer

from .. import options, output
from ..exit_codes import ExitCode


def audit(
    games: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="GAME...", help="Names from 'cardproof games', or rules files, which are run as Python."
        ),
    ] = None,
    every_game: Annotated[bool, typer.Option("--all", help="Audit the nine games by Banks and Kubus.")] = False,
    baseline: Annotated[
        str | None, typer.Option(metavar="FILE", help="The JSON of an earlier audit: fail only on what is new.")
    ] = None,
    fail_on: Annotated[
        Literal["error", "warning", "note"],
        typer.Option(help="The least severity of a finding that gives exit code 1."),
    ] = "note",
    verbose: Annotated[
        bool, typer.Option("--verbose", help="Show every finding in full, and what was searched.")
    ] = False,
    bots: options.BotsOption = None,
    simulations: options.SimulationsOption = 100,
    reading: options.ReadingsOption = None,
    players: options.PlayersOption = None,
    size: options.HandSizeOption = None,
    ranks: options.RanksOption = None,
    suits: options.SuitsOption = None,
    seconds: Annotated[
        float | None, typer.Option(metavar="S", help="The most time to search each game for.  [default: no limit]")
    ] = None,
    work: options.WorkOption = 1,
    memory: options.MemoryOption = 2000,
    seed: options.SeedOption = 0,
    no_cache: options.NoCacheOption = False,
    form: options.FormatOption = None,
    out: options.OutOption = None,
    json: options.JsonOption = False,
) -> ExitCode:
    """Find a rulebook's faults, and what it leaves unsaid.

    It tries each reading of each open point, except those that --reading fixes.

    \b
    Examples:
      cardproof audit cookie-monster
      cardproof audit cookie-monster --bots ismcts
      cardproof audit --all --out report.html
      cardproof audit my_game.py --baseline known.json

    Exit codes: 0 nothing found, or nothing new; 1 findings; 3 a budget ran out first.
    """
    from ... import models, verify
    from ...models.catalog import FIRST_GAMES, rules_files
    from ...reports import cases, html
    from ...reports.json import rules as rules_json
    from ...reports.text import audit as audit_text
    from ..report_writer import ReportWriter, forms_for_ci
    from ..values import ranks_from, readings_from

    if bool(games) == every_game:
        raise models.InputError("audit takes one or more games, or --all")
    writer = ReportWriter(form, json, out, [*rules_files(*games or ()), baseline])
    with writer.reporting_mistakes(), output.status() as (on_progress, on_compile):
        result = verify.audit(
            games or FIRST_GAMES,
            baseline=baseline,
            bots=bots,
            simulations=simulations,
            readings=readings_from(reading),
            players=players,
            size=size,
            ranks=ranks_from(ranks),
            suits=suits,
            seconds=seconds,
            work=work,
            memory=memory,
            seed=seed,
            cache=not no_cache,
            on_progress=on_progress,
            on_compile=on_compile,
        )
    writer.send(
        lambda: audit_text.audit(result, verbose=verbose),
        {
            "json": lambda: rules_json.audit(result),
            "html": lambda: html.audit(result),
            **forms_for_ci(lambda: cases.of_audit(result, fail_on)),
        },
    )
    return ExitCode.NO if result.failing(fail_on) else ExitCode.YES if result.complete else ExitCode.UNKNOWN
