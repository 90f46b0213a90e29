"""Events, such as a rule firing. Native code counts each, and keeps where it took the fewest steps."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ...models.ir import nodes as n
from ...models.ir.rules import Rulebook
from ..goals import CARDS_CONSERVED, Goal
from ..rule_order import pair_name
from .env import FIRST_OWN_EVENT, LOST_CARD, Env


@dataclass(frozen=True)
class EventCount:
    """How often an event happened, and in how many games. `where` is the game or state with the fewest `steps`."""

    times: int
    games: int
    steps: int
    where: int

    def __bool__(self) -> bool:
        return self.times > 0


def count_event(envs: Iterable[Env], event: int) -> EventCount:
    """Over several threads."""
    records = [env.events[event] for env in envs]
    soonest = min((record.fewest_steps, record.where) for record in records)
    return EventCount(sum(record.times for record in records), sum(record.games for record in records), *soonest)


@dataclass(frozen=True)
class Events:
    """Numbers a game's own events. Faults of one kind in one rule are one event."""

    book: Rulebook

    def fired(self, rule: int) -> int:
        return FIRST_OWN_EVENT + 3 * rule

    def fault(self, fault: n.Fault) -> int:
        rule = next(index for index, rule in enumerate(self.book.rules) if rule.origin == fault.rules[0])
        return self.fired(rule) + (1 if fault.kind == "gap" else 2)

    def decided(self, claim: int) -> int:
        """An `always` was violated, or another claim was met."""
        return self.fired(len(self.book.rules)) + 2 * claim

    def triggered(self, claim: int) -> int:
        """A claim's premise held."""
        return self.decided(claim) + 1

    @cached_property
    def pairs(self) -> dict[tuple[int, int], int]:
        """For each must and each of its rivals, by their indexes: the event that their order mattered."""
        rules = self.book.rules
        pairs = [(k, rules.index(rival)) for k, rule in enumerate(rules) for rival in self.book.rivals_of(rule)]
        return {pair: event for event, pair in enumerate(pairs, self.decided(len(self.book.claims)))}

    @property
    def count(self) -> int:
        return self.decided(len(self.book.claims)) + len(self.pairs)

    def goals(self) -> dict[Goal, int]:
        """The event that marks each goal."""
        goals = {Goal("violates", CARDS_CONSERVED): LOST_CARD}
        for index, rule in enumerate(self.book.rules):
            if not rule.derived:
                goals[Goal("fires", rule.name)] = self.fired(index)
        for fault in self.book.faults:
            goals[Goal(fault.kind, fault.rules[0].name)] = self.fault(fault)
        for index, claim in enumerate(self.book.claims):
            goals[Goal("violates" if claim.kind == "always" else "meets", claim.name)] = self.decided(index)
        for pair, event in self.pairs.items():
            goals[Goal("rule-order", pair_name(*(self.book.rules[index] for index in pair)))] = event
        return goals
