"""`cardproof vectors`."""

from typing import Annotated

import typer

from .. import options, output
from ..exit_codes import ExitCode


def vectors(
    game: options.GameArgument,
    count: Annotated[int, typer.Option(metavar="N", callback=options.at_most(10**8), help="How many positions.")] = 50,
    reading: options.ReadingsOption = None,
    players: options.PlayersOption = None,
    size: options.HandSizeOption = None,
    seed: options.SeedOption = 0,
    json: Annotated[bool, typer.Option("--json", help='Print one object, with the list "vectors".')] = False,
) -> ExitCode:
    """Write positions with their legal and illegal moves, as JSON Lines.

    They are test cases for another implementation, and cover every rule. A rule that they miss is named.

    \b
    Examples:
      cardproof vectors cookie-monster-solitaire > vectors.jsonl
      cardproof vectors junkie --players 3 --count 200
    """
    from ... import verify
    from ...reports.json import rules as rules_json
    from ..values import readings_from

    made = verify.vectors(
        game,
        count=count,
        readings=readings_from(reading),
        players=players,
        size=size,
        seed=seed,
        on_missed=lambda rule: output.tell(
            f"No vector covers the rule {rule}; a larger --count or another set-up may."
        ),
        on_compile=output.tell_compiling,
    )
    for document in [rules_json.vectors(made)] if json else made:
        output.write_json(document)
    return ExitCode.YES
