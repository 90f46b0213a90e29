"""`cardproof hint`."""

from typing import Annotated

import typer

from .. import options, output
from ..exit_codes import ExitCode


def hint(
    position: Annotated[str, typer.Argument(metavar="POSITION_FILE", help="The table as you see it, or -.")],
    json: options.JsonOption = False,
) -> ExitCode:
    """The best next move, from the cards that you can see.

    A position file is a deal file, with a 'monster:' line once there is one. Its 'stock:' can be a count.

    \b
    Examples:
      cardproof hint table.txt
      cardproof deal 617 | cardproof hint - --json

    Exit codes: 0 a move, 1 no win is left.
    """
    from ... import models, solvers
    from ...reports.cookie_monster import hint as hint_report

    advice = solvers.hint(models.read_position(position), on_compile=output.tell_compiling)
    if json:
        output.write_json(hint_report.as_json(advice))
    else:
        output.write_report(hint_report.as_text(advice))
    return ExitCode.YES if advice.move else ExitCode.NO
