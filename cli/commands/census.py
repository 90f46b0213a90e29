"""`cardproof census`."""

from typing import Annotated, Literal

import typer

from .. import options, output
from ..exit_codes import ExitCode


def census(
    deals: Annotated[str, typer.Argument(metavar="A..B", help="The first and the last deal number.")],
    game: options.SolitaireOption = "cookie-monster-solitaire",
    goal: Annotated[
        Literal["par", "win"] | None,
        typer.Option(help="Find par, or only whether a deal can be won.  [default: par; win for another game]"),
    ] = None,
    size: options.SizeOption = None,
    ranks: options.RanksOption = None,
    suits: options.SuitsOption = None,
    out: Annotated[
        str | None, typer.Option(metavar="DIR", help="Keep the results here as Parquet, and resume from them.")
    ] = None,
    keep: Annotated[
        Literal["all", "exceptional"] | None,
        typer.Option(help="Which deals get a row in DIR.  [default: all, up to 100 million deals]"),
    ] = None,
    workers: options.WorkersOption = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Use the workers of this Dask scheduler.")
    ] = None,
    steps: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            callback=options.within_64_bits,
            help="The most search steps for a hard deal.  [default: 100 million; 5 million states for another game]",
        ),
    ] = None,
    reading: options.ReadingsOption = None,
    json: options.JsonOption = False,
) -> ExitCode:
    """Solve a range of numbered deals, and count the results.

    The counts depend on neither the clock nor the workers. On Ctrl-C it prints the counts so far. For charts, give the
    folder or the JSON to census-report.

    \b
    Examples:
      cardproof census 1..100000
      cardproof census 1..1000000 --goal win
      cardproof census 1..1000 --game golf --reading wrap-around=yes --out golf
      cardproof census 1..200 --size 4 --workers 1 --json
      cardproof census 1..1000000000 --out billion --scheduler tcp://127.0.0.1:8786
    """
    from ... import solvers
    from ...reports.json import census as census_json
    from ...reports.text import census as census_text
    from ..values import any_size_from, range_from, ranks_from, readings_from

    first, last = range_from(deals)
    row_size, readings = any_size_from(size), readings_from(reading)
    with output.progress_bar(last - first + 1, "deals") as on_progress:
        result = solvers.census(
            first,
            last,
            game=game,
            goal=goal,
            size=row_size,
            ranks=ranks_from(ranks),
            suits=suits,
            workers=workers,
            steps=steps,
            readings=readings,
            out=out,
            keep=keep,
            scheduler=scheduler,
            on_progress=on_progress,
            on_compile=output.tell_compiling,
        )
    if json:
        output.write_json(census_json.census(result))
    else:
        output.write_report(census_text.census(result))
    return ExitCode.INTERRUPTED if result.interrupted else ExitCode.YES
