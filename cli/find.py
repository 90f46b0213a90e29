"""`cardproof find`."""

from typing import Annotated

import typer

from . import output
from .exit_codes import ExitCode
from .options import JsonOption, ReadingsOption, SizeOption, SolitaireOption, StepsOption, WorkersOption


def find(
    par: Annotated[int | None, typer.Option(metavar="N", help="Only deals of this proven par.")] = None,
    unwinnable: Annotated[bool, typer.Option("--unwinnable", help="Only deals proven to have no win.")] = False,
    count: Annotated[int, typer.Option(metavar="N", help="How many deals to find.")] = 1,
    first: Annotated[str, typer.Option("--from", metavar="N", help="The first deal number to try.")] = "1",
    last: Annotated[str, typer.Option("--to", metavar="N", help="The last deal number to try.")] = "8589934591",
    size: SizeOption = None,
    seconds: Annotated[float, typer.Option(metavar="S", help="Stop scanning after this long.")] = 30,
    steps: StepsOption = None,
    workers: WorkersOption = None,
    game: SolitaireOption = "cookie-monster-solitaire",
    reading: ReadingsOption = None,
    json: JsonOption = False,
) -> ExitCode:
    """Scan the numbered deals for winnable ones, or another kind.

    Each deal is printed as it is found. For a kind too rare to meet, see construct.

    \b
    Examples:
      cardproof find --count 5
      cardproof find --par 5
      cardproof find --unwinnable --size 25 --from 1000 --json

    Exit codes: 0 all were found, 1 the range has no more, 3 a budget ran out first.
    """
    from .. import solvers
    from ..reports import census_json, census_text
    from . import other_games
    from .values import deal_number, readings_from, size_from

    ends, row_size, readings = (deal_number(first), deal_number(last)), size_from(size), readings_from(reading)
    if other_games.is_other(game, par=par is not None, steps=steps is not None, workers=workers is not None):
        return other_games.find(game, unwinnable, count, ends, size, readings, seconds, json)
    try:
        with output.streaming() as (show, write):
            found = solvers.find(
                par=par,
                unwinnable=unwinnable,
                count=count,
                first=ends[0],
                last=ends[1],
                size=row_size,
                seconds=seconds,
                steps=solvers.DEFAULT_STEPS if steps is None else steps,
                workers=workers,
                readings=readings,
                on_found=None if json else lambda score: write(census_text.scored(score) + "\n"),
                on_progress=lambda scanned: show(f"{scanned:,} deals scanned"),
                on_compile=output.tell_compiling,
            )
    except BrokenPipeError:
        return ExitCode.YES  # the reader has all that it wants
    if json:
        output.write_json(census_json.found(found))
    for note in census_text.notes_on(found):
        output.tell(note)
    exhausted = ExitCode.UNKNOWN if found.undecided else ExitCode.NO
    codes = {"count": ExitCode.YES, "range": exhausted, "seconds": ExitCode.UNKNOWN}
    return codes.get(found.ended_by, ExitCode.INTERRUPTED)
