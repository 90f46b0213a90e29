"""`hint`: the best next move, from what the player can see."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace

from ....models import Card, IllegalMove, InternalError, Move, Position, State, Step, load_game
from ....models.cards import cards_in, mask_of
from ....models.catalog import SOLITAIRE
from ....models.interpreter.machine import machine_of
from ....models.interpreter.steps import step_by, take_step
from ....models.results import Result
from ...native.loader import Kernels
from ..kernels.masks import NO_MONSTER
from . import wording
from .kernels import layout
from .kernels.rollouts import HOPELESS, SURE, advise

_KERNELS = Kernels(advise)
_MOST_LAST_STEPS = 3000


@dataclass(frozen=True)
class Hint(Result, shown="move reason win_chance"):
    """`move` is None only when it is proved that no win is left, whatever the stock holds.

    `win_chance` is 1 when a line that needs no unseen card has been replayed to a win. Otherwise it is an estimate.
    """

    position: Position
    move: Move | None
    reason: str
    plan: str
    win_chance: float


def hint(position: Position, *, on_compile: Callable[[], None] | None = None) -> Hint:
    """Under the standard readings. It is the same whatever the order of the stock."""
    variant = load_game(SOLITAIRE).variant()
    position.state(variant)
    # From here on there is one made-up order, so nothing can depend on the real one.
    blind = replace(position, stock=position.unseen[: position.stock_size]).state(variant)
    if position.stock_size == 0:
        return Hint(position, None, "The stock has run out, so the game is lost.", "", 0.0)
    _KERNELS.load(on_compile)
    verdict, line = _ask(position)
    if verdict == HOPELESS:
        return Hint(position, None, wording.hopeless(position), "", 0.0)
    if not line:
        return _with_no_draw_left(position, blind)
    try:
        steps = list(_played(blind, line))
    except IllegalMove as error:
        raise InternalError(f"the interpreter refuses a hint: {error}") from error
    if verdict != SURE:
        return Hint(position, steps[0].move, wording.gamble(steps[0].move), wording.NO_PLAN_YET, verdict / 1000)
    return _sure(position, blind, steps)


def _ask(position: Position) -> tuple[int, list[tuple[int, ...]]]:
    """What `advise` returns, and its line. The kernels never get the stock's order."""
    search = layout.HintSearch()
    board = search.board
    board.monster = NO_MONSTER if position.monster is None else position.monster
    board.size, board.row[: len(position.row)] = len(position.row), position.row
    board.hand, board.owed = mask_of(position.hand), position.owed
    board.stock, board.unseen = position.stock_size, mask_of(position.unseen)
    verdict = _KERNELS.run(advise, search)
    return verdict, [(move.verb, move.one, move.other) for move in search.best[: search.best_length]]


def _sure(position: Position, blind: State, steps: list[Step]) -> Hint:
    if not steps[-1].state.winners:
        raise InternalError("a hint's plan does not win")
    return Hint(position, steps[0].move, wording.reason(blind, steps), wording.plan(blind, steps), 1.0)


def _played(state: State, line: list[tuple[int, ...]]) -> Iterator[Step]:
    """A card that the line draws is only ever discarded, so it does not matter which it is."""
    drawn = set(state.zone("stock"))
    for verb, one, other in line:
        if verb == layout.NEW_MONSTER:
            move = Move("replace" if state.zone("monster") else "monster", (Card(one),))
        elif verb == layout.SWAP:
            move = Move("swap", (Card(one), Card(other)))
        else:
            blanks = [card for card in state.zone("hand") if card in drawn][:other]
            move = Move("discard" if verb == layout.DISCARD else "redraw", (*cards_in(one), *blanks))
        step = take_step(state, move)
        state = step.state
        yield step


def _with_no_draw_left(position: Position, blind: State) -> Hint:
    """Any draw loses, so only swaps and discards are left. The interpreter searches them breadth first."""
    machine, tried = machine_of(blind.variant.book), 0
    seen: set[Hashable] = {blind.key}
    queue: deque[tuple[State, list[Step]]] = deque([(blind, [])])
    while queue:
        state, steps = queue.popleft()
        for rule in (rule for rule in machine.in_force(state) if rule.name in ("swap", "discard")):
            for args in machine.choices(rule, state):
                step, tried = step_by(rule, args, state), tried + 1
                if step.state.winners:
                    return _sure(position, blind, [*steps, step])
                if tried == _MOST_LAST_STEPS:
                    last = Move("discard" if position.owed else "redraw", position.hand[: position.owed or 1])
                    return Hint(position, last, wording.NOTHING_FOUND, "", 0.0)
                if step.state.key not in seen:
                    seen.add(step.state.key)
                    queue.append((step.state, [*steps, step]))
    return Hint(
        position, None, "Any draw takes the last card, and no order of swaps feeds the monster the row.", "", 0.0
    )
