"""`check` leaves no claim out, looks at every player count, finds rare failures, and claims no more than it showed."""

import json

import pytest

from cardproof.models import load_game
from cardproof.solvers.budget import Budget
from cardproof.solvers.goals import Goal
from cardproof.solvers.simulation.hill_climbing import climb
from cardproof.verify import audit, check, explore

slow = pytest.mark.slow


def rules(folder, body, players=1, size=1):
    path = folder / "rules.py"
    start = f"""from cardproof.models.language import *
game = Game("game", players={players}, size={size})
hand, stock, out = game.hand(), game.stock(), game.heap("out")
"""
    path.write_text(start + ("" if "game.deal(" in body else "game.deal(game.size, to=hand)\n") + body)
    return path


def checked(cardproof, path, *options):
    """The exit code and the properties. Each witness must pass `verify`."""
    result = cardproof("check", path, *options, "--json")
    properties = {each["name"]: each for each in result.json["properties"]}
    for witness in filter(None, (each["witness"] for each in properties.values())):
        assert cardproof("verify", "-", stdin=json.dumps(witness)).code == 0
    return result.code, properties


QUIT = """
@game.may()
def quit():
    game.win()
"""
LAY = """
@game.may(card=hand)
def lay(card):
    card.move_to(out)
    with when(hand.empty):
        game.win()
    game.end_turn()
"""


def draws_up_to(cards):
    return f"""{QUIT}
@game.may(card=stock.top)
def draw(card):
    require(hand.size < {cards})
    card.move_to(hand)
"""


ONLY_WITH_THREE = f"""{QUIT}
@game.always()
def long_hands():
    require(game.everyone.size == 3)
    return hand.size > 4
"""


def test_a_claim_about_one_player_count_is_checked(cardproof, tmp_path):
    path = rules(tmp_path, ONLY_WITH_THREE, (2, 3), 2)
    code, found = checked(cardproof, path, "--work", 0.01)
    assert (code, found["long-hands"]["verdict"]) == (1, "violated")
    assert "long-hands" not in checked(cardproof, path, "--players", 2, "--engine", "random", "--work", 0.01)[1]


def test_a_claim_about_no_set_up_at_all_is_reported(tmp_path):
    path = rules(tmp_path, ONLY_WITH_THREE.replace("== 3", "== 5"), (2, 3), 2)
    assert check(path, engine="smt").properties[0].vacuous


ALL_SPADES = f"""{QUIT}
@game.never()
def all_spades():
    return (game.everyone.size == 3) & hand.all(lambda card: card.suit == SPADES)
"""


@pytest.mark.parametrize("engine", ["smt", pytest.param("explicit", marks=slow), pytest.param(None, marks=slow)])
def test_every_engine_looks_at_every_player_count(tmp_path, engine):
    source = ALL_SPADES.replace("SPADES", "CLUBS") if engine == "explicit" else ALL_SPADES
    (result,) = check(rules(tmp_path, source, (2, 3), 9), properties=["all-spades"], engine=engine).properties
    assert (result.verdict, result.witness.variant.players) == ("violated", 3)
    assert result.covers == ("small-decks" if engine == "explicit" else "game")


@slow
def test_so_does_the_audit(tmp_path):
    (found,) = [f for f in audit(rules(tmp_path, ALL_SPADES, (2, 3), 9)).findings if f.kind == "contradiction"]
    assert (found.players, found.small_deck_only) == ((3,), False)


TOP_SPADES = f"""{draws_up_to(7)}
@game.never()
def rare():
    return (hand.size == 7) & hand.all(lambda card: (card.suit == SPADES) & (card.rank > 6))
"""
MANY_SPADES = f"""{draws_up_to(11)}
@game.never()
def rare():
    return hand.count(lambda card: card.suit == SPADES) == 11
"""


@pytest.mark.parametrize("engine", ["smt", pytest.param(None, marks=slow)])
@pytest.mark.parametrize(("source", "size", "steps"), [(TOP_SPADES, 1, 6), (MANY_SPADES, 6, 5)], ids=["top", "many"])
def test_a_rare_failure_some_draws_deep_is_found(tmp_path, source, size, steps, engine):
    (result,) = check(rules(tmp_path, source, size=size), properties=["rare"], engine=engine).properties
    assert result.verdict == "violated" and f"{steps} steps, the fewest possible" in result.scope


NO_QUEENS = LAY.replace("    card.move_to", "    require(card.rank != QUEEN)\n    card.move_to")
PASS = """
@game.may(passing=True)
def knock():
    require(~can(lay))
    game.end_turn()
"""


