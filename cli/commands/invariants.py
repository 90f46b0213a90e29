"""`cardproof invariants`."""

from .. import options, output
from ..exit_codes import ExitCode


def invariants(
    game: options.GameArgument,
    reading: options.ReadingsOption = None,
    as_written: options.AsWrittenOption = False,
    players: options.PlayersOption = None,
    size: options.HandSizeOption = None,
    ranks: options.RanksOption = None,
    suits: options.SuitsOption = None,
    seconds: options.CeilingOption = None,
    work: options.WorkOption = 1,
    memory: options.MemoryOption = 2000,
    seed: options.SeedOption = 0,
    smtlib: options.SmtlibOption = None,
    no_cache: options.NoCacheOption = False,
    json: options.JsonOption = False,
) -> ExitCode:
    """Find and prove what holds in every play, unasked.

    It covers every player count and size that you do not fix.

    \b
    Examples:
      cardproof invariants cookie-monster-solitaire
      cardproof invariants junkie --players 3 --smtlib proof

    Exit codes: 0 done, 3 nothing could be proved of some set-up.
    """
    from ... import verify
    from ...reports.json import proofs as proofs_json
    from ...reports.text import proofs as proofs_text
    from ..values import ranks_from, readings_from

    with output.status() as (on_progress, _):
        found = verify.invariants(
            game,
            readings=readings_from(reading),
            players=players,
            size=size,
            ranks=ranks_from(ranks),
            suits=suits,
            as_written=as_written,
            seconds=seconds,
            work=work,
            memory=memory,
            seed=seed,
            cache=not no_cache,
            smtlib=smtlib,
            on_progress=on_progress,
        )
    if json:
        output.write_json(proofs_json.invariants(found))
    else:
        output.write_report(proofs_text.invariants(found))
    return ExitCode.UNKNOWN if found.unfinished else ExitCode.YES
