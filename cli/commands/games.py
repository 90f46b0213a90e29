"""`cardproof games`."""

from .. import options, output
from ..exit_codes import ExitCode


def games(json: options.JsonOption = False) -> ExitCode:
    """List the games and the points that their rules leave open.

    \b
    Examples:
      cardproof games
      cardproof games --json
    """
    from ... import models
    from ...reports.json import deals as deals_json
    from ...reports.text import games as games_text

    shipped = models.games()
    if json:
        output.write_json(deals_json.games(shipped))
    else:
        output.write_report(games_text.games(shipped))
    return ExitCode.YES
