"""The transition relation unrolled from an unknown deal, for bounded model checking, and its models read as plays."""

from collections.abc import Iterator
from random import Random

from ...models import Card, Deal, State, Variant
from ...models.cards import mask_of, numbers_in
from ...models.interpreter.expressions import Frame, admits, value_of
from ...models.interpreter.machine import machine_of
from ...models.interpreter.state import layout_of
from ...models.interpreter.steps import step_by
from ...models.ir import nodes as n
from ...models.ir.rules import Rule
from ...models.variant import label
from ..goals import Goal
from ..trace import Trace
from .encoding import terms as t
from .encoding.grounding import Detail
from .encoding.sets import CardSet
from .encoding.state import Unknowns, lies_in
from .encoding.steps import SymbolicState, Transition, is_forced
from .encoding.terms import Term
from .solver import Model


class Unrolling:
    """A formula for all plays of `moves` moves, with up to `forced` forced steps after the deal and after each move.

    `cut_short` is the condition that yet another forced step is due. Plays that meet it are not continued.
    """

    def __init__(self, variant: Variant, goal: Goal, forced: int) -> None:
        self._variant, self._goal, self._forced = variant, goal, forced
        self._deal = Unknowns(variant, dealt=True)
        self._state = SymbolicState(variant, self._deal.store).opened()
        self._facts, self._fired = list(self._deal.facts), list[Transition]()
        self._faulted, self._shuffled = t.FALSE, t.FALSE
        self.moves, self._shown = 0, self._state.shows(goal)
        self._add_forced_steps()

    def facts(self, detail: Detail) -> list[Term]:
        return self._facts + (self._deal.exact_facts if detail == Detail.EXACT else [])

    def _is_forced(self, rule: Rule) -> Term:
        """Once the stock has been shuffled, each draw is a move of chance."""
        return t.negate(self._shuffled) if rule.only_draws else t.truth(is_forced(rule))

    @property
    def cut_short(self) -> Term:
        due = [t.all_of(self._state.offers(rule), self._is_forced(rule)) for rule in self._state.book.musts]
        return t.all_of(t.negate(self._faulted), t.any_of(*due))

    def ways_to_show(self) -> Iterator[Term]:
        """Formulas of which every play that ends at the goal satisfies one. The likelier to replay comes first."""
        if self._goal.kind != "deadlock":
            yield self._shown
            return
        state, rules = self._state, self._state.book.rules
        settled = t.all_of(t.negate(self._faulted), t.negate(self.cut_short))
        yield t.all_of(settled, state.offers_none(rules))
        if any(rule.is_idle and rule.is_chosen for rule in rules):
            # Passing is still possible in a deadlock. Ask that nobody gets a real move for a whole round of passes.
            idle, real = [rule for rule in rules if rule.is_idle], [rule for rule in rules if not rule.is_idle]
            facts = [settled, state.offers_none(real)]
            for _ in range(self._variant.players + 1):
                fired, after = state.fire_any(idle)
                facts += [t.any_of(state.offers_none(idle), *(s.completes for s in fired)), after.offers_none(real)]
                state = after
            yield t.all_of(*facts)

    def add_move(self) -> None:
        self._facts += [t.negate(self.cut_short), t.negate(self._faulted)]
        self.moves, self._shown = self.moves + 1, t.FALSE
        rules = [rule for rule in self._state.book.rules if self._is_forced(rule) is not t.TRUE]
        self._facts.append(t.any_of(*(step.taken for step in self._step(rules))))
        self._add_forced_steps()

    def _add_forced_steps(self) -> None:
        for _ in range(self._forced):
            if (due := self.cut_short) is not t.FALSE:
                fired = self._step([rule for rule in self._state.book.rules if is_forced(rule)])
                self._facts.append(t.iff(due, t.any_of(*(step.taken for step in fired))))

    def _step(self, rules: list[Rule]) -> list[Transition]:
        fired, self._state = self._state.fire_any(rules)
        stock = self._variant.book.dealing.stock
        self._faulted = t.any_of(self._faulted, *(reached for step in fired for _, reached in step.effect.faults))
        self._shuffled = t.any_of(
            self._shuffled, *(reached for step in fired for zone, reached in step.effect.filled if zone is stock)
        )
        in_state = t.all_of(t.negate(self._faulted), self._state.shows(self._goal))
        self._shown = t.any_of(self._shown, in_state, *(step.shows(self._goal) for step in fired))
        self._fired += fired
        return fired

    def trace(self, model: Model, random: Random) -> Trace | None:
        """The model's play, cut where the interpreter first sees the goal. Cards that it leaves open are random."""
        variant, book, machine = self._variant, self._variant.book, machine_of(self._variant.book)
        named = {book.deck.by_number[model[card]]: card for card in model.cards if model[card] in variant.deck}
        deal = self._deal_of(model, named, random)
        if deal is None or not variant.can_deal(deal):
            return None
        trace = Trace(variant, deal, order_known=False)
        state, moves = trace.run().final, []
        for step in self._fired:
            rule = book.rules[variant.specialised.rules.index(step.rule)]
            if rule.is_chosen and model[step.taken]:
                args = _arguments(rule, step, state, model, named, random)
                if args is None or rule not in machine.in_force(state):
                    break
                if machine.objection(rule, args, state) is not None:
                    break
                made = step_by(rule, args, state)
                moves.append(made.move)
                state = made.state
        trace = Trace(variant, deal, tuple(moves), order_known=False).with_order()
        run = trace.run()
        for count in range(len(trace.moves) + 1):
            if self._goal.shown_by(run.cut(count)):
                return Trace(variant, trace.deal, trace.moves[:count])
        return None

    def _deal_of(self, model: Model, named: dict[Card, Term], random: Random) -> Deal | None:
        variant, store = self._variant, self._deal.store
        spare = [card for card in variant.deck if card not in named]
        random.shuffle(spare)
        zones, left = {}, dict(named)
        for zone, index, count in variant.shares:
            cards = [card for card, term in left.items() if model[lies_in(store, zone, t.number(index), term)]]
            cards.sort(key=lambda card: model[self._deal.depth_of(named[card])])
            if not len(cards) <= count <= len(cards) + len(spare):
                return None
            left = {card: term for card, term in left.items() if card not in cards}
            cards += [spare.pop() for _ in range(count - len(cards))]
            zones[label(zone, index)] = tuple(cards[::-1] if zone.bottom_first else cards)
        return Deal({**zones, variant.book.dealing.stock.name: (*left, *spare)})


def _arguments(
    rule: Rule, step: Transition, state: State, model: Model, named: dict[Card, Term], random: Random
) -> tuple[int, ...] | None:
    frame, layout = Frame(state), layout_of(state.variant.book)
    for param, value in zip(rule.params, step.args, strict=True):
        if isinstance(value, CardSet):
            assert isinstance(param.over, n.EachSubset)
            chosen = [int(card) for card, term in named.items() if model[value.has(term)]]
            on_offer = value_of(param.over.cards, layout)(frame)
            spare = [card for card in numbers_in(on_offer) if card not in named]
            chosen += random.sample(spare, min(max(model[value.size] - len(chosen), 0), len(spare)))
            frame.values[param.over.var] = mask_of(chosen)
        else:
            frame.values[param.over.var] = model[value]
        if not admits(param.over, layout)(frame, frame.values[param.over.var]):
            return None
    return tuple(frame.values[param.over.var] for param in rule.params)
