"""A rules file means what it says in plain Python, or is refused at its line."""

import json
from textwrap import dedent, indent

import pytest

from cardproof.models import Deal, RulesError, apply_move, legal_moves, load_game, parse_deal, parse_line, start
from cardproof.models.cards import CARD_NAMED
from cardproof.models.formats.move_text import read_moves
from cardproof.models.interpreter.observations import zones_of
from cardproof.models.interpreter.steps import legal_steps, take_step
from cardproof.reports.deal_file import deal_file

from ...rules_files import line_of

PIECES = """from cardproof.models.language import *

game = Game("trial", players=(2, 3), size=2)
hand, row, spent, table = game.hand(), game.heap("row"), game.heap("spent"), game.table()
seen, other, lit = game.counter("seen", 99), game.counter("other", 99, initial=3), game.flag("lit")
token, dealer, worth = game.flag("token", per_player=True), game.role("dealer"), table.field("worth", 9, initial=1)
game.deal(game.size, to=hand)
game.deal(3, to=row)
game.deal(2, to=table)
"""
DEAL = {"hand 1": "AC 2C", "hand 2": "3C 4C", "row": "5C 6C 7C", "table": "8C 9C", "stock": "TC JC"}
ENDING = "\n@game.may()\ndef stop():\n    game.lose()\n"


def rule(body, choices="card=hand", name="go"):
    names = ", ".join(choice.partition("=")[0] for choice in choices.split("; ") if choice)
    return f"\n@game.may({choices.replace(';', ',')})\ndef {name}({names}):\n{indent(dedent(body).strip(), '    ')}\n"


@pytest.fixture
def rules(tmp_path):
    def write(more, pieces=PIECES):
        (path := tmp_path / "rules.py").write_text(pieces + dedent(more) + "\n", encoding="utf-8")
        return path

    return write


def opening(path):
    deal = Deal({zone: tuple(map(CARD_NAMED.get, cards.split())) for zone, cards in DEAL.items()})
    return start(load_game(path).variant(), deal)


def after(path, move):
    state = opening(path)
    return apply_move(state, *read_moves(state.variant.book, [move], "the test"))


# Each leaves a number in `seen` after `go AC`.
NAMED_EARLIER = {
    "players where": (
        "full = game.everyone.where(lambda p: hand[p].size == 2)\ncard.move_to(spent)\nseen.set(full.size)",
        2,
    ),
    "players where, twice": (
        "full = game.everyone.where(lambda p: hand[p].size == 2)\ncard.move_to(spent)\n"
        "seen.set(full.where(lambda p: hand[p].size == 2).total(lambda p: full.size))",
        2,
    ),
    "players where, in a loop": (
        "groups = [game.everyone.where(lambda p: hand[p].size == k) for k in (2, 5)]\nseen.set(groups[0].size)",
        2,
    ),
    "opponents": (
        "others = game.opponents\ncard.move_to(spent)\ngame.end_turn()\nseen.set(others.total(lambda p: hand[p].size))",
        2,
    ),
    "numbers": ("some = Numbers(1, other)\nother.set(9)\nseen.set(some.total(lambda k: k))", 6),
    "index by turn": ("mine = hand[game.turn]\ngame.end_turn()\ncard.move_to(spent)\nseen.set(mine.size)", 1),
    "index by role": ("theirs = hand[dealer]\ndealer.set(dealer.next)\ncard.move_to(spent)\nseen.set(theirs.size)", 1),
    "set_for": (
        "token.set()\ntoken.set_for(lambda p: token[p.next])\nseen.set(game.everyone.count(lambda p: token[p]))",
        1,
    ),
    "when": ("block = when(~lit)\nlit.set()\nwith block:\n    seen.set(1)", 1),
    "second name of a covered stack": (
        "one, two = (table.the(lambda s: s.top.rank == 8) for _ in 'ab')\nworth[one].set(7)\none.cover(card)\n"
        "seen.set(worth[two] * 10 + two.top.rank)",
        71,
    ),
    "cards under a covered stack": (
        "stack = table.the(lambda s: s.top.rank == 8)\nstack.bury(row)\nunder = stack.buried\nstack.cover(card)\n"
        "under.move_to(spent)\nseen.set(spent.size * 10 + stack.size)",
        32,
    ),
    "a stack beside one that left": (
        "one, two = (table.the(lambda s: s.top.rank == k) for k in (8, 9))\none.move_to(spent)\n"
        "seen.set(worth[two] + two.size + one.top.rank)",
        10,
    ),
    "a long sum": ("seen.set(sum(hand.size for _ in range(400)) - 790)", 10),
    "a long list": ("seen.set(either(hand.size.one_of(*range(2000, 0, -1)), 1, 0))", 1),
    "the largest numbers": ("seen.set(other * 1_000_000 * 1_000_000 * 90_000 % 7)", 3 * 90_000 * 10**12 % 7),
    "a return that skips nothing": ("with when(~lit):\n    seen.set(4)\n    return", 4),
    "a name used in both blocks": (
        "with when(lit):\n    k = 1\n    seen.set(k)\nwith otherwise():\n    k = 2\n    seen.set(k)",
        2,
    ),
}


