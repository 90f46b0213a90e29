"""Runs a rules file against the concrete language, for one set-up. It imports nothing of cardproof."""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial, partialmethod
from itertools import pairwise

from . import concrete as c
from .concrete import now, value_of
from .decks import deck_of, face, pack

_MOST_ON_OFFER = 600
SHUFFLES = r"move_to\(stock\)|gather|deal_again"

# What a rules file may keep under a name of its own and is not a value of play.
_DECLARATIONS = {"Game", "open_point", "fact", "hand", "heap", "pile", "slot", "stock", "table"}
_DECLARATIONS |= {"counter", "flag", "role", "mark", "field", "score", "named"}
_WITH_DOMAINS = ("may", "must", "chance", "simultaneous", "once", "fact", "relaxed")


@dataclass(frozen=True)
class Setup:
    players: int
    size: int
    ranks: tuple[str, ...]
    suits: int
    readings: tuple[tuple[str, str], ...] = ()
    faces: str = ""  # the source of the game's deck, if it declares one

    whole = property(lambda self: deck_of(self.faces))
    deck = property(lambda self: self.whole.part(self.ranks, self.suits))


def _parameters(function):
    return function.__code__.co_varnames[: function.__code__.co_argcount]


def _name_of(function):
    return function.__name__.strip("_").replace("_", "-")


def _call_by_name(function, arguments):
    return function(*(arguments[name] for name in _parameters(function)))


class TooLarge(Exception):
    """There are more states, steps or choices than were allowed."""


def judged(function, *arguments):
    """What a claim, ban or ruling returns; None where its requirements do not hold."""
    try:
        return bool(value_of(function(*arguments)))
    except c.Unmet:
        return None


@dataclass(eq=False)
class Rule:
    """`kind` is may, must, chance or simultaneous. Each of `domains` is a function that gives what the file wrote."""

    name: str
    verb: str
    kind: str
    function: Callable
    domains: dict
    passing: bool
    allowing: tuple
    requires_of_arguments: bool
    bans: list = field(default_factory=list)
    refills: bool = False
    done: c.Flag | None = None
    comes_before: list = field(default_factory=list)

    def domain(self, name, earlier):
        written = self.domains[name]()
        return _call_by_name(written, earlier) if callable(written) else written

    def on_offer(self):
        """Each list of arguments, by name, whatever the requirements say."""
        lists = [{}]
        for name in _parameters(self.function):
            longer = []
            for earlier in lists:
                longer += [{**earlier, name: each} for each in self.domain(name, earlier).members()]
                if len(longer) > _MOST_ON_OFFER:
                    raise TooLarge
            lists = longer
        return lists

    def missing_arguments(self):
        arguments = {}
        for name in _parameters(self.function):
            arguments[name] = self.domain(name, arguments).member(None)
        return arguments

    def is_met(self, arguments):
        """Whether its own requirements hold."""
        if self.done is not None and self.done.value:
            return False
        may_act, now.may_act = now.may_act, False
        try:
            self.function(**arguments)
        except c.Unmet:
            return False
        except c.Halt:
            pass
        finally:
            now.may_act = may_act
        return True

    def choices(self):
        return list(filter(self.is_met, self.on_offer()))

    def forbidden_by(self, arguments):
        return [name for name, ban in self.bans if judged(_call_by_name, ban, arguments)]

    def allowed(self):
        return [arguments for arguments in self.choices() if not self.forbidden_by(arguments)]


def can(*rules, player=None):
    cells = now.cells
    now.cells = cells if player is None else {**cells, c.TURN: player.value}
    possible = now.cells[c.TURN] is not None and any(rule.allowed() for rule in rules)
    now.cells = cells
    return c.Condition(possible)


class Fact:
    def __init__(self, about, default):
        self.about, self._default, self.rulings = about, default, []

    def ruling(self, value):
        return lambda function: self.rulings.append((_name_of(function), function, value))

    def __call__(self, member):
        said = [value for _, function, value in self.rulings if judged(function, member)]
        return c.Condition(not self._default if (not self._default) in said else self._default)


