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
    counter, card = n.CounterSpec("(dealt)", book.deck.span + 1), n.Var("card")
    progress, stock = n.Read(counter, b.ZERO), n.Place(book.dealing.stock, b.ZERO)
    total, body = _dealing_a_card(book, progress, n.Single(card))
    dealing = b.compare("<=", progress, total)

    def rule(name: str, param: Param, due: n.Expr, *effects: n.Statement) -> Rule:
        advance = n.Assign(counter, b.ZERO, b.arithmetic("+", progress, b.ONE))
        opening = [n.If(b.negate(dealing), book.dealing.opening)] if book.dealing.opening else []
        origin = replace(book.dealing.origin, name=name)
        return Rule(
            origin, name, "must", (param,), (Requirement(due),), (*effects, advance, *opening), True, derived=True
        )

    giving = [
        n.Transfer(n.Single(n.Const(each)), stock, n.Place(dealt.zone, n.Const(copy)))
        for dealt in book.dealing.dealt
        for copy, cards in enumerate(dealt.given)
        for each in (cards if dealt.zone.bottom_first else cards[::-1])
    ]
    nothing = Param(n.EachNumber(card, b.ZERO, b.ZERO), "number")
    shuffle = rule("(shuffle)", nothing, b.compare("==", progress, b.ZERO), *giving)
    deal = rule("(deal)", Param(n.EachCard(card, n.Contents(stock)), "drawn"), dealing, *body)
    return replace(
        book,
        counters=(*book.counters, counter),
        rules=(shuffle, deal, *book.rules),
        claims=tuple(replace(claim, premise=b.all_of(b.negate(dealing), claim.premise)) for claim in book.claims),
        dealing_rules=DEALING_RULES,
    )


def _dealing_a_card(book: Rulebook, progress: n.Expr, card: n.Expr) -> tuple[n.Expr, n.Block]:
    """How many cards luck deals, and the statement that puts the card with that number, from 1, in its place."""
    stock, ends = n.Place(book.dealing.stock, b.ZERO), list[tuple[n.Expr, n.Place]]()
    total: n.Expr = b.ZERO
    for dealt in (dealt for dealt in book.dealing.dealt if not dealt.given):
        if not dealt.counts:
            copies = n.Const(dealt.zone.spread) if isinstance(dealt.zone.spread, int) else n.Setting("players")
            turn = b.arithmetic("%", b.arithmetic("-", b.arithmetic("-", progress, b.ONE), total), copies)
            total = b.arithmetic(
                "-", n.Size(n.Deck(book.deck)), n.Const(book.dealing.least_left + len(book.dealing.given))
            )
            ends.append((total, n.Place(dealt.zone, turn)))
        for copy in map(n.Const, range(book.copies(dealt.zone.spread, max(book.players)) if dealt.counts else 0)):
            seated = b.compare("<", copy, n.Setting("players")) if dealt.zone.spread == "player" else b.TRUE
            count = dealt.count(copy.value)
            total = b.arithmetic("+", total, b.choose(b.all_of(seated, b.compare("<", b.ZERO, count)), count, b.ZERO))
            ends.append((total, n.Place(dealt.zone, copy)))
    body: n.Block = ()
    for end, place in reversed(ends):
        body = (n.If(b.compare("<=", progress, end), (n.Transfer(card, stock, place),), body),)
    return total, body


def undealt(variant: Variant) -> State:
    """The state from which `with_dealing` starts."""
    dealing = replace(variant, book=with_dealing(variant.book))
    return lay_out(dealing, {variant.book.dealing.stock.name: variant.deck}, order_known=False)


def dealt_by_rules(state: State) -> State:
    """That state of a game, as `with_dealing` has it."""
    book = with_dealing(state.variant.book)
    return replace(
        state, variant=replace(state.variant, book=book), counters=(*state.counters, book.counters[-1].maximum)
    )


def trace_from_undealt(
    variant: Variant, choices: Sequence[tuple[int, tuple[int, ...]]], deck: Sequence[Card] | None = None
) -> Trace:
    """The deal and moves that these actions of `with_dealing`'s rules make. `deck` orders the cards never drawn."""
    book = variant.book
    cards = [book.deck.by_number[args[0]] for rule, args in choices if rule == DEALING_RULES - 1]
    # Which card goes where is all that dealing in rounds changes, so native code does that only for the rest.
    in_blocks = tuple(replace(dealt, in_rounds=not dealt.counts, order=()) for dealt in book.dealing.dealt)
    plain = replace(variant, book=replace(book, dealing=replace(book.dealing, dealt=in_blocks)))
    zones = dict(plain.deal_from([*cards, *(card for card in deck or variant.deck if card not in cards)]).zones)
    given = {dealt.zone for dealt in book.dealing.dealt if dealt.given}
    for zone, index, _ in variant.shares:
        dealt = zones[label(zone, index)]
        in_order = dealt if zone.bottom_first or zone in given else dealt[::-1]
        zones[label(zone, index)] = in_order if zone.kind == "pile" else tuple(sorted(dealt))
    rules = [(variant.book.rules[rule - DEALING_RULES], args) for rule, args in choices if rule >= DEALING_RULES]
    made = [(rule, args[: len(rule.params)]) for rule, args in rules]
    return trace_of(variant, Deal(zones), made, order_known=False)
