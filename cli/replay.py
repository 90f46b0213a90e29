"""`cardproof replay`."""

from typing import Annotated

import typer

from . import output
from .exit_codes import ExitCode
from .options import DealArgument, JsonOption, ReadingsOption, SizeOption, SolitaireOption


def replay(
    deal: DealArgument,
    line_file: Annotated[
        str,
        typer.Argument(metavar="LINE_FILE", help="A move a line, the JSON of 'solve', or - for standard input."),
    ],
    size: SizeOption = None,
    game: SolitaireOption = "cookie-monster-solitaire",
    reading: ReadingsOption = None,
    json: JsonOption = False,
) -> ExitCode:
    """Play a line of moves on a deal or a position, by the rules.

    \b
    Examples:
      cardproof replay 1 moves.txt
      cardproof replay table.txt moves.txt --reading ace=high
      cardproof solve 1 --json | cardproof replay 1 -

    Exit codes: 0 won; 1 lost, unfinished or illegal.
    """
    from .. import models
    from ..reports import as_json, as_text
    from . import other_games
    from .values import line_from, readings_from, start_from

    if deal == line_file == "-":
        raise models.InputError("only one of DEAL and LINE_FILE can be standard input")
    readings = readings_from(reading)
    if other_games.is_other(game):
        return other_games.replay(game, deal, line_file, size, readings, json)
    dealt = start_from(deal, size)
    line = line_from(line_file)
    result = models.replay(dealt, line, readings=readings)
    if json:
        output.write_json(as_json.replay(result))
    else:
        cards = dealt.cards_by_zone if isinstance(dealt, models.Position) else dealt
        output.write_report(as_text.replay(result, cards, line))
    return ExitCode.YES if result.verdict == "won" else ExitCode.NO
