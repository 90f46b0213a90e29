"""Turns the deal into rules of chance that deal one card at a time, so that one search covers every deal."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from ...models import Card, Deal, State, Variant
from ...models.interpreter.state import lay_out
from ...models.ir import build as b
from ...models.ir import nodes as n
from ...models.ir.rules import Param, Requirement, Rule, Rulebook
from ...models.variant import label
from ..trace import Trace, trace_of

DEALING_RULES = 2


@lru_cache(maxsize=64)
def with_dealing(book: Rulebook) -> Rulebook:
    """`book` with two rules in front: one starts the deal, the other deals a card. Claims wait until it is done."""
    counter = n.CounterSpec("(dealt)", 53)
    progress, card = n.Read(counter, b.ZERO), n.Var("card")
    stock = n.Place(book.dealing.stock, b.ZERO)
    ends: list[tuple[n.Expr, n.Place]] = []
    total: n.Expr = b.ZERO
    for dealt in book.dealing.dealt:
        for copy in map(n.Const, range(book.copies(dealt.zone.spread, max(book.players)))):
            seated = b.compare("<", copy, n.Setting("players")) if dealt.zone.spread == "player" else b.TRUE
            count = dealt.count(copy.value)
            share = b.choose(b.all_of(seated, b.compare("<", b.ZERO, count)), count, b.ZERO)
            total = b.arithmetic("+", total, share)
            ends.append((total, n.Place(dealt.zone, copy)))
    body: n.Block = ()
    for end, place in reversed(ends):
        body = (n.If(b.compare("<=", progress, end), (n.Transfer(n.Single(card), stock, place),), body),)

    def rule(name: str, param: Param, due: n.Expr, *effects: n.Statement) -> Rule:
        advance = n.Assign(counter, b.ZERO, b.arithmetic("+", progress, b.ONE))
        origin = replace(book.dealing.origin, name=name)
        return Rule(origin, name, "must", (param,), (Requirement(due),), (*effects, advance), True, derived=True)

    dealing = b.compare("<=", progress, total)
    shuffle = rule("(shuffle)", Param(n.EachNumber(card, b.ZERO, b.ZERO), "number"), b.compare("==", progress, b.ZERO))
    deal = rule("(deal)", Param(n.EachCard(card, n.Contents(stock)), "drawn"), dealing, *body)
    return replace(
        book,
        counters=(*book.counters, counter),
        rules=(shuffle, deal, *book.rules),
        claims=tuple(replace(claim, premise=b.all_of(b.negate(dealing), claim.premise)) for claim in book.claims),
    )


def undealt(variant: Variant) -> State:
    """The state from which `with_dealing` starts."""
    dealing = replace(variant, book=with_dealing(variant.book))
    return lay_out(dealing, {variant.book.dealing.stock.name: variant.deck}, order_known=False)


def trace_from_undealt(
    variant: Variant, choices: Sequence[tuple[int, tuple[int, ...]]], deck: Sequence[Card] | None = None
) -> Trace:
    """The deal and moves that these actions of `with_dealing`'s rules make. `deck` orders the cards never drawn."""
    cards = [Card(args[0]) for rule, args in choices if rule == DEALING_RULES - 1]
    zones = dict(variant.deal_from([*cards, *(card for card in deck or variant.deck if card not in cards)]).zones)
    for zone, index, _ in variant.shares:
        dealt = zones[label(zone, index)]
        zones[label(zone, index)] = (
            tuple(sorted(dealt)) if zone.kind != "pile" else dealt if zone.bottom_first else dealt[::-1]
        )
    rules = [(variant.book.rules[rule - DEALING_RULES], args) for rule, args in choices if rule >= DEALING_RULES]
    made = [(rule, args[: len(rule.params)]) for rule, args in rules]
    return trace_of(variant, Deal(zones), made, order_known=False)
