"""The list of commands."""

from typing import Annotated

import typer

from . import output
from .commands.audit import audit
from .commands.census import census
from .commands.census_report import census_report
from .commands.check import check
from .commands.conform import conform
from .commands.construct import construct
from .commands.deal import deal
from .commands.explore import explore
from .commands.find import find
from .commands.games import games
from .commands.hint import hint
from .commands.invariants import invariants
from .commands.new import new
from .commands.play import play
from .commands.replay import replay
from .commands.rules import rules
from .commands.simulate import simulate
from .commands.solve import solve
from .commands.vectors import vectors
from .commands.verify import verify

# Help is plain: drawing it with Rich would take longer than all the rest of start-up.
app = typer.Typer(add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]})

_ON_DEALS = (deal, solve, hint, play, replay, find, construct, census, census_report)
for command in (*_ON_DEALS, games, rules, new, check, invariants, audit, explore, simulate, verify, conform, vectors):
    app.command()(command)


def installed_version() -> str:
    from importlib.metadata import version

    return f"cardproof {version('cardproof')}"


def _show_version(asked: bool) -> None:
    if asked:
        output.write(installed_version() + "\n")
        raise typer.Exit


@app.callback()
def cardproof(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """A solver and rules verifier for card games.

    \b
    Examples:
      cardproof solve 1             win deal 1 with the fewest draws
      cardproof solve table.txt     the same for the cards on your table
      cardproof play                play the solitaire, with hints
      cardproof play --game hearts  play any game, against bots
      cardproof census 1..10000     count deals by par
      cardproof check my_game.py    prove a game's claims, or break them
      cardproof audit junkie        find what is wrong with a rulebook
      cardproof solve --help        more about one command

    Exit codes: 0 yes or done, 1 no, 2 bad input, 3 unknown, 4 a fault in cardproof, 130 interrupted.
    """
