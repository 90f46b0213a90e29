"""Writes rules files at random, as source. Each has a few kinds of piece, so that its rules meet on them."""

import re
from contextlib import suppress
from itertools import combinations
from random import Random

from . import grammar
from .declarations import Setup
from .phrases import Phrases, Unavailable

_RANKS = "A23456789TJQK"
_CHANGING = (
    "heap",
    "pile",
    "slot",
    "table",
    "field",
    "stock",
    "counter",
    "flag",
    "role",
    "mark",
    "phase",
    "trump",
    "score",
)
_NOTE = 'note = game.counter("note", 2)'
_CHANGEABLE = re.compile(
    r"\b(?:(?:hand|heap|pile|slot|counter|flag|role|mark|stack_|phase|trump|score)\d+|table|worth|stock)\b"
)


def draft(random, kind=None):
    """A game with its pieces and rules, and no claims yet."""
    while True:
        with suppress(Unavailable):
            return (kind or Draft)(random)


class Draft(Phrases):
    """A rules file, and its `setups` on one tiny deck under one set of readings."""

    PLAYERS = ((1,), (1,), (1,), (2,), (2,), (2, 3), (3, 2), (2, 1), (4, 2), (4,), (3,))
    SIZES = ((1,), (1,), (1,), (1, 2), (2,))
    # So many ranks, in so many suits.
    PACKS = ((3, 1), (4, 1), (5, 1), (2, 2), (2, 2), (2, 2), (3, 2), (1, 3), (1, 4), (2, 3))
    DECKS = grammar.DECKS
    # The shares of games that declare those.
    DECLARING_DECKS, PRUNING = 0.2, 0.4

    def __init__(self, random):
        players, self.sizes = random.choice(self.PLAYERS), random.choice(self.SIZES)
        count, suits = random.choice(self.PACKS)
        ranks = tuple(sorted(random.sample(random.choice(["A2345", _RANKS, "ATJQK"]), count), key=_RANKS.index))
        super().__init__(random, players, ranks, [])
        self._faces, self._options, self._example_counters = "", [], {}
        if self.chance(self.DECLARING_DECKS, "decks"):
            self._faces, ranks, suits = self.pick(self.DECKS)
            self._options.append(f"deck={self._faces}")
        self.ranks, deck = tuple(ranks), Setup(1, 1, ranks, suits, faces=self._faces)
        self.deck = [deck.whole.faces[card].name for card in deck.deck]
        self.lines, self.rules, self.repeatable, self.readings = [], [], [], {}
        self._labels, self._dealt, self._sharing_verbs = [], [], self.pick([0, 0, 0, 0, 0, 0.9])
        self._write_rules()
        readings = tuple(self.readings.items())
        self.setups = [
            Setup(seated, size, self.ranks, suits, readings, self._faces) for size in self.sizes for seated in players
        ]

    # Declarations

    def _add(self, kind, name, index=""):
        forms = {"": [name], "player": [name, name, f"{name}[{{player}}]"]}
        forms["copy"] = [f"{name}[1]", f"{name}[2]", f"{name}[{{number}} % 2 + 1]", f"{name}[{{number}}]"]
        forms["card"] = [f"{name}[{{card}}]"]
        forms["alike"] = [f"{name}[{{copy}}]"]
        self.pieces.setdefault(kind, []).extend(forms[index])
        if index == "copy":
            self.pieces.setdefault("numbered", []).append(name)

    def _spread(self, index):
        """The options of a zone or counter that has one copy, one for each player, numbered ones, or `alike` ones."""
        options = {"player": ", per_player=True", "copy": ", copies=2", "alike": ", copies=2, interchangeable=True"}
        sights = ["everyone", "nobody", *["owner", "team", "others"] * (index == "player")]
        return options.get(index, "") + f', seen_by="{self.pick(sights)}"' * self.chance(0.25)

    def _make_alike(self, name, kind):
        size = f"either({name}[k].empty, 0, {name}[k].{'rank' if kind == 'slot' else 'size'})"
        self.pieces |= {"alike": [name], "scalarset": [f"{name}.copies"]}
        self.pieces["some_copy"] = [f"{name}.copies.{best}(lambda k: {size})" for best in ("highest", "lowest")]
        self.pieces["alike_cards"] = [f"{name}[one]{'.first' * (kind == 'pile')}"]

    def _deal_options(self, kind):
        face_up = self.pick(["0", "1", "1"] if kind == "pile" else ["0"])
        return f", face_up={face_up}" * ("suits" in self.pieces and self.chance(0.1, "faces"))

    def _declare_zones(self):
        kinds = [self.pick(["hand", "hand", "heap"]), *self.random.choices(["heap", "pile", "pile", "slot"], k=2)]
        kinds = kinds[: self.pick([1, 2, 2, 3, 3])]
        kinds = {
            "piles": ["pile", *kinds[:2]],
            "runs": ["pile", "pile", *kinds[:1]],
            "slots": [*kinds[:2], "slot"],
        }.get(self.theme, kinds)
        room, given, undealt = len(self.deck) - self.pick([0, 1, 1, 2]), False, []
        for kind in kinds:
            name, index = self.fresh(kind), "player" if kind == "hand" else self.pick(["", "", "player", "copy"])
            if kind != "hand" and "alike" not in self.pieces and self.chance(0.08, "copies"):
                index = "alike"
                self._make_alike(name, kind)
            options = self._spread(index).replace(", per_player=True", ", per_player=True" * (kind != "hand"))
            self._add("zone", name)
            options += ", bottom_first=True" * (kind == "pile" and self.chance(0.4))
            self.lines.append(f'{name} = game.{kind}("{name}"{options})')
            self._add("heap" if kind == "hand" else kind, name, index)
            if kind in ("hand", "heap") and index == "player":
                self._add("hands", name)
            copies = {"": 1, "player": self.players[0], "copy": 2, "alike": 2}[index]
            self._labels.append(
                f"{name} 1" if index in ("copy", "alike") or (index and max(self.players) > 1) else name
            )
            counts = {"1": copies}
            if kind != "slot":
                counts |= {"2": 2 * copies, "game.size": self.sizes[0] * copies}
                counts |= {"either(game.everyone.size == 2, 2, 1)": copies * (1 + (self.players[0] == 2))}
                counts |= {"[2, 1]": 3, "[0, game.size]": self.sizes[0]} if index == "copy" else {}
                counts |= {"3": 3} if copies == 1 else {}
            if "suits" in self.pieces and not given and index != "player" and self.chance(0.3):
                names = self.random.sample(self.deck, copies if kind == "slot" else self.pick([copies, 2]))
                counts, given = {repr(names if index else " ".join(names)): len(names)}, True
            fitting = [written for written, cards in counts.items() if cards <= room]
            if fitting and (not self._dealt or self.chance(0.75)):
                options = self._deal_options(kind) + ", in_rounds=True" * self.chance(0.3)
                self.lines.append(f"game.deal({(written := self.pick(fitting))}, to={name}{options})")
                room -= counts[written]
                self._dealt.append(name)
            elif kind != "slot":
                undealt.append((name, kind))
        if self.chance(0.2, "stacks", "fields"):
            self.lines.append('table = game.table("table")')
            self._add("table", "table")
            if room and self.chance(0.8):
                self.lines.append(f"game.deal({self.random.randint(1, min(room, 2))}, to=table)")
            if self.chance(0.6, "fields"):
                self.lines.append(f'worth = table.field("worth", 2, initial={self.pick([0, 0, 1])})')
                self._add("field", "worth")
        if self.chance(0.6, "stock", "rounds"):
            self.lines.append(f"stock = game.stock({self.pick(['', '', 'at_least=1'])})")
            self._add("stock", "stock")
        for name, kind in undealt[:1] if self.chance(0.3) else ():
            self.lines.append(f"game.deal_rest(to={name}{self._deal_options(kind)})")
            self._dealt.append(name)

    def _declare_counters(self):
        kinds = ["counter", "counter", "flag", "flag", "role"] + ["mark"] * ("suits" in self.pieces)
        for kind in self.random.choices(kinds, k=self.pick([1, 2, 2])):
            name, options, index = self.fresh(kind), "", ""
            if kind in ("counter", "flag"):
                options = self._spread(index := self.pick(["", "", "", "player", "player", "copy"]))
            if kind == "mark":
                options = {"": "", "player": ", per_player=True", "copy": ", copies=2"}[
                    index := self.pick(["", "", "player", "copy"])
                ]
            if kind in ("counter", "role") and "suits" in self.pieces and self.chance(0.1):
                options, index = ", per_card=True", "card"
            options += f", initial={self.random.randint(1, min(self.players))}" * (kind == "role" and self.chance(0.4))
            if kind == "counter":
                self._example_counters |= {name: 2} if not index else {}
                range_ = f", {self.pick([2, 2, 3, 4, 255])}" + ", minimum=-2" * (index != "card" and self.chance(0.2))
                options = f"{range_}, initial={self.pick([0, 0, 1, 2])}{options}"
            self.lines.append(f'{name} = game.{kind}("{name}"{options})')
            self._add(kind, name, index)
            if kind == "flag" and index == "player":
                self._add("flags", name)
        for kind, names in ("phase", '["low", "high", "wild"]'), ("trump", '["none", *SUITS]'):
            if self.chance(0.1, "names") and (kind == "phase" or "suits" in self.pieces):
                name, index = self.fresh(kind), self.pick(["", "", "player", "copy"])
                self.lines.append(f'{name} = game.named("{name}", {names}{self._spread(index)})')
                self._add(kind, name, index)
        if self.chance(0.1, "teams"):
            options = self.pick(["", '"points", minimum=-500, maximum=700, initial=1', "minimum=-2, maximum=3"])
            self.lines.append(f"{(name := self.fresh('score'))} = game.score({options})")
            self._add("score", name, "player")

    def _declare_teams_and_attributes(self):
        teams = {3: "[(1, 3), [2]]", 4: self.pick(["[(1, 3), (2, 4)]", "[(1, 2, 4), (3,)]"])}.get(max(self.players))
        if teams and self.chance(0.4, "teams"):
            self._options.append(f"teams={teams}")
            self.pieces["teams"] = [""]
        if not re.search(r'"filler", \d\d|copies=2', self._faces):
            self.pieces["few_melds"] = [""]
        if "weight" in self._faces:
            self.pieces |= {"number_attribute": ["weight"], "flag_attribute": ["is_wild"]}

    def _simultaneous_rule(self):
        options, wanted, effect = self.using(None, grammar.CHOICES, 0).split(" -> ")
        self.lines += [
            "",
            'chosen = game.hand("chosen")',
            'call = game.named("call", ["low", "high"], per_player=True)',
        ]
        self.lines.append('has_chosen = game.flag("has_chosen", per_player=True)')
        options += self.pick(["", "", ', name="choose"', ', verb="choose"'])
        body = [f"require(~has_chosen, {wanted})", effect, "has_chosen.set()"]
        self.rules.append(
            (name := self._function(f"game.simultaneous({options})", "rule", ["one"], body), "simultaneous", [])
        )
        if self.chance(0.3):
            self._function(f"game.must_not({name})", "ban", [], ["return game.turn == game.player(1).previous"])
        for kind, piece in ("heap", "chosen"), ("flag", "has_chosen"):
            self._add(kind, piece, "player")

    def _declare_point(self):
        other = self.pick(['"another"', 'repair("mended")', 'variant("optional")', 'house_rule("at home")'])
        settled = ", settled=True" * self.chance(0.3)
        self.lines.append(f'point = game.open_point("point", "Which?", {{"a": "one", "b": {other}}}{settled})')
        self.pieces["reading"] = ['(point == "a")', '(point == "b")', '(point != "a")']
        self.readings["point"] = self.pick("ab")

    def _declare_fact(self):
        about, member = self.pick([("{numbers}", "number"), ("{players}", "player"), ("{cards}", "card")])
        about = self.using(None, [about], 0)
        self.lines.append(f'is_so = game.fact("so", about={about}, default={self.chance(0.5)})')
        for _ in range(self.pick([1, 2, 2])):
            with self.scope(("each", member)):
                self._function(f"is_so.ruling({self.chance(0.5)})", "ruling", ["each"], self._statement("each"))
        self.pieces["fact"] = [f"is_so({{{member}}})"]

    def _function(self, decorator, stem, parameters, body):
        name = self.fresh(stem)
        self.lines += ["", f"@{decorator}", f"def {name}({', '.join(parameters)}):", *_indented(body)]
        return name

    def _statement(self, name=None):
        premise = [f"require({self.condition()})"] if self.chance(0.3) else []
        return [*premise, f"return {self.condition(name)}"]

    # Rules

    def _arguments(self):
        """Each argument's name, sort and domain. A domain may use those before it."""
        arguments = []
        for _ in range(self.pick([0, 1, 1, 1, 1, 2, 2, 3])):
            written, sort = self.pick_usable(grammar.DOMAINS)
            if arguments and arguments[-1][1] == "lot" and self.chance(0.4):
                written, sort = "{lot}.choose(0, 1)", "lot"
            earlier = [(name, its) for name, its, _ in arguments if its != "drawn"]
            if sort == "drawn" and len(earlier) < len(arguments):
                continue
            try:
                with self.scope(*earlier):
                    domain = self.fill(written, self.pick([0, 0, 1]))
            except Unavailable:
                continue
            used = [name for name, _ in earlier if re.search(rf"\b{name}\b", domain)]
            domain = f"lambda {', '.join(used)}: {domain}" if used or "can(" in domain else domain
            arguments.append((f"{sort}_{len(arguments) + 1}", sort, domain))
        return arguments

    def _effect(self, name):
        effect = self.using(name, grammar.EFFECTS, self.pick([0, 0, 1]))
        # Most rules look before they move a card, or few plays would get far.
        moved = re.match(r"((?:slot\d+|pile\d+)(?:\[[^][]*\])?(?:\.first)?)\.move_to", effect)
        if moved and ("slot" in moved[1] or ".first" in moved[1]) and self.chance(0.6):
            return f"with when({moved[1]}.exists): {effect}"
        return effect

    def _effects(self, name, nesting=0):
        """Some lines that change the game, and use the name if they can."""
        if self.chance(0.04, "teams") and not nesting:
            with self.scope((each := self.fresh("each"), "player")):
                effects = self._effects(each, 1)
            return [
                f"for {each} in {self.using(None, ['{players}'], 1)}:",
                *_indented(effects),
                *self._effects(name, 1),
            ]
        if self.chance(0.2) and nesting < 2:
            lines = [f"with when({self.condition(name)}):", *_indented(self._effects(name, nesting + 1))]
            if self.chance(0.4):
                lines += ["with otherwise():", *_indented(self._effects(None, nesting + 1))]
            return lines
        with suppress(Unavailable):
            if self.chance(0.15):
                return self._named_early(name)
            if self.chance(0.05):
                return self._loop(name)
        return [self._effect(name)]

    def _named_early(self, name):
        """A value is named, what it was made from changes, and then it is used."""
        written, sort = self.pick_usable(grammar.LOCALS)
        local, value = self.fresh("early"), self.using(name, [written], 1)
        read = _CHANGEABLE.findall(value)
        change = self._effect(self.pick(read)) if read and self.chance(0.75) else "game.end_turn()"
        with self.scope((local, sort)):
            return [f"{local} = {value}", change, self.using(local, grammar.EFFECTS, 1)]

    def _noting(self, effects, domains):
        """Before the effects a value is made from what they change, and after them it is noted in a counter."""
        written, sort = self.pick_usable(grammar.LOCALS)
        changed = _CHANGEABLE.findall(" ".join([*effects, *domains]))
        local, value = self.fresh("early"), self.using(self.pick(changed or [None]), [written], 1)
        if _NOTE not in self.lines:
            self.lines += ["", _NOTE]
        passing = ["game.end_turn()"] * self.chance(0.4)
        digest = grammar.DIGESTS[sort].format(local)
        digest = digest if "suits" in self.pieces else re.sub(r" \+ [\w.]+\.suit", "", digest)
        return [f"{local} = {value}", *effects, *passing, f"note.set({digest} % 3)"]

    def _loop(self, name):
        """Python's own, over a list of values that are all named before the first effect."""
        sort, each = self.pick(["number", "player", "loose", "lot"]), self.fresh("each")
        values = [self.using(name, [f"{{{sort}}}"], 0) for _ in range(2)]
        with self.scope((each, sort)):
            return [f"for {each} in [{', '.join(values)}]:", *_indented([self._effect(each)])]

    def _trigger(self):
        """A requirement for a must, and an effect that makes it false."""
        if "[" not in self.pieces.get("counter", "[")[0] and self.chance(0.4):
            name = self.pieces["counter"][0]
            return self.pick([(f"{name} == 1", f"{name}.set(2)"), (f"{name}.one_of(1, 2)", f"{name}.add(-1)")])
        if "{" not in self.pieces.get("flag", "{")[0] and self.chance(0.6):
            name = self.pieces["flag"][0]
            return self.pick([(name, f"{name}.clear()"), (f"~{name}", f"{name}.set()")])
        name = self.fresh("done")
        self.lines += ["", f'{name} = game.flag("{name}")']
        return f"~{name}", f"{name}.set()"

    def _rule(self, kind):
        arguments = self._arguments()
        seen = [(name, sort) for name, sort, _ in arguments if sort != "drawn"]
        options, body, last = [f"{name}={domain}" for name, _, domain in arguments], [], []
        if kind in ("must", "chance"):
            due, undo = self._trigger()
            body, last = [f"require({due})"], [undo]
        with self.scope(*seen):
            wanted = [self.condition(self.pick([None, *dict(seen)])) for _ in range(self.pick([0, 0, 1, 1, 2]))]
        # Whether `(card.rank > 1) | True` mentions the card is left open, so a must says plainly that it does.
        named = [(name, sort) for name, sort in seen if name in "".join(wanted)]
        wanted += [grammar.MENTIONS[sort].format(name) for name, sort in named[:1] if kind != "may"]
        body += [f"require({', '.join(wanted)})"] if wanted else []
        with self.scope(*((name, "held" if sort == "drawn" else sort) for name, sort, _ in arguments)):
            names = [name for name, _, _ in arguments] + [None] * self.pick([0, 1] if arguments else [1, 2])
            effects = [line for name in names for line in self._effects(name)]
            body += self._noting(effects, options) if self.chance(0.15, "moments") else effects
            if self.chance(0.4):
                body += [f"with when({self.condition()}):", *_indented([self.using(None, grammar.ENDINGS, 1)])]
        if self.chance(0.1, "rounds"):
            with self.scope(*seen):
                deal = self.using(None, grammar.DEALS, 0)
            body += [f"with when({self.condition()}):", *_indented([deal])] if self.chance(0.3) else [deal]
        body += last + ["game.end_turn()"] * (kind == "may" and max(self.players) > 1 and self.chance(0.6))
        mays = [name for name, its_kind, _ in self.rules if its_kind == "may"]
        if kind == "must" and seen and mays and self.chance(0.5, "musts"):
            options.append(f"allowing=[{self.pick(mays)}]")
        options += ["passing=True"] * (kind == "may" and self.chance(0.2))
        options += [f'name="{self.fresh("named-")}"'] * self.chance(0.1)
        options += ['verb="do"'] * (kind != "chance" and self.chance(self._sharing_verbs))
        name = self._function(f"game.{kind}({', '.join(options)})", "rule", [each[0] for each in arguments], body)
        self.rules.append((name, kind, seen))
        for _ in range(self.pick([1, 1, 2]) * self.chance(0.25, "bans")):
            self._ban(name, seen)
        self.pieces["rules"] = [*self.pieces.get("rules", []), name, f"{self.rules[0][0]}, {name}"]

    def _ban(self, name, seen):
        taken = [each for each in seen if self.chance(0.7)]
        with self.scope(*taken):
            statement = self._statement(taken[0][0] if taken else None)
        banned = [
            name,
            *(
                other
                for other, kind, its in self.rules[:1]
                if other != name and kind != "simultaneous" and set(taken) <= set(its)
            ),
        ]
        # A ban that asks what can be played might come to depend on itself.
        banned = banned[: 1 if "can(" in "".join(statement) else self.pick([1, 2])]
        self._function(f"game.must_not({', '.join(banned)})", "ban", [each[0] for each in taken], statement)

    def _plain_rule(self):
        """A move that keeps play going."""
        zone = self.any_of(self._dealt or [name for name in self.pieces if name == "stock"])
        moved_from = [self.pieces.get(kind) for kind in ("heap", "pile", "slot", "stock")]
        written = self.pick(
            [form for forms in self.pieces.values() for form in forms if form.startswith(zone) and forms in moved_from]
        )
        source = self.fill(written, 0)
        card, options = ("card", f"card={source}") if self.chance(0.6) else (f"{source}.first", "")
        if zone.startswith("slot"):
            card, options = source, ""
        elif not zone.startswith("pile"):
            card, options = "card", f"card={source}{'.top' * (zone == 'stock')}"
        move = self.using(None, [f"{card}.move_to({{{kind}}})" for kind in ("heap", "pile", "slot")], 0)
        if "table" in self.pieces and self.chance(0.4):
            move = f"table.start_stack({card})"
        body = [f"require({card}.exists)"] * (not options) + [move] + ["game.end_turn()"] * (max(self.players) > 1)
        self.rules.append((self._function(f"game.may({options})", "rule", ["card"] * bool(options), body), "may", []))
        self.pieces["rules"] = [self.rules[-1][0]]

    def _small_move(self):
        options, body = self.using(None, grammar.SMALL_RULES, 0).split(" -> ")
        options = re.sub("^one=other=(.*)", r"one=\1, other=\1", options)
        return options, re.findall(r"(one|other)=", options), body.split("; ")

    def _small_rule(self):
        options, names, body = self._small_move()
        self.rules.append((self._function(f"game.may({options})", "rule", names, body), "may", []))

    def _write_rules(self):
        self._declare_teams_and_attributes()
        self._declare_zones()
        self._declare_counters()
        if self.chance(0.25):
            self._declare_point()
        if self.chance(0.2):
            sort = self.pick(["number", "condition", "lot"])
            self.lines.append(f"shared = {self.using(None, [f'({{{sort}}})'], 1)}")
            self.variables.append(("shared", sort))
        if self.chance(0.08, "facts"):
            self._declare_fact()
        if self.chance(0.02):
            self.pieces["huge"] = ["1000000 * 1000000 * 1000000 * 5"]
        if "stock" in self.pieces and self.chance(0.1, "rounds"):
            spent = self.using(None, ["{heap}", "{pile}"], 0)
            body = [
                f"require({self.pick(['stock.is_short', 'stock.empty'])}, ~{spent}.empty)",
                f"{spent}.move_to(stock)",
            ]
            self.rules.append((self._function("game.must()", "rule", [], body), "must", []))
        if self._dealt and 1 in self.players and self.chance(0.5):
            won = self.using(self.pick(self._dealt), ["{cards}.empty", "{slot}.empty"], 0)
            name = self._function("game.must()", "rule", [], [f"require({won})", "game.win()"])
            self.rules.append((name, "must", []))
        if max(self.players) > 1 and self.chance(0.12):
            self._simultaneous_rule()
        if self.theme != "bans" and self.chance(0.6):
            self._plain_rule()
        else:
            self._rule("may")
        if self.chance(0.25, "fields", "runs", "copies", "names"):
            with suppress(Unavailable):
                self._small_rule()
        weights = [2, 6, 2] if self.theme == "musts" else [6, 4, 1]
        for kind in self.random.choices(["may", "must", "chance", "once"], [*weights, 1], k=self.pick([1, 2, 2, 3])):
            self._rule(kind)
        self._options += ['title="Generated", players_mentioned=[5], no_player_limit=True'] * self.chance(0.25)

    # What only the search for a win reads

    def add_solving(self):
        self._add_pruning()
        self._options += ['numbering="pysolfc"'] * (not self._faces and self.chance(0.3))

    def _add_pruning(self):
        """It is arbitrary, and so mostly false."""
        mays = [rule for rule in self.rules if rule[1] == "may"]
        if 1 not in self.players or not mays or not self.chance(self.PRUNING):
            return
        only_shortcuts = self.chance(0.2)
        kinds = ["safe", "needless"] + ["only_before", "key", "relaxed"] * (not only_shortcuts)
        kinds = self.random.sample(kinds, self.pick([1, 1, 2]))
        # Few games have these, so they are seldom passed over.
        kinds += ["only_before"] * bool(self.repeatable and not only_shortcuts)
        kinds += ["key"] * bool(self._whole_state() and not only_shortcuts)
        for kind in dict.fromkeys(kinds):
            with suppress(Unavailable):
                if kind == "key":
                    self._declare_key()
                elif kind == "relaxed":
                    for options, names, body in list(self._relaxed_moves()):
                        self._function(f"game.pruning.relaxed({options})", "relaxed", names, body)
                else:
                    self._declare_about_moves(kind, mays, only_shortcuts or self.chance(0.15))

    def _declare_about_moves(self, kind, mays, is_shortcut):
        name, _, seen = self.pick((kind == "only_before" and self.repeatable) or mays)
        taken = [each for each in seen if self.chance(0.7)]
        names = [name, *(other for other, _, _ in mays if other != name and not taken and self.chance(0.15))]
        with self.scope(*taken):
            body = ["return True"] if self.chance(0.3) else self._statement(taken[0][0] if taken else None)
        then = [other for other, _, _ in mays if self.chance(0.7 if other != name else 0.1)] or [mays[0][0]]
        option = f", then=[{', '.join(then)}]" if kind == "only_before" else ", shortcut=True" * is_shortcut
        self._function(f"game.pruning.{kind}({', '.join(names)}{option})", kind, [each[0] for each in taken], body)

    def _declare_key(self):
        """The executor knows a key of the whole state by its name."""
        whole = self.chance(0.8) and self._whole_state()
        sorts = self.random.choices(["cards", "number", "condition", "card"], k=3)
        values = whole or [self.using(None, [f"{{{sort}}}"], 1) for sort in sorts]
        self._function("game.pruning.key()", "whole" if whole else "key", [], [f"return [{', '.join(values)}]"])

    def _whole_state(self):
        return None

    def _relaxed_moves(self):
        """The options, arguments and body of each."""
        for _ in range(2):
            yield self._small_move()

    # Claims

    def conditions(self):
        """Some conditions that claims could be made of."""
        names = sorted({re.match(r"\w*", form)[0] for kind in _CHANGING for form in self.pieces.get(kind, ())})
        found = []
        while len(found) < 7 or len(set(found)) < 2:
            with suppress(Unavailable):
                found.append(self.condition(self.pick(names)))
        return found

    def add_claims(self, true_in, everywhere):
        """`true_in` has, for each condition, a bit for each state, the nearest to the deal lowest.

        The claims are about pairs of conditions that come together late or never, since the deal settles most others.
        """
        true_in = true_in | {f"(~{condition})": everywhere & ~states for condition, states in true_in.items()}
        pairs = [pair for pair in combinations(true_in, 2) if pair[1] != f"(~{pair[0]})"]
        self.random.shuffle(pairs)
        together = {pair: true_in[pair[0]] & true_in[pair[1]] for pair in pairs}
        late = sorted(pairs, key=lambda pair: -(together[pair] & -together[pair]))
        never = sorted(pairs, key=lambda pair: (together[pair] > 0, not all(true_in[each] for each in pair)))
        for one, other in dict.fromkeys([late[0], never[0], self.pick([*late[1:8], *pairs[:3]])]):
            kind = self.pick(["always", "never", "sometimes", "lemma"])
            returned = f"~{other}" if kind in ("always", "lemma") else other
            whole = f"~{one} | {returned}" if kind in ("always", "lemma") else f"{one} & {returned}"
            body = self.pick([[f"require({one})", f"return {returned}"], [f"return {whole}"]])
            self._function(f"game.{kind}({'at_rest=True' * self.chance(0.3)})", "claim", [], body)
        if self.chance(0.2):
            layout = dict(zip(self._labels, self.random.sample(self.deck, len(self._labels)), strict=True))
            layout |= self._example_counters
            moves = re.findall(r"@game.may\(\)\ndef (\w+)", self.source)[:1]
            options = f"moves={moves}, players={self.pick(self.players)}, wrong={self.chance(0.3)}"
            self._function(f"game.example({layout}, {options})", "example", [], [f"return {self.pick(pairs)[0]}"])
        if self.chance(0.2):
            with self.scope(("who", "player")), suppress(Unavailable):
                self._function("game.distance()", "distance", ["who"], [f"return {self.using('who', ['{number}'], 1)}"])
        if self.chance(0.3):
            with self.scope(("who", "player")), suppress(Unavailable):
                value = self.using("who", ["{number}", "{condition}"], 1)
                self._function("game.measure()", "measure", ["who"], [f"return {value}"])
        self._add_order_and_liveness([pair for pair in late if together[pair]] or pairs)

    def _add_order_and_liveness(self, pairs):
        """They have their own random numbers, so that they change no other part of a game."""
        random = Random(self.source)
        musts = re.findall(r"@game\.(?:must|chance|once|simultaneous)\(.*\ndef (\w+)", self.source)
        if len(musts) > 1 and random.random() < 0.4:
            first, *later = sorted(random.sample(musts, min(len(musts), 3)), key=musts.index)
            self.lines.append(f"game.in_order({first}, {random.choice(['{}', '[{}]']).format(', '.join(later))})")
        one, other = random.choice(pairs)
        options = [f"whenever=lambda: {one}"] * random.randrange(2) + ["fair=True"] * random.randrange(2)
        self.lines += ["", f"@game.eventually({', '.join(options)})", "def comes_about():", f"    return {other}"]

    @property
    def source(self):
        return self.source_with("")

    def source_with(self, more):
        body = "\n".join([*self.lines, more])
        head = [
            "from cardproof.models.language import *",
            f'game = Game("generated", players={self.players}, size={self.sizes}, {", ".join(self._options)})',
            *(function for name, function in grammar.FUNCTIONS.items() if re.search(rf"\b{name}\b", body)),
        ]
        return "\n".join([*head, body])


def _indented(lines):
    return [f"    {line}" for line in lines]
