"""`cardproof hint`."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from .. import options, output
from ..exit_codes import DEAL_CODES, ExitCode

if TYPE_CHECKING:
    from rich.console import RenderableType

T = TypeVar("T")


def hint(
    position: Annotated[
        str, typer.Argument(metavar="POSITION_FILE", help="The table as you see it, a saved game, a deal number, or -.")
    ],
    game: options.AnyGameOption = None,
    line: Annotated[str | None, typer.Option(metavar="FILE", help="The moves made since that position.")] = None,
    reading: options.ReadingsOption = None,
    players: options.PlayersOption = None,
    simulations: options.SimulationsOption = 10_000,
    seed: options.SeedOption = 0,
    seconds: options.SecondsOption = 30,
    memory: options.MemoryOption = 1024,
    json: options.JsonOption = False,
) -> ExitCode:
    """The best next move, from the cards that you can see.

    In Cookie Monster, a position file is a deal file with a 'monster:' line once there is one, and its 'stock:' can be
    a count. In another solitaire, a hidden card can be written ??. Any game takes a log, or a deal with its --line.

    \b
    Examples:
      cardproof hint table.txt
      cardproof deal 617 | cardproof hint - --json
      cardproof hint 617 --game klondike
      cardproof hint cardproof-game.jsonl

    Exit codes: 0 a move, 1 no win is left or play has ended, 3 a budget ran out.
    """
    from ... import models, solvers
    from ...reports import bot_hint as bot_report
    from ...reports.cookie_monster import hint as hint_report
    from ...reports.json import deals as deals_json
    from ...reports.text import solitaire as solitaire_text
    from ..hint_input import start_of_hint
    from ..values import readings_from

    def write(as_json: Callable[[T], object], as_text: "Callable[[T], RenderableType]", advice: T) -> None:
        if json:
            output.write_json(as_json(advice))
        else:
            output.write_report(as_text(advice))

    first, moves = start_of_hint(position, line, game, readings_from(reading), players)
    if not isinstance(first, models.State):
        advice = solvers.hint(first, on_compile=output.tell_compiling)
        write(hint_report.as_json, hint_report.as_text, advice)
        return ExitCode.YES if advice.move else ExitCode.NO
    found = solvers.hint(
        first,
        line=moves,
        simulations=simulations,
        seed=seed,
        seconds=seconds,
        memory=memory,
        on_compile=cache(output.tell_compiling),
    )
    if isinstance(found, solvers.BotHint):
        write(bot_report.as_json, bot_report.as_text, found)
        return ExitCode.YES if found.move else ExitCode.UNKNOWN if found.player else ExitCode.NO
    write(deals_json.hint, solitaire_text.hint, found)
    return ExitCode.INTERRUPTED if found.solution.interrupted else DEAL_CODES[found.solution.verdict]
