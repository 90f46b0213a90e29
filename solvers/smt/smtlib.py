"""Queries as SMT-LIB 2, so that another solver can check them."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import z3

from .encoding.translation import Ast

Answer: TypeAlias = Literal["sat", "unsat", "unknown"]


@dataclass(frozen=True)
class Query:
    """A proof obligation. It is met if Z3's `answer` is that its `script` is unsatisfiable."""

    title: str
    answer: Answer
    script: str


def smtlib_of(engine: Any, assumed: list[Ast], title: str, answer: Answer) -> str:
    """All that a Z3 solver has been told, and then what one query assumes."""
    asserted = engine.assertions()
    *facts, last = [fact.as_ast() for fact in asserted] + assumed
    comment = " ".join(title.split())
    return str(
        z3.Z3_benchmark_to_smtlib_string(
            engine.ctx.ref(), comment, "ALL", answer, "", len(facts), (z3.Ast * len(facts))(*facts), last
        )
    )
