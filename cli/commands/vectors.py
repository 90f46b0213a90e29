"""`cardproof vectors`."""

from functools import cache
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
    """Write test positions, with their legal and illegal moves.

    They are JSON Lines for your own program's tests, chosen to cover every rule and to tell it from its near misses.
    What they cover is said on standard error.

    \b
    Examples:
      cardproof vectors cookie-monster-solitaire > vectors.jsonl
      cardproof vectors junkie --players 3 --count 200
    """
    from ... import verify
    from ...reports.json import rules as rules_json
    from ...reports.text.conformance import coverage_lines
    from ..values import readings_from

    def tell_coverage(coverage: verify.Coverage) -> None:
        for name, words in coverage_lines(coverage).items():
            output.tell(f"{name}: {words}")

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
        on_compile=cache(output.tell_compiling),
        on_coverage=tell_coverage,
    )
    for document in [rules_json.vectors(made)] if json else made:
        output.write_json(document)
    return ExitCode.YES