@pytest.mark.parametrize("name", NAMED_EARLIER)
def test_a_value_is_that_of_the_moment_at_which_it_is_named(rules, name):
    body, expected = NAMED_EARLIER[name]
    state = after(rules(rule(body)), "go AC")
    assert (state.fault, state.counter("seen")) == (None, expected)


def test_a_value_made_outside_any_rule_is_worked_out_where_it_is_used(rules):
    outside = "full = game.everyone.where(lambda p: hand[p].size == most)\nmost, held = 2, hand.size\n"
    assert (
        after(rules(outside + rule("card.move_to(spent)\nseen.set(full.size * 10 + held)")), "go AC").counter("seen")
        == 11
    )


def test_the_hand_of_a_missing_player_is_missing_in_a_solitaire_too(rules):
    pieces = PIECES.replace("(2, 3)", "1")
    game = load_game(rules(rule("require(hand[game.everyone.the(lambda p: lit)].size > 0)", ""), pieces))
    assert list(legal_moves(start(game.variant(), game.variant().deal_from(game.variant().deck)))) == []


@pytest.mark.parametrize("leaving", ["stack.move_to(spent)", "table.move_to(spent)"])
@pytest.mark.parametrize(
    "use",
    [
        "worth[stack].set(2)",
        "seen.set(worth[stack])",
        "seen.set(stack.size)",
        "stack.buried.move_to(row)",
        "seen.set(row.count(lambda card: card.rank > worth[stack]))",
    ],
)
def test_to_use_a_stack_that_has_left_is_a_gap(rules, leaving, use):
    path = rules(rule(f"{leaving}\n{use}  # here", "stack=table"))
    fault = after(path, "go 8C").fault
    assert (fault.kind, fault.line) == ("gap", line_of(path, "# here"))
    assert fault.message.endswith("of a stack that has left the table")


DECLARATIONS = [
    "game.deal(1, to=spent)",
    "game.heap('more')",
    "game.hand('more')",
    "game.pile('more')",
    "game.slot('more')",
    "game.stock()",
    "game.table('more')",
    "table.field('more', 1)",
    "game.counter('more', 1)",
    "game.flag('more')",
    "game.role('more')",
    "game.mark('more')",
    "game.open_point('more', '?', {'a': '', 'b': ''})",
    "game.fact('more', about=row, default=True)",
    "wild.ruling(True)",
    "game.may()",
    "game.must()",
    "game.chance()",
    "game.must_not(stop)",
    "game.always()",
    "game.never()",
    "game.sometimes()",
    "game.lemma()",
    "game.example({})",
    "game.distance()",
    "Game('more')",
]
FACT = "wild = game.fact('wild', about=row, default=False)\n"


@pytest.mark.parametrize("declaration", DECLARATIONS)
def test_a_declaration_in_the_wrong_place_is_refused(rules, declaration):
    for place in (
        rule(f"{declaration}  # here"),
        f"@game.always()\ndef claim():\n    {declaration}  # here\n    return lit",
        f"row.any(lambda card: ({declaration}, lit)[1])  # here",
    ):
        path = rules(FACT + ENDING + place)
        with pytest.raises(RulesError, match="belongs at the top level") as caught:
            load_game(path)
        assert caught.value.line == line_of(path, "# here")


EFFECTS = [
    "row.move_to(spent)",
    "table.move_to(spent)",
    "table.start_stack(row.the(lambda c: lit))",
    "exchange(row.the(lambda c: lit), hand.the(lambda c: lit))",
    "seen.add(1)",
    "token.set_for(lambda p: lit)",
    "game.end_turn()",
    "game.win()",
    "game.win(lambda p: lit)",
    "game.lose()",
    "gap('why')",
]


