"""Facts, and the rulings that decide them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, combinations, count

from ..ir import build as b
from ..ir import nodes as n
from ..ir.rules import Claim, Rule
from .declaring import Declarations, needs_brackets, plain_truth
from .groups import Group
from .lowering import Declared, RuleFunction, derived, statement_of
from .tracing import mistake, origin_of
from .values import Condition, Value, expected, truth


class Fact:
    """Something that several rules decide about each member of a group. Two that disagree are a contradiction."""

    def __init__(self, name: str, about: Group[Value], default: bool, declarations: Declarations) -> None:
        if not isinstance(about, Group):
            raise expected("cards, players, a table or Numbers for the fact to be about", about)
        self._name, self._about, self._default = name, about, plain_truth("default", default)
        self._declarations = declarations
        self._rulings: list[tuple[Declared, bool]] = []
        self._asked = False

    @needs_brackets
    def ruling(self, value: bool) -> Callable[[RuleFunction], None]:
        """Decorates a function of one member, which returns when the fact has this value."""
        says = plain_truth("a ruling's value", value)

        def declare(function: RuleFunction) -> None:
            if self._asked and says != self._default:
                raise mistake(f"this ruling comes too late: what is {self._name} was already asked above; move it up")
            self._rulings.append((Declared(origin_of(function), function), says))

        return self._declarations.decorator(declare)

    @staticmethod
    def _applies(ruling: Declared, member: Value) -> Condition:
        return Condition(b.all_of(*statement_of(ruling, lambda function: function(member))))

    def __call__(self, member: Value) -> Condition:
        self._asked = True
        overruled = [truth(self._applies(ruling, member)) for ruling, value in self._rulings if value != self._default]
        return Condition(b.negate(b.any_of(*overruled)) if self._default else b.any_of(*overruled))

    def _name_rulings(self, taken: set[str]) -> None:
        """Engines tell rulings apart by name, so one whose name is taken also gets its fact's: `locked (open)`."""
        for index, (ruling, value) in enumerate(self._rulings):
            own = ruling.origin.name
            names = chain([own, f"{own} ({self._name})"], (f"{own} ({self._name} {k})" for k in count(2)))
            name = next(name for name in names if name not in taken)
            taken.add(name)
            self._rulings[index] = replace(ruling, origin=replace(ruling.origin, name=name)), value

    def _for_some(self, *rulings: Declared) -> n.Expr:
        return truth(
            self._about.any(lambda each: Condition(b.all_of(*(truth(self._applies(r, each)) for r in rulings))))
        )

    def _conflicts(self) -> Iterator[Rule]:
        for (one, says), (other, other_says) in combinations(self._rulings, 2):
            if says != other_says:
                message = f"`{one.origin.name}` and `{other.origin.name}` disagree on what is {self._name}"
                fault = n.Fault("contradiction", message, (one.origin, other.origin), one.origin.line)
                yield derived(one.origin, self._for_some(one, other), n.Stop(fault))

    def _uses(self) -> Iterator[Claim]:
        for ruling, _ in self._rulings:
            yield Claim(ruling.origin, "applies", b.TRUE, self._for_some(ruling), at_rest=False)
