"""The words that shape a rule: what it requires, its branches, and the cases that it does not cover."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from .limits import check_nesting
from .source import arguments_of
from .tracing import caller, calling_frame, current
from .values import Condition, truth


def require(*conditions: Condition | bool) -> None:
    """The rule applies only when all of these hold. In a claim, they say where it speaks."""
    for condition, source in zip(conditions, arguments_of(calling_frame(), len(conditions)), strict=True):
        current().require(truth(condition), source)


def when(condition: Condition | bool) -> AbstractContextManager[None]:
    """`with when(condition):` holds effects that happen only then."""
    return _block(Condition(truth(condition)))


def otherwise() -> AbstractContextManager[None]:
    """`with otherwise():` holds the effects for when the `when` just before did not hold."""
    return _block(None)


def _block(condition: Condition | None) -> AbstractContextManager[None]:
    trace = current()

    @contextmanager
    def opened() -> Iterator[None]:
        del trace.unopened[opened]
        with current().branch(None if condition is None else truth(condition)):
            check_nesting(trace.nesting)
            yield

    trace.unopened[opened] = caller()
    return opened()


def gap(what: str) -> None:
    """Marks a case that the text does not cover. Play stops here."""
    trace = current()
    trace.emit(trace.gap(str(what)))
