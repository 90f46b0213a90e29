"""A move made a pick at a time: its rule, then a value for each argument. A subset takes a pick a card, then `DONE`.

So a hand that can be split in millions of ways still offers only a few picks at once.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations

from ..cards import mask_of, numbers_in
from ..ir import nodes as n
from ..ir.build import all_of
from ..ir.rules import Param, Rule, Rulebook, some_choice
from ..ir.walk import mentions
from .expressions import Frame, Value, binding, value_of
from .machine import machine_of
from .state import State, layout_of

DONE = -1


@dataclass(frozen=True)
class Draft:
    """A move in the making. `picked` is the mask of the cards so far, if the next argument is a subset."""

    rule: Rule
    args: tuple[int, ...] = ()
    picked: int = 0

    @property
    def param(self) -> Param | None:
        """The next argument's; None once the move is complete."""
        return next(iter(self.rule.params[len(self.args) :]), None)

    @property
    def cards(self) -> list[int]:
        """Those that a player has picked, in the order of the arguments."""
        given = zip(self.rule.params, (*self.args, self.picked)[: len(self.args) + bool(self.picked)], strict=False)
        return [
            card
            for param, value in given
            if param.notation in ("card", "stack", "cards")
            for card in (numbers_in(value) if param.notation == "cards" else [value])
        ]

    def after(self, pick: int) -> "Draft":
        if not (self.param and isinstance(self.param.over, n.EachSubset)):
            return replace(self, args=(*self.args, pick))
        if pick == DONE:
            return Draft(self.rule, (*self.args, self.picked))
        return replace(self, picked=self.picked | 1 << pick)


def drafts(state: State) -> list[Draft]:
    """One for each rule that has a legal move."""
    machine = machine_of(state.variant.book)
    return [Draft(rule) for rule in machine.in_force(state) if machine.is_enabled(rule, state)]


@lru_cache(maxsize=1024)
def _can_go_on(book: Rulebook, rule: Rule, index: int) -> tuple[Value, bool]:
    """Whether a value of that argument leaves a legal move, and whether this depends on the value."""
    possible = some_choice(rule.params[index + 1 :], all_of(*rule.staged_guard[index + 1 :]))
    return value_of(possible, layout_of(book)), mentions(possible, rule.params[index].over.var)


def _frame(draft: Draft, state: State) -> Frame:
    frame = Frame(state)
    frame.values = {param.over.var: value for param, value in zip(draft.rule.params, draft.args, strict=False)}
    return frame


def on_offer(draft: Draft, state: State) -> Iterator[int]:
    """The values that the next argument is chosen from, legal or not."""
    assert draft.param
    return iter(binding(draft.param.over, layout_of(state.variant.book))(_frame(draft, state)))


def next_picks(draft: Draft, state: State) -> list[int]:
    """Each pick after which the move can still be completed legally."""
    book, param, frame = state.variant.book, draft.param, _frame(draft, state)
    assert param
    over, layout = param.over, layout_of(book)
    is_possible, depends = _can_go_on(book, draft.rule, len(draft.args))
    if param.notation == "drawn" and state.order_known:
        return [state.stock[0]]
    if not isinstance(over, n.EachSubset):
        return [value for value in binding(over, layout)(frame) if is_possible(frame)]
    rest, size = value_of(over.cards, layout)(frame) & ~draft.picked, draft.picked.bit_count()
    least, most = (value_of(bound, layout)(frame) - size for bound in (over.least, over.most))
    if not depends:
        return [*numbers_in(rest if most > 0 else 0), *[DONE] * (least <= 0)]
    found, is_legal = 0, False
    for count in range(max(least, 0), min(most, rest.bit_count()) + 1):
        for extra in map(mask_of, combinations(numbers_in(rest), count)):
            if extra and not extra & ~found:
                continue
            frame = _frame(draft.after(DONE), state)
            frame.values[over.var] |= extra
            if is_possible(frame):
                found, is_legal = found | extra, is_legal or not extra
            if found == rest:
                return [*numbers_in(found), *[DONE] * is_legal]
    return [*numbers_in(found), *[DONE] * is_legal]