@pytest.mark.parametrize("effect", EFFECTS)
def test_an_effect_in_the_wrong_place_is_refused(rules, effect):
    for place in (
        f"{effect}  # here",
        f"@game.always()\ndef claim():\n    {effect}  # here\n    return lit",
        rule(f"game.turn.next_where(lambda p: ({effect}, lit)[1])  # here"),
        rule(f"token.set_for(lambda p: ({effect}, lit)[1])  # here"),
        rule(f"game.everyone.where(lambda p: ({effect}, lit)[1])  # here"),
    ):
        path = rules(place)
        with pytest.raises(RulesError, match=r"inside a rule|can change the game") as caught:
            load_game(path)
        assert caught.value.line == line_of(path, "# here")


REFUSED = {
    "when without with": (rule("when(lit)  # here\nseen.set(1)"), "does nothing by itself"),
    "return from when": (rule("with when(lit):\n    game.win()\n    return  # here\nseen.set(1)"), "would skip"),
    "break from when": (rule("for k in 1, 2:\n    with when(seen == k):\n        break  # here"), "would skip"),
    "assigned in when": (rule("k = 0\nwith when(lit):\n    k = 5\nseen.set(k)  # here"), "`k` is assigned inside"),
    "zone chosen in when": (
        rule("with when(lit):\n    to = row\nwith otherwise():\n    to = spent\ncard.move_to(to)  # here"),
        "`to` is assigned inside",
    ),
    "stack out of its block": (
        rule("with when(lit):\n    stack = table.start_stack(card)\nworth[stack].set(1)  # here"),
        "cannot be used after it",
    ),
    "value out of its lambda": (
        rule("kept = []\nrow.any(lambda c: kept.append(c) or lit)\nseen.set(kept[0].rank)  # here"),
        "outside the lambda",
    ),
    "value out of its rule": (
        "kept = []" + rule("lit.set()\nkept.append(row.size)") + rule("seen.set(kept[0])  # here", name="later"),
        "was made in `go`",
    ),
    "argument out of its rule": (
        "kept = []" + rule("kept.append(card)") + "@game.never()\ndef claim():\n    return row.has(kept[0])  # here",
        "was made in `go`",
    ),
    "global variable": ("passes = 0" + rule("global passes  # here\npasses += 1"), "cannot change in play"),
    "comparison alone": (rule("seen == 3  # here"), "does nothing"),
    "effect not called": (rule("game.end_turn  # here"), "does nothing"),
    "attribute of a counter": (rule("seen.value = 3  # here"), "changes nothing"),
    "attribute of the game": (rule("game.winner = game.turn  # here"), "changes nothing"),
    "two indexes": (rule("require(hand[dealer][game.turn].empty)  # here"), "no second [...]"),
    "set_for of one flag": (rule("token[dealer].set_for(lambda p: lit)  # here"), "every player's flag"),
    "field of another table": (
        "more = game.table('more')" + rule("worth[stack].set(1)  # here", "stack=more"),
        "not a field of the more",
    ),
    "effect among the choices": ("@game.may(c=lambda: lit.set() or row)  # here\ndef go(c): pass", "cannot change"),
    "deal to one copy": ("game.deal(1, to=game.hand('more')[game.player(1)])  # here", "takes no [...]"),
    "deal by a lambda": ("game.deal(game.everyone.total(lambda p: 1), to=spent)  # here", "game.everyone.size"),
    "deal too late": ("game.variant()\ngame.deal(1, to=spent)  # here", "already in use"),
    "no @": ("game.always()  # here\ndef claim(): return lit", "write it with @"),
    "ruling without brackets": (FACT + "@wild.ruling  # here\ndef kings(card): return lit", "needs brackets"),
    "example without brackets": ("@game.example  # here\ndef shown(): return lit", "needs brackets"),
    "moves as one string": ("@game.example({}, 'go AC')  # here\ndef shown(): return lit", "a list of moves"),
    "ruling too late": (
        FACT + "wilds = row.where(wild)\n@wild.ruling(True)  # here\ndef kings(card): return lit",
        "comes too late",
    ),
    "two distances": (
        "@game.distance()\ndef near(p): return seen\n@game.distance()  # here\ndef far(p): return other",
        "already has a distance",
    ),
    "require in a distance": ("@game.distance()  # here\ndef near(p): return require(lit) or seen", "require"),
    "example named as a claim": ("@game.example({})  # here\ndef no_gap(): return lit", "already has"),
    "label of a copy": ("game.heap('hand 2')  # here", "both be written 'hand 2'"),
    "label of a counter": ("game.flag('token 1')  # here", "both be written 'token 1'"),
    "label under a table": ("game.heap('table under AC')  # here", "both be written"),
    "reserved counter": ("game.counter('(top)', 1)  # here", "reserved"),
    "reserved field": ("table.field('(top)', 1)  # here", "reserved"),
    "reading named twice": ("game.open_point('p', '?', {'as-written': repair('')})  # here", "another name"),
    "product": (rule("require(row.size * 1_000_000 * 1_000_000 * 1_000_000 > 0)  # here"), "64 bits"),
    "total": (rule("Numbers(1, 1_000_000).total(lambda k: k * k * 100)  # here"), "64 bits"),
    "kept product": (rule("big = seen * 1_000_000 * 1_000\nlit.set()\nlit.set(big * big > 0)  # here"), "64 bits"),
    "too deep": (rule("require(sum(row.size for _ in range(5000)) > 0)  # here"), "500 operations deep"),
    "blocks too deep": (
        "import contextlib"
        + rule("with contextlib.ExitStack() as s:\n    [s.enter_context(when(lit)) for _ in range(600)]  # here"),
        "nested at most 500",
    ),
    "too large": (rule("k = seen\nfor _ in range(40):\n    k = least(k, other)  # here"), "1,000,000 operations"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_has_no_meaning_is_refused_at_its_line(rules, name):
    more, words = REFUSED[name]
    with pytest.raises(RulesError) as caught:
        load_game(path := rules(more))
    assert words in caught.value.message and caught.value.line == line_of(path, "# here")


def ruling(fact, value, name, test):
    return f"\n@{fact}.ruling({value})\ndef {name}(card):\n    return {test}\n"


CLAIM_AND_RULING = (
    FACT + ruling("wild", True, "low", "True") + ENDING + "@game.sometimes()\ndef low():\n    return row.size == 9"
)
RULINGS_ALIKE = (
    FACT
    + FACT.replace("wild", "dear")
    + ruling("wild", True, "yes", "True")
    + ruling("wild", False, "no", "row.size > 0")
    + ruling("dear", True, "yes", "lit")
    + ruling("dear", False, "no", "~lit")
    + ENDING
)


def test_a_ruling_whose_name_is_taken_gets_that_of_its_fact(rules):
    assert [claim.name for claim in load_game(rules(CLAIM_AND_RULING)).book.claims] == ["low", "low (wild)"]
    names = [claim.name for claim in load_game(rules(RULINGS_ALIKE)).book.claims]
    assert names == ["yes", "no", "yes (dear)", "no (dear)"]


def test_two_tables_may_have_a_field_of_one_name(rules):
    state = opening(rules("game.table('more').field('worth', 5, initial=4)" + ENDING))
    assert next(zone for zone in zones_of(state) if zone.name == "table").words == "8C (worth 1), 9C (worth 1)"


def test_zones_with_names_much_alike_are_read_back(rules):
    names = ["Row", "hand1", "dealer's cards"]
    variant = load_game(rules("".join(f"game.deal(1, to=game.heap({name!r}))\n" for name in names))).variant()
    deal = variant.deal_from(variant.deck)
    assert parse_deal(deal_file(deal), game=variant) == deal


def bans(count):
    forced = "@game.must(card=row)\ndef lay(card):\n    game.win()\n"
    return forced + "".join(
        f"@game.must_not(lay)\ndef ban_{k}(card):\n    return card.rank == {k}\n" for k in range(1, count + 1)
    )


@pytest.mark.parametrize(("count", "named"), [(8, [5, 6, 7]), (40, range(1, 41))])
def test_a_contradiction_names_the_fewest_bans_or_all_of_many(rules, count, named):
    assert [origin.name for origin in opening(rules(bans(count))).fault.rules] == ["lay", *(f"ban-{k}" for k in named)]


SHARED_VERB = rule("game.lose()", name="badly").replace("hand)", "hand, verb='go')") + rule("game.win()")
MOVES = {
    "two subsets": (rule("pass", "a=hand.choose(2); b=row.choose(2)"), "go AC 2C / 5C 6C"),
    "empty subsets": (rule("pass", "a=hand.choose(0, 2); b=row.choose(0, 2); c=row.choose(0, 1)"), "go / /"),
    "a card between": (rule("pass", "a=hand.choose(0, 2); b=row; c=row.choose(0, 2)"), "go AC / 5C 5C 6C"),
    "a number between": (rule("pass", "a=hand.choose(0, 2); b=Numbers(0, 1); c=row.choose(0, 2)"), "go AC 0 5C 6C"),
    "a subset of one": (rule("pass", "a=hand.choose(1, 2); b=row.choose(1)"), "go AC 2C 5C"),
    "a draw between": (
        "stock = game.stock()" + rule("pass", "a=hand.choose(1); b=stock.top; c=row.choose(2)"),
        "go AC / 5C 6C",
    ),
    "negative": (rule("pass", "k=Numbers(-3, 3); card=hand"), "go -3 AC"),
    "large": (rule("pass", "k=lambda: Numbers(other * 10**6 * 10**6, other * 10**6 * 10**6)"), "go 3000000000000"),
    "shared verb": (SHARED_VERB, "go-2 AC"),
    "shared verb, by name": (
        rule("pass") + rule("pass", "a=hand.choose(1)", "well").replace("1))", "1), verb='go')"),
        "well AC",
    ),
    "verbs by case": (rule("pass") + rule("lit.set()", name="Go"), "Go AC"),
    "verb like a card": (rule("pass", name="AC"), "AC AC"),
    "verb like a label": (rule("pass", "k=Numbers(1, 2)", name="move"), "move 1"),
}


@pytest.mark.parametrize("name", MOVES)
def test_every_legal_move_is_read_back(rules, name):
    more, one = MOVES[name]
    state = opening(rules(more))
    steps = list(legal_steps(state))
    texts = [str(step.move) for step in steps]
    assert one in texts
    for moves in read_moves(state.variant.book, texts, "the test"), parse_line("\n".join(texts), game=state.variant):
        assert [take_step(state, move) for move in moves] == steps


def test_without_a_slash_the_last_subset_has_one_card(rules):
    path = rules(rule("seen.set(a.size * 10 + b.size)", "a=row.choose(1, 2); b=row.choose(1, 2)"))
    assert [after(path, move).counter("seen") for move in ("go 5C 6C 7C", "go 5C/6C 7C")] == [21, 12]


def claim(kind, test):
    return f"\n@game.{kind}()\ndef claim():\n    return {test}\n"


CHECKS = {
    "players where": (rule(NAMED_EARLIER["players where"][0]) + claim("never", "seen == 2"), "claim", 1),
    "set_for": (
        rule("token.set_for(lambda p: p == dealer)\n" + NAMED_EARLIER["set_for"][0].partition("\n")[2])
        + claim("always", "seen < 2"),
        "claim",
        0,
    ),
    "stale field": (rule("stack.move_to(spent)\nworth[stack].set(2)", "stack=table"), "no-gap", 1),
    "claim and ruling": (CLAIM_AND_RULING, "low", 1),
    "rulings alike": (RULINGS_ALIKE, "no-contradiction", 1),
    "shared verb": (SHARED_VERB + claim("never", "game.won(game.player(1))"), "claim", 1),
    "two subsets": (rule("lit.set()", "a=hand.choose(2); b=row.choose(2)") + claim("never", "lit"), "claim", 1),
    "negative": (rule("require(k < -2)\nlit.set()", "k=Numbers(-3, 3)") + claim("never", "lit"), "claim", 1),
    "long sum": (rule(NAMED_EARLIER["a long sum"][0]) + claim("never", "seen == 10"), "claim", 1),
    "many bans": (bans(20), "no-contradiction", 1),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", CHECKS)
def test_check_gives_the_right_verdict_and_a_valid_witness(cardproof, rules, tmp_path, name):
    more, property_name, code = CHECKS[name]
    result = cardproof(
        "check", rules(more), "--players", 2, "--ranks", 5, "--suits", 2, "--property", property_name, "--json"
    )
    assert result.code == code, result.err
    if witness := result.json["properties"][0]["witness"]:
        assert cardproof("verify", "-", stdin=json.dumps(witness)).code == 0
