"""Plays a rules file as "How a game runs" in docs/language.md says. It imports nothing of cardproof.

What can happen in play is a goal: a kind and a name, such as ("gap", "draw") or ("violates", "hands-only-shrink").
"""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations, permutations, takewhile
from typing import NamedTuple

from . import concrete as c
from .concrete import CARD_NAMES, KNOWN, OVER, SHUFFLED, now
from .declarations import judged


class Fault(NamedTuple):
    kind: str
    rule: str


class Step(NamedTuple):
    """One firing. `move` is None if it follows by itself. An `idle` step is a pass, luck, or has no choice."""

    rule: str | None
    arguments: tuple
    move: str | None
    idle: bool
    after: "tuple | Fault"


@dataclass
class Node:
    """All that is known of one state. `verdicts` has None for a claim that does not speak of it."""

    steps: list = field(default_factory=list)
    verdicts: dict = field(default_factory=dict)
    shows: set = field(default_factory=set)
    over: bool = False
    at_rest: bool = False


class FiresForEver(Exception):
    """Steps that follow by themselves go round in a circle."""


class Executor:
    """A state is the tuple of what each of `cells` holds."""

    def __init__(self, rules_file, setup):
        self.game, self.setup, self.deck, self.nodes = rules_file.game(setup), setup, setup.deck, {}
        self._stock = next(zone for zone in self.game.zones if zone.kind == "stock")
        self._empty = {KNOWN: (), SHUFFLED: False}
        self._places = {}
        for zone in self.game.zones:
            self._empty |= {(zone.name, index): () for index in zone.copies}
            self._places |= {self.label(zone, index): (zone, index) for index in zone.copies}
            if zone.kind == "table":
                self._empty |= {(f"{zone.name} under", top): () for top in self.deck}
        self._card_cells = [cell for cell in self._empty if cell not in (KNOWN, SHUFFLED)]
        for table in (zone for zone in self.game.zones if zone.kind == "table"):
            self._empty |= {(each.name, top): each.initial for each in table.fields for top in self.deck}
        self._empty |= {(each.name, index): each.initial for each in self.game.counters for index in each.copies}
        self.cells = list(self._empty)

    def label(self, piece, index):
        numbered = len(piece.copies) > 1 or (getattr(piece, "per_player", False) and max(self.game.players) > 1)
        return f"{piece.name} {index + 1}" if numbered else piece.name

    def held(self, state):
        return dict(zip(self.cells, state, strict=True))

    @property
    def can_be_dealt(self):
        return sum(count for _, _, count in self.game.shares) + self.game.least_left <= len(self.deck)

    def deals(self):
        """Every deal, as a deal file has it, but with the stock in no particular order."""

        def deal_on(shares, left):
            if not shares:
                yield {self._stock.name: left}
                return
            zone, index, count = shares[0]
            for cards in (permutations if zone.kind == "pile" else combinations)(left, count):
                for rest in deal_on(shares[1:], tuple(card for card in left if card not in cards)):
                    yield {self.label(zone, index): cards, **rest}

        return deal_on(self.game.shares, self.deck)

    def lay_out(self, deal, *, order_known):
        cells = dict(self._empty)
        for label, cards in deal.items():
            zone, index = self._places[label]
            in_order = cards[::-1] if zone.kind == "pile" and zone.bottom_first else cards
            cells[zone.name, index] = tuple(in_order if zone.kind == "pile" else sorted(cards))
        cells[KNOWN] = tuple(deal.get(self._stock.name, ())) if order_known else ()
        return tuple(cells.values())

    def scattered(self, random):
        """Any unfinished state at all, whether or not play can reach it."""
        cells = dict(self._empty)
        # Now and then one place gets nearly every card.
        roomy = [place for place in self._places.values() if place[0].kind != "slot"]
        crowded = [random.choice(roomy)] * random.choice([0, 0, 0, 50])
        for card in random.sample(self.deck, len(self.deck)):
            free = [
                place
                for place in self._places.values()
                if not (place[0].kind == "slot" and cells[place[0].name, place[1]])
            ]
            tables = [place for place in free if place[0].kind == "table"]
            zone, index = random.choice(free + tables + crowded)
            cell = zone.name, index
            if zone.kind == "table" and cells[cell] and random.random() < 0.4:
                cell = f"{zone.name} under", random.choice(cells[cell])
            elif zone.kind == "table":
                cells |= {(each.name, card): random.randint(0, each.maximum) for each in zone.fields}
            cells[cell] = (card, *cells[cell]) if zone.kind == "pile" else tuple(sorted([card, *cells[cell]]))
        for counter in (each for each in self.game.counters if each.name not in ("over", "won")):
            if isinstance(counter, c.Counter):
                values = [0, 1, 2, counter.maximum - 1, counter.maximum]
            else:
                values = {c.Flag: [False, True], c.Role: range(self.setup.players), c.Mark: [None, *self.deck]}[
                    type(counter)
                ]
            cells |= {(counter.name, index): random.choice(values) for index in counter.copies}
        return tuple(cells.values())

    def without_suits(self, cells):
        """What is left of some cells when each card is only its rank. A stack's cells go by its top card."""
        tables = [zone for zone in self.game.zones if zone.kind == "table"]
        of_stacks = {name for each in tables for name in (f"{each.name} under", *(f.name for f in each.fields))}
        plain, stacks = [], {card: [card // 4] for card in self.deck}
        for (name, index), held in cells.items():
            value = tuple(card // 4 for card in held) if isinstance(held, tuple) else held
            (stacks[index] if name in of_stacks else plain).append(value)
        return tuple(plain), tuple(sorted(map(tuple, stacks.values())))

    def orders_of(self, state):
        """The state with each order of the stock that a deal could have given it."""
        cells = self.held(state)
        unknown = [card for card in cells[self._stock.name, 0] if card not in cells[KNOWN] and not cells[SHUFFLED]]
        return [tuple({**cells, KNOWN: cells[KNOWN] + order}.values()) for order in permutations(unknown)]

    def winners(self, state):
        return tuple(seat + 1 for seat in range(self.setup.players) if self.held(state)["won", seat])

    def _enter(self, state):
        now.cells, now.players, now.stacks = self.held(state), self.setup.players, []
        now.may_act = now.skipping = False

    def evaluate(self, state, function, *arguments):
        self._enter(state)
        return c.value_of(function(*arguments))

    def node(self, state):
        if state not in self.nodes:
            self._enter(state)
            self.nodes[state] = self._examine()
        return self.nodes[state]

    def _examine(self):
        game, node = self.game, Node(over=now.cells[OVER])
        for rule in (rule for rule in game.rules if rule.bans):
            node.shows |= {("meets", ban) for each in rule.choices() for ban in rule.forbidden_by(each)}
        conflict = self._conflict(node)
        due = None if node.over else conflict or self._due()
        node.at_rest = not node.over and due is None
        self._judge(node)
        if isinstance(due, Fault):
            node.steps = [Step(None, (), None, True, due)]
        elif not node.over:
            in_force = [due, *due.allowing] if due else [rule for rule in game.rules if rule.kind == "may"]
            node.steps = [self._fire(rule, arguments) for rule in in_force for arguments in rule.allowed()]
        return node

    def _conflict(self, node):
        """Notes the rulings that have a say, and gives the fault of the first two that disagree."""
        faults = []
        for fact in self.game.facts:
            members = fact.about().members()
            said = [
                (name, value, {each.value for each in members if judged(function, each)})
                for name, function, value in fact.rulings
            ]
            node.shows |= {("meets", name) for name, _, about in said if about}
            for (name, value, about), (_, other_value, other_about) in combinations(said, 2):
                if value != other_value and about & other_about:
                    faults.append(Fault("contradiction", name))
        return faults[0] if faults else None

    def _due(self):
        for rule in (rule for rule in self.game.rules if rule.kind != "may"):
            if rule.allowed():
                return rule
            if rule.bans and rule.choices():
                return Fault("contradiction", rule.name)
            if rule.domains and not rule.requires_of_arguments and rule.is_met(rule.missing_arguments()):
                return Fault("gap", rule.name)
        return None

    def _judge(self, node):
        for claim in self.game.claims:
            said = judged(claim.function) if node.at_rest or not claim.at_rest else None
            node.verdicts[claim.name] = holds = None if said is None else said != (claim.kind == "never")
            if holds is (claim.kind == "sometimes"):
                node.shows.add(("meets" if holds else "violates", claim.name))
        if sorted(card for cell in self._card_cells for card in now.cells[cell]) != list(self.deck):
            node.shows.add(("violates", "cards-conserved"))

    def _fire(self, rule, arguments):
        before, values = now.cells, tuple(each.value for each in arguments.values())
        drawn = [name for name in arguments if isinstance(rule.domain(name, arguments), c.Draw)]
        only_draws = rule.kind != "may" and len(drawn) == len(arguments) == 1
        # The deal settles the stock's order, so a draw is a move of chance only after a shuffle.
        by_chance = before[SHUFFLED]
        is_move = rule.kind == "may" or (bool(arguments) and (by_chance or not only_draws))
        move = _written(rule, [each for name, each in arguments.items() if by_chance or name not in drawn])
        arguments = {name: c.copy(each) for name, each in arguments.items()}
        now.cells, now.may_act = dict(before), True
        now.stacks = [each for each in arguments.values() if isinstance(each, c.Stack)]
        if drawn and not before[KNOWN]:
            now.cells[KNOWN] = (arguments[drawn[0]].value,)
        try:
            with suppress(c.Halt):
                rule.function(**arguments)
            after = tuple(now.cells.values())
        except c.Gap:
            after = Fault("gap", rule.name)
        now.cells, now.may_act, now.skipping = before, False, False
        idle = rule.passing or rule.kind == "chance" or only_draws or not is_move
        return Step(rule.name, values, move if is_move else None, idle, after)

    def settle(self, state):
        """The goals that a state and the steps that follow it by themselves show, and where they lead."""
        shown, passed = set(), set()
        while not isinstance(state, Fault):
            if state in passed:
                raise FiresForEver
            passed.add(state)
            node = self.node(state)
            shown |= node.shows
            if not node.steps or node.steps[0].move is not None:
                return shown, state
            (step,) = node.steps
            shown, state = shown | {("fires", step.rule)}, step.after
        return shown | {tuple(state)}, state

    def moves(self, state):
        """The legal steps of a settled state, by their texts. A shared verb means the first rule that it can."""
        steps = [] if isinstance(state, Fault) else self.node(state).steps
        by_name = {" ".join([step.rule, *step.move.split()[1:]]): step for step in steps}
        return by_name | {step.move: step for step in reversed(steps)}

    def play(self, deal, moves):
        """The goals that the last move shows, and the state before each move and at the end. None if one is illegal."""
        shown, state = self.settle(self.lay_out(deal, order_known=True))
        states = [state]
        for move in moves:
            if not (step := self.moves(state).get(move)):
                return None
            shown, state = self.settle(step.after)
            shown.add(("fires", step.rule))
            states.append(state)
        return shown, states

    def is_right(self, example):
        deal = {label: tuple(map(CARD_NAMES.index, names.split())) for label, names in example.layout.items()}
        state = self.lay_out(deal, order_known=True)
        if example.moves:
            played = self.play(deal, example.moves)
            if not played or isinstance(state := played[1][-1], Fault):
                return False
        self._enter(state)
        return bool(judged(example.function))


def _written(rule, arguments):
    words = [rule.verb]
    for index, argument in enumerate(arguments):
        if isinstance(argument, c.Subset):
            run = takewhile(lambda later: not isinstance(later, c.Number | c.Player), arguments[index + 1 :])
            words += [CARD_NAMES[card] for card in argument.value]
            words += ["/"] * any(isinstance(later, c.Subset) and not later.is_single for later in run)
        elif isinstance(argument, c.Card | c.Stack):
            words.append(CARD_NAMES[argument.value])
        else:
            words.append(str(argument.value + isinstance(argument, c.Player)))
    return " ".join(words)
