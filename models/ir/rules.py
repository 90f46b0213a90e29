"""Rules, claims and open points, and the `Rulebook` that holds them all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count
from typing import Literal

from ..deck import DeckSpec
from . import nodes as n
from .build import all_of, exists
from .walk import children, expressions, find, mentions

Numbering = Literal["microsoft", "pysolfc"]

MOST_ARGUMENTS = 7
# Searches merge states that differ in suits only if the rules use nothing but these, so a new node is safe by default.
_BLIND_TO_SUITS = (
    *(n.Const, n.Setting, n.Var, n.Read, n.Arithmetic, n.Compare, n.Logic, n.Not, n.Choose, n.Rank, n.First),
    *(n.Contents, n.Deck, n.Shuffled, n.Single, n.SetOp, n.Size, n.Has, n.Filter, n.Exists, n.Total),
    *(n.Lookup, n.At, n.Depth, n.Minimum, n.Deadwood),
)
# The counter that remembers a card which was looked at and left on the stock.
TOP_CARD = "(top)"
# The counter that says of each card whether it lies face down.
FACE_DOWN = "(face down)"
ONE_WORD = re.compile(r"[^\W\d][\w-]*")


@dataclass(frozen=True, eq=False)
class Param:
    """One argument of a rule. A `drawn` one is the stock's top card, which chance picks when the order is unknown.

    A `name` is an index into `names`. `sight` says who sees the choice, where that is not as usual.
    """

    over: n.Binder
    notation: Literal["card", "stack", "cards", "number", "player", "drawn", "name"]
    names: tuple[str, ...] = ()
    sight: Literal["usual", "secret", "shown"] = "usual"


@dataclass(frozen=True, eq=False)
class Requirement:
    """Something that a rule needs, or, with `ban`, that a `must_not` does not forbid it.

    The text of `source` is the condition as the rules file has it.
    """

    holds: n.Expr
    ban: n.Origin | None = None
    source: n.Origin | None = None


def some_choice(params: Sequence[Param], condition: n.Expr) -> n.Expr:
    """Whether some values of `params` meet `condition`."""
    for param in reversed(params):
        condition = exists(param.over, condition)
    return condition


@dataclass(frozen=True, eq=False)
class Rule:
    """One kind of step.

    The first enabled `must` fires, or is chosen from together with the `may` rules that it is `allowing`.
    With no `must` enabled, the game is at rest and any enabled `may` can be chosen. A `derived` rule is a `must`
    that the language adds, to stop play in a fault or to finish what a rule began; it shares that rule's origin.
    A `simultaneous` rule has the flags of the players who are still to take it. A must's `rivals` are the later musts
    that it comes before only because of its place in the file.
    """

    origin: n.Origin
    verb: str
    kind: Literal["must", "may"]
    params: tuple[Param, ...]
    requirements: tuple[Requirement, ...]
    body: n.Block
    chance: bool = False
    passing: bool = False
    allowing: tuple[str, ...] = ()
    derived: bool = False
    simultaneous: n.CounterSpec | None = None
    rivals: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.origin.name

    @property
    def is_chosen(self) -> bool:
        """Whether a player or luck has something to pick, which makes it a move."""
        return bool(self.params) or self.kind == "may"

    @cached_property
    def guard(self) -> n.Expr:
        """Whether given arguments may be chosen."""
        return all_of(*(requirement.holds for requirement in self.requirements))

    @cached_property
    def enabled(self) -> n.Expr:
        """Whether any arguments may be chosen."""
        return some_choice(self.params, self.guard)

    @cached_property
    def staged_guard(self) -> tuple[n.Expr, ...]:
        """The guard in parts: part k can be tested once the first k arguments are chosen."""
        stages: list[list[n.Expr]] = [[] for _ in range(len(self.params) + 1)]
        for requirement in self.requirements:
            needed = [k for k, param in enumerate(self.params, 1) if mentions(requirement.holds, param.over.var)]
            stages[max(needed, default=0)].append(requirement.holds)
        return tuple(all_of(*stage) for stage in stages)

    @property
    def draws(self) -> bool:
        return any(param.notation == "drawn" for param in self.params)

    @property
    def only_draws(self) -> bool:
        """Whether it is a `must` that fires by itself when the stock's order is known, and only then."""
        return self.kind == "must" and self.draws and len(self.params) == 1

    @property
    def takes_a_turn(self) -> bool:
        """Whether the current player has had a turn by it. Some turns, like a blind draw from a hand, are all luck."""
        return self.kind == "may" or (self.chance and not self.derived) or self.simultaneous is not None

    @property
    def is_luck(self) -> bool:
        """Whether no player has any say in it."""
        return self.chance or self.only_draws

    @property
    def is_idle(self) -> bool:
        """Whether it can happen in a deadlock: it is a pass, luck, or a `must` that leaves no choice."""
        return self.passing or self.is_luck or not self.is_chosen


