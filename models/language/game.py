"""`Game`: what a rules file builds."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial, reduce
from typing import Literal

from ..errors import InputError, RulesError
from ..tree import build as b
from ..tree import nodes as n
from ..tree.rules import Claim, Distance, Example, OpenPoint, Reading, Rule, Rulebook
from ..variant import Variant, choose_deck, choose_readings
from .groups import Group, Player
from .lowering import Declared, Domain, Fact, Function, RuleName, lower_rule, rule_name, statement_of
from .pieces import Pieces, counts
from .readings import Point
from .tracing import caller, mistake, origin_of, tracing
from .values import Value, number

BUILT_IN_CLAIMS = ("cards-conserved", "no-deadlock", "no-gap", "no-contradiction", "can-finish", "always-ends")

_ONE_WORD = re.compile(r"[^\W\d][\w-]*")


class Game(Pieces):
    """A game's rules.

    `players` and `size` (the cards dealt to a hand) are the counts that it is for, the usual one first.
    `players_mentioned` are other counts that its text speaks of; `no_player_limit` says that it names no greatest.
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
    ) -> None:
        super().__init__(players)
        self.name, self.title = name, title or name
        self._origin = n.Origin(name, self.title, *caller())
        self._sizes = counts("size", size, 52)
        self._players_mentioned, self._no_player_limit = tuple(players_mentioned), no_player_limit
        self._points: list[OpenPoint] = []
        self._rules: list[RuleName] = []
        self._facts: list[Fact] = []
        self._claims: list[Callable[[], Claim]] = []
        self._examples: list[Callable[[], Example]] = []
        self._distance: Declared | None = None
        self._names = set(BUILT_IN_CLAIMS)

    def _declared(self, function: Function, name: str | None = None) -> Declared:
        origin = origin_of(function, name)
        if origin.name in self._names:
            raise RulesError(f"the game already has a rule or claim named {origin.name!r}", origin.file, origin.line)
        if "book" in vars(self):
            raise mistake("the game is already in use, and can no longer be added to")
        self._names.add(origin.name)
        return Declared(origin, function)

    def open_point(
        self, name: str, question: str, readings: Mapping[str, str | Reading], *, settled: bool = False
    ) -> Point:
        """A question that the text leaves, and its readings, the standard one first."""
        if any(point.name == name for point in self._points):
            raise mistake(f"the game already has an open point named {name!r}")
        point = Point(n.Origin(name, question, *caller()), readings, settled)
        self._points.append(point._point)
        return point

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
    ) -> Callable[[Function], RuleName]:
        allowed = tuple(map(rule_name, allowing))
        if any(rule.kind != "may" for rule in allowed):
            raise mistake("`allowing` lists may rules")

        def declare(function: Function) -> RuleName:
            declared = self._declared(function, name)
            written = verb or declared.origin.name
            if (kind == "may" or domains) and not _ONE_WORD.fullmatch(written):
                advice = f"a move starts with one word, such as play-card, so {written!r} will not do; give `verb=`"
                raise RulesError(advice, declared.origin.file, declared.origin.line)
            self._rules.append(RuleName(declared, kind, domains, written, chance, passing, allowed))
            return self._rules[-1]

        return declare

    def may(
        self, *, name: str | None = None, verb: str | None = None, passing: bool = False, **choices: Domain
    ) -> Callable[[Function], RuleName]:
        """A move that the current player is free to make. Each keyword says what an argument is chosen from."""
        return self._rule("may", choices, name, verb, passing=passing)

    def must(
        self, *, name: str | None = None, verb: str | None = None, allowing: Iterable[RuleName] = (), **choices: Domain
    ) -> Callable[[Function], RuleName]:
        """A step that happens whenever it can, before later musts and all mays except those it is `allowing`."""
        return self._rule("must", choices, name, verb, allowing=allowing)

    def chance(self, *, name: str | None = None, **choices: Domain) -> Callable[[Function], RuleName]:
        """A must whose arguments are picked by luck."""
        return self._rule("must", choices, name, None, chance=True)

    def must_not(self, *rules: RuleName) -> Callable[[Function], None]:
        """Forbids those rules whenever the function returns true. It may take any of their arguments by name."""
        if not rules:
            raise mistake("must_not(...) names the rules that it forbids")
        forbidden = list(map(rule_name, rules))

        def declare(function: Function) -> None:
            declared = self._declared(function)
            for rule in forbidden:
                rule.bans.append(declared)

        return declare

    def fact(self, name: str, *, about: Group[Value], default: bool) -> Fact:
        """Something true or false of each member of a group: `default`, unless a ruling says otherwise."""
        self._facts.append(Fact(name, about, default))
        return self._facts[-1]

    def _claim(
        self, kind: Literal["always", "never", "sometimes"], at_rest: bool, lemma: bool = False
    ) -> Callable[[Function], None]:
        def declare(function: Function) -> None:
            declared = self._declared(function)

            def lower() -> Claim:
                premise, holds = statement_of(declared, lambda function: function())
                if kind == "never":
                    return Claim(declared.origin, "always", premise, b.negate(holds), at_rest)
                return Claim(declared.origin, kind, premise, holds, at_rest, lemma)

            self._claims.append(lower)

        return declare

    def always(self, *, at_rest: bool = False) -> Callable[[Function], None]:
        """Claims that the function returns true after every step, or only between moves if `at_rest`."""
        return self._claim("always", at_rest)

    def never(self, *, at_rest: bool = False) -> Callable[[Function], None]:
        return self._claim("never", at_rest)

    def sometimes(self, *, at_rest: bool = False) -> Callable[[Function], None]:
        """Claims that some play makes the function return true."""
        return self._claim("sometimes", at_rest)

    def lemma(self, *, at_rest: bool = False) -> Callable[[Function], None]:
        """An `always` that is there to help prove the others. It is checked like them, never assumed."""
        return self._claim("always", at_rest, lemma=True)

    def example(
        self, layout: Mapping[str, str], moves: Sequence[str] = (), *, players: int | None = None, wrong: bool = False
    ) -> Callable[[Function], None]:
        """A worked example: with these cards in these zones, after these moves, the function returns true.

        `wrong` marks one that the rulebook's own text gets wrong.
        """
        seated = counts("players", players or self.players[0], max(self.players))[0]

        def declare(function: Function) -> None:
            declared = self._declared(function)

            def lower() -> Example:
                holds = b.all_of(*statement_of(declared, lambda function: function()))
                return Example(declared.origin, seated, tuple(layout.items()), tuple(moves), holds, bool(wrong))

            self._examples.append(lower)

        return declare

    def distance(self) -> Callable[[Function], None]:
        """The function estimates how far a player is from winning. Greedy play and the solver try to lower it."""

        def declare(function: Function) -> None:
            self._distance = self._declared(function)

        return declare

    def _lower_distance(self) -> Distance:
        var = n.Var("player")
        if not self._distance:
            # By default, the cards left in the zones that the player was dealt to.
            own = [dealt.zone for dealt in self._dealt if dealt.zone.spread == "player" or self.players == (1,)]
            sizes = [n.Size(n.Contents(n.Place(zone, var if zone.spread == "player" else None))) for zone in own]
            return Distance(var, reduce(partial(b.arithmetic, "+"), sizes, number(0)._read()[0]), declared=False)
        with tracing(self._distance.origin, "refused"):
            estimate = number(self._distance.function(Player(var)))._read()[0]
        return Distance(var, estimate)

    @cached_property
    def book(self) -> Rulebook:
        """The frozen tree, which engines walk. Its shape is not part of the public interface."""
        dealing = self._dealing()
        rules: list[Rule] = [conflict for fact in self._facts for conflict in fact._conflicts()]
        forbids: dict[n.Origin, n.Expr] = {}
        for rule in self._rules:
            lowered, bans = lower_rule(rule)
            rules += lowered
            forbids |= {ban: b.any_of(forbids.get(ban, b.FALSE), condition) for ban, condition in bans}
        claims = [lower() for lower in self._claims]
        claims += [Claim(ban, "applies", b.TRUE, condition, at_rest=False) for ban, condition in forbids.items()]
        claims += [use for fact in self._facts for use in fact._uses()]
        return Rulebook(
            self._origin,
            self.players,
            self._players_mentioned,
            self._no_player_limit,
            self._sizes,
            tuple(self._zones),
            self._all_counters(),
            tuple(table._frozen() for table in self._tables),
            dealing,
            tuple(self._points),
            tuple(rules),
            tuple(claims),
            tuple(lower() for lower in self._examples),
            self._lower_distance(),
        )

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
        return Variant(self.book, chosen, players or self.players[0], size or self._sizes[0], choose_deck(ranks, suits))