@pytest.mark.parametrize("source", [NO_QUEENS, NO_QUEENS + PASS], ids=["no move", "passes"])
def test_bounded_search_finds_a_deadlock(cardproof, tmp_path, source):
    code, found = checked(cardproof, rules(tmp_path, source, 2, 2), "--engine", "smt", "--property", "no-deadlock")
    assert (code, found["no-deadlock"]["witness"]["steps"]) == (1, [])


# Whoever holds nothing but penalty cards after the exchange cannot play to the first trick.
TRICKS = """
given, table = game.heap("given", per_player=True), game.slot("table", per_player=True)
playing, leader = game.flag("playing"), game.role("leader")
SEATS = [game.player(number) for number in range(1, 5)]

@game.must(cards=hand.choose(3))
def give(cards):
    require(~playing, given.empty)
    cards.move_to(given)
    game.end_turn()

@game.must()
def exchange():
    require(~playing)
    for seat in SEATS:
        given[seat].move_to(hand[seat.next])
    playing.set()
    leader.set(game.everyone.the(lambda seat: hand[seat].any(lambda card: card == "2C")))
    game.turn.set(leader)

@game.may(card=hand)
def lead(card):
    require(game.turn == leader, (hand.size < 13) | (card == "2C"))
    card.move_to(table)
    game.end_turn()

@game.may(card=hand)
def follow(card):
    require(game.turn != leader)
    suit = table[leader].suit
    require((card.suit == suit) | ~hand.any(lambda other: other.suit == suit))
    require((hand.size < 13) | ((card.suit != HEARTS) & (card != "QS")))
    card.move_to(table)
    game.end_turn()

@game.must()
def clear():
    require(game.everyone.all(lambda seat: table[seat].exists))
    for seat in SEATS:
        table[seat].move_to(out)
    with when(hand.empty):
        game.win()
"""


@slow
def test_a_deadlock_that_needs_thirteen_given_cards_is_found(cardproof, tmp_path):
    code, found = checked(cardproof, rules(tmp_path, TRICKS, 4, 13), "--property", "no-deadlock", "--work", 0.3)
    assert (code, found["no-deadlock"]["covers"]) == (1, "game") and "hill climbing" in found["no-deadlock"]["scope"]


def test_hill_climbing_reaches_a_gap_behind_two_rare_branches(tmp_path):
    source = f"""{draws_up_to(12)}
spot = game.slot("spot")
@game.may()
def show():
    with when(hand.count(lambda card: card.suit == SPADES) == 8):
        with when(hand.count(lambda card: card.rank == ACE) == 4):
            spot.move_to(out)
    game.lose()
"""
    play = climb(load_game(rules(tmp_path, source)).variant(), Goal("gap", "show"), Budget().allowing(30_000_000))
    assert play.run().final.fault.kind == "gap" and len(play.moves) == 11


LOOK = """
@game.may(card=stock.top, passing=True)
def look(card):
    with when(card.rank == ACE):
        game.win()
"""
LOOK_AGAIN = f"""{QUIT}
last, changed = game.counter("last", 13), game.flag("changed")
@game.may(card=stock.top)
def look(card):
    with when((last != 0) & (last != card.rank)):
        changed.set()
    last.set(card.rank)

@game.never()
def top_changes():
    return changed
"""


@pytest.mark.parametrize("engine", ["explicit", "smt", pytest.param("random", marks=slow)])
def test_a_card_that_is_looked_at_stays_on_top(cardproof, tmp_path, engine):
    options = ["--ranks", 3, "--suits", 1, "--engine", engine, "--work", 0.02]
    assert checked(cardproof, rules(tmp_path, LOOK), *options, "--property", "no-deadlock")[0] == 1
    verdict = checked(cardproof, rules(tmp_path, LOOK_AGAIN), *options, "--property", "top-changes")[1]["top-changes"]
    assert verdict["verdict"] == {"explicit": "exhaustive", "random": "tested", "smt": "unknown"}[engine]


@slow
def test_looking_makes_no_new_position_of_a_known_deal(tmp_path):
    game = load_game(rules(tmp_path, LOOK))
    variant = game.variant(ranks=3, suits=1)
    assert explore(game, deal=variant.deal_from(variant.deck)).positions == 1


def test_a_slot_that_no_rule_reads_still_holds_its_card(cardproof, tmp_path):
    path = rules(tmp_path, 'spot = game.slot("spot")\n' + LAY.replace("out", "spot"), size=2)
    options = ["--engine", "explicit", "--ranks", 3, "--suits", 1, "--property", "cards-conserved"]
    code, found = checked(cardproof, path, *options)
    assert (code, len(found["cards-conserved"]["witness"]["steps"])) == (1, 2)


