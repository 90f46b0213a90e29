"""Single steps: which rules are in force, their arguments, and what firing one does."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ..errors import RulesError
from ..ir import nodes as n
from ..ir.rules import Claim, Rule, Rulebook
from .expressions import Frame, admits, binding, value_of
from .fuel import FUEL
from .state import CellLayout, State, layout_of
from .statements import effect_of

# No game needs so many forced steps in a row: each card could move twenty times.
MOST_FORCED_STEPS = 1000
# A step takes about as long as so many iterations of a loop.
_FUEL_A_STEP = 30


@dataclass(frozen=True)
class Firing:
    """One step: a rule, its arguments as the tree has them, and the state after it."""

    rule: Rule
    args: tuple[int, ...]
    state: State


def fires_for_ever(rule: Rule) -> RulesError:
    message = f"the must rule {rule.name!r} fires for ever: nothing that play does makes its requirements false"
    return RulesError(message, rule.origin.file, rule.origin.line)


class _Meaning:
    """A rule's parts, as functions of a frame."""

    def __init__(self, rule: Rule, layout: CellLayout) -> None:
        self.enabled = value_of(rule.enabled, layout)
        self.stages = [value_of(stage, layout) for stage in rule.staged_guard]
        self.requirements = [value_of(requirement.holds, layout) for requirement in rule.requirements]
        self.bindings = [binding(param.over, layout) for param in rule.params]
        self.admits = [admits(param.over, layout) for param in rule.params]
        self.effect = effect_of(rule.body, layout)


class Machine:
    """Runs one rulebook."""

    def __init__(self, book: Rulebook, layout: CellLayout | None = None) -> None:
        self.book, self._layout = book, layout or layout_of(book)
        self._stock = self._layout.cells[book.dealing.stock][0]
        self._meanings = {rule: _Meaning(rule, self._layout) for rule in book.rules}
        self._musts = [(rule, self._meanings[rule].enabled) for rule in book.musts]
        self._opening = effect_of(book.dealing.opening, self._layout)
        self._claims = {
            claim: (value_of(claim.premise, self._layout), value_of(claim.holds, self._layout)) for claim in book.claims
        }

    def evaluate(self, expr: n.Expr, state: State) -> int:
        return value_of(expr, self._layout)(Frame(state))

    def opened(self, state: State) -> State:
        """The cards as laid out, once those that are dealt face down have been turned."""
        self._opening(frame := Frame(state))
        return frame.freeze(None)

    def due(self, state: State) -> Rule | None:
        """The first enabled `must`."""
        if not state.known_due:
            frame, musts = Frame(state), () if state.over or state.fault else self._musts
            state.known_due.append(next((rule for rule, enabled in musts if enabled(frame)), None))
        return state.known_due[0]

    def at_rest(self, state: State) -> bool:
        """Whether the state is a position: unfinished, with no `must` due."""
        return not (state.over or state.fault or self.due(state))

    def in_force(self, state: State) -> tuple[Rule, ...]:
        """The rules from which the next step may be chosen."""
        if state.over or state.fault:
            return ()
        must = self.due(state)
        return (must, *self.book.allowed_beside(must)) if must else self.book.mays

    def is_enabled(self, rule: Rule, state: State) -> bool:
        return bool(self._meanings[rule].enabled(Frame(state)))

    def judge(self, claim: Claim, state: State, *, at_rest: bool = False) -> bool | None:
        """Whether a claim's statement is true here; None where the claim does not speak of this state.

        With `at_rest`, the state is taken to be a position.
        """
        premise, holds = self._claims[claim]
        frame = Frame(state)
        if state.fault or (claim.at_rest and not (at_rest or self.at_rest(state))) or not premise(frame):
            return None
        return bool(holds(frame))

    def choices(self, rule: Rule, state: State) -> Iterator[tuple[int, ...]]:
        """Every list of arguments that a rule's requirements allow."""
        meaning, frame, known = self._meanings[rule], Frame(state), state.orders[self._stock]

        def extend(args: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
            if not meaning.stages[len(args)](frame):
                return
            if len(args) == len(rule.params):
                yield args
                return
            only_top = known and rule.params[len(args)].notation == "drawn"
            for value in meaning.bindings[len(args)](frame):
                if not only_top or value == known[0]:
                    yield from extend((*args, value))

        return extend(())

    def objection(self, rule: Rule, args: tuple[int, ...], state: State) -> int | n.Origin | None:
        """What stands against those arguments: the index of one that is not on offer, or the rule that says no."""
        meaning, frame, known = self._meanings[rule], Frame(state), state.orders[self._stock]
        for index, (param, value) in enumerate(zip(rule.params, args, strict=True)):
            if not meaning.admits[index](frame, value) or (known and param.notation == "drawn" and value != known[0]):
                return index
            frame.values[param.over.var] = value
        for requirement, holds in zip(rule.requirements, meaning.requirements, strict=True):
            if not holds(frame):
                return requirement.ban or rule.origin
        return None

    def fire(self, rule: Rule, args: tuple[int, ...], state: State) -> Firing:
        """Takes one step, which must be legal."""
        FUEL.get().spend(_FUEL_A_STEP)
        frame = Frame(state)
        frame.values = {param.over.var: value for param, value in zip(rule.params, args, strict=True)}
        halt = self._meanings[rule].effect(frame)
        return Firing(rule, args, frame.freeze(halt.fault if isinstance(halt, n.Stop) else None))

    def settle(self, state: State) -> list[Firing]:
        """The steps that follow by themselves: each `must` that leaves nothing to a player or to chance."""
        firings: list[Firing] = []
        while rule := self.due(state):
            if rule.params and not (state.order_known and rule.only_draws):
                break
            if len(firings) == MOST_FORCED_STEPS:
                raise fires_for_ever(rule)
            firings.append(self.fire(rule, state.orders[self._stock][: len(rule.params)], state))
            state = firings[-1].state
        return firings


machine_of = lru_cache(maxsize=64)(Machine)