@dataclass(frozen=True, eq=False)
class Claim:
    """A statement about play, judged after every step, or only in positions if `at_rest`.

    `always` needs `holds` wherever `premise` is true; `sometimes` needs both true somewhere. A `lemma` is stated
    only to help prove others. An `applies` claim is added for each `must_not` and each ruling on a fact: it is
    met where that rule has a say.
    """

    origin: n.Origin
    kind: Literal["always", "sometimes", "applies"]
    premise: n.Expr
    holds: n.Expr
    at_rest: bool
    lemma: bool = False

    @property
    def name(self) -> str:
        return self.origin.name


@dataclass(frozen=True, eq=False)
class Eventuality:
    """Under the settings to which it `applies`, every play comes to a state in which it `holds`.

    With a `trigger`, that is so from each state in which the trigger is true. If it is `fair`, a play counts only if
    it makes each move that one state offers again and again.
    """

    origin: n.Origin
    applies: n.Expr
    trigger: n.Expr | None
    holds: n.Expr
    fair: bool

    @property
    def name(self) -> str:
        return self.origin.name


@dataclass(frozen=True, eq=False)
class Example:
    """A worked example: cards laid out by zone, counters set, moves made from there, and what is then true.

    One that is `wrong` is known to fail: the rulebook's own text has the mistake.
    """

    origin: n.Origin
    players: int
    layout: tuple[tuple[str, str | int], ...]
    moves: tuple[str, ...]
    holds: n.Expr
    wrong: bool = False


@dataclass(frozen=True)
class Reading:
    """One answer to an open point: in the `text`, a `variant` that it offers, a `repair` it lacks, a `house` rule."""

    name: str
    meaning: str
    kind: Literal["text", "variant", "repair", "house"] = "text"


@dataclass(frozen=True)
class OpenPoint:
    """A question that the text leaves. The standard reading is first."""

    origin: n.Origin
    readings: tuple[Reading, ...]
    settled: bool = False

    @property
    def name(self) -> str:
        return self.origin.name

    @property
    def question(self) -> str:
        return self.origin.text

    @property
    def as_written(self) -> Reading:
        """The standard reading, or if that is a repair, the closest that is not."""
        return next(reading for reading in self.readings if reading.kind == "text")


@dataclass(frozen=True, eq=False)
class Dealt:
    """How many cards a zone's copies get: one count for all, or one each. A count depends on settings alone.

    With no counts, they share the rest of the deck. `given` has each copy's cards, if luck does not pick them.
    Only the first `face_up` cards of each copy lie face up; all do if that is None. `order` has the copies that get
    the first cards, in turn; one that has all its cards is passed over.
    """

    zone: n.Zone
    counts: tuple[n.Expr, ...]
    in_rounds: bool = False
    given: tuple[tuple[int, ...], ...] = ()
    face_up: int | None = None
    order: tuple[int, ...] = ()

    def count(self, copy: int) -> n.Expr:
        return self.counts[copy if self.counts[1:] else 0]


