"""`cardproof deal`."""

from typing import Annotated

import typer

from .. import options, output
from ..exit_codes import ExitCode


def deal(
    deal: options.DealArgument,
    size: options.SizeOption = None,
    game: Annotated[
        str, typer.Option("--game", metavar="GAME", help="A name from 'cardproof games', or a rules file.")
    ] = "cookie-monster-solitaire",
    players: options.PlayersOption = None,
    ranks: options.RanksOption = None,
    suits: options.SuitsOption = None,
    json: options.JsonOption = False,
) -> ExitCode:
    """Print a deal as a deal file.

    Given a file, it shows how that file is read. That may be another solver's board, or a position of its game.

    \b
    Examples:
      cardproof deal 1
      cardproof deal 617 --size 5 > short.txt
      cardproof deal table.csv --json
      cardproof deal 1 --game junkie --players 3
    """
    from ...models import State, load_game, state_to_text
    from ...reports.deal_file import deal_file
    from ...reports.json import deals as deals_json
    from ..values import deal_or_state_from, ranks_from

    variant = load_game(game).variant(players=players, ranks=ranks_from(ranks), suits=suits)
    dealt = deal_or_state_from(deal, size, variant)
    if json:
        output.write_json(deals_json.deal(dealt))
    else:
        output.write(state_to_text(dealt) if isinstance(dealt, State) else deal_file(dealt))
    return ExitCode.YES
