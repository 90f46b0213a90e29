"""Plain Python that a newcomer writes in a rule. Each works, or gets advice at its line."""

import pytest

from cardproof.models import RulesError, RulesWarning, load_game

HEAD = """from cardproof.models.language import *
game = Game("slips", players=(2, 3), size=3)
hand, pile, stock, trick = game.hand(), game.pile("pile"), game.stock(), game.slot("trick", per_player=True)
score, phase = game.score(), game.named("phase", ["bid", "play"])
cell = game.slot("cell", copies=2, interchangeable=True)
@game.may(card=hand)
def play(card):
"""
LINE = HEAD.count("\n") + 1


def load(tmp_path, body, top=""):
    (path := tmp_path / "slips.py").write_text(HEAD + "".join(f"    {line}\n" for line in body.split("\n")) + top)
    return load_game(path)


@pytest.mark.parametrize(
    "body",
    [
        "for player in game.everyone:\n    score[player].add(hand[player].size)",
        "for player in game.opponents:\n    stock.deal(1, to=hand[player])",
        'require(hand.has("2C"), card.suit == "hearts", card.rank == "Q", card.colour == "red", card != "10H")',
        "for suit in SUITS:\n    score.add(hand.of_suit(suit).size)",
        "with when(card.rank > 3):\n    stock.deal(1, to=hand)\nwith otherwise():\n    card.move_to(stock)",
    ],
)
def test_what_works(tmp_path, body):
    assert load(tmp_path, body).name == "slips"


@pytest.mark.parametrize(
    ("body", "line", "advice"),
    [
        ("score.add({ACE: 11}[card.rank])", 0, "lookup"),
        ("score.add({ACE: 11}.get(card.rank, 0))", 0, "lookup"),
        ("score.add([0, 11][card.rank])", 0, "lookup"),
        ("require(card.rank in (JACK, QUEEN))", 0, "one_of"),
        ("require(card.rank in {JACK, QUEEN})", 0, "one_of"),
        ("score.add(max(card.rank, 3))", 0, "greatest(a, b)"),
        ("score.add(2 * (card.rank == 5))", 0, "either(condition, 1, 0)"),
        ("game.draw()", 0, "game.tie()"),
        ("score.add(sum(each.rank for each in hand))", 0, ".total"),
        ("score.add(sum(score[player] for player in game.everyone))", 0, ".total"),
        ("score += 1", 0, "counter.add"),
        ("score[game.turn] += 1", 0, ".add"),
        ("require(hand.size() > 1)", 0, "not hand.size()"),
        ("pile.append(card)", 0, "card.move_to"),
        ("hand.first.move_to(pile)", 0, "game.pile"),
        ("pile[0].move_to(hand)", 0, ".at(depth)"),
        ('require(card.color == "red")', 0, "did you mean colour"),
        ('require(card.suit == "H")', 0, "clubs, diamonds, hearts, spades"),
        ('require(hand.has("1X"))', 0, "no card '1X'"),
        ('require(phase == "bidding")', 0, "did you mean bid"),
        ("require(phase == 1)", 0, "'bid', 'play'"),
        ("require(phase == card.suit)", 0, "two kinds of value"),
        ("require(card > pile.first)", 0, "compare their ranks"),
        ("game.turn.set(game.turn + 1)", 0, ".next"),
        ("game.win(game.everyone[0])", 0, "game.player(1)"),
        ("card.move_to(cell[1])", 0, "cell.copies"),
        ("hand.move_to(pile)", 0, "one card at a time"),
        ("pile.turn_onto(stock)", 0, "deal_rest"),
        ("stock.deal(1, to=hand)\nscore.add(hand.size)", 1, "after its other effects"),
        ("stock.deal(1, to=hand)\nheld = hand.size\nphase.set('bid')\nscore.add(held)", 3, "after its other effects"),
        ("for player in game.everyone:\n    score[player].add(1)\n    break", 2, "cannot leave it"),
        ("seats = 0\nfor player in game.everyone:\n    seats += 1\nscore.add(seats)", 2, "cannot carry a value"),
        (
            "for player in game.everyone:\n    score[player].add(1)\nwith otherwise():\n    game.lose()",
            2,
            "directly follow",
        ),
        ("for seat, player in enumerate(game.opponents):\n    score[player].add(seat)", 0, "only a `for` statement"),
        ("score.add(hand.deadwood(lambda cards: cards.has(pile.first), lambda each: 1))", 0, "nothing but the cards"),
    ],
)
def test_what_gets_advice(tmp_path, body, line, advice):
    with pytest.raises(RulesError) as raised:
        load(tmp_path, body)
    assert advice in raised.value.message and raised.value.line == LINE + line


@pytest.mark.parametrize("decorator", ["may", "must", "always", "never", "sometimes", "distance", "simultaneous"])
def test_a_decorator_without_brackets(tmp_path, decorator):
    with pytest.raises(RulesError, match=rf"py:{LINE + 1}: this decorator needs brackets: write \.{decorator}\("):
        load(tmp_path, "game.win()", f"@game.{decorator}\ndef other():\n    pass\n")


@pytest.mark.parametrize(
    ("effect", "advice"),
    [
        ("card.move_to(pile)", "only the player's own zones"),
        ("game.end_turn()", "only the player's own zones"),
        ("score[game.turn.next].add(1)", "only the player's own score"),
        ("require(trick.together.empty); card.move_to(trick)", "only the player's own trick"),
    ],
)
def test_a_simultaneous_choice_cannot_depend_on_who_goes_first(tmp_path, effect, advice):
    with pytest.raises(RulesError, match=advice):
        load(tmp_path, "game.win()", f"@game.simultaneous(card=hand)\ndef pick(card):\n    {effect}\n")


@pytest.mark.parametrize("test", ["card.suit == ACE", "card.rank == HEARTS", "card.rank == pile.first.suit"])
def test_comparing_a_suit_with_a_rank_gets_a_warning(tmp_path, test, cardproof):
    with pytest.warns(RulesWarning, match="compares a") as warned:
        load(tmp_path, f"require({test})")
    assert [each.lineno for each in warned] == [LINE]
    assert f"slips.py:{LINE}: this compares" in cardproof("deal", 1, "--game", "slips.py").err


@pytest.mark.filterwarnings("error")
def test_a_suit_is_still_a_number(tmp_path):
    assert load(tmp_path, "require(card.suit == 2, card.suit < SPADES)\nscore.set(card.suit + 1)").name == "slips"


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ("deck=pack(copies=3)", "at most 128 cards, and this has 156"),
        ("deck=pack() + pack()", "copies=2"),
        ('deck=["AC"]', "list of faces"),
        ('deck=[face("7")]', "with a letter"),
        ('deck=[face("a", size=1), face("b", size="big")]', "a number for every card"),
        ('deck=[face("a", exists=True)]', "another use"),
        ('deck=pack(ranks="9,10")', "some of the letters"),
        ("players=4, teams=[(1, 3)]", "each seat is in one team"),
    ],
)
def test_a_bad_declaration(tmp_path, options, advice):
    (path := tmp_path / "bad.py").write_text(
        f'from cardproof.models.language import *\ngame = Game("bad", {options})\n'
    )
    with pytest.raises(RulesError, match=f"bad.py:2: .*{advice}"):
        load_game(path)
