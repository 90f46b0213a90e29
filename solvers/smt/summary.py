"""An invariant for people to read: its plainest lemmas, of which none follows from the others."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations

from ...models import Variant
from ...models.ir import build as b
from ...models.ir import nodes as n
from ..budget import OutOfBudget
from .encoding import terms as t
from .encoding.grounding import Detail
from .encoding.terms import Term
from .invariants.affine import Constraint, eliminations
from .invariants.features import Premise, Subject, whole_state
from .invariants.lemmas import ALWAYS, Lemma, expression, in_words, summands
from .invariants.templates import Richness, Template
from .prover import Prover
from .solver import Incremental

_AT_REST = "at rest"
_RELATIONS = ("==", "<=", "0 or", "parity")
_SMALL_NUMBER = 4
_SEAT = re.compile(r"\[turn \+ (\d)\]")


@dataclass(frozen=True)
class ProvedFact:
    """`expr` is true of every state of every play, until the game is over."""

    words: str
    expr: n.Expr


@dataclass(frozen=True, eq=False)
class _Line:
    """Of two lines that say the same, the one with the lower `rank` is kept."""

    fact: ProvedFact
    term: Term
    rank: tuple[int, ...]


def proved_facts(prover: Prover) -> list[ProvedFact]:
    """From a prover that has learnt its invariant. Raises `OutOfBudget`."""
    system, invariant = prover.system, prover.invariant
    now, anywhere = system.now, Incremental(prover.solver, [system.facts, t.negate(system.now.over)], Detail.NAMED)
    reached = Incremental(prover.solver, [invariant.holds(Detail.SHALLOW, heavy=False)], Detail.SHALLOW)
    lines = list(_at_rest(prover, reached))
    for template in invariant.templates:
        lemmas = list(template.lemmas)
        if not template.subject.over:
            whole = _all_cards(template.subject, len(now.variant.deck))
            lemmas += [whole] * reached.refutes([t.negate(template.term_at_probe(now, whole))], title="all cards count")
        for lemma in _readable(template.subject, lemmas, now.variant):
            lines.append(_line(template, lemma, template.term_at_probe(now, lemma)))
    lines = _for_all_seats({line.fact.words: line for line in lines}.values(), now.variant)
    guesses = [_Line(ProvedFact(s.words, s.expr), s.at(now), (-len(s.words),)) for s in invariant.statements if s.expr]
    return _fewest(lines, anywhere.refutes) + _fewest(guesses, partial(prover.solver.refutes, detail=Detail.NAMED))


def _fewest(lines: Iterable[_Line], refutes: Callable[[list[Term]], bool]) -> list[ProvedFact]:
    kept = sorted(lines, key=lambda line: line.rank)
    for line in kept[::-1]:
        if refutes([*(other.term for other in kept if other is not line), t.negate(line.term)]):
            kept.remove(line)
    return [line.fact for line in kept]


def _all_cards(subject: Subject, cards: int) -> Lemma:
    """The usual way to say what Gaussian elimination may have said in another."""
    sizes = [index for index, feature in enumerate(subject.features) if isinstance(feature.expr, n.Size)]
    return Lemma(ALWAYS, Constraint(tuple((index, 1) for index in sizes), "==", cards))


def _at_rest(prover: Prover, reached: Incremental) -> Iterator[_Line]:
    """What follows from the invariant where no `must` is due, and does not follow from that alone."""
    system, now = prover.system, prover.system.now
    rest = Premise(_AT_REST, b.all_of(*(b.negate(rule.enabled) for rule in now.book.musts)))
    template = Template(now.variant, whole_state(now.variant), [rest], Richness.WIDE, set())
    template.learn_from(prover.samples.states)
    while model := reached.solve([template.fails(now, None)], title="the lemmas imply those for a state at rest"):
        before = template.lemmas
        template.learn_from_model(model, now)
        if template.lemmas == before:
            raise OutOfBudget("work")
    resting = Incremental(prover.solver, [system.facts, now.at_rest], Detail.SHALLOW)
    # Opaque, since each of these lines follows from the others and the rules.
    is_at_rest = t.equal(t.unknown(0, 1), t.ONE) if now.book.musts else t.TRUE
    for lemma in _readable(template.subject, template.lemmas, now.variant):
        holds = template.term_at_probe(now, replace(lemma, condition=ALWAYS))
        if lemma.condition is rest and lemma.fact and not resting.refutes([t.negate(holds)]):
            yield _line(template, lemma, t.implies(is_at_rest, holds))


def _readable(subject: Subject, lemmas: Iterable[Lemma], variant: Variant) -> Iterator[Lemma]:
    """With other ways to write the equalities, and without what speaks of cardproof's own bookkeeping."""
    equalities = defaultdict[Premise, list[Constraint]](list)
    for lemma in (lemmas := list(lemmas)):
        if lemma.fact and lemma.fact.relation == "==":
            equalities[lemma.condition].append(lemma.fact)
    for condition, facts in equalities.items():
        lemmas += [Lemma(condition, each) for pair in combinations(facts, 2) for each in eliminations(*pair)]
    for lemma in lemmas if subject.is_visible else ():
        features = [subject.features[index] for index, _ in lemma.fact.form] if lemma.fact else []
        is_coded = any(f.is_internal or (f.counter and f.counter.holds in ("player", "card")) for f in features)
        is_one_name = len(features) == 1 and lemma.fact and lemma.fact.relation == "=="
        adds_names = any(feature.names for feature in features) and not is_one_name
        # A large bound is where widening happened to stop, and says nothing of the game.
        largest = max(_SMALL_NUMBER, variant.players, variant.size)
        is_loose = lemma.fact and lemma.fact.relation == "<=" and lemma.fact.constant > largest
        if not (is_coded or adds_names or is_loose or lemma.condition.is_internal):
            yield lemma


