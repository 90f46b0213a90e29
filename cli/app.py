"""The list of commands."""

from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from . import output
from .commands.audit import audit
from .commands.census import census
from .commands.census_report import census_report
from .commands.check import check
from .commands.conform import conform
from .commands.construct import construct
from .commands.deal import deal
from .commands.drive import drive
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

_BY_USER: dict[str, tuple[Callable[..., object], ...]] = {
    "For players": (games, rules, play, hint, solve, replay, deal, find, construct, census, census_report),
    "For designers": (new, audit, simulate, check, invariants, explore, verify),
    "For programmers": (drive, conform, vectors),
}


class _CommandsByUser(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for heading in _BY_USER:
            own = {name: each for name, each in self.commands.items() if vars(each)["rich_help_panel"] == heading}
            with formatter.section(heading):
                room = formatter.width - width - 4
                formatter.write_dl([(name.ljust(width), each.get_short_help_str(room)) for name, each in own.items()])


# Help is plain: drawing it with Rich would take longer than all the rest of start-up.
app = typer.Typer(
    cls=_CommandsByUser,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for heading, commands in _BY_USER.items():
    for command in commands:
        app.command(rich_help_panel=heading)(command)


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
      cardproof play --game hearts         play any game, against bots
      cardproof solve 617 --game freecell  win a deal, or prove it lost
      cardproof audit junkie               find what is wrong with a rulebook
      cardproof check my_game.py           prove a game's claims, or break them
      cardproof conform hearts log.jsonl   hold your program to the rules
      cardproof solve --help               more about one command

    Exit codes: 0 yes or done, 1 no, 2 bad input, 3 unknown, 4 a fault in cardproof, 130 interrupted.
    """
