"""An abstract domain: Karr's affine equalities, plus parities and upper bounds.

After the points (1, 2) and (2, 3) it holds x - y = -1, and the point (2, 2) then removes that. A new point can only
weaken the facts, and only finitely often, which is why Houdini terminates.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import gcd, inf
from typing import Literal, TypeAlias

# A linear form, as pairs of coordinate and weight: ((0, 1), (2, -1)) is x0 - x2.
Form: TypeAlias = tuple[tuple[int, int], ...]
Vector: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class Constraint:
    form: Form
    relation: Literal["==", "<=", "parity", "0 or"]
    constant: int


def _value(form: Form, point: Vector) -> int:
    return sum(weight * point[index] for index, weight in form)


class AffineDomain:
    """The facts that all points so far share.

    They are every affine equality over `coordinates`, the parity of each of `paired`, and an upper bound on each form
    in `bounded`. A broken bound is widened to the next of `thresholds`, or dropped if there is none. Each of
    `two_valued` may also be known to be either 0 or one other value.
    """

    def __init__(
        self,
        coordinates: Sequence[int],
        paired: Sequence[int],
        bounded: Sequence[Form],
        thresholds: Sequence[int],
        two_valued: Sequence[int] = (),
    ) -> None:
        self._thresholds, self._paired = thresholds, list(paired)
        self._equal: list[Form] = [((index, 1),) for index in coordinates]
        self._bounds: dict[Form, float] = dict.fromkeys(bounded, -inf)
        self._other_value = dict.fromkeys(two_valued, 0)
        self._origin: Vector | None = None

    @property
    def is_empty(self) -> bool:
        return self._origin is None

    def add(self, point: Vector) -> None:
        origin = self._origin = self._origin or point
        self._paired = [index for index in self._paired if (point[index] - origin[index]) % 2 == 0]
        self._other_value = {
            index: value or point[index]
            for index, value in self._other_value.items()
            if not value or point[index] in (0, value)
        }
        for form, bound in list(self._bounds.items()):
            if (value := _value(form, point)) > bound:
                self._bounds[form] = next((limit for limit in self._thresholds if limit >= value), inf)
                if self._bounds[form] == inf:
                    del self._bounds[form]
        shift = tuple(new - old for new, old in zip(point, origin, strict=True))
        errors = {form: error for form in self._equal if (error := _value(form, shift))}
        if errors:
            pivot = min(errors, key=len)
            self._equal = [
                _cancelled(form, errors[form], pivot, errors[pivot]) if form in errors else form
                for form in self._equal
                if form != pivot
            ]

    def facts(self) -> Iterator[Constraint]:
        assert self._origin is not None
        fixed = {form[0][0] for form in self._equal if len(form) == 1}
        for form in self._equal:
            yield Constraint(form, "==", _value(form, self._origin))
        for index in self._paired:
            if index not in fixed:
                yield Constraint(((index, 1),), "parity", self._origin[index] % 2)
        for index, value in self._other_value.items():
            if index not in fixed and value > 1:
                yield Constraint(((index, 1),), "0 or", value)
        for form, bound in self._bounds.items():
            if not any(index in fixed for index, _ in form):
                yield Constraint(form, "<=", int(bound))


def _cancelled(form: Form, error: int, pivot: Form, pivot_error: int) -> Form:
    """One step of Gaussian elimination: combines two equalities that a point breaks into one that it satisfies."""
    weights = {index: weight * pivot_error for index, weight in form}
    for index, weight in pivot:
        weights[index] = weights.get(index, 0) - weight * error
    kept = sorted((index, weight) for index, weight in weights.items() if weight)
    factor = gcd(*(weight for _, weight in kept)) * (1 if kept[0][1] > 0 else -1)
    return tuple((index, weight // factor) for index, weight in kept)


def eliminations(one: Constraint, other: Constraint) -> Iterator[Constraint]:
    """The equalities that come of cancelling a coordinate between two, if they are no longer than the longer."""
    weights = dict(other.form)
    for index, weight in one.form:
        if index in weights and one.form != other.form:
            # With the constant as one more coordinate, which sorts last.
            last = max(one.form[-1][0], other.form[-1][0]) + 1
            whole = _cancelled(
                (*one.form, (last, one.constant)), weight, (*other.form, (last, other.constant)), weights[index]
            )
            form = tuple(pair for pair in whole if pair[0] != last)
            if len(form) <= max(len(one.form), len(other.form)):
                yield Constraint(form, "==", dict(whole).get(last, 0))
