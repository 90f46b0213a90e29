"""`cardproof find`."""

from typing import Annotated

import typer

from .. import options, output
from ..exit_codes import ExitCode


def find(
    par: Annotated[int | None, typer.Option(metavar="N", help="Only deals of this proven par.")] = None,
    unwinnable: Annotated[bool, typer.Option("--unwinnable", help="Only deals proven to have no win.")] = False,
    count: Annotated[
        int, typer.Option(metavar="N", callback=options.within_64_bits, help="How many deals to find.")
    ] = 1,
    first: Annotated[str, typer.Option("--from", metavar="N", help="The first deal number to try.")] = "1",
    last: Annotated[str, typer.Option("--to", metavar="N", help="The last deal number to try.")] = "8589934591",
    size: options.SizeOption = None,
    seconds: Annotated[float, typer.Option(metavar="S", help="Stop scanning after this long.")] = 30,
    steps: options.StepsOption = 100_000_000,
    workers: options.WorkersOption = None,
    game: options.SolitaireOption = "cookie-monster-solitaire",
    ranks: options.RanksOption = None,
    suits: options.SuitsOption = None,
    reading: options.ReadingsOption = None,
    json: options.JsonOption = False,
) -> ExitCode:
    """Scan the numbered deals for winnable ones, or another kind.

    Each deal is printed as it is found. For a kind too rare to meet, see construct. --par is for Cookie Monster
    alone, and --ranks and --suits for the other games.

    \b
    Examples:
      cardproof find --count 5
      cardproof find --par 5
      cardproof find --unwinnable --size 25 --from 1000 --json

    Exit codes: 0 all were found, 1 the range has no more, 3 a budget ran out first.
    """
    from ... import solvers
    from ...models.cookie_monster import is_cookie_monster
    from ...reports.json import census as census_json
    from ...reports.text import census as census_text
    from ..values import any_size_from, deal_number, only_for_cookie_monster, ranks_from, readings_from, solitaire_from

    ends, readings = (deal_number(first), deal_number(last)), readings_from(reading)
    loaded, _ = solitaire_from(game, readings, ranks, suits)
    only_for_cookie_monster(loaded, par=par is not None)

    def announce(score: solvers.Score) -> None:
        if not output.write(census_text.scored(score, with_par=is_cookie_monster(loaded)) + "\n"):
            raise BrokenPipeError

    try:
        with output.status() as (show, on_compile):
            found = solvers.find(
                game=loaded,
                par=par,
                unwinnable=unwinnable,
                count=count,
                first=ends[0],
                last=ends[1],
                size=any_size_from(size),
                ranks=ranks_from(ranks),
                suits=suits,
                seconds=seconds,
                steps=steps,
                workers=workers,
                readings=readings,
                on_found=None if json else announce,
                on_progress=(lambda scanned: show(f"{scanned:,} deals scanned")) if show else None,
                on_compile=on_compile,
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
