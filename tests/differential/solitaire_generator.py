"""Writes solitaires at random. Their piles are longer than in other games, and their moves seldom meet a gap."""

from typing import NamedTuple

from . import grammar
from .generator import Draft

# Which of a place's cards move, and whether that is one card. P is the place, and `card` an argument that lies there.
_TAKEN = {
    "pile": [
        *[("P.first", True)] * 4,
        *[("P.last", True), ("P.at(1)", True), ("card", True), ("card", True)],
        *[("P.down_to(card)", False)] * 4,
        *[("P.top(2)", False), ("P.top(3)", False), ("P.top({number})", False), ("P", False)],
        *[("P.where(lambda c: c.rank <= card.rank)", False), ("P.top(3).without(P.first)", False)],
    ],
    "heap": [("card", True)] * 4 + [("P", False)],
    "slot": [("P", True)],
}
# What a card A must be to go on a card B.
_FITS = ["A.rank + 1 == B.rank", "A.rank < B.rank", "A.rank >= B.rank", "abs(A.rank - B.rank) == 1", "A.suit == B.suit"]
_FITS += ["(A.colour != B.colour) & (A.rank <= B.rank)"]
# Tests of a card C that can be made on all cards at once.
_FLAG_TESTS = ["~C.is_face_down", "~C.is_face_down", "C.is_face_down", "(moved[C] == 0)", "(moved[C] != 1)"]
_FLAG_TESTS += ["(moved[C] == 2)"]


class Zone(NamedTuple):
    name: str
    kind: str
    copies: int
    is_alike: bool

    @property
    def cards(self):
        return self.name if self.copies == 1 and self.kind != "slot" else f"{self.name}.together"

    @property
    def places(self):
        return [self.name] if self.copies == 1 else [f"{self.name}[{k + 1}]" for k in range(self.copies)]


