"""`solve`, `replay` and `find` with `--game`."""

from .. import models, solvers
from ..models.catalog import SOLITAIRE
from ..reports import as_json, other_games
from . import output
from .exit_codes import ExitCode
from .values import deal_of_game, is_meant_as_number, size_from

_EXIT_CODES = {"winnable": ExitCode.YES, "unwinnable": ExitCode.NO, "unknown": ExitCode.UNKNOWN}


def is_other(game: str, **unsupported: object) -> bool:
    """Whether it is a game with no tuned solver. If so, the options that are named must not have been given."""
    if game != SOLITAIRE and (given := [name for name, value in unsupported.items() if value]):
        raise models.InputError(f"--{given[0]} is only for {SOLITAIRE}")
    return game != SOLITAIRE


def _dealt(game: models.Game, deal: str, size: str | None, readings: dict[str, str]) -> models.Deal:
    if 1 not in game.players:
        raise models.InputError(f"{game.name} is not for one player; try explore or conform")
    if size is not None and not is_meant_as_number(deal):
        raise models.InputError("--size goes with a deal number; a deal file has its own size")
    return deal_of_game(deal, game.variant(readings, players=1, size=None if size is None else size_from(size)))


def solve(
    game: str,
    deal: str,
    size: str | None,
    readings: dict[str, str],
    seconds: float | None,
    memory: int | None,
    json: bool,
) -> ExitCode:
    loaded = models.load_game(game)
    dealt = _dealt(loaded, deal, size, readings)
    with output.status() as (_, on_compile):
        solution = solvers.solve_game(
            loaded,
            dealt,
            readings=readings,
            seconds=solvers.DEFAULT_SECONDS if seconds is None else seconds,
            memory=solvers.DEFAULT_MEMORY if memory is None else memory,
            on_compile=on_compile,
        )
    if json:
        output.write_json(other_games.solution_json(solution))
    else:
        output.write_report(other_games.solution_text(solution))
    return ExitCode.INTERRUPTED if solution.interrupted else _EXIT_CODES[solution.verdict]


def replay(game: str, deal: str, line_file: str, size: str | None, readings: dict[str, str], json: bool) -> ExitCode:
    loaded = models.load_game(game)
    dealt, verbs = _dealt(loaded, deal, size, readings), {rule.verb.lower(): rule.verb for rule in loaded.book.rules}
    line = [models.Move(verbs[move.verb], move.args) for move in models.read_line(line_file, verbs=verbs, numbers=True)]
    result = models.replay(dealt, line, game=loaded, readings=readings)
    if json:
        output.write_json(as_json.replay(result))
    else:
        output.write_report(other_games.replay_text(result, dealt))
    return ExitCode.YES if result.verdict == "won" else ExitCode.NO


def find(
    game: str,
    unwinnable: bool,
    count: int,
    ends: tuple[int, int],
    size: str | None,
    readings: dict[str, str],
    seconds: float,
    json: bool,
) -> ExitCode:
    def announce(number: int) -> None:
        output.write(f"deal {number}: {'unwinnable' if unwinnable else 'winnable'}\n")

    with output.status() as (_, on_compile):
        found = solvers.find_game_deals(
            game,
            unwinnable=unwinnable,
            count=count,
            first=ends[0],
            last=ends[1],
            size=None if size is None else size_from(size),
            readings=readings,
            seconds=seconds,
            on_found=None if json else announce,
            on_compile=on_compile,
        )
    if json:
        output.write_json(other_games.found_json(found))
    if found.ended_by != "count":
        output.tell(
            f"Found {len(found.numbers)} of {count} in {found.scanned:,} deals, {len(found.undecided)} undecided."
        )
    codes = {"count": ExitCode.YES, "range": ExitCode.UNKNOWN if found.undecided else ExitCode.NO}
    return ExitCode.INTERRUPTED if found.ended_by == "interrupted" else codes.get(found.ended_by, ExitCode.UNKNOWN)
