"""Claims about what must come about."""

from ..errors import RulesError
from ..ir import build as b
from ..ir import nodes as n
from ..ir.rules import Eventuality
from ..ir.walk import find
from .lowering import Declared, RuleFunction, statement_of


def lower_eventuality(declared: Declared, whenever: RuleFunction | None, fair: bool, under_way: n.Expr) -> Eventuality:
    """Like other claims, it does not look at a step of several parts that is `under_way`."""
    origin = declared.origin
    applies, holds = statement_of(declared, lambda function: function())
    if any(isinstance(node, n.Place | n.Read) for node in find(applies, object)):
        message = "here require(...) can only name readings and set-ups; for a moment of play, use whenever=lambda: ..."
        raise RulesError(message, origin.file, origin.line)
    trigger = whenever and b.all_of(b.negate(under_way), *statement_of(Declared(origin, whenever), lambda each: each()))
    return Eventuality(origin, applies, trigger, b.all_of(b.negate(under_way), holds), fair)
