"""Which sets of readings an audit tries.

It starts from the standard readings and tries each other reading in turn, one point at a time, because a common fault
would hide those behind it. It repeats that with each optional rule switched on, and ends with the text as written.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from ...models import Variant
from ...models.ir.build import is_const
from ...models.ir.rules import OpenPoint, Rulebook
from ...models.ir.walk import fingerprint


@dataclass(frozen=True, eq=False)
class Trial:
    """A set of readings to try: those of `base` with `point` changed. The standard readings have no base."""

    variant: Variant
    base: Trial | None = None
    point: str = ""

    @property
    def drops_repair(self) -> bool:
        """Whether it switches off a repair of the standard game, so that the repaired fault should appear."""
        points = [p for p in self.variant.book.open_points if p.name == self.point and p.readings[0].kind == "repair"]
        return any(self.variant.readings[point.name] == point.as_written.name for point in points)

    @property
    def blamed(self) -> str:
        """The subject of a finding that only this trial has, where no single rule is at fault."""
        if not self.point:
            return "as-written" if self.base else "play"
        return self.point if self.drops_repair else f"{self.point}={self.variant.readings[self.point]}"


def meaning_of(variant: Variant) -> str:
    """A fingerprint of the rules and claims, so that readings which leave the same game are tried only once."""
    return _meaning(variant.under_readings)


@lru_cache(maxsize=512)
def _meaning(book: Rulebook) -> str:
    possible = [rule for rule in book.rules if not is_const(rule.enabled, False)]
    rules = tuple((rule.name, rule.params, rule.guard, rule.body) for rule in possible)
    claims = tuple(c for c in book.claims if c.kind != "applies" and not is_const(c.premise, False))
    return fingerprint((rules, claims, book.eventualities, book.dealing))


def agree_on(rules: frozenset[str], one: Variant, other: Variant) -> bool:
    """Whether the rules of those names mean the same under both sets of readings."""
    books = (variant.under_readings for variant in (one, other))
    parts = (tuple((rule.params, rule.guard, rule.body) for rule in book.rules if rule.name in rules) for book in books)
    return len(set(map(fingerprint, parts))) == 1


def matters(point: OpenPoint, variant: Variant) -> bool:
    others = (variant.with_readings({point.name: reading.name}) for reading in point.readings)
    return any(meaning_of(other) != meaning_of(variant) for other in others)


def optional_rules(standard: Variant, fixed: Mapping[str, str]) -> Iterator[tuple[str, Variant]]:
    """The standard game with each variant that the text offers."""
    for point in standard.book.open_points:
        for reading in point.readings:
            if reading.kind == "variant" and point.name not in fixed and reading.name != standard.readings[point.name]:
                yield point.name, standard.with_readings({point.name: reading.name})


def trials_of(standard: Variant, fixed: Mapping[str, str]) -> list[Trial]:
    """The trials, leaving out any whose rules repeat an earlier one's. Points in `fixed` are never changed."""
    points = [point for point in standard.book.open_points if point.name not in fixed]
    root = Trial(standard)
    trials = [root, *_around(root, points)]
    for name, variant in optional_rules(standard, fixed):
        own = {point.name: point.as_written.name for point in points if not matters(point, standard)}
        base = Trial(variant.with_readings(own), root, name)
        trials += [base, *_around(base, [point for point in points if point.name != name])]
    trials.append(Trial(standard.with_readings({point.name: point.as_written.name for point in points}), root))
    distinct: dict[str, Trial] = {}
    for trial in trials:
        distinct.setdefault(meaning_of(trial.variant), trial)
    return list(distinct.values())


def _around(base: Trial, points: list[OpenPoint]) -> Iterator[Trial]:
    for point in points:
        for reading in point.readings:
            if reading.kind != "variant":
                yield Trial(base.variant.with_readings({point.name: reading.name}), base, point.name)
