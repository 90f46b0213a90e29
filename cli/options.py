"""Arguments and options that several commands take. `values.py` turns their text into values."""

from collections.abc import Callable
from typing import Annotated, Literal

import typer


def at_most(limit: int) -> Callable[[int | None], int | None]:
    """Refuses a count that no machine could reach."""

    def check(count: int | None) -> int | None:
        if count is not None and count > limit:
            raise typer.BadParameter(f"it can be at most {limit:,}.")
        return count

    return check


within_64_bits = at_most(2**63 - 1)

DealArgument = Annotated[
    str, typer.Argument(metavar="DEAL", help="A deal number, a deal file, or - for standard input.")
]
SizeOption = Annotated[
    str | None,
    typer.Option("--size", metavar="N", help="The size of a numbered deal.  [default: 13, or another game's own]"),
]
ReadingsOption = Annotated[
    list[str] | None,
    typer.Option("--reading", metavar="POINT=READING", help="A reading from 'cardproof games'. Repeatable."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object instead of text.")]
WorkersOption = Annotated[
    int | None,
    typer.Option("--workers", metavar="N", callback=within_64_bits, help="The most cores to use.  [default: all]"),
]
StepsOption = Annotated[
    int, typer.Option("--steps", metavar="N", callback=within_64_bits, help="The most search steps for a hard deal.")
]
CertificateOption = Annotated[
    str | None,
    typer.Option("--certificate", metavar="FILE", help="Write a proof of par, or of no win, for 'cardproof verify'."),
]

GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help="A name from 'cardproof games', or a rules file, which is run as Python.")
]
PlayersOption = Annotated[int | None, typer.Option("--players", metavar="N", help="The number of players.")]
HandSizeOption = Annotated[int | None, typer.Option("--size", metavar="N", help="The cards dealt to a hand.")]
RanksOption = Annotated[
    str | None, typer.Option("--ranks", metavar="A,6,7,K", help="A smaller deck: its ranks, or how many from the ace.")
]
SuitsOption = Annotated[int | None, typer.Option("--suits", metavar="N", help="A smaller deck: how many suits.")]
AsWrittenOption = Annotated[bool, typer.Option("--as-written", help="Leave out every repair.")]
SecondsOption = Annotated[float, typer.Option("--seconds", metavar="S", help="The most time to search for.")]
MemoryOption = Annotated[
    int, typer.Option("--memory", metavar="MB", callback=within_64_bits, help="The most memory for a search's states.")
]
CeilingOption = Annotated[
    float | None, typer.Option("--seconds", metavar="S", help="The most time to search for.  [default: no limit]")
]
WorkOption = Annotated[float, typer.Option("--work", metavar="X", help="Search this many times as much.")]
SeedOption = Annotated[int, typer.Option("--seed", metavar="N", help="Fixes the random games.")]
BotsOption = Annotated[
    str | None,
    typer.Option("--bots", metavar="BOT,...", help="For each seat, or for all: random, greedy or ismcts."),
]
SimulationsOption = Annotated[int, typer.Option("--simulations", metavar="N", help="ISMCTS's effort for a move.")]
_FORMAT = typer.Option("--format", help="The report's form.  [default: by the name of --out, else text]")
FormatOption = Annotated[Literal["text", "json", "junit", "sarif", "html"] | None, _FORMAT]
ChartFormatOption = Annotated[Literal["text", "json", "html"] | None, _FORMAT]
TestFormatOption = Annotated[Literal["text", "json", "junit"] | None, _FORMAT]
OutOption = Annotated[
    str | None, typer.Option("--out", metavar="FILE", help="Write the report here, and print the text one.")
]
AnyGameOption = Annotated[
    str | None,
    typer.Option(
        "--game",
        metavar="GAME",
        help="A name from 'cardproof games', or a rules file, which is run as Python.  "
        "[default: cookie-monster-solitaire]",
    ),
]
SolitaireOption = Annotated[
    str,
    typer.Option(
        "--game", metavar="GAME", help="A solitaire from 'cardproof games', or a rules file, which is run as Python."
    ),
]
NoCacheOption = Annotated[bool, typer.Option("--no-cache", help="Work it out afresh, and keep no result.")]
SmtlibOption = Annotated[
    str | None, typer.Option("--smtlib", metavar="DIR", help="Write the proof obligations there, as SMT-LIB.")
]
