"""`cardproof simulate`."""

from typing import Annotated

import typer

from .. import options, output
from ..exit_codes import ExitCode


def simulate(
    game: options.GameArgument,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            callback=options.at_most(10**12),
            help="Games at each table.  [default: 10000, or 200 with ismcts]",
        ),
    ] = None,
    bots: options.BotsOption = None,
    simulations: options.SimulationsOption = 1000,
    skill: Annotated[bool, typer.Option("--skill", help="Also play ISMCTS against random players.")] = False,
    compare: Annotated[
        list[str] | None,
        typer.Option(metavar="POINT[=A,B]", help="Also play under each reading of an open point. Repeatable."),
    ] = None,
    most_moves: Annotated[int, typer.Option(metavar="N", help="A longer game is left unfinished.")] = 5000,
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
    """Have bots play, to see whether a game is fair and ends.

    By default they play at random, and greedily.

    \b
    Examples:
      cardproof simulate junkie --players 4
      cardproof simulate hearts --bots ismcts,random,random,random
      cardproof simulate junkie --bots ismcts --simulations 200 --skill
      cardproof simulate junkie --compare king
      cardproof simulate memory-loss --as-written --out charts.html

    Exit codes: 0 finished, whatever it found; 3 a budget ran out first.
    """
    from ... import verify
    from ...models.catalog import rules_files
    from ...reports import html
    from ...reports.json import simulation as simulation_json
    from ...reports.text import simulation as simulation_text
    from ..report_writer import ReportWriter
    from ..values import ranks_from, readings_from

    writer = ReportWriter(form, json, out, rules_files(game), ("text", "json", "html"))
    with output.status() as (on_progress, on_compile):
        result = verify.simulate(
            game,
            games=games,
            bots=bots,
            simulations=simulations,
            skill=skill,
            most_moves=most_moves,
            compare=compare or (),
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
        lambda: simulation_text.simulation(result),
        {"json": lambda: simulation_json.simulation(result), "html": lambda: html.simulation(result)},
    )
    return ExitCode.YES if result.complete else ExitCode.UNKNOWN
