"""`cardproof play`."""

import shlex
import sys
from os.path import isfile
from typing import Annotated, Literal

import typer

from .. import options, output
from ..exit_codes import ExitCode


def play(
    deal: Annotated[
        str | None, typer.Argument(metavar="[DEAL]", help="A deal number, a deal file or a position file.")
    ] = None,
    game: options.AnyGameOption = None,
    bots: Annotated[
        str | None,
        typer.Option(
            metavar="you,BOT,...", help="For each seat: you, random, greedy or ismcts.  [default: you, then ismcts]"
        ),
    ] = None,
    simulations: Annotated[
        int | None, typer.Option(metavar="N", help="ISMCTS's effort for a move.  [default: 1000]")
    ] = None,
    reading: options.ReadingsOption = None,
    as_written: options.AsWrittenOption = False,
    players: options.PlayersOption = None,
    size: options.SizeOption = None,
    difficulty: Annotated[
        Literal["easy", "medium", "hard"] | None,
        typer.Option(help="Of a fresh deal, for someone who can't see the stock."),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Pick the same fresh deal again.")] = None,
    table: Annotated[bool, typer.Option("--table", help="Accompany a game with real cards.")] = False,
    resume: Annotated[str | None, typer.Option(metavar="FILE", help="Go on with a saved game.")] = None,
) -> ExitCode:
    """Play in the terminal: alone, against bots or with people.

    With no deal, it picks a fresh one.

    \b
    Examples:
      cardproof play --difficulty easy
      cardproof play 617
      cardproof play --table
      cardproof play --game klondike
      cardproof play --game junkie --bots you,you,ismcts
      cardproof play --resume cardproof-game.json
    """
    from ...models import InputError
    from ..values import readings_from

    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()) or deal == "-":
        raise InputError("play needs a terminal for its keys and its screen; in a script, use 'cardproof hint'")
    from ..play.seating import PlayOptions, open_app

    seating = game, bots, simulations, readings_from(reading), as_written, players
    app = open_app(PlayOptions(deal, *seating, size, difficulty, seed, table, resume))
    app.run()
    if app.return_code:
        return ExitCode.OUR_FAULT
    output.write(f"{app.status()}\n")
    if app.saved_as:
        words = ["cardproof", "play", "--resume", app.saved_as, *(["--game", game] if game and isfile(game) else [])]
        output.write(f"To go on from the last save: {shlex.join(words)}\n")
    return ExitCode.YES
