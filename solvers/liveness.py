"""Whether a play refutes an `eventually` claim: it stops, or goes round for ever, while the claim is awaited."""

from bisect import bisect_left
from collections.abc import Hashable, Iterator

from ..models import State
from ..models.interpreter.machine import machine_of
from ..models.interpreter.state import canonical, layout_of
from ..models.interpreter.steps import legal_moves, legal_steps
from ..models.ir import nodes as n
from ..models.ir.rules import Eventuality, read_by
from .trace import ReplayedTrace


def refutes(run: ReplayedTrace, claim: Eventuality, most_states: int) -> bool:
    """A play that stops at a fault refutes nothing, as with other claims."""
    final = run.final
    if final.fault or not machine_of(final.variant.book).evaluate(claim.applies, final):
        return False
    if final.over or not any(legal_moves(final)):
        return waiting_since(run, claim) is not None
    return lasso_start(run, claim) is not None and not (claim.fair and _can_escape(final, claim, most_states))


def refuted_after(run: ReplayedTrace, claim: Eventuality, most_states: int) -> int | None:
    """The fewest of its moves that refute the claim, if any do. This is far quicker than trying each number in turn."""
    waits, last_seen, lassos = dict(_waits(run, claim)), dict[Hashable, int](), []
    for moves, since in waits.items():
        key = _key(run.state_after(moves), claim)
        lassos += [moves] * (since is not None and since <= last_seen.get(key, -1))
        last_seen[key] = moves
    # Play that cannot escape never can again, so the lassos that refute a fair claim are the last ones.
    first = (
        bisect_left(lassos, True, key=lambda moves: refutes(run.cut(moves), claim, most_states)) if claim.fair else 0
    )
    tried = [*lassos[first : first + 1], len(run.steps)]
    return next((moves for moves in tried if refutes(run.cut(moves), claim, most_states)), None)


def waiting_since(run: ReplayedTrace, claim: Eventuality) -> int | None:
    """After how many moves the wait began that is still going on at the end; None if there is none."""
    return dict(_waits(run, claim))[len(run.steps)]


def _waits(run: ReplayedTrace, claim: Eventuality) -> Iterator[tuple[int, int | None]]:
    """For each state: the moves made so far, and `waiting_since`."""
    evaluate, since = machine_of(run.dealt.variant.book).evaluate, None if claim.trigger else 0
    for moves, state in _states(run):
        if evaluate(claim.holds, state):
            since = None
        elif since is None and claim.trigger and evaluate(claim.trigger, state):
            since = moves
        yield moves, since


def lasso_start(run: ReplayedTrace, claim: Eventuality) -> int | None:
    """After how many moves the run was last where it ends, if it has been waiting ever since."""
    since, key = waiting_since(run, claim), _key(run.final, claim)
    earlier = () if since is None or run.final.over else reversed(range(since, len(run.steps)))
    return next((moves for moves in earlier if _key(run.state_after(moves), claim) == key), None)


def _states(run: ReplayedTrace) -> Iterator[tuple[int, State]]:
    yield 0, run.dealt
    for moves, firings in enumerate([run.opening, *(step.firings for step in run.steps)]):
        yield from ((moves, firing.state) for firing in firings)


def _key(state: State, claim: Eventuality) -> Hashable:
    """A state's own key leaves out what only the claim reads."""
    cells, (masks, orders, counters) = layout_of(state.variant.book).cells, canonical(state)
    return state.key, *(
        (masks[cell], orders[cell]) if isinstance(item, n.Zone) else counters[cell]
        for item in read_by(claim.holds)
        for cell in cells[item]
    )


def _can_escape(first: State, claim: Eventuality, most_states: int) -> bool:
    """Whether some play from here meets the claim or stops. So it is taken to be, if too many states can follow."""
    evaluate, pending, seen = machine_of(first.variant.book).evaluate, [first], {_key(first, claim)}
    while pending:
        for step in legal_steps(pending.pop()):
            if step.state.over or step.state.fault or any(evaluate(claim.holds, each.state) for each in step.firings):
                return True
            if (key := _key(step.state, claim)) not in seen:
                seen.add(key)
                pending.append(step.state)
        if len(seen) > most_states:
            return True
    return False
