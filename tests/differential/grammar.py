"""The phrases of the rules language, by sort. A new word joins the differential test with a line here.

`{sort}` stands for a phrase of that sort, or a declared piece of that kind. `{test:card}` is a lambda from a card to
a condition, and `{sum:card}` one to a number. A phrase is used only in a game that has the pieces which it needs.
"""

# A `held` card and a `lot` of cards can be moved; a `loose` card can be exchanged too. Each is also of these sorts.
ALSO = {"loose": ("held", "card"), "held": ("card",), "lot": ("cards",)}
# A phrase that matches this is left out of the games that test symmetry reduction.
READS_SUITS = r"suit|\{name\}"


def _over_groups(*phrases):
    """Each phrase for each kind of group, with G for the group and M for the sort of a member."""
    groups = {"{cards}": "card", "{players}": "player", "{table}": "stack", "{numbers}": "number"}
    return [phrase.replace("G", group).replace("M", member) for phrase in phrases for group, member in groups.items()]


_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")

# Phrases that end the descent, or nearly.
SIMPLE = {
    "int": ["0", "1", "1", "2", "2", "3", "-1", "-2"],
    "suit": ["CLUBS", "DIAMONDS", "HEARTS", "SPADES"],
    "amount": ["{int}", "{int}", "{number}"],
    "number": [
        *["{counter}", "{counter}", "{field}[{stack}]", "{card}.rank", "{card}.suit", "{cards}.size", "{cards}.size"],
        *["{stock}.size", "{table}.size", "{stack}.size", "{players}.size", "game.size"],
        *["game.deck.count(lambda c: c.rank > {amount})", "{cards}.count(lambda c: c.rank <= {rank})"],
    ],
    "condition": [
        *["{flag}", "(~{flag})", "{cards}.empty", "(~{cards}.empty)", "{card}.exists", "{slot}.empty", "{reading}"],
        *["{stock}.empty", "{table}.empty", "{cards}.has({card})", "{fact}", "can({rules})"],
        *[f"({{number}} {op} {{amount}})" for op in _COMPARISONS],
        *[f"({{card}}.rank {op} {{rank}})" for op in ("==", "<", ">=")],
        *["({card}.rank > {card}.rank)", "({card}.rank == {card}.rank)", "({card}.suit == {suit})"],
        *["({card}.suit != {card}.suit)", "({card} == {card})", "({card} != {card})"],
        *["({card} == {name})", "({card} != {name})", "({player} == {player})", "({player} != {player})"],
        *["({stack} == {stack})", "({stack} != {stack})"],
    ],
    "loose": ["{pile}.first", "{slot}"],
    "held": ["{loose}"],
    "card": ["{held}", "{held}", "{mark}", "{stack}.top"],
    "lot": ["{heap}", "{heap}", "{pile}", "{stack}.buried"],
    "cards": [*["{lot}"] * 6, "{table}.tops", "{table}.cards", "game.deck"],
    "player": ["game.turn", "game.turn.next", "game.turn.previous", "game.player({seat})", "{role}", "{role}"],
    "players": ["game.everyone", "game.opponents"],
    "numbers": ["Numbers(1, 2)", "Numbers(-1, 1)", "Numbers(0, {counter})", "Numbers({counter} - 1, 1)"],
    "stack": [],
}

COMPOUND = {
    "number": [
        *["({number} + {amount})", "({int} + {number})", "({number} - {amount})", "({int} - {number})"],
        *["({number} * {amount})", "({int} * {number})", "({number} % 2)", "(({number} - 5) % 3)", "(-{number})"],
        *["abs({number} - 2)", "either({condition}, {amount}, {amount})", "least({amount}, {number})"],
        *["({number} * 1000000 * 999983 % 7)", "({number} * {huge} % 7)", "height({card})"],
        *_over_groups("G.count({test:M})", "G.total({sum:M})"),
        "{numbers}.the({test:number})",
    ],
    "condition": [
        *["({condition} & {condition})", "({condition} | {condition})", "(~{condition})"] * 2,
        *["(True & {condition})", "(False | {condition})", "({int} < {number})", "{number}.one_of({amount}, {int})"],
        *["game.over", "game.won({player})", "fits({cards}, {player})", "is_tall({stack})"],
        *_over_groups("G.any({test:M})", "G.all({test:M})"),
    ],
    "loose": ["{heap}.the({test:card})", "{pile}.the({test:card})"],
    "held": ["{lot}.the({test:card})"],
    "card": ["{cards}.the({test:card})"],
    "lot": [
        *["{lot}.where({test:card})", "{lot}.of_rank({rank}, {amount})", "{lot}.of_rank({card}.rank)"],
        *["{lot}.without({card})", "{lot}.without({cards}, {card})"],
    ],
    "cards": ["{cards}.plus({cards})", "{cards}.plus({card})", "{cards}.where({test:card})"],
    "player": [
        *["{player}.next", "{player}.previous"],
        *["{player}.next_where({test:player})", "{players}.the({test:player})"],
    ],
    "players": ["{players}.where({test:player})"],
    "numbers": ["Numbers({int}, least({number}, 2))"],
    "stack": ["{table}.the({test:stack})"],
}