class SolitaireDraft(Draft):
    PLAYERS = ((1,),)
    SIZES = ((1,),)
    PACKS = ((4, 1), (5, 1), (2, 2), (3, 2), (3, 2), (2, 3), (4, 1), (5, 1), (4, 2), (2, 4), (3, 3))
    DECLARING_DECKS, PRUNING = 0.35, 0.55
    DECKS = (*grammar.DECKS, ("pack(copies=2)", "A2", 2), ("pack(copies=2)", "AQK", 1), ("pack(jokers=1)", "QK", 3))

    def _write_rules(self):
        self._zones, self._moves, self._counters, self._marks_cards = [], [], [], self.chance(0.25)
        self._room = len(self.deck)
        for kind in ["pile", *self.random.choices(["pile", "pile", "pile", "heap", "slot"], k=self.pick([1, 1, 2]))]:
            self._declare_zone(kind)
        self._deal()
        self._declare_extras()
        self._declare_win()
        for _ in range(self.pick([1, 2, 2, 3])):
            self._move(self.pick(self._zones), self.pick(self._zones))
        if self.chance(0.3):
            self._turning()
        self._has_any_rule = self._counters and self.chance(0.2)
        if self._has_any_rule:
            self._rule(self.pick(["may", "must", "once"]))
        elif self._placed:
            # This tells the executor what a score counts if none is declared.
            self.lines += ["", "def cards_placed():", f"    return {self._placed}"]
        self._declare_ending()
        if self.chance(0.15):
            # A run that is laid on its own pile stays as it is, but native code has to notice that.
            pile = self._place(self._zones[0], "here", domains := {})
            self._may(domains, [], [f"{pile}.top(2).move_to({pile})"])

    def _declare_zone(self, kind):
        copies = self.pick([1, 2, 2, 3])
        zone = Zone(self.fresh(kind), kind, copies, copies > 1 and self.chance(0.6))
        options = f", copies={copies}" * (copies > 1) + ", interchangeable=True" * zone.is_alike
        options += ", bottom_first=True" * (kind == "pile" and self.chance(0.5))
        self.lines.append(f'{zone.name} = game.{kind}("{zone.name}"{options})')
        self._zones.append(zone)
        self._add("zone", zone.name)
        if not zone.is_alike:
            self.pieces.setdefault(kind, []).extend(zone.places)

    def _deal(self):
        first, *others = self._zones
        for zone in (zone for zone in others if self.chance(0.4) and zone.copies < self._room - 1):
            self.lines.append(f"game.deal(1, to={zone.name}{self._deal_options(zone.kind)})")
            self._room -= zone.copies
        face_up = ", face_up=1" * ("suits" in self.pieces and self.chance(0.25))
        if first.copies == 1 or self.chance(0.4):
            self.lines.append(f"game.deal_rest(to={first.name}{face_up})")
            return
        order = self.random.choices(range(1, first.copies + 1), k=self._room - self.pick([0, 0, 0, 1, 2]))
        counts = [order.count(copy + 1) for copy in range(first.copies)]
        rounds = self.pick([order or True, order[:3] or True, True, False])
        self.lines.append(f"game.deal({counts}, to={first.name}, in_rounds={rounds}{face_up})")
        if len(order) < self._room:
            self.lines.append("stock = game.stock()")
            place = self._place(self.pick(self._zones), "there", domains := {"card": "stock.top"})
            self._may(domains, [], [f"card.move_to({place})"])

    def _declare_extras(self):
        if self._marks_cards:
            self.lines.append(f'moved = game.counter("moved", {self.pick([1, 1, 2])}, per_card=True)')
        if self.chance(0.4):
            self.lines += ['counter0 = game.counter("counter0", 2)', 'flag0 = game.flag("flag0")']
            self._counters += ["counter0", "flag0"]
            self.pieces |= {"counter": ["counter0"], "flag": ["flag0"]}
        if has_score := self.chance(0.3):
            self.lines.append(f"score0 = game.score({self.pick(['', 'minimum=-9, maximum=40'])})")
            self._counters.append("score0")
        self._has_score = has_score

    def _declare_win(self):
        first, home = self._zones[0], Zone("home", self.pick(["heap", "pile"]), 1, False)
        self.lines.append(f'home = game.{home.kind}("home")')
        won, placed = self.pick(
            [
                ("home.size == game.deck.size", "home.size"),
                (f"home.size == {len(self.deck) - 1}", "home.size"),
                (f"{first.cards}.empty", f"-{first.cards}.size"),
                (f"home.size >= {len(self.deck) // 2}", None),
            ]
        )
        also = [self.condition()] * self.chance(0.25)
        self._function("game.must()", "rule", [], [f"require({', '.join([won, *also])})", "game.win()"])
        self._placed = not also and placed
        for source in (zone for zone in self._zones if self.chance(0.9 if zone is first else 0.6)):
            self._move(source, home)

    def _declare_ending(self):
        if self._has_score:
            # The score of this ending tells most layouts apart.
            zone = self._zones[0]
            digest = f"{zone.name}[k].total(lambda c: {self._digit(f'{zone.name}[k]')})"
            digest = f"{zone.name}.copies.total(lambda k: {digest})" if zone.copies > 1 else digest.replace("[k]", "")
            self._may({}, [], [*[f"score0.set({digest} % 37 - 5)"] * self.chance(0.4), "game.lose()"])
        elif self.chance(0.3):
            self._may({}, [], ["game.lose()"])

    def _digit(self, pile):
        return f"either(c.rank > 0, c.rank, 7) * ({pile}.depth_of(c) + 1)"

    def _place(self, zone, name, domains):
        if zone.copies == 1 or (not zone.is_alike and self.chance(0.3)):
            return self.pick(zone.places)
        domains[name] = f"{zone.name}.copies"
        return f"{zone.name}[{name}]"

    def _flag_test(self, card):
        tests = [test for test in self.usable(_FLAG_TESTS) if self._marks_cards or "moved" not in test]
        return self.pick(tests or ["C.exists"]).replace("C", card)

    def _move(self, source, target):
        (taken, is_one), domains, wanted = self.pick(_TAKEN[source.kind]), {}, []
        if "card" in taken and source.copies > 1 and self.chance(0.7):
            domains["card"] = source.cards
            here = f"{source.name}[{source.name}.copies.the(lambda k: {source.name}[k].has(card))]"
        else:
            here = self._place(source, "here", domains)
            if "card" in taken:
                domains["card"] = f"lambda here: {here}" if domains else here + ".top(2)" * (source.kind == "pile")
        if "lambda" not in domains.get("card", "lambda") and self.chance(0.3):
            domains["card"] += f".where(lambda c: {self._flag_test('c')})"
        lead = "card" if "card" in taken else taken if is_one else "P.first" if source.kind == "pile" else None
        taken, lead = self.fill(taken.replace("P", here), 0), lead and lead.replace("P", here)
        wanted += [f"{lead}.exists" if lead else f"~{here}.empty"]
        there = self._place(target, "there", domains)
        top = {"pile": f"{there}.first", "slot": there}.get(target.kind)
        if lead and top and self.chance(0.8):
            fits = self.pick(self.usable(_FITS)).replace("A", lead).replace("B", top)
            wanted.append(f"({fits}) | {there}.empty" if self.chance(0.85) else fits)
        elif lead and target.name == "home":
            wanted.append(f"game.deck.all(lambda c: home.has(c) | ~(c.rank < {lead}.rank))")
        elif target.name != "home":
            wanted.append(f"{there}.empty" if target.kind == "slot" else f"{there}.size < {self.pick([1, 2, 3])}")
        if lead and self.chance(0.2):
            wanted.append(self._flag_test(lead))
        if self.chance(0.15):
            with self.scope(*[("card", "card")] * ("card" in domains)):
                wanted.append(self.condition())
        ways = ["move_to"] * 3 + ["move_under"] * (target.kind == "pile" and (is_one or source.kind == "pile"))
        ways += ["turn_onto"] * (source.kind == target.kind == "pile" and not is_one)
        effect = f"{taken}.{self.pick(ways)}({there})"
        if not is_one and (target.kind == "slot" or (source.kind, target.kind) == ("heap", "pile")):
            return
        if is_one and top and "together" not in domains.get("card", "") and self.chance(0.2):
            effect, wanted = f"exchange({taken}, {top})", [*wanted, f"{top}.exists"]
        self._may(domains, wanted, [*self._side_effects(lead), effect])

    def _side_effects(self, card):
        effects = [f"{card}.turn_up()", f"{card}.turn_down()"] * bool(card and "suits" in self.pieces)
        effects += [f"moved[{card}].set(1)"] * 3 * bool(card and self._marks_cards)
        effects += ["counter0.set((counter0 + 1) % 3)", "flag0.set(~flag0)"] * ("flag0" in self._counters)
        scoring = ["score0.set(least(score0 + 1, 2))", *[f"score0.set({self.random.randint(-9, 40)})"] * 5]
        scores = [self.pick(scoring)] * (self._has_score and self.chance(0.6))
        return scores + ([self.pick(effects)] if effects and self.chance(0.35) else [])

    def _turning(self):
        """A move that can be made again and again."""
        piles = [zone for zone in self._zones if zone.kind == "pile"]
        one = self._place(self.pick(piles), "here", domains := {})
        other = self._place(self.pick(piles), "there", more := {})
        turned = f"{one}.top({self.pick([1, 2, 3])}).turn_onto({other})"
        talon = [f"with when({one}.empty): {other}.turn_onto({one})", f"with otherwise(): {turned}"]
        effects = self.pick([[f"{one}.turn_over()"], [f"{one}.top(1).move_under({one})"], talon, talon])
        self._may(domains | (more if effects is talon else {}), [], [*self._side_effects(None), *effects])
        self.repeatable.append(self.rules[-1])

    def _may(self, domains, wanted, effects):
        options = ", ".join(f"{name}={domain}" for name, domain in domains.items())
        body = [f"require({each})" for each in wanted] + effects
        name = self._function(f"game.may({options})", "rule", list(domains), body)
        seen = [("card", "card")] * ("card" in domains and domains["card"] != "stock.top")
        self.rules.append((name, "may", seen))
        self._moves.append((options, list(domains), body))

    def _relaxed_moves(self):
        """Most of the real ones, some without a requirement."""
        for options, names, body in (move for move in self._moves if self.chance(0.8)):
            yield options, names, [body[0], *body[2:]] if "require" in "".join(body[1:2]) and self.chance(0.3) else body

    def _whole_state(self):
        """Only if the copies can be numbered, and every counter is one of those named here."""
        if self._marks_cards or any(zone.is_alike for zone in self._zones) or self._has_any_rule:
            return None
        values = ["game.deck.where(lambda c: c.is_face_down)", *self._counters]
        for zone in [*self._zones, Zone("home", "pile" if 'pile("home' in self.source else "heap", 1, False)]:
            listed = [f"*[{place}.at(depth) for depth in range({len(self.deck)})]" for place in zone.places]
            values += listed if zone.kind == "pile" else zone.places
        return values + ["stock.size"] * ("stock = " in self.source)
