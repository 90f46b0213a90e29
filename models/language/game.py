"""`Game`: what a rules file builds."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial, reduce
from inspect import isfunction
from typing import Literal

from ..deck import Face
from ..errors import InputError, RulesError
from ..ir import build as b
from ..ir import nodes as n
from ..ir.rules import (
    ONE_WORD,
    Claim,
    DeclaredPruning,
    Distance,
    Eventuality,
    Example,
    Numbering,
    OpenPoint,
    Reading,
    Rulebook,
)
from ..ir.walk import find
from ..variant import Variant, choose_deck, choose_readings
from .declaring import counts, needs_brackets, plain_name, plain_truth
from .drawing import with_deals_known, with_stock_face_up
from .facts import Fact
from .groups import Group
from .liveness import lower_eventuality
from .lowering import Declared, Domain, RuleFunction, RuleName, rule_name, statement_of
from .measures import lower_measure
from .ordering import declare_order, ordered
from .owed import IS_DEALING
from .peeking import with_top_card
from .players import Player
from .pruning import Pruning
from .readings import Point
from .seating import Seating
from .tracing import caller, in_function, mistake, origin_of, tracing
from .values import Value, expected, number, truth

BUILT_IN_CLAIMS = ("cards-conserved", "no-deadlock", "no-gap", "no-contradiction", "can-finish", "always-ends")


class Game(Seating):
    """A game's rules.

    `players` and `size` (the cards dealt to a hand) are the counts that it is for, the usual one first.
    `players_mentioned` are other counts that its text speaks of; `no_player_limit` says that it names no greatest.
    `deck` lists its cards, if they are not the usual 52. `teams` lists the seats of each team.
    `numbering` says whose shuffles its numbered deals are.
    """

    def __init__(
        self,
        name: str,
        title: str = "",
        *,
        players: int | Iterable[int] = 1,
        size: int | Iterable[int] = 1,
        players_mentioned: Iterable[int] = (),
        no_player_limit: bool = False,
        deck: Iterable[Face] | None = None,
        teams: Iterable[Iterable[int]] = (),
        numbering: Numbering = "microsoft",
    ) -> None:
        super().__init__(players, deck, teams)
        self._number_deals_as(numbering)
        if not isinstance(name, str) or not isinstance(title or name, str):
            raise mistake('a game has a name and a title in words, and then keywords: Game("snap", "Snap", players=2)')
        self.name, self.title = name, title or name
        self._origin = n.Origin(name, self.title, *caller())
        self._sizes = counts("size", size, 52)
        self._players_mentioned, self._no_player_limit = tuple(players_mentioned), no_player_limit
        if self._players_mentioned:
            counts("players_mentioned", self._players_mentioned, 1000)
        self._points: list[OpenPoint] = []
        self._rules: list[RuleName] = []
        self._facts: list[Fact] = []
        self._claims: list[Callable[[], Claim]] = []
        self._eventualities: list[Callable[[n.Expr], Eventuality]] = []
        self._examples: list[Callable[[], Example]] = []
        self._distance: Declared | None = None
        self._measures: list[Declared] = []
        self._names = set(BUILT_IN_CLAIMS)
        self.pruning = Pruning(self.players, self._declarations, self._declared, self._own_rule)

    def _declared(self, function: RuleFunction, name: str | None = None) -> Declared:
        origin = origin_of(function, plain_name(name) if name else None)
        if origin.name in self._names:
            raise RulesError(f"the game already has a rule or claim named {origin.name!r}", origin.file, origin.line)
        self._names.add(origin.name)
        return Declared(origin, function)

    def open_point(
        self, name: str, question: str, readings: Mapping[str, str | Reading], *, settled: bool = False
    ) -> Point:
        """A question that the text leaves, and its readings, the standard one first."""
        self._declarations.check_place()
        if any(point.name == name for point in self._points):
            raise mistake(f"the game already has an open point named {name!r}")
        point = Point(n.Origin(plain_name(name), question, *caller()), readings, plain_truth("settled", settled))
        self._points.append(point._point)
        return point

    def _own_rule(self, rule: RuleName) -> RuleName:
        if rule_name(rule) not in self._rules:
            raise mistake(f"`{rule.declared.origin.name}` is a rule of another game")
        return rule

    def _rule(
        self,
        kind: Literal["must", "may"],
        domains: Mapping[str, Domain],
        name: str | None,
        verb: str | None,
        *,
        chance: bool = False,
        passing: bool = False,
        allowing: Iterable[RuleName] = (),
        simultaneous: bool = False,
        once: bool = False,
    ) -> Callable[[RuleFunction], RuleName]:
        allowed, passing = tuple(map(self._own_rule, allowing)), plain_truth("passing", passing)
        if any(rule.kind != "may" for rule in allowed):
            raise mistake("`allowing` lists may rules")

        def declare(function: RuleFunction) -> RuleName:
            declared = self._declared(function, name)
            written = verb or declared.origin.name
            if (kind == "may" or domains) and not (isinstance(written, str) and ONE_WORD.fullmatch(written)):
                advice = f"a move starts with one word, such as play-card, so {written!r} will not do; give `verb=`"
                raise RulesError(advice, declared.origin.file, declared.origin.line)
            done = n.CounterSpec(f"({declared.origin.name} is done)", 1, holds="flag") if once else None
            self._rules.append(RuleName(declared, kind, domains, written, chance, passing, allowed, simultaneous, done))
            return self._rules[-1]

        return self._declarations.decorator(declare)

    @needs_brackets
    def may(
        self, *, name: str | None = None, verb: str | None = None, passing: bool = False, **choices: Domain
    ) -> Callable[[RuleFunction], RuleName]:
        """A move that the current player is free to make. Each keyword says what an argument is chosen from."""
        return self._rule("may", choices, name, verb, passing=passing)

    @needs_brackets
    def must(
        self, *, name: str | None = None, verb: str | None = None, allowing: Iterable[RuleName] = (), **choices: Domain
    ) -> Callable[[RuleFunction], RuleName]:
        """A step that happens whenever it can, before later musts and all mays except those it is `allowing`."""
        return self._rule("must", choices, name, verb, allowing=allowing)

    @needs_brackets
    def chance(self, *, name: str | None = None, **choices: Domain) -> Callable[[RuleFunction], RuleName]:
        """A must whose arguments are picked by luck."""
        return self._rule("must", choices, name, None, chance=True)

    @needs_brackets
    def once(
        self, *, name: str | None = None, verb: str | None = None, **choices: Domain
    ) -> Callable[[RuleFunction], RuleName]:
        """A must that fires only once in a game, such as one that sets it up after the deal."""
        return self._rule("must", choices, name, verb, once=True)

    @needs_brackets
    def simultaneous(
        self, *, name: str | None = None, verb: str | None = None, **choices: Domain
    ) -> Callable[[RuleFunction], RuleName]:
        """A must that all players for whom it is due take at the same time, none seeing what the others choose."""
        if max(self.players) == 1 or not choices:
            raise mistake("a simultaneous rule is a choice for several players; for effects alone, loop over them")
        return self._rule("must", choices, name, verb, simultaneous=True)

    @needs_brackets
    def must_not(self, *rules: RuleName) -> Callable[[RuleFunction], None]:
        """Forbids those rules whenever the function returns true. It may take any of their arguments by name."""
        if not rules:
            raise mistake("must_not(...) names the rules that it forbids")
        forbidden = list(dict.fromkeys(map(self._own_rule, rules)))

        def declare(function: RuleFunction) -> None:
            declared = self._declared(function)
            for rule in forbidden:
                rule.bans.append(declared)

        return self._declarations.decorator(declare)

    def in_order(self, *musts: RuleName | Sequence[RuleName]) -> None:
        """Says that each must comes before the next when both are due. A list leaves the order within it unsaid."""
        self._declarations.check_place()
        stages = [each if isinstance(each, list | tuple) else [each] for each in musts]
        declare_order([[self._own_rule(rule_name(rule)) for rule in stage] for stage in stages], self._rules)

    def fact(self, name: str, *, about: Group[Value], default: bool) -> Fact:
        """Something true or false of each member of a group: `default`, unless a ruling says otherwise."""
        self._declarations.check_place()
        self._facts.append(Fact(name, about, default, self._declarations))
        return self._facts[-1]

    def _claim(
        self, kind: Literal["always", "never", "sometimes"], at_rest: bool, lemma: bool = False
    ) -> Callable[[RuleFunction], None]:
        at_rest = plain_truth("at_rest", at_rest)

        def declare(function: RuleFunction) -> None:
            declared = self._declared(function)

            def lower() -> Claim:
                premise, holds = statement_of(declared, lambda function: function())
                if kind == "never":
                    return Claim(declared.origin, "always", premise, b.negate(holds), at_rest)
                return Claim(declared.origin, kind, premise, holds, at_rest, lemma)

            self._claims.append(lower)

        return self._declarations.decorator(declare)

    @needs_brackets
    def always(self, *, at_rest: bool = False) -> Callable[[RuleFunction], None]:
        """Claims that the function returns true after every step, or only between moves if `at_rest`."""
        return self._claim("always", at_rest)

    @needs_brackets
    def never(self, *, at_rest: bool = False) -> Callable[[RuleFunction], None]:
        return self._claim("never", at_rest)

    @needs_brackets
    def sometimes(self, *, at_rest: bool = False) -> Callable[[RuleFunction], None]:
        """Claims that some play makes the function return true."""
        return self._claim("sometimes", at_rest)

    @needs_brackets
    def eventually(self, *, whenever: RuleFunction | None = None, fair: bool = False) -> Callable[[RuleFunction], None]:
        """Claims that every play makes the function return true: once, or then or later `whenever` that does.

        With `fair`, a play counts only if it does not for ever pass over a move or a turn of luck that is on offer.
        """
        if whenever is not None and not isfunction(whenever):
            raise expected("a function as whenever, such as lambda: hand.empty", whenever)
        fair = plain_truth("fair", fair)

        def declare(function: RuleFunction) -> None:
            self._eventualities.append(partial(lower_eventuality, self._declared(function), whenever, fair))

        return self._declarations.decorator(declare)

    @needs_brackets
    def lemma(self, *, at_rest: bool = False) -> Callable[[RuleFunction], None]:
        """An `always` that is there to help prove the others. It is checked like them, never assumed."""
        return self._claim("always", at_rest, lemma=True)

    @needs_brackets
    def example(
        self,
        layout: Mapping[str, str | int],
        moves: Sequence[str] = (),
        *,
        players: int | None = None,
        wrong: bool = False,
    ) -> Callable[[RuleFunction], None]:
        """A worked example: with these zones and counters, and after these moves, the function returns true.

        `wrong` marks one that the rulebook's own text gets wrong.
        """
        if not isinstance(layout, Mapping) or not all(isinstance(value, str | int) for value in layout.values()):
            raise expected(
                'the cards of each zone and any counters, such as {"hand 1": "AC 7C", "score 1": 60}', layout
            )
        laid_out, made = tuple(layout.items()), tuple(moves)
        if (made and isinstance(moves, str)) or not all(isinstance(move, str) for move in made):
            raise expected('a list of moves, such as ["play 7C"]', moves)
        seated = counts("players", self.players[0] if players is None else players, max(self.players))[0]
        wrong = plain_truth("wrong", wrong)

        def declare(function: RuleFunction) -> None:
            declared = self._declared(function)

            def lower() -> Example:
                holds = b.all_of(*statement_of(declared, lambda function: function()))
                return Example(declared.origin, seated, laid_out, made, holds, wrong)

            self._examples.append(lower)

        return self._declarations.decorator(declare)

    @needs_brackets
    def distance(self) -> Callable[[RuleFunction], None]:
        """The function estimates how far a player is from winning. Greedy play and the solver try to lower it."""

        def declare(function: RuleFunction) -> None:
            if self._distance:
                raise mistake(f"the game already has a distance, `{self._distance.origin.name}`")
            self._distance = self._declared(function)

        return self._declarations.decorator(declare)

    @needs_brackets
    def measure(self) -> Callable[[RuleFunction], None]:
        """`simulate` reports the function's mean at the end of a game: for each seat, if it takes a player."""
        return self._declarations.decorator(lambda function: self._measures.append(self._declared(function)))

    def _lower_distance(self) -> Distance:
        var = n.Var("player")
        if not self._distance:
            # By default, the cards left in the zones that the player was dealt to.
            own = [dealt.zone for dealt in self._dealt if dealt.zone.spread == "player" or self.players == (1,)]
            sizes = [n.Size(n.Contents(n.Place(zone, var if zone.spread == "player" else None))) for zone in own]
            return Distance(var, reduce(partial(b.arithmetic, "+"), sizes, number(0)._read()[0]), declared=False)
        with tracing(self._distance.origin, "refused") as trace:
            estimate = number(self._distance.function(Player(var)))._read()[0]
            if trace.requirements:
                raise mistake("a distance is a number in every state, so it cannot use require(...); use either(...)")
        return Distance(var, estimate)

    @cached_property
    def book(self) -> Rulebook:
        """The frozen tree, which engines walk. Its shape is not part of the public interface."""
        if in_function():
            raise mistake("a game cannot be set up from inside a rule, claim or lambda")
        self._declarations.check_all_used()
        dealing, taken = self._dealing(), set(self._names)
        self._declarations.close()
        for fact in self._facts:
            fact._name_rulings(taken)
        conflicts = [conflict for fact in self._facts for conflict in fact._conflicts()]
        lowered = ordered(self._rules, conflicts, self._counters[0], truth(self._over))
        claims = [lower() for lower in self._claims]
        claims = [replace(claim, premise=b.all_of(b.negate(lowered.under_way), claim.premise)) for claim in claims]
        claims += [Claim(ban, "applies", b.TRUE, holds, at_rest=False) for ban, holds in lowered.forbids.items()]
        claims += [use for fact in self._facts for use in fact._uses()]
        eventualities = tuple(lower(lowered.under_way) for lower in self._eventualities)
        examples, distance = tuple(lower() for lower in self._examples), self._lower_distance()
        pruning = DeclaredPruning(lowered.pruning, self.pruning._lower_key(), tuple(self.pruning._lower_relaxed()))
        measures = tuple(map(lower_measure, self._measures))
        roots = (measures, lowered.rules, (*claims, *eventualities), examples, distance, dealing, pruning)
        used = find(roots, n.CounterSpec)
        book = Rulebook(
            self._origin,
            self.players,
            self._players_mentioned,
            self._no_player_limit,
            self._sizes,
            tuple(self._zones),
            (
                *self._all_counters(),
                *(counter for counter in used if counter.is_internal and counter is not IS_DEALING),
            ),
            tuple(table._frozen() for table in self._tables),
            dealing,
            tuple(self._points),
            lowered.rules,
            tuple(claims),
            examples,
            distance,
            self._score,
            self._teams,
            eventualities=eventualities,
            pruning=pruning,
            measures=measures,
        )
        return with_top_card(with_stock_face_up(with_deals_known(book, lowered.is_dealing)))

    @property
    def open_points(self) -> tuple[OpenPoint, ...]:
        return tuple(self._points)

    def variant(
        self,
        readings: Mapping[str, str] | None = None,
        *,
        players: int | None = None,
        size: int | None = None,
        ranks: int | Iterable[str] | None = None,
        suits: int | None = None,
        as_written: bool = False,
    ) -> Variant:
        """The game set up for play. What is not given is as usual; `as_written` leaves out every repair."""
        if players is not None and players not in self.players:
            raise InputError(f"{self.name} is for {', '.join(map(str, sorted(self.players)))} player(s), not {players}")
        if size is not None and not 1 <= size <= 52:
            raise InputError(f"the size must be from 1 to 52, not {size}")
        chosen = choose_readings(self.book, readings or {}, as_written)
        return Variant(
            self.book, chosen, players or self.players[0], size or self._sizes[0], choose_deck(self._deck, ranks, suits)
        )