EFFECTS = [
    *["{held}.move_to({heap})", "{held}.move_to({pile})", "{held}.move_to({slot})"] * 3,
    *["{lot}.move_to({heap})"] * 2,
    *["{held}.move_to({stock})", "{lot}.move_to({stock})", "{stock}.move_to({heap})"],
    *["exchange({loose}, {loose})"] * 2,
    *["{table}.start_stack({held})", "{stack}.cover({held})", "{stack}.bury({held})", "{stack}.bury({lot})"] * 2,
    *["{stack}.move_to({heap})", "{stack}.move_to({stock})", "{table}.move_to({heap})", "{table}.move_to({stock})"],
    *["{counter}.set({number} % 3)"] * 3,
    *["{counter}.set({amount})", "{counter}.add({int})", "{counter}.add({number})"],
    *["{field}[{stack}].set({number} % 3)", "{field}[{stack}].add(1)"] * 2,
    *["{flag}.set()", "{flag}.set({condition})", "{flag}.set({condition})", "{flag}.clear()"],
    *["{flags}.set_for({test:player})", "{role}.set({player})", "{mark}.set({card})"] * 2,
    *["{mark}.clear()", "game.turn.set({player})", "game.end_turn()"],
]

# Whole moves whose parts would seldom meet by chance: the domain of each argument, and the effects.
SMALL_RULES = [
    "one=other={pile} -> exchange(one, other)",
    "one={pile}, other={heap} -> exchange(one, other)",
    "one={pile} -> exchange({slot}, one)",
    "one={table} -> {field}[one].set(({field}[one] + 1) % 3)",
    "one={heap} -> {field}[{table}.start_stack(one)].add(1)",
    "one={table}, other={heap} -> one.cover(other)",
    "one={heap} -> early = {hands}[game.turn]; game.end_turn(); one.move_to(early)",
]

ENDINGS = ["game.win()", "game.win()", "game.win({player})", "game.win({test:player})", "game.lose()", 'gap("Unsaid.")']

# What an argument is chosen from, and its sort.
DOMAINS = [
    *[("{heap}", "loose")] * 4,
    *[("{pile}", "loose"), ("{lot}", "held"), ("{cards}", "card")],
    *[("{lot}.choose(1)", "lot"), ("{lot}.choose(0, 2)", "lot"), ("{lot}.choose(1, 2)", "lot")],
    *[("{lot}.choose({amount})", "lot"), ("{cards}.choose({amount}, {amount})", "cards")],
    *[("{stock}.top", "drawn"), ("{table}", "stack")] * 4,
    *[("{players}", "player"), ("{numbers}", "number")] * 2,
]

# What a rule may keep in a local, and its sort. One that is a zone or counter goes on standing for that.
LOCALS = [
    *[(f"{{{sort}}}", sort) for sort in ("number", "condition", "loose", "card", "lot", "cards", "stack")] * 2,
    *[(f"{{{sort}}}", sort) for sort in ("player", "players", "numbers", "heap", "pile", "slot", "counter", "flag")],
    *[("{table}.start_stack({held})", "stack"), ("{field}[{stack}]", "number"), ("{field}[{stack}]", "counter")],
]

# For each sort, a number that tells most values apart.
DIGESTS = {
    **dict.fromkeys(["number", "counter"], "{0}"),
    **dict.fromkeys(["condition", "flag"], "either({0}, 1, 2)"),
    **dict.fromkeys(["loose", "card", "slot"], "either({0}.exists, {0}.rank + {0}.suit, 0)"),
    **dict.fromkeys(["lot", "cards", "heap", "pile"], "either({0}.size > 0, {0}.total(lambda c: c.rank + c.suit), 0)"),
    "player": "either({0} == game.player(1), 1, either({0}.previous == game.player(1), 2, 0))",
    "players": "{0}.total(lambda p: either(p == game.player(1), 1, 2))",
    "numbers": "{0}.count(lambda n: n >= 0)",
    "stack": "either({0}.top.exists, {0}.top.rank + {0}.top.suit, 0)",
}

# Swarm testing: each game has a theme. It gets the pieces for it, and favours the phrases that match.
THEMES = {
    "stacks": r"stack|field|table",
    "fields": r"field|cover|\{table\}$",
    "bans": r"can\(",
    "facts": r"fact",
    "piles": r"pile|exchange",
    "slots": r"slot|exchange",
    "stock": r"stock",
    "sets": r"choose|plus|without|where|of_rank",
    "ranks": r"rank|\{cards\}\.(any|all|count|where)",
    "players": r"player|role|flags",
    "numbers": r"[-*%] |\(-|abs|least|counter|numbers",
    "moments": r"move_to",
    "musts": r"flag|counter",
}

# For each sort of argument, a requirement that mentions it and is always true.
MENTIONS = {
    **dict.fromkeys(["loose", "held", "card"], "{0}.exists"),
    **dict.fromkeys(["lot", "cards"], "{0}.size >= 0"),
    **dict.fromkeys(["player", "number"], "{0} == {0}"),
    "stack": "{0}.top.exists",
}

# Plain functions that phrases call, by name.
FUNCTIONS = {
    "height": "def height(card: Card) -> Number:\n    return either(card.rank == ACE, 14, card.rank)",
    "fits": "def fits(cards: Cards, who: Player) -> Condition:\n    return (cards.size < 2) | (who != game.turn)",
    "is_tall": "def is_tall(stack: Stack) -> Condition:\n    return stack.size > 1",
}
