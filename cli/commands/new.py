"""`cardproof new`."""

from typing import Annotated

import typer

from .. import options, output
from ..exit_codes import ExitCode


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The game's name, like go-fish.")],
    json: options.JsonOption = False,
) -> ExitCode:
    """Write a small rules file to start from, and its pytest file.

    \b
    Examples:
      cardproof new go-fish
    """
    from ...models import new_game
    from ...reports.json import deals as deals_json

    rules, tests = map(str, new_game(name))
    if json:
        output.write_json(deals_json.new_game(rules, tests))
    else:
        output.write(
            f"Wrote {rules} and {tests}. Next:\n"
            f"  cardproof check {rules}\n  cardproof audit {rules}\n  pytest {tests}\n"
        )
    return ExitCode.YES
