"""`cardproof play`."""

import sys
from typing import Annotated, Literal

import typer

from .. import options, output
from ..exit_codes import ExitCode


def play(
    deal: Annotated[
        str | None, typer.Argument(metavar="[DEAL]", help="A deal number, a deal file or a position file.")
    ] = None,
    size: options.SizeOption = None,
    difficulty: Annotated[
        Literal["easy", "medium", "hard"] | None,
        typer.Option(help="Of a fresh deal, for someone who can't see the stock."),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Pick the same fresh deal again.")] = None,
    table: Annotated[bool, typer.Option("--table", help="Accompany a game with real cards.")] = False,
    resume: Annotated[str | None, typer.Option(metavar="FILE", help="Go on with a saved game.")] = None,
) -> ExitCode:
    """Play the solitaire in the terminal. With no deal, it picks a fresh one that can be won.

    \b
    Examples:
      cardproof play --difficulty easy
      cardproof play 617
      cardproof play --table
      cardproof play --resume cardproof-game.json
    """
    from ...models import InputError
    from ..play.opening import open_session

    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()) or deal == "-":
        raise InputError("play needs a terminal for its keys and its screen; in a script, use 'cardproof hint'")
    from ..play.app import SolitaireApp

    session, title = open_session(deal, size, difficulty, seed, table, resume)
    app = SolitaireApp(session, title, resume)
    app.run()
    if app.return_code:
        return ExitCode.OUR_FAULT
    output.write(f"{title}: {app.score()}\n")
    if app.saved_as:
        output.write(f"To go on from the last save: cardproof play --resume {app.saved_as}\n")
    return ExitCode.YES
