"""`cardproof deal`."""

from . import output
from .exit_codes import ExitCode
from .options import DealArgument, JsonOption, SizeOption


def deal(deal: DealArgument, size: SizeOption = None, json: JsonOption = False) -> ExitCode:
    """Print a deal as a deal file.

    Given a file, it shows how that file is read.

    \b
    Examples:
      cardproof deal 1
      cardproof deal 617 --size 5 > short.txt
      cardproof deal table.csv --json
    """
    from ..reports import as_file, as_json
    from .values import deal_from

    dealt = deal_from(deal, size)
    if json:
        output.write_json(as_json.deal(dealt))
    else:
        output.write(as_file.deal_file(dealt))
    return ExitCode.YES
