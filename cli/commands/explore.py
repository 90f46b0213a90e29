"""`cardproof explore`."""

from typing import Annotated

import typer

from .. import options, output
from ..exit_codes import ExitCode


def explore(
    game: options.GameArgument,
    deal: Annotated[
        str | None, typer.Option("--deal", metavar="DEAL", help="A number, a deal file or -.  [default: every deal]")
    ] = None,
    count_only: Annotated[bool, typer.Option("--count-only", help="Skip deadlocks, traps and cycles.")] = False,
    graph: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write a small search's graph, as .graphml or .dot.")
    ] = None,
    reading: options.ReadingsOption = None,
    players: options.PlayersOption = None,
    size: options.HandSizeOption = None,
    ranks: options.RanksOption = None,
    suits: options.SuitsOption = None,
    seconds: options.CeilingOption = None,
    work: options.WorkOption = 1,
    memory: options.MemoryOption = 2000,
    json: options.JsonOption = False,
) -> ExitCode:
    """Visit every position of one deal, or of a small deck.

    \b
    Examples:
      cardproof explore cookie-monster-solitaire --deal small.txt
      cardproof explore memory-loss --ranks 3 --suits 3 --size 2 --graph all.dot

    Exit codes: 0 finished, whatever it found; 3 a budget ran out first.
    """
    from ... import models, verify
    from ...models.catalog import rules_files
    from ...reports import graph as graph_report
    from ...reports.json import rules as rules_json
    from ..values import deal_from, file_named, is_meant_as_number, ranks_from, readings_from

    if graph is not None:
        from ..destinations import check_writable

        graph_report.check_name(graph)
        check_writable(graph, [*rules_files(game), file_named(deal)])
    loaded, readings, deck = models.load_game(game), readings_from(reading), ranks_from(ranks)
    variant = loaded.variant(readings, players=players, size=size, ranks=deck, suits=suits)
    dealt = None if deal is None else deal_from(deal, None, variant)
    if deal is not None and is_meant_as_number(deal):
        size = deck = suits = None  # they have gone into the deal
    with output.status() as (on_progress, on_compile):
        result = verify.explore(
            loaded,
            deal=dealt,
            readings=readings,
            players=players,
            size=size,
            ranks=deck,
            suits=suits,
            count_only=count_only,
            seconds=seconds,
            work=work,
            memory=memory,
            on_progress=on_progress,
            on_compile=on_compile,
        )
    if graph is not None and result.counted_all:
        from ..destinations import write_file

        write_file(graph, graph_report.by_name(verify.state_graph(result), graph))
    elif graph is not None:
        output.tell(f"The search did not finish, so {graph} was not written.")
    if json:
        output.write_json(rules_json.exploration(result))
    else:
        from ...reports.text import rules as rules_text

        output.write_report(rules_text.exploration(result))
    return ExitCode.YES if result.complete else ExitCode.UNKNOWN