def _line(template: Template, lemma: Lemma, term: Term) -> _Line:
    subject, fact = template.subject, lemma.fact
    words = in_words(subject, lemma).replace(f"when {_AT_REST}:", f"{_AT_REST}:")
    parts = summands(subject, fact) if fact else []
    place = 0 if lemma.condition is ALWAYS or not fact else 1 if lemma.condition.words == _AT_REST else 2
    is_plain_pair = bool(fact and fact.relation == "==" and not fact.constant and len(parts) == 2)
    size = sum(abs(weight) for _, weight in parts)
    # A bound between two numbers is seldom the reason for anything, so it comes after the conditional lemmas.
    kind = 3 if fact and fact.relation == "<=" and len(parts) > 1 else place
    is_one_value = lemma.condition.is_finer
    relation = _RELATIONS.index(fact.relation) if fact else 2
    rank = (kind, is_one_value, relation, not is_plain_pair, size, abs(fact.constant) if fact else 0)
    return _Line(ProvedFact(words, expression(subject, lemma)), term, rank)


def _for_all_seats(lines: Iterable[_Line], variant: Variant) -> list[_Line]:
    """Says once what is said of each opponent, or of each player."""
    own = [_SEAT.sub("", feature.words) for feature in whole_state(variant).features if _SEAT.search(feature.words)]
    mine = re.compile("|".join(rf"(?<!\w){re.escape(words)}(?![\w\[.])" for words in own) or "$^")
    groups, merged = defaultdict[str, dict[int, _Line]](dict), []
    for line in lines:
        words = line.fact.words
        seats = {int(seat) for seat in _SEAT.findall(words)} | ({0} if mine.search(words) else set())
        if len(seats) == 1 and not re.search(r"\bturn\b", _SEAT.sub("", words)):
            groups[_SEAT.sub("", words)][min(seats)] = line
        else:
            merged.append(line)
    for words, by_seat in groups.items():
        some = list(by_seat.values())
        if by_seat.keys() >= set(range(1, variant.players)):
            who = f"for each {'player' if 0 in by_seat else 'opponent'}{', ' if ':' in words else ': '}"
            fact = ProvedFact(who + words, b.all_of(*(line.fact.expr for line in some)))
            some = [_Line(fact, t.all_of(*(line.term for line in some)), min(line.rank for line in some))]
        merged += some
    return merged
