"""Runs a rules file against the concrete language, for one set-up. It imports nothing of cardproof."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial, partialmethod

from . import concrete as c
from .concrete import now, value_of

_MOST_ON_OFFER = 600

# What a rules file may keep under a name of its own and is not a value of play.
_DECLARATIONS = {"Game", "open_point", "fact", "hand", "heap", "pile", "slot", "stock", "table"}
_DECLARATIONS |= {"counter", "flag", "role", "mark", "field"}


@dataclass(frozen=True)
class Setup:
    players: int
    size: int
    ranks: tuple[str, ...]
    suits: int
    readings: tuple[tuple[str, str], ...] = ()

    @property
    def deck(self):
        return tuple(card for card, name in enumerate(c.CARD_NAMES) if name[0] in self.ranks and card % 4 < self.suits)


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
    """`kind` is may, must or chance. Each of `domains` is a function of nothing, which gives what the file wrote."""

    name: str
    verb: str
    kind: str
    function: Callable
    domains: dict
    passing: bool
    allowing: tuple
    requires_of_arguments: bool
    bans: list = field(default_factory=list)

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


def can(*rules):
    return c.Condition(any(rule.allowed() for rule in rules))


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


class Game:
    def __init__(self, setup, requiring_of_arguments, name, title="", *, players=1, **only_for_audits):
        self.setup, self._requiring_of_arguments = setup, requiring_of_arguments
        self.players = (players,) if isinstance(players, int) else tuple(players)
        self.zones, self.counters, self.shares, self.least_left = [], [], [], 0
        self.rules, self.facts, self.claims, self.examples, self.estimate = [], [], [], [], None
        self.turn, self._over, self._won = self.role("turn"), self.flag("over"), self.flag("won", per_player=True)
        self.everyone, self.size, self.deck = c.Players(range(setup.players)), c.Number(setup.size), c.Cards(setup.deck)

    opponents = property(lambda self: self.everyone.where(lambda player: player != self.turn))
    over = property(lambda self: c.Condition(self._over.value))

    def _zone(self, kind, name, *, per_player=False, copies=1, bottom_first=False):
        self.zones.append(zone := kind(name, per_player, copies))
        zone.bottom_first = bottom_first
        return zone

    heap, pile, slot = partialmethod(_zone, c.Heap), partialmethod(_zone, c.Pile), partialmethod(_zone, c.Slot)

    def hand(self, name="hand"):
        return self.heap(name, per_player=True)

    def stock(self, name="stock", *, at_least=0):
        self.least_left = at_least
        return self._zone(c.Stock, name)

    def table(self, name="table"):
        self.zones.append(c.Table(name))
        return self.zones[-1]

    def _counter(self, kind, initial, name, *, per_player=False):
        self.counters.append(counter := kind(name, per_player))
        counter.initial = initial
        return counter

    flag, role = partialmethod(_counter, c.Flag, False), partialmethod(_counter, c.Role, 0)
    mark = partialmethod(_counter, c.Mark, None)

    def counter(self, name, maximum, *, initial=0, per_player=False):
        counter = self._counter(c.Counter, initial, name, per_player=per_player)
        counter.maximum = maximum
        return counter

    def deal(self, count, *, to):
        counts = count if isinstance(count, list) else [count] * len(to.copies)
        self.shares += [(to, index, max(value_of(each), 0)) for index, each in enumerate(counts)]

    def open_point(self, name, question, readings, *, settled=False):
        return Point(dict(self.setup.readings).get(name, next(iter(readings))))

    def fact(self, name, *, about, default):
        self.facts.append(Fact(about, default))
        return self.facts[-1]

    def _rule(self, kind, /, *, name=None, verb=None, passing=False, allowing=(), **domains):
        def declare(function):
            named, requires = name or _name_of(function), function.__name__ in self._requiring_of_arguments
            self.rules.append(Rule(named, verb or named, kind, function, domains, passing, tuple(allowing), requires))
            return self.rules[-1]

        return declare

    may, must, chance = partialmethod(_rule, "may"), partialmethod(_rule, "must"), partialmethod(_rule, "chance")

    def must_not(self, *rules):
        def declare(function):
            for rule in rules:
                rule.bans.append((_name_of(function), function))

        return declare

    def _claim(self, kind, *, at_rest=False):
        return lambda function: self.claims.append(Claim(_name_of(function), kind, at_rest, function))

    always = lemma = partialmethod(_claim, "always")
    never, sometimes = partialmethod(_claim, "never"), partialmethod(_claim, "sometimes")

    def example(self, layout, moves=(), *, players=None, wrong=False):
        players = players or self.players[0]
        return lambda function: self.examples.append(Example(_name_of(function), players, layout, moves, function))

    def distance(self):
        return lambda function: setattr(self, "estimate", function)

    def player(self, seat):
        return c.Player(seat - 1)

    def won(self, who):
        return c.Condition(self._won[who].value)

    def end_turn(self):
        self.turn.set(self.turn.next)

    def win(self, who=None):
        if callable(who):
            self._won.set_for(who)
        else:
            self._won[self.turn if who is None else who].set()
        self.lose()

    def lose(self):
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
        for keyword in node.keywords if _called(node) in ("may", "must", "chance", "fact") else ():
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
        module = _Deferring().visit(ast.parse(source))
        functions = [node for node in module.body if isinstance(node, ast.FunctionDef)]
        self._requiring_of_arguments = {function.name for function in filter(_requires_of_arguments, functions)}
        self._code = compile(module, "generated.py", "exec")

    def game(self, setup):
        now.players = setup.players
        words = {**vars(c), "can": can, "Game": partial(Game, setup, self._requiring_of_arguments)}
        words |= dict.fromkeys(["repair", "variant", "house_rule"], str)
        exec(self._code, words)
        game = next(value for value in words.values() if isinstance(value, Game))
        if not any(zone.kind == "stock" for zone in game.zones):
            game.stock()
        return game