class Point:
    def __init__(self, reading):
        self._reading = reading

    def __eq__(self, reading):
        return c.Condition(self._reading == reading)

    def __ne__(self, reading):
        return c.Condition(self._reading != reading)


@dataclass(frozen=True)
class Claim:
    """`kind` is always, never or sometimes."""

    name: str
    kind: str
    at_rest: bool
    function: Callable


@dataclass(frozen=True)
class Example:
    name: str
    players: int
    layout: dict
    moves: tuple
    function: Callable


class Pruning:
    """`claims` has the kind of each declaration that is no shortcut, by its name."""

    def __init__(self):
        self.claims, self.about_moves, self.relaxed_moves = {}, [], []

    def _about(self, kind, *rules, then=(), shortcut=False):
        def declare(function):
            if not shortcut:
                self.claims[_name_of(function)] = kind
                self.about_moves += [(rule, kind, function, tuple(each.name for each in then)) for rule in rules]

        return declare

    safe, needless = partialmethod(_about, "safe"), partialmethod(_about, "needless")
    only_before = partialmethod(_about, "only before")

    def key(self):
        return lambda function: self.claims.update({(name := _name_of(function)): name.rstrip("0123456789")})

    def relaxed(self, **domains):
        def declare(function):
            self.claims[name := _name_of(function)] = "relaxed"
            self.relaxed_moves.append(Rule(name, name, "may", function, domains, False, (), False))

        return declare

    def said_of_moves(self):
        """For each legal move of the present state, the kinds that hold of it, each with the rules that may follow."""
        said = {}
        for rule, kind, function, then in self.about_moves:
            for arguments in (each for each in rule.allowed() if judged(_call_by_name, function, each)):
                said.setdefault((rule.name, tuple(each.value for each in arguments.values())), {})[kind] = then
        return said