@dataclass(frozen=True, eq=False)
class Dealing:
    """The cards dealt, in order. The rest, at least `least_left`, are the stock. `opening` then turns cards down."""

    origin: n.Origin
    dealt: tuple[Dealt, ...]
    stock: n.Zone
    least_left: int
    opening: n.Block = ()
    numbering: Numbering = "microsoft"

    @cached_property
    def given(self) -> frozenset[int]:
        return frozenset(card for dealt in self.dealt for cards in dealt.given for card in cards)


@dataclass(frozen=True, eq=False)
class TableSpec:
    """Face-up stacks. Each goes by its top card, which indexes its buried cards and its fields."""

    tops: n.Zone
    buried: n.Zone
    fields: tuple[n.CounterSpec, ...]


@dataclass(frozen=True, eq=False)
class Distance:
    """How far `player` is from winning, by the designer's estimate. It guides play and proves nothing."""

    player: n.Var
    estimate: n.Expr
    declared: bool = True


@dataclass(frozen=True, eq=False)
class Measure:
    """A number to report of each finished game in which `premise` is true; one for each seat, if it has a `player`.

    A condition `is_share`, and its value is 1 or 0.
    """

    origin: n.Origin
    player: n.Var | None
    premise: n.Expr
    value: n.Expr
    is_share: bool


@dataclass(frozen=True, eq=False)
class MovePruning:
    """What the solver may assume of the moves by one rule for which `holds` is true. It reads that rule's arguments.

    A `safe` move is made at once, and a `needless` one never. One that is needed `only before` a move by the rules
    `then` is made together with it. A `shortcut` may lose wins, so it serves only to find them.
    """

    origin: n.Origin
    kind: Literal["safe", "needless", "only before"]
    rule: str
    holds: n.Expr
    then: tuple[str, ...] = ()
    shortcut: bool = False


@dataclass(frozen=True, eq=False)
class KeyPruning:
    """Under the settings to which it `applies`, the solver takes two states for one if they agree in `values`."""

    origin: n.Origin
    applies: n.Expr
    values: tuple[tuple[n.Expr, n.Sort], ...]


@dataclass(frozen=True, eq=False)
class DeclaredPruning:
    """`relaxed` has the moves of an easier game, in which they take the place of the `may` rules."""

    moves: tuple[MovePruning, ...] = ()
    key: KeyPruning | None = None
    relaxed: tuple[Rule, ...] = ()


