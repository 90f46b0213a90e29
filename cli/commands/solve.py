"""`cardproof solve`."""

from functools import partial
from typing import Annotated, Literal

import typer

from .. import options, output
from ..exit_codes import DEAL_CODES, ExitCode


def solve(
    deal: options.DealArgument,
    size: options.SizeOption = None,
    goal: Annotated[
        Literal["win", "moves", "score", "draws"] | None,
        typer.Option(help="Any win, the fewest moves, or the best score.  [default: win; for Cookie Monster, draws]"),
    ] = None,
    game: options.SolitaireOption = "cookie-monster-solitaire",
    ranks: options.RanksOption = None,
    suits: options.SuitsOption = None,
    reading: options.ReadingsOption = None,
    certificate: options.CertificateOption = None,
    html: Annotated[str | None, typer.Option(metavar="FILE", help="Also write a page that steps through it.")] = None,
    seconds: options.SecondsOption = 30,
    memory: options.MemoryOption = 1024,
    json: options.JsonOption = False,
) -> ExitCode:
    """Win a deal or a position in mid-game, or prove it lost.

    It knows every card. When a budget runs out, or on Ctrl-C, it prints the best line so far. Cookie Monster is won in
    the fewest draws, and only it has --certificate.

    \b
    Examples:
      cardproof solve 1
      cardproof solve 1 --goal moves --seconds 5
      cardproof solve 617 --size 5 --seconds 60
      cardproof solve table.txt --json > line.json
      cardproof solve 1 --certificate par.json
      cardproof solve 617 --game freecell --html line.html
      cardproof solve 2 --game golf --goal score

    Exit codes: 0 winnable, 1 unwinnable, 3 unknown, or no certificate could be made.
    """
    from ... import solvers
    from ...models.catalog import rules_files
    from ...models.cookie_monster import is_cookie_monster
    from ...reports.cookie_monster import text as cookie_monster_text
    from ...reports.json import deals as deals_json
    from ...reports.text import solitaire as solitaire_text
    from ..destinations import check_apart, check_writable, write_file
    from ..values import file_named, only_for_cookie_monster, readings_from, solitaire_from, start_from
    from .certificate_option import check_certificate_option, write_certificate

    readings = readings_from(reading)
    loaded, variant = solitaire_from(game, readings, ranks, suits)
    only_for_cookie_monster(loaded, certificate=certificate)
    for path in html, certificate:
        if path is not None:
            check_writable(path, [*rules_files(game), file_named(deal)])
    check_apart(html, certificate)
    start = start_from(deal, size, variant)
    check_certificate_option(certificate, readings, "moves" if goal == "moves" else "draws", start)
    with output.status() as (on_progress, on_compile):
        solution = solvers.solve(
            start,
            game=loaded,
            goal=goal,
            readings=readings,
            seconds=seconds,
            memory=memory,
            on_progress=on_progress,
            on_compile=on_compile,
        )
    if json:
        output.write_json(deals_json.solution(solution))
    else:
        report = (
            cookie_monster_text.solution
            if is_cookie_monster(loaded)
            else partial(solitaire_text.solution, deck=loaded.book.deck.cards)
        )
        output.write_report(report(solution))
    if html is not None:
        from ...reports import html as pages
        from ...reports.cookie_monster import page

        write_file(html, (page.solution if is_cookie_monster(loaded) else pages.solitaire)(solution))
    code = ExitCode.INTERRUPTED if solution.interrupted else DEAL_CODES[solution.verdict]
    return write_certificate(certificate, solution, seconds, code)
