"""Why a game ended when it did. The rule that ends it is often only the last of a chain."""

from dataclasses import dataclass

from ...models.interpreter.machine import machine_of
from ...models.ir.nodes import Origin
from ...models.ir.rules import read_by
from ...solvers.trace import ReplayedTrace


@dataclass(frozen=True)
class Cause:
    """`rule` made the ending due. If it did so by emptying the stock, `stock` is how many cards the deal left there."""

    rule: Origin
    stock: int | None


def cause_of(run: ReplayedTrace) -> Cause:
    book, firings = run.dealt.variant.book, [*run.opening, *(each for step in run.steps for each in step.firings)]
    machine, ending, before = machine_of(book), firings[-1].rule, [run.dealt, *(each.state for each in firings)]
    index = len(firings) - 1
    while index and not ending.is_chosen and machine.is_enabled(ending, before[index]):
        index -= 1
    rule = firings[index].rule
    asks = book.dealing.stock in read_by(tuple((each.guard, each.body) for each in (rule, ending)))
    return Cause(rule.origin, len(run.dealt.stock) if asks and not run.final.stock else None)
