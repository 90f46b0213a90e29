"""AND/OR search over beliefs. One choice of the player's has to win in every case that they cannot tell apart."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from ...models import Deal, Variant
from ...models.cards import mask_of
from ...models.interpreter.steps import dealt
from ...models.ir import build as b
from ...models.ir.rules import Rule
from ...models.views import cards_seen
from ..trace import Action, Trace, trace_of
from .beliefs import Belief, Choice, Sight
from .narrowing import UNKNOWN, CardSwap, Narrowing, NotBlind, PartialState, cards_in, numbers_of, swapped

# The most choices of the player's own that each round of the search allows.
_DEPTHS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 40, 64)
_EVER = _DEPTHS[-1]


def wins_by_plan(variant: Variant, player: int, plan: Sequence[Action], deal: Deal) -> Trace | None:
    """As `Strategy.wins`, by those actions."""
    try:
        return Strategy(variant, player, plan, blind=True).wins(deal)
    except NotBlind:
        return Strategy(variant, player, plan).wins(deal)


class Strategy:
    """Looks for a way for `player` to win alone, or with their team, who are trusted no more than the opponents.

    With a `plan`, it tries only those actions in that order, and gives up if another player gets a free move.
    What it learns of one deal serves for the next. It ends only by the interpreter's fuel, so run it under a budget.
    """

    def __init__(
        self, variant: Variant, player: int, plan: Sequence[Action] | None = None, *, blind: bool = False
    ) -> None:
        book = variant.specialised
        self._variant, self._player = variant, player
        self._own = dict(zip(book.rules, variant.book.rules, strict=True))
        rules = [rule for rule in book.rules if not b.is_const(rule.enabled, False)]
        self._plan = plan and [(book.rules[variant.book.rules.index(rule)], args) for rule, args in plan]
        if self._plan:
            names = {name for rule in rules for name in rule.allowing} | {rule.name for rule, _ in self._plan}
            rules = [rule for rule in rules if rule.kind == "must" or rule.name in names]
        self._game = Narrowing(variant, rules, blind=blind)
        self._sight = Sight(self._game, player)
        self._won: dict[Hashable, Choice | None] = {}
        self._lost_within: dict[Hashable, int] = {}
        self._cut_off = 0

    def wins(self, deal: Deal, *, any_deal: bool = False) -> Trace | None:
        """A play by a winning strategy, from a deal that the player cannot tell from this one, or from `any_deal`."""
        state = dealt(replace(self._variant, book=self._game.book), deal, order_known=False)
        seen = mask_of(self._game.book.dealing.given) | (0 if any_deal else cards_seen(state, self._player))
        first = self._game.case_of(state, self._variant.deck_mask & ~seen)
        for depth in [len(self._plan)] if self._plan else _DEPTHS:
            cut_off = self._cut_off
            if self._all_win([first], depth):
                return self._trace(deal, self._ending_from(first, depth))
            if self._cut_off == cut_off:
                break
        return None

    def _all_win(self, cases: Iterable[PartialState], depth: int) -> bool:
        """Each case must win by itself, which refutes most choices long before all their cases are listed.

        A plan is the same in all cases, so it is tried by itself only in the first.
        """
        tried = count()
        turns = self._play_on(cases, lambda case: bool(self._plan and next(tried)) or self._wins([case], depth))
        return turns is not None and all(self._wins(belief, depth) for belief in self._beliefs(turns[0]))

    def _beliefs(self, cases: list[PartialState]) -> Iterable[Belief]:
        return [cases] if self._plan and cases else self._sight.beliefs(cases)

    def _play_on(
        self, cases: Iterable[PartialState], accepts: Callable[[PartialState], bool]
    ) -> tuple[list[PartialState], list[PartialState]] | None:
        """Every case in which the player is next to choose, and every win. None if the others can avoid both."""
        turns, wins, done = list[PartialState](), list[PartialState](), dict[Hashable, bool]()
        path: list[tuple[Hashable, Iterator[tuple[PartialState, Rule | None]]]] = [(None, self._with_due(cases))]
        while path:
            case, due = next(path[-1][1], (None, None))
            if case is None:
                done[path.pop()[0]] = True
            elif case.state.fault or case.state.over:
                if not self._variant.is_win_for(self._player, case.state.winners):
                    return None
                wins.append(case)
            elif case.key in done:
                if not done[case.key]:
                    return None
            elif case.state.player == self._player and not (due and (due.is_luck or not due.is_chosen)):
                done[case.key] = True
                turns.append(case)
                if not accepts(case):
                    return None
            elif self._plan and not due:
                return None
            else:
                done[case.key] = False
                path.append((case.key, self._with_due(self._replies(case, due))))
        return turns, wins

    def _with_due(self, cases: Iterable[PartialState]) -> Iterator[tuple[PartialState, Rule | None]]:
        return (each for case in cases for each in self._game.answers(case, self._game.machine.due))

    def _in_force(self, due: Rule | None) -> list[Rule]:
        book = self._game.book
        return [rule for rule in ((due, *book.allowed_beside(due)) if due else book.mays) if rule in self._game.rules]

    def _legal(self, case: PartialState, rule: Rule) -> Iterator[tuple[PartialState, list[tuple[int, ...]]]]:
        choices = partial(self._game.machine.choices, rule)
        for part, legal in self._game.answers(case, lambda state: list(choices(state))):
            yield part, self._game.distinct(part, rule, legal)

    def _replies(self, case: PartialState, due: Rule | None) -> Iterator[PartialState]:
        """A case with no legal move follows itself, so that it counts as play that never ends."""
        rules, machine = self._in_force(due), self._game.machine
        if not due:
            stuck = self._game.answers(case, lambda state: not any(machine.is_enabled(rule, state) for rule in rules))
            yield from (part for part, is_stuck in stuck if is_stuck)
        for rule in rules:
            for part, legal in self._legal(case, rule):
                for args in legal:
                    yield from self._game.after(part, rule, args)

    def _key(self, belief: Belief, depth: int) -> Hashable:
        return frozenset(case.key for case in belief), self._plan and depth

    def _wins(self, belief: Belief, depth: int) -> bool:
        if (key := self._key(belief, depth)) in self._won:
            return True
        if depth <= self._lost_within.get(key, 0):
            self._cut_off += self._lost_within.get(key) != _EVER + 1
            return False
        cut_off = self._cut_off
        for choice, actions in self._choices(belief, depth):
            if self._all_win(self._after(actions), depth - 1):
                self._won.setdefault(key, choice)
                return True
        if not self._plan and self._sight.can_look(belief) and self._all_win(self._looking(belief), depth):
            self._won.setdefault(key, None)
            return True
        self._lost_within[key] = depth if self._cut_off != cut_off else _EVER + 1
        return False

    def _looking(self, belief: Belief) -> Iterator[PartialState]:
        return (part for case in belief for part in self._sight.after_looking(case))

    def _after(self, actions: list[tuple[PartialState, Action]]) -> Iterator[PartialState]:
        return (after for case, action in actions for after in self._game.after(case, *action))

    def _choices(self, belief: Belief, depth: int) -> Iterator[tuple[Choice, list[tuple[PartialState, Action]]]]:
        """Each choice that is legal in every case, with all the actions that it could turn out to be."""
        known, in_force = (
            self._sight.known_in(belief),
            [self._in_force(self._game.machine.due(c.state)) for c in belief],
        )
        planned = self._plan[-depth] if self._plan else None
        for rule in in_force[0]:
            if not all(rule in rules for rules in in_force) or (planned and rule is not planned[0]):
                continue
            common: dict[Choice, list[tuple[PartialState, Action]]] | None = None
            for part, legal in (each for case in belief for each in self._legal(case, rule)):
                here: dict[Choice, list[tuple[PartialState, Action]]] = {}
                for choice, args in zip(self._sight.choices(part, rule, legal, known), legal, strict=True):
                    here.setdefault(choice, []).append((part, (rule, args)))
                common = here if common is None else {c: common[c] + here[c] for c in common if c in here}
                if not common:
                    break
            yield from (each for each in (common or {}).items() if not planned or self._follows(each[0], planned))

    def _follows(self, choice: Choice, planned: Action) -> bool:
        faces = {(self._game.classes[card], among) for card, among in cards_in(*planned).items()}
        named = [(face, among) for ((_, face), among), _ in choice[2] if face != UNKNOWN]
        return choice[1] == numbers_of(*planned) and faces.issuperset(named)

    def _ending_from(self, first: PartialState, depth: int) -> PartialState:
        """Follows the strategy to a win, against replies that put it off for as long as they can."""
        cases: Iterable[PartialState] = [first]
        while True:
            turns, wins = self._play_on(cases, lambda _: True) or ([], [])
            if not turns:
                return wins[0]
            order = {key: number for number, key in enumerate(self._won)}
            belief = max(self._beliefs(turns), key=lambda each: order[self._key(each, depth)])
            if choice := self._won[self._key(belief, depth)]:
                cases, depth = self._after(dict(self._choices(belief, depth))[choice]), depth - 1
            else:
                cases = self._looking(belief)

    def _trace(self, deal: Deal, last: PartialState) -> Trace:
        """A swap holds from the deal on, so each changes all that came before it."""
        actions, swaps, case = list[Action](), list[CardSwap](), last
        while case.before and case.by:
            if isinstance(case.by, CardSwap):
                swaps.insert(0, case.by)
            elif (rule := case.by[0]).is_chosen:
                args = case.by[1]
                for swap in swaps:
                    args = swapped(rule, args, swap)
                actions.insert(0, (self._own[rule], args))
            case = case.before
        zones, cards = dict(deal.zones), self._game.book.deck.by_number
        for swap in swaps:
            other = {cards[swap.one]: cards[swap.other], cards[swap.other]: cards[swap.one]}
            zones = {name: tuple(other.get(card, card) for card in held) for name, held in zones.items()}
        return trace_of(self._variant, Deal(zones), actions, order_known=False).with_order()