@dataclass(frozen=True, eq=False)
class Rulebook:
    """A whole game. `counters` starts with `turn`, `over` and `won`, which every game has.

    `teams` lists seats from 0. The first `dealing_rules` of the rules make the deal, where an engine has added such.
    """

    origin: n.Origin
    players: tuple[int, ...]
    players_mentioned: tuple[int, ...]
    no_player_limit: bool
    sizes: tuple[int, ...]
    zones: tuple[n.Zone, ...]
    counters: tuple[n.CounterSpec, ...]
    tables: tuple[TableSpec, ...]
    dealing: Dealing
    open_points: tuple[OpenPoint, ...]
    rules: tuple[Rule, ...]
    claims: tuple[Claim, ...]
    examples: tuple[Example, ...]
    distance: Distance
    score: n.CounterSpec | None = None
    teams: tuple[tuple[int, ...], ...] = ()
    dealing_rules: int = 0
    eventualities: tuple[Eventuality, ...] = ()
    pruning: DeclaredPruning = field(default_factory=DeclaredPruning)
    measures: tuple[Measure, ...] = ()

    @property
    def deck(self) -> DeckSpec:
        return self.dealing.stock.deck

    @property
    def name(self) -> str:
        return self.origin.name

    @property
    def turn(self) -> n.CounterSpec:
        return self.counters[0]

    @property
    def over(self) -> n.CounterSpec:
        return self.counters[1]

    @property
    def won(self) -> n.CounterSpec:
        return self.counters[2]

    @property
    def top_card(self) -> n.CounterSpec | None:
        return next((counter for counter in self.counters if counter.name == TOP_CARD), None)

    @cached_property
    def face_down(self) -> n.CounterSpec | None:
        return next((counter for counter in self.counters if counter.name == FACE_DOWN), None)

    @cached_property
    def fields(self) -> frozenset[n.CounterSpec]:
        """The counters that belong to the stacks of a table."""
        return frozenset(each for table in self.tables for each in table.fields)

    @cached_property
    def value_names(self) -> tuple[str, ...]:
        """The named values that a move can have as arguments."""
        return tuple(dict.fromkeys(name for rule in self.rules for param in rule.params for name in param.names))

    @cached_property
    def musts(self) -> tuple[Rule, ...]:
        return tuple(rule for rule in self.rules if rule.kind == "must")

    @cached_property
    def mays(self) -> tuple[Rule, ...]:
        return tuple(rule for rule in self.rules if rule.kind == "may")

    @cached_property
    def own_verbs(self) -> dict[Rule, str]:
        """For each move that shares its verb, a word that is its alone: its name if that will do, else `play-2`."""
        moves = [rule for rule in self.rules if rule.is_chosen]
        taken, own = {rule.verb.lower() for rule in self.rules}, {}
        for rule in moves:
            if len(alike := [other for other in moves if other.verb == rule.verb]) > 1:
                words = chain([rule.name], (f"{rule.verb}-{k}" for k in count(alike.index(rule) + 1)))
                own[rule] = next(word for word in words if ONE_WORD.fullmatch(word) and word.lower() not in taken)
                taken.add(own[rule].lower())
        return own

    def is_written(self, rule: Rule, verb: str) -> bool:
        """Whether a move with that verb can be one of that rule."""
        return verb in (rule.verb, self.own_verbs.get(rule))

    def allowed_beside(self, must: Rule) -> tuple[Rule, ...]:
        return tuple(rule for rule in self.mays if rule.name in must.allowing)

    def rivals_of(self, must: Rule) -> tuple[Rule, ...]:
        """Rules that are derived from a rival have its name too, and follow it."""
        later = self.rules[self.rules.index(must) + 1 :] if must.rivals else ()
        return tuple(next(rule for rule in later if rule.name == name) for name in must.rivals)

    @cached_property
    def faults(self) -> tuple[n.Fault, ...]:
        return tuple(dict.fromkeys(stop.fault for stop in find(self.rules, n.Stop)))

    @cached_property
    def ignores_suits(self) -> bool:
        """Whether cards of one rank are alike to every rule and claim."""
        marks = any(counter.holds == "card" and counter is not self.top_card for counter in self.counters)
        by_card = any(counter.spread == "card" and counter not in self.fields for counter in self.counters)
        if marks or by_card or self.dealing.given or not self.deck.has_first_suits:
            return False
        roots = (self.rules, self.claims)
        # A table of points by card may tell suits apart, without a node that shows it.
        tables = [node.points.values for node in find(roots, n.Deadwood)]
        by_rank = all(values[card] == values[card & ~3] for values in tables for card in self.deck.cards)
        return by_rank and all(isinstance(expr, _BLIND_TO_SUITS) for expr in expressions(roots))

    def copies(self, spread: n.Spread, players: int) -> int:
        return players if spread == "player" else self.deck.span if spread == "card" else spread


def read_by(root: object) -> frozenset[n.Zone | n.CounterSpec]:
    """The zones and counters whose contents matter to those rules or claims. The rest only ever receive."""
    parts = [part for expr in expressions(root) for part in children(expr)]
    zones = {part.zone for part in parts if isinstance(part, n.Place)}
    return frozenset({*zones, *(part for part in parts if isinstance(part, n.CounterSpec))})


def written_by(block: n.Block) -> frozenset[n.Zone | n.CounterSpec]:
    """The zones and counters that those statements can change."""
    places = [place for move in find(block, n.Transfer) for place in (move.source, move.target)]
    places += [place for swap in find(block, n.Exchange) for place in (swap.first_place, swap.second_place)]
    counters = [each.counter for each in find(block, object) if isinstance(each, n.Assign | n.AssignEach)]
    return frozenset({*(place.zone for place in places), *counters})
