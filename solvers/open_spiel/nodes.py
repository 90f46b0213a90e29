"""A game as a tree with numbered actions, each a pick: a rule, a card, a number, or the end of a subset."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from ...models import Card, InputError, State, Step, Variant, mover
from ...models.cards import numbers_in
from ...models.interpreter.picks import DONE, Draft, drafts, next_picks, on_offer
from ...models.interpreter.state import layout_of
from ...models.interpreter.steps import dealt, settled, step_by
from ...models.ir import nodes as n
from ...models.ir.ranges import interval
from ...models.views import Recall

_MOST_NUMBERS = 100_000


class ActionSpace:
    """The cards come first, then `DONE`, the rules and the numbers."""

    def __init__(self, variant: Variant) -> None:
        book = variant.book
        self.variant, self.done = variant, book.deck.span
        self.rules = {rule: action for action, rule in enumerate(book.rules, self.done + 1)}
        overs = [param.over for rule in variant.specialised.rules for param in rule.params]
        ranges = [over for over in overs if isinstance(over, n.EachNumber)]
        lowest = min((interval(over.low).low for over in ranges), default=0)
        count = max((interval(over.high).high for over in ranges), default=-1) - lowest + 1
        if count > _MOST_NUMBERS:
            raise InputError(f"{book.name} has moves with over {_MOST_NUMBERS:,} numbers, too many for OpenSpiel")
        self.zero = self.done + 1 + len(self.rules) - lowest
        self.size = self.zero + lowest + max(count, 0)
        self.to_deal = sum(count for _, _, count in variant.shares) - len(book.dealing.given)


@dataclass(frozen=True)
class Branch:
    """Where an action leads, and if chance takes it, its weight among the others."""

    words: str
    pick: Draft | Card
    weight: float = 1


@dataclass(frozen=True, eq=False)
class GameNode:
    """Until there is a `state`, chance is dealing `cards`. `step` is the move that has just been completed."""

    space: ActionSpace
    cards: tuple[Card, ...] = ()
    state: State | None = None
    draft: Draft | None = None
    step: Step | None = None
    parent: "GameNode | None" = None
    _recalls: dict[int, Recall] = field(default_factory=dict)

    @classmethod
    def after_dealing(cls, space: ActionSpace, cards: tuple[Card, ...]) -> "GameNode":
        if len(cards) < space.to_deal:
            return cls(space, cards)
        deal = space.variant.deal_from([*cards, *(card for card in space.variant.deck if card not in cards)])
        return cls(space, cards, settled(dealt(space.variant, deal, order_known=False)))

    @cached_property
    def _going_on(self) -> list[Draft]:
        """A rule needs no action of its own if it is the only one, and has arguments."""
        return [self.draft] if self.draft else drafts(self.state) if self.state else []

    @property
    def player(self) -> int | None:
        """From 1; None for chance."""
        if self.state is None:
            return None
        param = self._going_on[0].param if len(self._going_on) == 1 else None
        return None if param and param.notation == "drawn" else mover(self.state)

    @property
    def has_ended(self) -> bool:
        return self.state is not None and not self._going_on

    @cached_property
    def branches(self) -> dict[int, Branch]:
        space, deck = self.space, self.space.variant.book.deck
        if self.state is None:
            left = [card for card in space.variant.deck if card not in (*self.cards, *space.variant.book.dealing.given)]
            copies = Counter(deck.first_copies[card] for card in left)
            firsts = {deck.first_copies[card]: card for card in reversed(left)}
            return {int(face): Branch(str(face), firsts[face], count) for face, count in copies.items()}
        if len(self._going_on) != 1 or not (param := (draft := self._going_on[0]).param):
            verbs = space.variant.book.own_verbs
            return {
                space.rules[each.rule]: Branch(verbs.get(each.rule, each.rule.verb), each) for each in self._going_on
            }
        picks = next_picks(draft, self.state)
        if isinstance(param.over, n.EachNumber):
            words = [param.names[pick] if param.names else str(pick + (param.notation == "player")) for pick in picks]
            return {space.zero + pick: Branch(word, draft.after(pick)) for pick, word in zip(picks, words, strict=True)}
        branches = self._card_branches(draft, [pick for pick in picks if pick != DONE], self.state)
        if DONE in picks:
            # Luck takes each size of subset alike.
            larger = {each.bit_count() for each in on_offer(draft, self.state)} if not self.player else set()
            later = sum(size > draft.picked.bit_count() for size in larger)
            branches[space.done] = Branch("done", draft.after(DONE), max(len(picks) - 1, 1) / max(later, 1))
        return branches

    def _card_branches(self, draft: Draft, cards: list[int], state: State) -> dict[int, Branch]:
        """Equal cards in one place are one action. In different places, they take their face's numbers in order."""
        deck, alike = state.variant.book.deck, dict[tuple[object, ...], list[int]]()
        for card in cards:
            alike.setdefault((deck.first_copies[card], _place(card, state)), []).append(card)
        branches: dict[int, Branch] = {}
        for key in sorted(alike):
            card = alike[key][0]
            action = next(int(copy) for copy in deck.copies_of(card) if copy not in branches)
            name = deck.by_number[card] if action == deck.first_copies[card] else deck.numbered_copy(action)
            branches[action] = Branch(str(name), draft.after(card), len(alike[key]))
        return branches

    def after(self, action: int) -> "GameNode":
        pick = self.branches[action].pick
        if not isinstance(pick, Draft):
            return self.after_dealing(self.space, (*self.cards, pick))
        assert self.state
        if pick.param and pick.param.notation == "cards" and next_picks(pick, self.state) == [DONE]:
            pick = pick.after(DONE)
        if pick.param:
            return GameNode(self.space, self.cards, self.state, pick, None, self)
        step = step_by(pick.rule, pick.args, self.state)
        return GameNode(self.space, self.cards, step.state, None, step, self)

    def recall(self, player: int) -> Recall:
        """What a player has seen since the deal. Each node works it out once, from its parent's."""
        path: list[GameNode] = [self]
        while player not in path[-1]._recalls and path[-1].parent:
            path.append(path[-1].parent)
        first = path.pop()
        assert first.state
        recall, before = first._recalls.setdefault(player, Recall.of(first.state, player)), first.state
        for node in reversed(path):
            node._recalls[player] = recall = recall.after(before, node.step) if node.step else recall
            before = node.state or before
        return recall

    def picked_by(self, player: int) -> list[int]:
        """The actions of a move that this player is making. They have not yet seen a card that it draws."""
        draft, space = self.draft, self.space
        if not (draft and self.state and mover(self.state) == player):
            return []
        actions, first_copies = [space.rules[draft.rule]], space.variant.book.deck.first_copies
        for param, value in zip(draft.rule.params, draft.args, strict=False):
            if param.notation == "cards":
                actions += [*sorted(first_copies[card] for card in numbers_in(value)), space.done]
            elif param.notation != "drawn":
                actions.append(space.zero + value if isinstance(param.over, n.EachNumber) else first_copies[value])
        return [*map(int, actions), *sorted(int(first_copies[card]) for card in numbers_in(draft.picked))]


def _place(card: int, state: State) -> tuple[object, ...]:
    book = state.variant.book
    if not book.deck.has_duplicates:
        return ()
    cells, cell = layout_of(book).cells, next(k for k, mask in enumerate(state.masks) if mask >> card & 1)
    notes = [state.counters[cells[counter][card]] for counter in book.counters if counter.spread == "card"]
    marks = [state.counters[k] == card + 1 for mark in book.counters if mark.holds == "card" for k in cells[mark]]
    under = [state.masks[cells[table.buried][card]] for table in book.tables]
    return cell, state.orders[cell].index(card) if state.orders[cell] else 0, *notes, *marks, *under
