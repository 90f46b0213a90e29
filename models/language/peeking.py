"""Keeps a card that was looked at on top of the stock.

Where the stock's order is unknown, chance picks each card as it is drawn. A rule may leave that card where it is, and
the next draw must then give the same one. So such a game gets a counter that remembers it.
"""

from dataclasses import replace

from ..ir import build as b
from ..ir import nodes as n
from ..ir.rules import TOP_CARD, Param, Rule, Rulebook


def with_top_card(book: Rulebook) -> Rulebook:
    stock = book.dealing.stock
    if all(_forgets_top(rule.body, stock) for rule in book.rules if rule.draws):
        return book
    top = _TopCard(stock)
    return replace(book, counters=(*book.counters, top.counter), rules=tuple(map(top.kept_by, book.rules)))


def _forgets_top(block: n.Block, stock: n.Zone) -> bool:
    """Whether, on every path, the top card is taken or shuffled in, or play stops."""

    def forgets(statement: n.Statement) -> bool:
        if isinstance(statement, n.If):
            return _forgets_top(statement.then, stock) and _forgets_top(statement.otherwise, stock)
        if isinstance(statement, n.Transfer):
            return stock in (statement.source.zone, statement.target.zone)
        return isinstance(statement, n.Stop | n.Finish)

    return any(map(forgets, block))


class _TopCard:
    def __init__(self, stock: n.Zone) -> None:
        self._stock, self.counter = stock, n.CounterSpec(TOP_CARD, stock.deck.span, holds="card", deck=stock.deck)

    def kept_by(self, rule: Rule) -> Rule:
        drawn = [param.over.var for param in rule.params if param.notation == "drawn"]
        body = (*map(self._remember, drawn), *self._block(rule.body))
        return replace(rule, params=tuple(map(self._narrowed, rule.params)), body=body)

    def _narrowed(self, param: Param) -> Param:
        if param.notation != "drawn":
            return param
        cards, card = n.Contents(n.Place(self._stock, b.ZERO)), n.Var("card")
        top = b.arithmetic("-", n.Read(self.counter, b.ZERO), b.ONE)
        fits = b.any_of(b.negate(n.Has(cards, top)), b.compare("==", card, top))
        return replace(param, over=n.EachCard(param.over.var, n.Filter(n.EachCard(card, cards), fits)))

    def _remember(self, card: n.Expr) -> n.Statement:
        return n.If(n.Shuffled(self._stock), (n.Assign(self.counter, b.ZERO, b.arithmetic("+", card, b.ONE)),))

    def _block(self, block: n.Block) -> n.Block:
        statements: list[n.Statement] = []
        for statement in block:
            match statement:
                case n.If(_, then, otherwise):
                    statement = replace(statement, then=self._block(then), otherwise=self._block(otherwise))
                case n.Transfer(_, source, target) if self._stock in (source.zone, target.zone):
                    statements.append(n.Assign(self.counter, b.ZERO, b.ZERO))
            statements.append(statement)
        return tuple(statements)
