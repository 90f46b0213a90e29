"""`cardproof construct`."""

from typing import Annotated

import typer

from .. import options, output
from ..exit_codes import ExitCode


def construct(
    par: Annotated[int | None, typer.Option(metavar="N", help="Make a deal of this proven par.")] = None,
    unwinnable: Annotated[bool, typer.Option("--unwinnable", help="Make a deal proven to have no win.")] = False,
    size: Annotated[
        str | None, typer.Option(metavar="N", help="Cards in the row and hand, 1 to 25.  [default: 13]")
    ] = None,
    seconds: Annotated[float, typer.Option(metavar="S", help="Stop searching after this long.")] = 30,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed gives another deal.")] = 0,
    certificate: options.CertificateOption = None,
    json: options.JsonOption = False,
) -> ExitCode:
    """Make a full-deck deal to order, with Z3 and a local search.

    With neither --par nor --unwinnable, it makes the hardest deal that it can in the time. The output is a deal file.

    \b
    Examples:
      cardproof construct --par 12 > hard.txt
      cardproof construct --unwinnable --size 24 --certificate lost.json

    Exit codes: 0 made, 3 the time ran out first, and the nearest deal is printed.
    """
    from ... import solvers
    from ...reports.json import census as census_json
    from ...reports.text import census as census_text
    from ..destinations import check_writable
    from ..values import size_from
    from .certificate_option import check_certificate_option, write_certificate

    row_size = size_from(size)
    if certificate is not None:
        check_writable(certificate, ())
    check_certificate_option(certificate, {})
    with output.status() as (show, on_compile):
        made = solvers.construct(
            par=par,
            unwinnable=unwinnable,
            size=row_size,
            seed=seed,
            seconds=seconds,
            on_progress=show,
            on_compile=on_compile,
        )
    if json:
        output.write_json(census_json.construction(made))
    else:
        output.write(census_text.construction(made))
    code = ExitCode.INTERRUPTED if made.interrupted else ExitCode.YES if made.granted else ExitCode.UNKNOWN
    return write_certificate(certificate, made.solution, seconds, code)
