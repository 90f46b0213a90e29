"""`cardproof solve`."""

from typing import Annotated, Literal

import typer

from . import output
from .exit_codes import ExitCode
from .options import CertificateOption, DealArgument, JsonOption, ReadingsOption, SizeOption, SolitaireOption

_EXIT_CODES = {"winnable": ExitCode.YES, "unwinnable": ExitCode.NO, "unknown": ExitCode.UNKNOWN}


def solve(
    deal: DealArgument,
    size: SizeOption = None,
    goal: Annotated[Literal["draws", "moves"], typer.Option(help="What to make fewest.")] = "draws",
    game: SolitaireOption = "cookie-monster-solitaire",
    reading: ReadingsOption = None,
    certificate: CertificateOption = None,
    html: Annotated[str | None, typer.Option(metavar="FILE", help="Also write a page that steps through it.")] = None,
    seconds: Annotated[
        float | None, typer.Option(metavar="S", help="Stop searching after this long.  [default: 30]")
    ] = None,
    memory: Annotated[int | None, typer.Option(metavar="MB", help="Memory for the search.  [default: 1024]")] = None,
    json: JsonOption = False,
) -> ExitCode:
    """Win a deal in the fewest draws or moves, or prove it lost.

    A file may hold a position in mid-game. When a budget runs out, or on Ctrl-C, it prints the best line so far.

    \b
    Examples:
      cardproof solve 1
      cardproof solve 1 --goal moves --seconds 5
      cardproof solve 617 --size 5 --seconds 60
      cardproof solve table.txt --json > line.json
      cardproof solve 1 --certificate par.json

    Exit codes: 0 winnable, 1 unwinnable, 3 unknown, or no certificate could be made.
    """
    from .. import solvers
    from ..reports import as_json, as_text
    from . import other_games
    from .certifying import check_certificate_option, write_certificate
    from .delivery import check_writable, write_file
    from .values import readings_from, start_from

    readings = readings_from(reading)
    if other_games.is_other(game, goal=goal != "draws", certificate=certificate, html=html):
        return other_games.solve(game, deal, size, readings, seconds, memory, json)
    if html is not None:
        check_writable(html)
    start = start_from(deal, size)
    check_certificate_option(certificate, readings, goal, start)
    seconds = solvers.DEFAULT_SECONDS if seconds is None else seconds
    solution = solvers.solve(
        start,
        goal=goal,
        readings=readings,
        seconds=seconds,
        memory=solvers.DEFAULT_MEMORY if memory is None else memory,
        on_compile=output.tell_compiling,
    )
    if json:
        output.write_json(as_json.solution(solution))
    else:
        output.write_report(as_text.solution(solution))
    if html is not None:
        from ..reports import html as pages

        write_file(html, pages.solution(solution))
    code = ExitCode.INTERRUPTED if solution.interrupted else _EXIT_CODES[solution.verdict]
    return write_certificate(certificate, solution, seconds, code)