class Game:
    def __init__(
        self, setup, requiring_of_arguments, refilling, name, title="", *, players=1, teams=(), **only_for_audits
    ):
        self.setup, self._requiring_of_arguments = setup, requiring_of_arguments
        self.players = (players,) if isinstance(players, int) else tuple(players)
        self._refilling, self.pruning, self.in_rounds = refilling, Pruning(), {}
        self.teams, self.scores, self.given, self.face_up = teams, None, {}, {}
        self.zones, self.counters, self.shares, self.least_left = [], [], [], 0
        self.rules, self.facts, self.claims, self.examples, self.estimate = [], [], [], [], None
        self.measures, self.eventualities = [], []
        self.turn, self._over, self._won = self.role("turn"), self.flag("over"), self.flag("won", per_player=True)
        self.everyone, self.size, self.deck = c.Players(range(setup.players)), c.Number(setup.size), c.Cards(setup.deck)

    opponents = property(lambda self: self.everyone.where(lambda player: ~self.team_of(self.turn).has(player)))
    over = property(lambda self: c.Condition(self._over.value))

    def _zone(self, kind, name, *, per_player=False, copies=1, **options):
        self.zones.append(zone := kind(name, per_player, copies))
        vars(zone).update(options)
        return zone

    heap, pile, slot = partialmethod(_zone, c.Heap), partialmethod(_zone, c.Pile), partialmethod(_zone, c.Slot)

    def hand(self, name="hand", *, seen_by="owner"):
        return self.heap(name, per_player=True, seen_by=seen_by)

    def stock(self, name="stock", *, at_least=0):
        self.least_left = at_least
        return self._zone(c.Stock, name, seen_by="nobody")

    def table(self, name="table"):
        self.zones.append(c.Table(name))
        return self.zones[-1]

    def _counter(self, kind, initial, name, *, per_player=False, copies=1, **options):
        self.counters.append(counter := kind(name, per_player, copies))
        vars(counter).update(options, initial=initial)
        counter.indexes = self.setup.deck if counter.per_card else counter.indexes
        return counter

    flag, mark = partialmethod(_counter, c.Flag, False), partialmethod(_counter, c.Mark, None)

    def role(self, name, *, initial=1, **options):
        return self._counter(c.Role, initial - 1, name, **options)

    def counter(self, name, maximum, *, initial=0, **options):
        return self._counter(c.Counter, initial, name, maximum=maximum, **options)

    def score(self, name="score", *, minimum=-1_000_000, maximum=1_000_000, initial=0):
        self.scores = self.counter(name, maximum, minimum=minimum, initial=initial, per_player=True)
        return self.scores

    def named(self, name, names, **options):
        return self._counter(c.NamedCounter, 0, name, names=tuple(names), **options)

    def values_of(self, attribute):
        used = {now.deck.attribute(card, attribute) for card in now.deck.cards}
        return c.Names(*(value for value in now.deck.values(attribute) if value in used))

    def deal(self, count, *, to, in_rounds=False, face_up=None):
        for index, each in enumerate(count if isinstance(count, list) else [count] * len(to.indexes)):
            for name in each.split() if isinstance(each, str) else ():
                free = [card for card in now.deck.named(name) if card not in sum(self.given.values(), ())]
                self.given[to.label, index] = (*self.given.get((to.label, index), ()), free[0])
            self.shares.append((to, index, len(each.split()) if isinstance(each, str) else max(value_of(each), 0)))
        self.face_up[to.label], self.in_rounds[to.label] = face_up, in_rounds

    def deal_rest(self, *, to, face_up=None):
        left = range(len(self.setup.deck) - sum(count for _, _, count in self.shares) - self.least_left)
        self.deal([len(left[index :: len(to.indexes)]) for index in to.indexes], to=to, in_rounds=True, face_up=face_up)

    @property
    def the_stock(self):
        return next(zone for zone in self.zones if zone.kind == "stock")

    def gather(self):
        for zone in (zone for zone in self.zones if zone.kind != "stock"):
            (zone if zone.kind == "table" else zone.together).move_to(self.the_stock)

    def deal_again(self):
        self.gather()
        for zone, index, count in self.shares if c.acts() else ():
            place, face_up = (
                c.Place(zone.kind if zone.kind != "table" else "heap", (zone.label, index)),
                self.face_up[zone.label],
            )
            if cards := self.given.get(place.cell):
                c._take(c.Cards(cards, self.the_stock.home))
                place.hold(cards[::-1] if zone.bottom_first else cards)
                c.Cards(() if face_up is None else place.cards[face_up:]).turn_down()
            else:
                c.owe(count, place, face_up)

    def team_of(self, who):
        teams = self.teams or [[seat + 1] for seat in self.everyone.value]
        team = next((team for team in teams if who.value is not None and who.value + 1 in team), ())
        return c.Players(seat for seat in self.everyone.value if seat + 1 in team)

    def partner_of(self, who):
        return self.team_of(who).the(lambda other: other != who)

    def open_point(self, name, question, readings, *, settled=False):
        return Point(dict(self.setup.readings).get(name, next(iter(readings))))

    def fact(self, name, *, about, default):
        self.facts.append(Fact(about, default))
        return self.facts[-1]

    def _rule(self, kind, /, *, name=None, verb=None, passing=False, allowing=(), **domains):
        def declare(function):
            named, requires = name or _name_of(function), function.__name__ in self._requiring_of_arguments
            self.rules.append(Rule(named, verb or named, kind, function, domains, passing, tuple(allowing), requires))
            self.rules[-1].refills = function.__name__ in self._refilling
            return self.rules[-1]

        return declare

    may, must, chance = partialmethod(_rule, "may"), partialmethod(_rule, "must"), partialmethod(_rule, "chance")
    simultaneous = partialmethod(_rule, "simultaneous")

    def once(self, **options):
        def declare(function):
            rule = self.must(**options)(function)
            rule.done = self.flag(f"({rule.name} is done)")
            return rule

        return declare

    def must_not(self, *rules):
        def declare(function):
            for rule in rules:
                rule.bans.append((_name_of(function), function))

        return declare

    def in_order(self, *musts):
        stages = [each if isinstance(each, list) else [each] for each in musts]
        for earlier, later in pairwise(stages):
            for rule in earlier:
                rule.comes_before += later

    def eventually(self, *, whenever=None, fair=False):
        return lambda function: self.eventualities.append((_name_of(function), whenever, function, fair))

    def _claim(self, kind, *, at_rest=False):
        return lambda function: self.claims.append(Claim(_name_of(function), kind, at_rest, function))

    always = lemma = partialmethod(_claim, "always")
    never, sometimes = partialmethod(_claim, "never"), partialmethod(_claim, "sometimes")

    def example(self, layout, moves=(), *, players=None, wrong=False):
        players = players or self.players[0]
        return lambda function: self.examples.append(Example(_name_of(function), players, layout, moves, function))

    def distance(self):
        return lambda function: setattr(self, "estimate", function)

    def measure(self):
        return lambda function: self.measures.append(function)

    def player(self, seat):
        return c.Player(seat - 1)

    def won(self, who):
        return c.Condition(self._won[who].value)

    def end_turn(self):
        self.turn.set(self.turn.next)

    def win(self, who=None):
        if isinstance(who, c.Players):
            self._won.set_for(who.has)
        elif callable(who):
            self._won.set_for(who)
        else:
            self._won[self.turn if who is None else who].set()
        self.tie()

    def lose(self, who=None):
        if isinstance(who, c.Player) and c.acts():
            c.present(who.value)
        if who is not None:
            loses = who.has if isinstance(who, c.Players) else who if callable(who) else who.__eq__
            self._won.set_for(lambda player: ~loses(player))
        self.tie()

    def tie(self):
        if c.acts():
            self._over.set()
            raise c.Halt


