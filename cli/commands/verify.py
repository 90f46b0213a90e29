"""`cardproof verify`."""

from typing import Annotated

import typer

from .. import options, output
from ..exit_codes import ExitCode


def verify(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A witness or a certificate, or - for stdin.")],
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="Use these rules, not those that the witness names.")
    ] = None,
    json: options.JsonOption = False,
) -> ExitCode:
    """Check that a witness or a certificate shows its claim.

    A witness of a rules file names that file, which is run as Python.

    \b
    Examples:
      cardproof verify witness.json
      cardproof verify witness.json --game repaired.py
      cardproof verify certificate.json

    Exit codes: 0 valid, 1 not valid.
    """
    from ... import verify
    from ...reports.cookie_monster import certificate
    from ...reports.json import rules as rules_json
    from ...reports.text import rules as rules_text

    result = verify.verify(file, game=game)
    if json:
        output.write_json(rules_json.verification(result))
    elif result.witness is None:
        output.write_report(certificate.verification(result))
    else:
        output.write_report(rules_text.verification(result))
    return ExitCode.YES if result.valid else ExitCode.NO
