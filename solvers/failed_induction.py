"""Why a proof failed: a counterexample to induction, in the game's words."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from ..models.ir.nodes import Origin

InductionCause = Literal["breaks", "reaches", "stuck", "circles", "too-hard"]
Values: TypeAlias = tuple[tuple[str, int | str], ...]


@dataclass(frozen=True)
class FailedInduction:
    """From a `state` that every lemma allows, but that play may never reach, a `rule` spoils the proof for a `setup`.

    With those `arguments` it `breaks` a claim, `reaches` a fault, or `circles` among idle steps; or the query about it
    was `too-hard`. With no rule, it is the deal that breaks the claim, or the state is `stuck`. `query` is a title.
    """

    cause: InductionCause
    setup: str
    rule: Origin | None
    arguments: Values = ()
    state: Values = ()
    query: str = field(default="", compare=False)

    @property
    def summary(self) -> str:
        chosen = ", ".join(f"{name} = {value}" for name, value in self.arguments)
        rule = f"`{self.rule.name}`" + f" ({chosen})" * bool(chosen) if self.rule else ""
        where = " from this state" * bool(self.state)
        words = {
            "breaks": f"{rule} breaks it{where}" if rule else "no lemma says that it holds of this deal",
            "reaches": f"{rule} reaches the fault{where}",
            "stuck": "no rule can fire in this state",
            "circles": f"{rule} may come round for ever, with no real move between,{where}".rstrip(","),
            "too-hard": "Z3 met its limit" + f" on the step by {rule}" * bool(rule),
        }
        return f"Induction fails for {self.setup}: {words[self.cause]}."

    @property
    def state_in_words(self) -> str:
        shown = [f"{name} = {value}" for name, value in self.state if value != 0]
        return ", ".join(shown + ["all else 0"] * (len(shown) < len(self.state)))
