"""Probes: what a set of test cases should reach. Most are mutants of the rules, which some position must expose.

Each probe becomes a `sometimes` claim of an instrumented rulebook, so that random play in native code looks for all of
them at once. The interpreter then decides, on the real game, what a position shows.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice, zip_longest
from typing import Literal

from ...models import Card
from ...models.ir import build as b
from ...models.ir import nodes as n
from ...models.ir.ranges import extent
from ...models.ir.rules import Claim, Rule, Rulebook, written_by
from ...models.ir.walk import fingerprint, mentions
from ...models.variant import label
from .mutation import mutations, named_cards
from .resigning import with_late_resignation

# Each is compiled, and judged at every step of the search.
_MOST_MUTANTS, _MOST_NODES, _LARGEST_MUTATED = 200, 40_000, 1500
CARDS_FOR_SUBSETS = 5


@dataclass(frozen=True, eq=False)
class Probe:
    """A mutant of a `requirement` or ban is exposed by arguments of its `rule` for which `condition` holds.

    A mutant of a `score` is exposed if `condition` holds just before the statement `at`. A `phase` or an `ending` is
    reached in a state where it holds.
    """

    kind: Literal["requirement", "score", "phase", "ending"]
    name: str
    origin: n.Origin
    condition: n.Expr
    rule: Rule | None = None
    at: n.Statement | None = None

    @property
    def is_mutant(self) -> bool:
        return self.rule is not None


@lru_cache(maxsize=16)
def probes_of(book: Rulebook) -> tuple[Probe, ...]:
    """If there are too many mutants, each requirement, ban and score gets an equal share."""
    named, rules = named_cards(book), [rule for rule in book.rules if not b.is_const(rule.enabled, False)]
    sites = [site for rule in rules for site in (*_of_requirements(rule, named), *_of_scores(rule, book, named))]
    in_turns = filter(None, chain.from_iterable(zip_longest(*sites)))
    mutants, seen, counts = list[Probe](), set[str](), dict[str, int]()
    nodes = 0
    for mutant in in_turns:
        if len(mutants) == _MOST_MUTANTS or nodes > _MOST_NODES:
            break
        meaning = fingerprint((mutant.name, mutant.condition))
        if meaning not in seen and not b.is_const(mutant.condition, False):
            seen.add(meaning)
            nodes += extent(mutant.condition).size
            counts[mutant.name] = counts.get(mutant.name, 0) + 1
            mutants.append(replace(mutant, name=f"{mutant.name}#{counts[mutant.name]}"))
    return (*_phases(book), *_endings(book), *mutants)


def _differ(one: n.Expr, other: n.Expr) -> n.Expr:
    """For two truths."""
    return b.any_of(b.all_of(one, b.negate(other)), b.all_of(b.negate(one), other))


def _of_requirements(rule: Rule, named: Sequence[Card]) -> Iterator[Iterator[Probe]]:
    def mutants(index: int) -> Iterator[Probe]:
        holds, origin = rule.requirements[index].holds, rule.requirements[index].ban or rule.origin
        others = [each.holds for k, each in enumerate(rule.requirements) if k != index]
        for mutant in chain([b.TRUE], mutations(holds, named)):
            yield Probe("requirement", origin.name, origin, b.all_of(*others, _differ(holds, mutant)), rule)

    for index, each in enumerate(() if rule.derived else rule.requirements):
        if (each.ban or each.source) and extent(each.holds).size <= _LARGEST_MUTATED:
            yield mutants(index)


def _of_scores(rule: Rule, book: Rulebook, named: Sequence[Card]) -> Iterator[Iterator[Probe]]:
    """A loop over the players is traced as a statement for each. Only the first gets more than one mutant."""

    def mutants(statement: n.Assign | n.If, most: int | None) -> Iterator[Probe]:
        if isinstance(statement, n.If):
            wrong = chain([b.TRUE, b.FALSE], mutations(statement.condition, named))
            tests = (_differ(statement.condition, each) for each in wrong)
        else:
            unchanged = [] if statement.index is None else [n.Read(statement.counter, statement.index)]
            wrong = chain(unchanged, mutations(statement.value, named))
            tests = (b.negate(b.compare("==", statement.value, each)) for each in wrong)
        return (Probe("score", rule.name, rule.origin, test, rule, statement) for test in islice(tests, most))

    def sites(block: n.Block) -> Iterator[Iterator[Probe]]:
        assigned = set()
        for statement in block:
            if isinstance(statement, n.Assign | n.If) and written_by((statement,)) & {book.score, book.won}:
                tested = statement.condition if isinstance(statement, n.If) else statement.value
                if extent(tested).size <= _LARGEST_MUTATED:
                    counter = statement.counter if isinstance(statement, n.Assign) else statement
                    yield mutants(statement, 1 if counter in assigned else None)
                    assigned.add(counter)
                if isinstance(statement, n.If):
                    yield from chain(sites(statement.then), sites(statement.otherwise))

    return sites(rule.body)


def _phases(book: Rulebook) -> Iterator[Probe]:
    """Each value of each counter that has named values."""
    for counter in book.counters:
        for value, name in enumerate(counter.names if counter.spread == 1 and not counter.is_internal else ()):
            is_so = b.compare("==", n.Read(counter, b.ZERO), n.Const(value))
            yield Probe("phase", f"{label(counter, 0)}: {name}", book.origin, is_so)


def _endings(book: Rulebook) -> Iterator[Probe]:
    winners: n.Expr = b.ZERO
    for seat in range(max(book.players)):
        winners = b.arithmetic("+", winners, n.Read(book.won, n.Const(seat)))
    over = b.compare("==", n.Read(book.over, b.ZERO), b.ONE)
    for name, test in (
        ("no winner", b.compare("==", winners, b.ZERO)),
        ("one winner", b.compare("==", winners, b.ONE)),
        ("several winners", b.compare("<", b.ONE, winners)),
    ):
        yield Probe("ending", name, book.origin, b.all_of(over, test))


@lru_cache(maxsize=16)
def instrumented(book: Rulebook) -> Rulebook:
    """The same game, with a claim for each probe. Of its own claims it keeps those that say where a ban applies."""
    probes, claims = probes_of(book), [claim for claim in book.claims if claim.kind == "applies"]
    scores = [probe for probe in probes if probe.at]
    exposed = n.CounterSpec("(exposed)", 1, max(len(scores), 1))
    marks: dict[n.Statement | None, list[n.Statement]] = {}
    for probe in probes:
        holds, at_rest = probe.condition, False
        if probe.at:
            flag = n.Const(scores.index(probe))
            marks.setdefault(probe.at, []).append(n.If(holds, (n.Assign(exposed, flag, b.ONE),)))
            holds = b.compare("==", n.Read(exposed, flag), b.ONE)
        elif rule := probe.rule:
            at_rest = rule.kind == "may"
            earlier = () if at_rest else book.musts[: book.musts.index(rule)]
            goes_on = b.compare("==", n.Read(book.over, b.ZERO), b.ZERO)
            holds = b.all_of(goes_on, _for_some_choice(rule, holds), *(b.negate(each.enabled) for each in earlier))
        claims.append(Claim(replace(probe.origin, name=claim_name(probe)), "sometimes", b.TRUE, holds, at_rest))
    rules = tuple(replace(rule, body=with_before(rule.body, marks), rivals=()) for rule in book.rules)
    return with_late_resignation(replace(book, counters=(*book.counters, exposed), rules=rules, claims=tuple(claims)))


def _for_some_choice(rule: Rule, condition: n.Expr) -> n.Expr:
    """Numbers are counted in a loop. As an `Exists`, the condition would be compiled once for each of them."""
    for over in (param.over for param in reversed(rule.params)):
        if isinstance(over, n.EachNumber) and mentions(condition, over.var):
            condition = b.compare("<", b.ZERO, n.Total(over, b.choose(condition, b.ONE, b.ZERO)))
        elif isinstance(over, n.EachSubset) and mentions(condition, over.var):
            condition = b.exists(replace(over, cards=_first_few(over)), condition)
        else:
            condition = b.exists(over, condition)
    return condition


def _first_few(over: n.EachSubset) -> n.Expr:
    """The lowest of its cards. A large hand has too many subsets to try each on every mutant."""
    card, other = n.Var("card"), n.Var("other")
    lower = n.Size(n.Filter(n.EachCard(other, over.cards), b.compare("<", other, card)))
    is_kept = b.any_of(b.compare("<", lower, n.Const(CARDS_FOR_SUBSETS)), b.compare("<=", lower, over.least))
    return n.Filter(n.EachCard(card, over.cards), is_kept)


def claim_name(probe: Probe) -> str:
    return f"({probe.kind} {probe.name})"


def with_before(block: n.Block, added: dict[n.Statement | None, list[n.Statement]]) -> n.Block:
    result: list[n.Statement] = []
    for statement in block:
        result += added.get(statement, ())
        if isinstance(statement, n.If):
            then, otherwise = with_before(statement.then, added), with_before(statement.otherwise, added)
            statement = n.If(statement.condition, then, otherwise)
        result.append(statement)
    return tuple(result)
