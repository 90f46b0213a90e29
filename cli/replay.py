"""`cardproof replay`."""

from typing import Annotated

import typer

from . import output
from .exit_codes import ExitCode
from .options import DealArgument, JsonOption, ReadingsOption, SizeOption


def replay(
    deal: DealArgument,
    line_file: Annotated[
        str,
        typer.Argument(metavar="LINE_FILE", help="A move a line, the JSON of 'solve', or - for standard input."),
    ],
    size: SizeOption = None,
    reading: ReadingsOption = None,
    json: JsonOption = False,
) -> ExitCode:
    """Play a line of moves on a deal, by the rules.

    \b
    Examples:
      cardproof replay 1 moves.txt
      cardproof replay table.txt moves.txt --reading ace=high
      cardproof solve 1 --json | cardproof replay 1 -

    Exit codes: 0 won; 1 lost, unfinished or illegal.
    """
    from .. import models
    from ..reports import as_json, as_text
    from .values import deal_from, line_from, readings_from

    if deal == line_file == "-":
        raise models.InputError("only one of DEAL and LINE_FILE can be standard input")
    readings = readings_from(reading)
    dealt = deal_from(deal, size)
    line = line_from(line_file)
    result = models.replay(dealt, line, readings=readings)
    if json:
        output.write_json(as_json.replay(result))
    else:
        output.write_report(as_text.replay(result, dealt, line))
    return ExitCode.YES if result.verdict == "won" else ExitCode.NO
