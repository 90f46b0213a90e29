"""`cardproof check`."""

from typing import Annotated, Literal

import typer

from .. import options, output
from ..exit_codes import ExitCode

_EXIT_CODES = {"holds": ExitCode.YES, "violated": ExitCode.NO, "unknown": ExitCode.UNKNOWN}


def check(
    game: options.GameArgument,
    properties: Annotated[
        list[str] | None, typer.Option("--property", metavar="NAME", help="Check only this one. Repeatable.")
    ] = None,
    engine: Annotated[
        Literal["random", "explicit", "smt"] | None, typer.Option(help="Use only this one.  [default: all]")
    ] = None,
    require: Annotated[
        Literal["proved", "complete", "exhaustive", "tested"],
        typer.Option(help="Exit 3 for any weaker verdict. `complete` refuses small decks."),
    ] = "tested",
    reading: options.ReadingsOption = None,
    as_written: options.AsWrittenOption = False,
    players: options.PlayersOption = None,
    size: options.HandSizeOption = None,
    ranks: options.RanksOption = None,
    suits: options.SuitsOption = None,
    seconds: options.CeilingOption = None,
    work: options.WorkOption = 1,
    memory: options.MemoryOption = 2000,
    seed: options.SeedOption = 0,
    smtlib: options.SmtlibOption = None,
    no_cache: options.NoCacheOption = False,
    form: options.FormatOption = None,
    out: options.OutOption = None,
    json: options.JsonOption = False,
) -> ExitCode:
    """Prove a game's claims, or show a play that breaks one.

    It covers every player count and size that you do not fix.

    \b
    Examples:
      cardproof check cookie-monster
      cardproof check cookie-monster --reading new-monster=hand-or-row
      cardproof check my_game.py --format junit --out rules.xml

    Exit codes: 0 all hold, 1 violated, 3 unknown or weaker than required.
    """
    from ... import verify
    from ...models.catalog import rules_files
    from ...reports import cases, html
    from ...reports.json import rules as rules_json
    from ...reports.text import rules as rules_text
    from ..report_writer import ReportWriter, forms_for_ci
    from ..values import ranks_from, readings_from

    writer = ReportWriter(form, json, out, rules_files(game))
    with writer.reporting_mistakes(), output.status() as (on_progress, on_compile):
        result = verify.check(
            game,
            readings=readings_from(reading),
            players=players,
            size=size,
            ranks=ranks_from(ranks),
            suits=suits,
            as_written=as_written,
            properties=properties or (),
            engine=engine,
            require=require,
            seconds=seconds,
            work=work,
            memory=memory,
            seed=seed,
            smtlib=smtlib,
            cache=not no_cache,
            on_progress=on_progress,
            on_compile=on_compile,
        )
    writer.send(
        lambda: rules_text.check(result),
        {
            "json": lambda: rules_json.check(result),
            "html": lambda: html.check(result),
            **forms_for_ci(lambda: cases.of_check(result)),
        },
    )
    return _EXIT_CODES[result.verdict]
