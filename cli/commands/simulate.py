"""`cardproof simulate`."""

from typing import Annotated

import typer

from .. import options, output
from ..exit_codes import ExitCode


def simulate(
    game: options.GameArgument,
    games: Annotated[
        int, typer.Option(metavar="N", callback=options.at_most(10**12), help="Games of each style of play.")
    ] = 10_000,
    reading: options.ReadingsOption = None,
    as_written: options.AsWrittenOption = False,
    players: options.PlayersOption = None,
    size: options.HandSizeOption = None,
    ranks: options.RanksOption = None,
    suits: options.SuitsOption = None,
    seconds: options.CeilingOption = None,
    work: options.WorkOption = 1,
    seed: options.SeedOption = 0,
    form: options.ChartFormatOption = None,
    out: options.OutOption = None,
    json: options.JsonOption = False,
) -> ExitCode:
    """Is the game fair, and does it end? Play it at random, and greedily.

    \b
    Examples:
      cardproof simulate junkie --players 4
      cardproof simulate memory-loss --as-written --out charts.html

    Exit codes: 0 finished, whatever it found; 3 a budget ran out first.
    """
    from ... import verify
    from ...models.catalog import rules_files
    from ...reports import html
    from ...reports.json import rules as rules_json
    from ...reports.text import rules as rules_text
    from ..report_writer import ReportWriter
    from ..values import ranks_from, readings_from

    writer = ReportWriter(form, json, out, rules_files(game), ("text", "json", "html"))
    with output.status() as (on_progress, on_compile):
        result = verify.simulate(
            game,
            games=games,
            readings=readings_from(reading),
            players=players,
            size=size,
            ranks=ranks_from(ranks),
            suits=suits,
            as_written=as_written,
            seconds=seconds,
            work=work,
            seed=seed,
            on_progress=on_progress,
            on_compile=on_compile,
        )
    writer.send(
        lambda: rules_text.simulation(result),
        {"json": lambda: rules_json.simulation(result), "html": lambda: html.simulation(result)},
    )
    return ExitCode.YES if result.complete else ExitCode.UNKNOWN
