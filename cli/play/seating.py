"""From the options of `play` to a game of any kind that is ready, in the view that suits it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random

from ...models import Deal, InputError, Position, State, load_game, numbered_deal
from ...models.catalog import SOLITAIRE
from ...models.cookie_monster import is_cookie_monster
from ...models.interpreter.steps import dealt
from ...models.numbering import MAX_DEAL
from ...reports.escaping import printable
from ...solvers import hint
from ...solvers.bots.lineup import SIMULATIONS, Lineup, names_in
from ...solvers.cookie_monster.hints.session import Session
from .. import output
from ..values import any_size_from, deal_or_state_from, is_meant_as_number
from .app import SolitaireApp
from .base import PlayApp
from .match import PERSON, SEATS, Match
from .opening import open_session
from .picking import Difficulty
from .saving import is_log, read_log
from .table import TableApp


@dataclass(frozen=True)
class PlayOptions:
    deal: str | None = None
    game: str | None = None
    bots: str | None = None
    simulations: int | None = None
    readings: Mapping[str, str] | None = None
    as_written: bool = False
    players: int | None = None
    size: str | None = None
    difficulty: Difficulty | None = None
    seed: int | None = None
    table: bool = False
    resume: str | None = None


def open_app(options: PlayOptions) -> PlayApp:
    if options.resume and is_log(options.resume):
        return _resumed(options, options.resume)
    loaded = load_game(options.game or SOLITAIRE)
    players = Lineup.seats_for(options.bots, loaded.players) if options.players is None else options.players
    variant = loaded.variant(options.readings, players=players, as_written=options.as_written)
    lineup = _lineup(options.bots, variant.players, options.simulations)
    if is_cookie_monster(variant) and not variant.changed_readings and lineup.bots == (PERSON,):
        given = options.deal, options.size, options.difficulty, options.seed, options.table, options.resume
        return SolitaireApp(*open_session(*given), options.resume)
    if options.resume:
        raise InputError(f"{options.resume} is no log of a game, which has one JSON object on each line")
    _refuse_cookie_monsters_options(options)
    seed = Random().randrange(MAX_DEAL) if options.seed is None else options.seed
    named = options.deal or str(Random(seed).randint(1, MAX_DEAL))
    begun: Deal | State = (
        numbered_deal(int(named), any_size_from(options.size), game=variant)
        if not options.deal
        else deal_or_state_from(named, options.size, variant)
    )
    if isinstance(begun, Deal) and options.size and is_meant_as_number(named):
        variant = replace(variant, size=any_size_from(options.size) or variant.size)
    first, deal = (begun, None) if isinstance(begun, State) else (dealt(variant, begun), begun)
    # With others at the table, the number of a fresh deal would give away their cards.
    title = loaded.title + f", deal {printable(named)}" * bool(options.deal or variant.players == 1)
    return _table(Match(first, deal, lineup, seed), title, None)


def _lineup(bots: str | None, players: int, simulations: int | None) -> Lineup:
    """By default you have the first seat, and ISMCTS the others. One bot's name stands for all your opponents."""
    names = names_in("ismcts" if bots is None else bots, SEATS) if players > 1 or bots is not None else (PERSON,)
    if len(names) == 1 < players:
        names = (PERSON, *names * (players - 1))
    elif len(names) == 2 < players and names[0] == PERSON:
        names = (PERSON, *names[1:] * (players - 1))
    return Lineup.of(names, players, SIMULATIONS if simulations is None else simulations, SEATS)


def _refuse_cookie_monsters_options(options: PlayOptions) -> None:
    if options.difficulty or options.table:
        name = "table" if options.table else "difficulty"
        raise InputError(f"--{name} is only for a fresh game of {SOLITAIRE} that you play under the standard readings")


def _table(match: Match, title: str, saved_as: str | None) -> TableApp:
    with output.status() as (_, on_compile):
        match.prepare(on_compile)
    return TableApp(match, title, saved_as)


def _resumed(options: PlayOptions, path: str) -> PlayApp:
    if options.deal or options.size or options.players or options.readings or options.as_written:
        raise InputError("--resume takes the deal, the players and the readings from its file")
    _refuse_cookie_monsters_options(options)
    saved = read_log(path, options.game, {})
    variant, notes = saved.first.variant, saved.notes
    bots = options.bots if options.bots is not None or "bots" not in notes else ",".join(notes["bots"])
    simulations = notes.get("simulations") if options.simulations is None else options.simulations
    lineup = _lineup(bots, variant.players, simulations)
    if is_cookie_monster(variant) and not variant.changed_readings and lineup.bots == (PERSON,) and saved.deal:
        session = Session(Position.of(saved.deal))
        for step in saved.steps:
            session.play(step.move)
        hint(session.first, on_compile=output.tell_compiling)
        return SolitaireApp(session, printable(path), path)
    seed = notes.get("seed", 0) if options.seed is None else options.seed
    match = Match(saved.first, saved.deal, lineup, seed, list(saved.steps))
    # Another program's log has keys that a save would lose.
    return _table(match, variant.book.origin.text, path if "bots" in notes else None)