EXAMPLE = f"""{LAY}
@game.example({{"hand 1": "2C 9D", "hand 2": "3C 4C"}}, ["lay 9D"], players=2)
def so_many_are_out():
    return out.size == 3
"""


def test_examples_are_properties(cardproof, tmp_path):
    def outcome(source, *options):
        code, found = checked(cardproof, rules(tmp_path, source, 2, 2), "--engine", "random", "--work", 0.01, *options)
        return code, found.get("so-many-are-out", {}).get("verdict")

    marked = EXAMPLE.replace("players=2", "players=2, wrong=True")
    assert outcome(EXAMPLE) == outcome(marked, "--as-written") == (1, "violated")
    assert (outcome(EXAMPLE.replace("== 3", "== 1")), outcome(marked)) == ((0, "proved"), (0, None))
    assert cardproof("check", "rules.py", "--property", "so-many-are-out").code == 2


@pytest.mark.parametrize(
    ("claim", "vacuous"),
    [
        ("return ~out.any(lambda card: card.rank == 14)", True),
        ("return game.size == 2", True),
        ("return True", True),
        ("require(hand.size > 1); return hand.size > 0", True),
        ("require(hand.size > 1, hand.empty); return out.empty", True),
        ("return hand.size <= 2", False),
        ("require(hand.any(lambda card: card.rank == ACE)); return can(lay)", False),
    ],
)
def test_a_claim_that_cannot_fail_is_vacuous(tmp_path, claim, vacuous):
    path = rules(tmp_path, f"{NO_QUEENS}\n@game.always()\ndef claim():\n    {claim}\n", 2, 2)
    (result,) = check(path, properties=["claim"], engine="smt").properties
    assert (result.verdict, result.vacuous) == ("proved", vacuous)


FUSE = """
fuse, paces, blown = game.counter("fuse", 30), game.counter("paces", 3), game.flag("blown")
@game.may()
def light():
    require(paces == 0)
    fuse.set(LENGTH)
@game.must()
def burn():
    require(fuse > 0)
    fuse.add(-1)
    blown.set(fuse == 0)
@game.may()
def walk():
    require(paces < 3)
    paces.add(1)
    blown.set(paces == 3)
@game.never()
def blows():
    return blown
"""


@pytest.mark.parametrize(("length", "words"), [(8, "1 step, the fewest possible"), (30, "3 steps, none to spare")])
def test_a_play_is_the_shortest_only_if_all_shorter_ones_are_cleared(tmp_path, length, words):
    path = rules(tmp_path, FUSE.replace("LENGTH", str(length)))
    assert words in check(path, properties=["blows"], engine="smt").properties[0].scope


def test_bounded_search_deals_a_pile_the_right_way_up(cardproof, tmp_path):
    source = """
column = game.pile("column", bottom_first=True)
game.deal(4, to=column)
@game.may()
def take():
    require(column.first == "7D")
    column.first.move_to(out)
@game.always()
def nothing_is_out():
    return out.empty
"""
    code, found = checked(cardproof, rules(tmp_path, source), "--engine", "smt", "--property", "nothing-is-out")
    assert (code, found["nothing-is-out"]["witness"]["deal"]["column"][-1]) == (1, "7D")


def test_small_decks_are_not_the_game(cardproof, tmp_path):
    options = [rules(tmp_path, LAY, (2, 3), 2), "--property", "can-finish", "--work", 0.02]
    code, found = checked(cardproof, *options, "--require", "complete")
    assert (code, found["can-finish"]["verdict"], found["can-finish"]["covers"]) == (3, "exhaustive", "small-decks")
    assert "[2 players" in found["can-finish"]["scope"] and "; 3 players" in found["can-finish"]["scope"]
    assert "exhaustive on small decks" in cardproof("check", *options, "--require", "exhaustive").prose
    code, found = checked(cardproof, *options, "--require", "complete", "--ranks", 2)
    assert (code, found["can-finish"]["covers"], found["can-finish"]["cut_short"]) == (0, "game", [])


@slow
def test_small_decks_on_which_no_play_ends_show_nothing(tmp_path):
    source = """
@game.may(card=stock.top)
def draw(card):
    card.move_to(hand)
    with when(hand.size == 20):
        game.win()
@game.may()
def wait():
    game.end_turn()
@game.never()
def flush():
    return (hand.size > 16) & (hand.total(lambda card: card.rank) < 40)
"""
    (result,) = check(rules(tmp_path, source), properties=["flush"], work=0.05).properties
    assert (result.verdict, result.covers) == ("tested", "game") and "no small deck on which play can" in result.scope
