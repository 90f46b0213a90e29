"""Plays a rules file as "How a game runs" in docs/language.md says. It imports nothing of cardproof.

What can happen in play is a goal: a kind and a name, such as ("gap", "draw") or ("violates", "hands-only-shrink").
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations, permutations, product, takewhile
from typing import NamedTuple

from . import concrete as c
from .concrete import CHOOSING, DOWN, KNOWN, OVER, OWED, SHUFFLED, TURN, UNSEEN_CELLS, now
from .declarations import judged


class Fault(NamedTuple):
    kind: str
    rule: str


class Step(NamedTuple):
    """One firing. `move` is None if it follows by itself. An `idle` step is a pass, luck, or has no choice.

    `sights` has, for each argument: who is to see it, whether the player chose it, and it.
    """

    rule: str | None
    arguments: tuple
    move: str | None
    idle: bool
    after: "tuple | Fault"
    sights: tuple = ()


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

    def __init__(self, rules_file, setup, *, relaxed=False):
        self.game, self.setup, self.deck, self.nodes = rules_file.game(setup), setup, setup.deck, {}
        self._declared = {}
        if relaxed:
            moves, musts = self.game.pruning.relaxed_moves, [rule for rule in self.game.rules if rule.kind != "may"]
            self.game.rules = [replace(rule, allowing=rule.allowing and moves) for rule in musts] + moves
        self._stock, self._turns_cards = self.game.the_stock, rules_file.turns_cards
        self._empty = {KNOWN: (), SHUFFLED: False, OWED: (), CHOOSING: (), DOWN: ()}
        self._places = {}
        for zone in self.game.zones:
            self._empty |= {(zone.label, index): () for index in zone.indexes}
            self._places |= {self.label(zone, index): (zone, index) for index in zone.indexes}
            if zone.kind == "table":
                self._empty |= {(f"{zone.label} under", top): () for top in self.deck}
        self.card_cells = [cell for cell in self._empty if cell not in (*UNSEEN_CELLS, DOWN)]
        for table in (zone for zone in self.game.zones if zone.kind == "table"):
            self._empty |= {(each.label, top): each.initial for each in table.fields for top in self.deck}
        self._empty |= {(each.label, index): each.initial for each in self.game.counters for index in each.indexes}
        self.cells = list(self._empty)

    def label(self, piece, index):
        if getattr(piece, "per_card", False):
            copies = self.setup.whole.named(name := self.setup.whole.faces[index].name)
            return f"{piece.label} {name}" + f".{copies.index(index) + 1}" * (len(copies) > 1)
        numbered = len(piece.indexes) > 1 or (getattr(piece, "per_player", False) and max(self.game.players) > 1)
        return f"{piece.label} {index + 1}" if numbered else piece.label

    def held(self, state):
        return dict(zip(self.cells, state, strict=True))

    @property
    def can_be_dealt(self):
        return sum(count for _, _, count in self.game.shares) + self.game.least_left <= len(self.deck)

    def deals(self):
        """Every deal, as a deal file has it, but with the stock in no particular order."""

        def deal_on(shares, left):
            if not shares:
                yield {self._stock.label: left}
                return
            zone, index, count = shares[0]
            given = self.game.given.get((zone.label, index))
            for cards in [given] if given else (permutations if zone.kind == "pile" else combinations)(left, count):
                for rest in deal_on(shares[1:], tuple(card for card in left if card not in cards)):
                    yield {self.label(zone, index): cards, **rest}

        return deal_on(
            self.game.shares, tuple(card for card in self.deck if card not in sum(self.game.given.values(), ()))
        )

    def deal_from(self, order):
        """The deal that a deck in that order gives."""
        game, deal = self.game, {}
        left = [card for card in order if card not in sum(game.given.values(), ())]
        for zone in dict.fromkeys(zone.label for zone, _, _ in game.shares):
            shares, rounds = [share for share in game.shares if share[0].label == zone], game.in_rounds[zone]
            hands = [list(game.given.get((zone, index), ())) for _, index, _ in shares]
            turns = [copy - 1 for copy in rounds] if isinstance(rounds, list) else []
            while short := [index for _, index, count in shares if len(hands[index]) < count]:
                index = turns.pop(0) if turns else min(short, key=lambda k: len(hands[k])) if rounds else short[0]
                hands[index] += [left.pop(0)] if index in short else []
            deal |= {self.label(piece, index): tuple(hands[index]) for piece, index, _ in shares}
        return deal | {self._stock.label: tuple(left)}

    def lay_out(self, deal, *, order_known, dealt=True):
        cells = dict(self._empty)
        for label, cards in deal.items():
            zone, index = self._places[label]
            in_order = cards[::-1] if zone.kind == "pile" and zone.bottom_first else cards
            cells[zone.label, index] = tuple(in_order if zone.kind == "pile" else sorted(cards))
            if dealt and (face_up := self.game.face_up.get(zone.label)) is not None:
                cells[DOWN] = tuple(sorted(cells[DOWN] + cells[zone.label, index][face_up:]))
        cells[KNOWN] = tuple(deal.get(self._stock.label, ())) if order_known else ()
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
                if not (place[0].kind == "slot" and cells[place[0].label, place[1]])
            ]
            tables = [place for place in free if place[0].kind == "table"]
            zone, index = random.choice(free + tables + crowded)
            cell = zone.label, index
            if zone.kind == "table" and cells[cell] and random.random() < 0.4:
                cell = f"{zone.label} under", random.choice(cells[cell])
            elif zone.kind == "table":
                cells |= {(each.label, card): random.randint(0, each.maximum) for each in zone.fields}
            cells[cell] = (card, *cells[cell]) if zone.kind == "pile" else tuple(sorted([card, *cells[cell]]))
        for counter in (each for each in self.game.counters if each.label not in ("over", "won")):
            if isinstance(counter, c.Counter):
                values = [counter.minimum, 0, 1, 2, counter.maximum - 1, counter.maximum]
            elif isinstance(counter, c.NamedCounter):
                values = range(len(counter.names))
            else:
                values = {c.Flag: [False, True], c.Role: range(self.setup.players), c.Mark: [None, *self.deck]}[
                    type(counter)
                ]
            cells |= {(counter.label, index): random.choice(values) for index in counter.indexes}
        cells[DOWN] = tuple(card for card in self.deck if self._turns_cards and random.random() < 0.3)
        return tuple(cells.values())

    def without_suits(self, cells):
        """What is left of some cells when each card is only its rank. A stack's cells go by its top card."""
        tables = [zone for zone in self.game.zones if zone.kind == "table"]
        of_stacks = {name for each in tables for name in (f"{each.label} under", *(f.label for f in each.fields))}
        plain, stacks = [], {card: [card // 4] for card in self.deck}
        for (name, index), held in cells.items():
            value = tuple(card // 4 for card in held) if isinstance(held, tuple) else held
            (stacks[index] if name in of_stacks else plain).append(value)
        return tuple(plain), tuple(sorted(map(tuple, stacks.values())))

    def up_to_copies(self, state):
        """The same for two states that differ only in which of two equal cards lies where."""
        if isinstance(state, Fault):
            return state
        faces = dict.fromkeys(tuple(self.setup.whole.named(self.setup.whole.faces[card].name)) for card in self.deck)
        renamings = product(*([dict(zip(cards, each, strict=True)) for each in permutations(cards)] for cards in faces))
        return min(
            repr(self._renamed(state, {old: new for part in parts for old, new in part.items()})) for parts in renamings
        )

    def _renamed(self, state, new):
        ordered = {KNOWN[0], *(zone.label for zone in self.game.zones if zone.kind == "pile")}
        marks = {each.label for each in self.game.counters if isinstance(each, c.Mark)}
        own = {(each.label, index) for each in (*self.game.zones, *self.game.counters) for index in each.indexes}
        own -= {(each.label, index) for each in self.game.counters if each.per_card for index in each.indexes}
        cells = {}
        for (label, index), held in self.held(state).items():
            if (label, index) in (*self.card_cells, KNOWN, DOWN):
                held = (tuple if label in ordered else sorted)(map(new.get, held))
            is_by_card = (label, index) not in (*own, *UNSEEN_CELLS, DOWN)
            cells[label, new[index] if is_by_card else index] = new.get(held) if label in marks else held
        return [cells[cell] for cell in self.cells]

    def seen_by(self, state, seat):
        """The cards and the counters that a player sees, outside a simultaneous choice."""
        self._enter(state)
        team = self.game.team_of(c.Player(seat)).value

        def sees(piece, index):
            return {"everyone": True, "owner": index == seat, "team": index in team, "others": index != seat}.get(
                piece.seen_by
            )

        hidden = [now.cells[zone.label, k] for zone in self.game.zones for k in zone.indexes if not sees(zone, k)]
        cards = {card for cell in self.card_cells for card in now.cells[cell]}.difference(*hidden, now.cells[DOWN])
        counters = [each for each in self.game.counters[3:] if not each.label.startswith("(")]
        return cards, {
            each.label if each.per_card else self.label(each, k)
            for each in counters
            for k in each.indexes
            if sees(each, k)
        }

    def words_seen(self, state, step, seat):
        """The arguments of a step, as a player sees them."""
        in_sight, words = self.seen_by(state, seat)[0] | self.seen_by(step.after, seat)[0], []
        for sight, is_chosen, argument in step.sights:
            knows = is_chosen and self.held(state)[TURN] == seat
            if sight == "secret" and not knows:
                words.append("?")
            elif isinstance(argument, c.Card | c.Stack | c.Subset):
                cards = argument.value if isinstance(argument, c.Subset) else [argument.value]
                known = [card for card in cards if knows or sight == "shown" or card in in_sight]
                words += sorted(now.deck.faces[card].name if card in known else "?" for card in cards)
            else:
                words.append(_word(argument))
        return words

    def scores(self, state):
        label = self.game.scores.label if self.game.scores else "won"
        return tuple(int(self.held(state)[label, seat]) for seat in range(self.setup.players))

    def orders_of(self, state):
        """The state with each order of the stock that a deal could have given it."""
        cells = self.held(state)
        unknown = [card for card in cells[self._stock.label, 0] if card not in cells[KNOWN] and not cells[SHUFFLED]]
        return [tuple({**cells, KNOWN: cells[KNOWN] + order}.values()) for order in permutations(unknown)]

    def winners(self, state):
        return tuple(seat + 1 for seat in range(self.setup.players) if self.held(state)["won", seat])

    def _enter(self, state):
        now.cells, now.players, now.stacks = self.held(state), self.setup.players, []
        now.deck = self.setup.whole
        now.may_act = now.skipping = False

    def evaluate(self, state, function, *arguments):
        self._enter(state)
        return c.value_of(function(*arguments))

    def declared_of(self, state):
        if state not in self._declared:
            self._enter(state)
            self._declared[state] = self.game.pruning.said_of_moves()
        return self._declared[state]

    def node(self, state):
        if state not in self.nodes:
            self._enter(state)
            self.nodes[state] = self._examine()
        return self.nodes[state]

    def fired(self, rule, state):
        """What each of a rule's allowed choices leads to, whether or not it is the one that is due."""
        self._enter(state)
        return [self._fire(rule, arguments).after for arguments in rule.allowed()]

    def _examine(self):
        game, node = self.game, Node(over=now.cells[OVER])
        for rule in (rule for rule in game.rules if rule.bans):
            node.shows |= {("meets", ban) for each in rule.choices() for ban in rule.forbidden_by(each)}
        conflict = self._conflict(node)
        drawing = not node.over and now.cells[OWED] and self._stock.value
        if node.over or drawing:
            due = None
        elif now.cells[CHOOSING]:
            due = self._due_as(game.rules[now.cells[CHOOSING][0]])
        else:
            due = (not now.cells[OWED] and conflict) or self._due()
        node.at_rest = not node.over and due is None and not now.cells[OWED]
        self._judge(node, speaks=node.over or not (now.cells[OWED] or now.cells[CHOOSING]))
        if isinstance(due, Fault):
            node.steps = [Step(None, (), None, True, due)]
        elif drawing:
            node.steps = [self._draw(card) for card in self._stock.top.members()]
        elif due and due.kind == "simultaneous" and not now.cells[CHOOSING]:
            cells = _next_to_choose(dict(now.cells), game.rules.index(due), self._seats_for(due), now.cells[TURN])
            node.steps = [Step(None, (), None, True, tuple(cells.values()))]
        elif due or node.at_rest:
            in_force = [due, *due.allowing] if due else [rule for rule in game.rules if rule.kind == "may"]
            node.steps = [self._fire(rule, arguments) for rule in in_force for arguments in rule.allowed()]
        elif not node.over:
            owed, *later = now.cells[OWED]
            after = tuple({**now.cells, OWED: tuple(later)}.values())
            node.steps = [
                Step(None, (), None, True, after if owed.while_it_lasts else Fault("gap", game.rules[owed.rule].name))
            ]
        return node

    def _draw(self, card):
        """The next card that a rule has dealt."""
        before, (owed, *later) = now.cells, now.cells[OWED]
        now.cells, now.may_act = dict(before), True
        c._move(card, c.Place(owed.kind, owed.cell))
        if owed.face_up is not None and owed.count > owed.face_up:
            card.turn_down()
        now.cells[OWED] = (*[owed._replace(count=owed.count - 1)] * (owed.count > 1), *later)
        after, now.cells, now.may_act = tuple(now.cells.values()), before, False
        move = f"deal {_word(card)}" if before[SHUFFLED] else None
        return Step(None, (card.value,), move, True, after, (("usual", False, card),))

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
        for rule in (rule for rule in self.game.rules if rule.kind != "may" and (rule.refills or not now.cells[OWED])):
            if due := self._seats_for(rule) and rule if rule.kind == "simultaneous" else self._due_as(rule):
                return due
        return None

    def _due_as(self, rule):
        """The rule if it can fire, or the fault if it has to and cannot."""
        if rule.allowed():
            return rule
        if rule.bans and rule.choices():
            return Fault("contradiction", rule.name)
        if rule.domains and not rule.requires_of_arguments and rule.is_met(rule.missing_arguments()):
            return Fault("gap", rule.name)
        return None

    def _seats_for(self, rule):
        cells, seats = now.cells, []
        for seat in range(self.setup.players):
            now.cells = {**cells, TURN: seat}
            seats += [seat] * bool(self._due_as(rule))
        now.cells = cells
        return tuple(seats)

    def _judge(self, node, *, speaks):
        for claim in self.game.claims:
            said = judged(claim.function) if speaks and (node.at_rest or not claim.at_rest) else None
            node.verdicts[claim.name] = holds = None if said is None else said != (claim.kind == "never")
            if holds is (claim.kind == "sometimes"):
                node.shows.add(("meets" if holds else "violates", claim.name))
        if sorted(card for cell in self.card_cells for card in now.cells[cell]) != list(self.deck):
            node.shows.add(("violates", "cards-conserved"))

    def _fire(self, rule, arguments):
        before, values = now.cells, tuple(each.value for each in arguments.values())
        drawn = [name for name in arguments if isinstance(rule.domain(name, arguments), c.Draw)]
        only_draws = rule.kind != "may" and len(drawn) == len(arguments) == 1
        # The deal settles the stock's order, so a draw is a move of chance only after a shuffle.
        by_chance = before[SHUFFLED]
        is_move = rule.kind == "may" or (bool(arguments) and (by_chance or not only_draws))
        move = _written(rule, [each for name, each in arguments.items() if by_chance or name not in drawn])
        sights = tuple(
            (vars(rule.domain(name, arguments)).get("sight"), rule.kind != "chance" and name not in drawn, each)
            for name, each in arguments.items()
        )
        arguments = {name: c.copy(each) for name, each in arguments.items()}
        now.cells, now.may_act, now.rule = dict(before), True, self.game.rules.index(rule)
        now.stacks = [each for each in arguments.values() if isinstance(each, c.Stack)]
        if drawn and not before[KNOWN]:
            now.cells[KNOWN] = (arguments[drawn[0]].value,)
        try:
            if any(owed.rule == now.rule for owed in before[OWED]):
                raise c.Gap
            with suppress(c.Halt):
                if rule.done is not None:
                    rule.done.set()
                rule.function(**arguments)
            if choosing := before[CHOOSING]:
                _next_to_choose(now.cells, now.rule, choosing[1][1:], choosing[2])
            after = tuple(now.cells.values())
        except c.Gap:
            after = Fault("gap", rule.name)
        now.cells, now.may_act, now.skipping = before, False, False
        idle = rule.passing or rule.kind == "chance" or only_draws or not is_move
        return Step(rule.name, values, move if is_move else None, idle, after, sights)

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
        by_name = {" ".join([step.rule, *step.move.split()[1:]]): step for step in steps if step.rule}
        return by_name | {step.move: step for step in reversed(steps)}

    def play(self, deal, moves):
        return self.play_from(self.lay_out(deal, order_known=True), moves)

    def play_from(self, state, moves):
        """The goals that the last move shows, and the state before each move and at the end. None if one is illegal."""
        shown, state = self.settle(state)
        states = [state]
        for move in moves:
            if not (step := self.moves(state).get(move)):
                return None
            shown, state = self.settle(step.after)
            shown.add(("fires", step.rule))
            states.append(state)
        return shown, states

    def is_right(self, example):
        deal, counters = {}, {self.label(each, k): (each.label, k) for each in self.game.counters for k in each.indexes}
        for label, name in (each for each in example.layout.items() if each[0] not in counters):
            deal[label] = (next(card for card in self.setup.whole.named(name) if (card,) not in deal.values()),)
        cells = self.held(self.lay_out(deal, order_known=True, dealt=False))
        state = tuple(
            (cells | {counters[label]: value for label, value in example.layout.items() if label in counters}).values()
        )
        if example.moves:
            played = self.play_from(state, example.moves)
            if not played or isinstance(state := played[1][-1], Fault):
                return False
        self._enter(state)
        return bool(judged(example.function))


def _next_to_choose(cells, rule, seats, turn_before):
    cells[TURN], cells[CHOOSING] = (seats[0], (rule, seats, turn_before)) if seats else (turn_before, ())
    return cells


def _word(argument):
    if isinstance(argument, c.Card | c.Stack):
        return now.deck.names[argument.value]
    return argument.name if isinstance(argument, c.Named) else str(argument.value + isinstance(argument, c.Player))


def _written(rule, arguments):
    words = [rule.verb]
    for index, argument in enumerate(arguments):
        if isinstance(argument, c.Subset):
            later = arguments[index + 1 :]
            run = list(takewhile(lambda each: isinstance(each, c.Card | c.Stack | c.Subset), later))
            could_be_a_card = any(
                now.deck.named(name) for each in later[len(run) :][:1] for name in vars(each).get("names", ())
            )
            words += [now.deck.names[card] for card in argument.value]
            words += ["/"] * (could_be_a_card or any(isinstance(each, c.Subset) and not each.is_single for each in run))
        else:
            words.append(_word(argument))
    return " ".join(words)
