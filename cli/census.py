"""`cardproof census`."""

from typing import Annotated

import typer

from . import output
from .exit_codes import ExitCode
from .options import JsonOption, ReadingsOption, SizeOption


def census(
    deals: Annotated[str, typer.Argument(metavar="A..B", help="The first and the last deal number.")],
    size: SizeOption = None,
    workers: Annotated[int | None, typer.Option(metavar="N", help="The most cores to use.  [default: all]")] = None,
    steps: Annotated[
        int | None, typer.Option(metavar="N", help="Search steps for each deal.  [default: 20000000]")
    ] = None,
    reading: ReadingsOption = None,
    json: JsonOption = False,
) -> ExitCode:
    """Solve a range of numbered deals, and count them by par.

    The counts depend on neither the clock nor the workers. On Ctrl-C it prints the counts so far.

    \b
    Examples:
      cardproof census 1..100000
      cardproof census 1..200 --size 4 --workers 1 --json
    """
    from .. import solvers
    from ..reports import as_json, as_text
    from .values import range_from, readings_from, size_from

    first, last = range_from(deals)
    row_size, readings = size_from(size), readings_from(reading)
    with output.progress_bar(last - first + 1, "deals") as on_progress:
        result = solvers.census(
            first,
            last,
            size=row_size,
            workers=workers,
            steps=solvers.DEFAULT_STEPS if steps is None else steps,
            readings=readings,
            on_progress=on_progress,
            on_compile=output.tell_compiling,
        )
    if json:
        output.write_json(as_json.census(result))
    else:
        output.write_report(as_text.census(result))
    return ExitCode.INTERRUPTED if result.interrupted else ExitCode.YES