class _Deferring(ast.NodeTransformer):
    """A value written outside a function has no moment of its own. This has it worked out wherever it is used."""

    def __init__(self):
        self._values = {}

    def visit_ImportFrom(self, node):
        return None

    def visit_Module(self, module):
        body = []
        for statement in filter(None, map(self.visit, module.body)):
            if isinstance(statement, ast.Assign) and _called(statement.value) not in _DECLARATIONS:
                self._values[statement.targets[0].id] = statement.value
            else:
                body.append(statement)
        return ast.Module(body, [])

    def visit_Assign(self, node):
        """Another name for such a value has no moment either."""
        if getattr(node.value, "id", None) in self._values:
            self._values[node.targets[0].id] = self._values[node.value.id]
            return ast.copy_location(ast.Pass(), node)
        return self.generic_visit(node)

    def visit_Name(self, node):
        return self._values.get(node.id, node)

    def visit_Call(self, node):
        self.generic_visit(node)
        for keyword in node.keywords if _called(node) in _WITH_DOMAINS else ():
            if keyword.arg not in ("name", "verb", "passing", "allowing", "default"):
                deferred = ast.Lambda(ast.arguments([], [], None, [], [], None, []), keyword.value)
                keyword.value = ast.copy_location(deferred, keyword.value)
        return node


def _called(node):
    function = getattr(node, "func", None)
    return getattr(function, "attr", None) or getattr(function, "id", None)


def _requires_of_arguments(function):
    """Whether a `require` names an argument, or a local that was made from one."""
    names = {argument.arg for argument in function.args.args}
    for statement in function.body:
        if any(isinstance(node, ast.Name) and node.id in names for node in ast.walk(statement)):
            if isinstance(statement, ast.Assign):
                names.add(statement.targets[0].id)
            elif _called(getattr(statement, "value", None)) == "require":
                return True
    return False


class RulesFile:
    def __init__(self, source):
        self.turns_cards = ".turn_down(" in source
        module = _Deferring().visit(ast.parse(source))
        functions = [node for node in module.body if isinstance(node, ast.FunctionDef)]
        self._requiring_of_arguments = {function.name for function in filter(_requires_of_arguments, functions)}
        self._refilling = {function.name for function in functions if re.search(SHUFFLES, ast.unparse(function))}
        self._code = compile(module, "generated.py", "exec")

    def game(self, setup):
        now.players, now.deck = setup.players, setup.whole
        words = {
            **vars(c),
            "can": can,
            "face": face,
            "pack": pack,
            "Game": partial(Game, setup, self._requiring_of_arguments, self._refilling),
        }
        words |= dict.fromkeys(["repair", "variant", "house_rule"], str)
        exec(self._code, words)
        game = next(value for value in words.values() if isinstance(value, Game))
        if not any(zone.kind == "stock" for zone in game.zones):
            game.stock()
        game.cards_placed = words.get("cards_placed")
        return game
