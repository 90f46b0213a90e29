"""Reads a counterexample to induction out of a model."""

from collections.abc import Iterator

from ....models.ir import nodes as n
from ...failed_induction import FailedInduction, InductionCause
from ..encoding import terms as t
from ..encoding.steps import SymbolicState, Transition
from ..solver import Model
from .features import Feature, whole_state


def failure(
    cause: InductionCause, step: Transition | None, state: SymbolicState, model: Model | None, query: str
) -> FailedInduction:
    """With a model, it has the sizes and counters of the state, less those of the language's own that are 0."""
    values = []
    for feature in whole_state(state.variant).features if model else ():
        if model and ((value := model[t.unlinked(state.scope.term(feature.expr))]) or not feature.is_internal):
            values.append((feature.words, _shown(feature, value, state)))
    arguments = tuple(_arguments(step, state, model)) if step and model and cause != "circles" else ()
    origin = step.rule.origin if step else None
    return FailedInduction(cause, state.variant.setup, origin, arguments, tuple(values), query)


def _shown(feature: Feature, value: int, state: SymbolicState) -> int | str:
    holds = feature.counter.holds if feature.counter else "number"
    if feature.names:
        return feature.names[value]
    if holds == "card":
        return str(state.book.deck.by_number[value - 1]) if value else "none"
    return f"player {value + 1}" if holds == "player" else value


def _arguments(step: Transition, state: SymbolicState, model: Model) -> Iterator[tuple[str, int | str]]:
    """A card has a name only in a model that ties ranks and suits to numbers. A subset is told by its size."""
    for param, arg in zip(step.rule.params, step.args, strict=True):
        name = param.over.var.name
        if not isinstance(arg, t.Term):
            yield f"size of {name}", model[arg.size]
        elif isinstance(param.over, n.EachCard):
            if model.is_numbered and model[arg] in state.variant.deck:
                yield name, str(state.book.deck.by_number[model[arg]])
        elif param.notation == "player":
            yield name, f"player {model[arg] + 1}"
        else:
            yield name, dict(enumerate(param.names)).get(model[arg], model[arg])
