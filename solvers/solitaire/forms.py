"""The forms in which a solitaire is compiled: with its declared key, with an exact one, and relaxed."""

from dataclasses import replace
from functools import cached_property, lru_cache

from ...models import Card, State, Variant
from ...models.interpreter.machine import machine_of
from ...models.interpreter.state import lay_out, layout_of
from ...models.ir import build as b
from ...models.ir import nodes as n
from ...models.ir.ranges import interval
from ...models.ir.rules import DeclaredPruning, Rulebook
from ...models.ir.walk import find, free_variables, rewrite
from ..budget import Budget
from ..codegen.compiled_game import CompiledGame
from ..codegen.layout import Target
from ..codegen.pruned_actions import pruning_bits
from ..codegen.targets import most_dealt, pile_sizes
from ..search.kernels.children import children, has_come_round, keep, safe_rule
from ..search.kernels.dealing import deal_out, wins_by


class Forms:
    """Each is compiled when it is first wanted. They serve every deal of the variant, and the position `first`.

    The pruning is tested only on what can follow a deal, so none is used from a position that breaks a claim.
    """

    def __init__(self, variant: Variant, budget: Budget, first: State | None = None) -> None:
        self.variant, self._budget = variant, budget
        self.book = _for_search(variant, is_pruned=not (first and _breaks_a_claim(first)))
        self._sizes = most_dealt(variant)
        for zone in self.book.zones if first else ():
            assert first
            tallest = max(first.masks[cell].bit_count() for cell in layout_of(variant.book).cells[zone])
            self._sizes[zone] = max(self._sizes.get(zone, 0), tallest)
        bits, moves = pruning_bits(self.book), self.book.pruning.moves
        self.bits = {each.origin: bits[each.origin] for each in moves if not each.shortcut}
        self.sound, self.with_shortcuts = sum(self.bits.values()), sum(bits.values())

    @property
    def assumed(self) -> tuple[n.Origin, ...]:
        """The declarations that a complete search of the `pruned` form leans on."""
        key = self.book.pruning.key
        return (*self.bits, *([key.origin] if key else []))

    @property
    def relaxed_origin(self) -> n.Origin | None:
        """The relaxed game goes by the name of its first move."""
        return next((rule.origin for rule in self.book.pruning.relaxed), None)

    @cached_property
    def pruned(self) -> CompiledGame:
        return self._compiled(self.book)

    @cached_property
    def exact(self) -> CompiledGame:
        """With no bit of `env.pruning` set, it is the legal game."""
        return self._compiled(_without_key(self.book)) if self.book.pruning.key else self.pruned

    @cached_property
    def relaxed(self) -> CompiledGame | None:
        return self._compiled(_relaxed(self.book)) if self.book.pruning.relaxed else None

    @cached_property
    def referee(self) -> CompiledGame:
        """It shares neither the search's layout nor its pruning."""
        book = replace(self.book, pruning=DeclaredPruning())
        return CompiledGame(self._target(book, one_way=False), self._budget, wins_by, deal_out, judging=False)

    def _compiled(self, book: Rulebook) -> CompiledGame:
        target = self._target(book, one_way=True)
        return CompiledGame(target, self._budget, children, keep, safe_rule, has_come_round, deal_out, judging=False)

    def _target(self, book: Rulebook, *, one_way: bool) -> Target:
        return _target(book, len(self.variant.deck), tuple(self._sizes.items()), one_way)


def declarations_of(variant: Variant) -> tuple[n.Origin, ...]:
    """The pruning that a loss can lean on, under that variant's readings."""
    if variant.players != 1 or not any(vars(variant.book.pruning).values()):
        return ()
    forms = Forms(variant, Budget())
    return (*forms.assumed, *filter(None, [forms.relaxed_origin]))


@lru_cache(maxsize=64)
def _target(book: Rulebook, cards: int, sizes: tuple[tuple[n.Zone, int], ...], one_way: bool) -> Target:
    piles = pile_sizes(book, cards, dict(sizes))
    return Target(book, 1, cards, piles, order_known=True, one_way=one_way, counts_cards=False, has_keys=one_way)


def _breaks_a_claim(state: State) -> bool:
    machine, book = machine_of(state.variant.book), state.variant.book
    claims = book.claims if book.pruning.moves or book.pruning.key or book.pruning.relaxed else ()
    return any(claim.kind == "always" and machine.judge(claim, state) is False for claim in claims)


def _for_search(variant: Variant, *, is_pruned: bool) -> Rulebook:
    return _folded(variant.book, tuple(variant.readings.items()), variant.size, variant.deck, is_pruned)


@lru_cache(maxsize=64)
def _folded(
    whole: Rulebook, readings: tuple[tuple[str, str], ...], size: int, deck: tuple[Card, ...], is_pruned: bool
) -> Rulebook:
    """With no claims, only the pruning that can apply, and constants for what is asked of the deck alone."""
    variant = Variant(whole, dict(readings), 1, size, deck)
    book, blank = variant.specialised, lay_out(variant, {})

    def fold(node: object) -> object:
        if isinstance(node, n.Compare) and node.op == "<=" and interval(node.left).high <= interval(node.right).low:
            return b.TRUE  # such as that a column's number is one of the columns'
        if not isinstance(node, n.Minimum | n.Exists | n.Total) or free_variables(node):
            return node
        if any(
            isinstance(part, n.Place | n.Read | n.Shuffled | n.EachSubset | n.EachNumber) for part in find(node, object)
        ):
            return node
        value = machine_of(whole).evaluate(node, blank)
        return n.Const(bool(value) if isinstance(node, n.Exists) else int(value))

    folded = b.specialise(rewrite(replace(book, claims=(), examples=()), fold), {})
    live = {rule.name for rule in folded.mays if not b.is_const(rule.enabled, False)}
    declared = folded.pruning if is_pruned else DeclaredPruning()
    pruning = DeclaredPruning(
        tuple(each for each in declared.moves if each.rule in live and not b.is_const(each.holds, False)),
        declared.key if declared.key and b.is_const(declared.key.applies, True) else None,
        tuple(rule for rule in declared.relaxed if not b.is_const(rule.enabled, False)),
    )
    return replace(folded, pruning=pruning)


@lru_cache(maxsize=64)
def _without_key(book: Rulebook) -> Rulebook:
    return replace(book, pruning=replace(book.pruning, key=None))


@lru_cache(maxsize=64)
def _relaxed(book: Rulebook) -> Rulebook:
    """Any relaxed move may stand for one that a `must` allows."""
    names = tuple(rule.name for rule in book.pruning.relaxed)
    musts = (replace(must, allowing=names) if must.allowing else must for must in book.musts)
    return replace(book, rules=(*musts, *book.pruning.relaxed), pruning=DeclaredPruning())
