"""`cardproof hint`."""

from typing import Annotated

import typer

from .. import options, output
from ..exit_codes import DEAL_CODES, ExitCode


def hint(
    position: Annotated[str, typer.Argument(metavar="POSITION_FILE", help="The table as you see it, or -.")],
    game: options.SolitaireOption = "cookie-monster-solitaire",
    reading: options.ReadingsOption = None,
    seconds: options.SecondsOption = 30,
    memory: options.MemoryOption = 1024,
    json: options.JsonOption = False,
) -> ExitCode:
    """The best next move, from the cards that you can see.

    In Cookie Monster, a position file is a deal file with a 'monster:' line once there is one, and its 'stock:' can be
    a count. Another game must have no card hidden; it also takes a deal number.

    \b
    Examples:
      cardproof hint table.txt
      cardproof deal 617 | cardproof hint - --json
      cardproof hint 617 --game freecell

    Exit codes: 0 a move, 1 no win is left, 3 a budget ran out.
    """
    from ... import models, solvers
    from ...models.cookie_monster import is_cookie_monster
    from ...reports.cookie_monster import hint as hint_report
    from ...reports.json import deals as deals_json
    from ...reports.text import solitaire as solitaire_text
    from ..values import deal_or_state_from, readings_from, solitaire_from

    loaded, variant = solitaire_from(game, readings_from(reading), None, None)
    if is_cookie_monster(loaded):
        if variant.changed_readings:
            raise models.InputError(f"the hints of {loaded.name} are for its standard readings")
        advice = solvers.hint(models.read_position(position), on_compile=output.tell_compiling)
        if json:
            output.write_json(hint_report.as_json(advice))
        else:
            output.write_report(hint_report.as_text(advice))
        return ExitCode.YES if advice.move else ExitCode.NO
    given = deal_or_state_from(position, None, variant)
    state = given if isinstance(given, models.State) else models.start(variant, given)
    found = solvers.hint(state, seconds=seconds, memory=memory, on_compile=output.tell_compiling)
    if json:
        output.write_json(deals_json.hint(found))
    else:
        output.write_report(solitaire_text.hint(found))
    return ExitCode.INTERRUPTED if found.solution.interrupted else DEAL_CODES[found.solution.verdict]
