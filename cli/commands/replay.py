"""`cardproof replay`."""

from typing import Annotated

import typer

from .. import options, output
from ..exit_codes import ExitCode


def replay(
    deal: options.DealArgument,
    line_file: Annotated[
        str,
        typer.Argument(metavar="LINE_FILE", help="A move a line, the JSON of 'solve', or - for standard input."),
    ],
    size: options.SizeOption = None,
    game: options.SolitaireOption = "cookie-monster-solitaire",
    ranks: options.RanksOption = None,
    suits: options.SuitsOption = None,
    reading: options.ReadingsOption = None,
    json: options.JsonOption = False,
) -> ExitCode:
    """Play a line of moves on a deal or a position, by the rules.

    \b
    Examples:
      cardproof replay 1 moves.txt
      cardproof replay table.txt moves.txt --reading ace=high
      cardproof replay board.txt moves.txt --game freecell
      cardproof solve 1 --json | cardproof replay 1 -

    Exit codes: 0 won; 1 lost, unfinished or illegal.
    """
    from ... import models
    from ...models.cookie_monster import is_cookie_monster
    from ...reports.cookie_monster import text as cookie_monster_text
    from ...reports.json import deals as deals_json
    from ...reports.text import solitaire as solitaire_text
    from ..values import line_from, readings_from, solitaire_from, start_from

    if deal == line_file == "-":
        raise models.InputError("only one of DEAL and LINE_FILE can be standard input")
    readings = readings_from(reading)
    loaded, variant = solitaire_from(game, readings, ranks, suits)
    dealt = start_from(deal, size, variant)
    line = line_from(line_file, variant)
    result = models.replay(dealt, line, game=loaded, readings=readings)
    if json:
        output.write_json(deals_json.replay(result))
    elif is_cookie_monster(loaded) and not isinstance(dealt, models.State):
        cards = dealt.cards_by_zone if isinstance(dealt, models.Position) else dealt
        output.write_report(cookie_monster_text.replay(result, cards, line))
    else:
        output.write_report(solitaire_text.replay(result))
    return ExitCode.YES if result.verdict == "won" else ExitCode.NO
