"""The phrases of the rules language, by sort. A new word joins the differential test with a line here.

`{sort}` stands for a phrase of that sort, or a declared piece of that kind. `{test:card}` is a lambda from a card to
a condition, and `{sum:card}` one to a number. A phrase is used only in a game that has the pieces which it needs.
"""

# A `held` card and a `lot` of cards can be moved; a `loose` card can be exchanged too, and a `run` keeps its order.
# Each is also of these sorts.
ALSO = {"loose": ("held", "card"), "held": ("card",), "lot": ("cards",), "run": ("lot", "cards")}
# A phrase that matches this is left out of the games that test symmetry reduction.
READS_SUITS = r"suit|SUITS|colour|name\b|face_down|turn_(up|down)"


def _over_groups(*phrases):
    """Each phrase for each kind of group, with G for the group and M for the sort of a member."""
    groups = {"{cards}": "card", "{players}": "player", "{table}": "stack", "{numbers}": "number"}
    groups |= {"{scalarset}": "copy", "{names}": "named"}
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
        *["{pile}.depth_of({card})", "{card}.{number_attribute}", "{score}"],
    ],
    "condition": [
        *["{flag}", "(~{flag})", "{cards}.empty", "(~{cards}.empty)", "{card}.exists", "{slot}.empty", "{reading}"],
        *["{stock}.empty", "{table}.empty", "{cards}.has({card})", "{fact}", "can({rules})"],
        *["{stock}.is_short", "can({rules}, player={player})"],
        *[f"({{number}} {op} {{amount}})" for op in _COMPARISONS],
        *[f"({{card}}.rank {op} {{rank}})" for op in ("==", "<", ">=")],
        *["({card}.rank > {card}.rank)", "({card}.rank == {card}.rank)", "({card}.suit == {suit})"],
        *["({card}.suit != {card}.suit)", "({card} == {card})", "({card} != {card})"],
        *["({card} == {name})", "({card} != {name})", "({player} == {player})", "({player} != {player})"],
        *["({stack} == {stack})", "({stack} != {stack})", "({copy} == {copy})", "({copy} != {copy})"],
        *[
            '({named} == "high")',
            '({named} != "low")',
            "({named} == {named})",
            '({phase} <= "high")',
            "({phase} > {phase})",
        ],
        *[
            '({card}.colour == "red")',
            "({card}.colour != {card}.colour)",
            '({card}.suit == "hearts")',
            "({card}.name == {card}.name)",
        ],
        *["({trump} == {card}.suit)", "({card}.suit != {trump})", "({trump} == {suit})", '({card}.rank >= "3")'],
        *["{cards}.has({name})", "{card}.is_face_down", "{card}.{flag_attribute}", "{players}.has({player})"],
    ],
    "named": ["{phase}", 'lookup({number}, LEVELS, "high")', "lookup({card}.rank, LEVELS)"],
    "names": ['Names("low", "high", "wild")', 'Names("high", "low")'],
    "copy": ["{some_copy}"],
    "run": ["{pile}", "{pile}.top({amount})", "{pile}.top(2)", "{pile}.down_to({card})"],
    "loose": ["{pile}.first", "{slot}", "{pile}.first", "{slot}", "{pile}.last", "{pile}.at({amount})"],
    "held": ["{loose}"],
    "card": ["{held}", "{held}", "{mark}", "{stack}.top"],
    "lot": ["{heap}", "{heap}", "{pile}", "{stack}.buried", "{run}", "{zone}.together"],
    "cards": [*["{lot}"] * 6, "{table}.tops", "{table}.cards", "game.deck"],
    "player": ["game.turn", "game.turn.next", "game.turn.previous", "game.player({seat})", "{role}", "{role}"],
    "players": ["game.everyone", "game.opponents", "game.team_of({player}){teams}"],
    "numbers": [
        "Numbers(1, 2)",
        "Numbers(-1, 1)",
        "Numbers(0, {counter})",
        "Numbers({counter} - 1, 1)",
        "{numbered}.copies",
    ],
    "stack": [],
}

COMPOUND = {
    "number": [
        *["({number} + {amount})", "({int} + {number})", "({number} - {amount})", "({int} - {number})"],
        *["({number} * {amount})", "({int} * {number})", "({number} % 2)", "(({number} - 5) % 3)", "(-{number})"],
        *["abs({number} - 2)", "either({condition}, {amount}, {amount})", "least({amount}, {number})"],
        "greatest({number}, {amount})",
        *["({number} * 1000000 * 999983 % 7)", "({number} * {huge} % 7)", "height({card})"],
        *_over_groups("G.count({test:M})", "G.total({sum:M})"),
        *["{numbers}.the({test:number})", "{numbers}.lowest({sum:number})", "{numbers}.highest({sum:number})"],
        *_over_groups("G.least({sum:M})", "G.greatest({sum:M})"),
        *["lookup({number}, POINTS)", "lookup({number}, POINTS, {amount})", "lookup({number}, FAR_APART, 1)"],
        *["lookup({named}, dict(low=1, high=2), default=0)", "lookup({card}, dict([({name}, 2)]), 1)"],
        *["{cards}.choose(1, 2).count({test:cards})", "{cards}.deadwood(is_meld, worth_of, sizes=(2, 3)){few_melds}"],
        *[
            "{cards}.deadwood(lambda m: m.alike(lambda c: c.suit), lambda c: 1, sizes=(2, 3)){few_melds}",
            "{cards}.total(worth_of)",
        ],
    ],
    "condition": [
        *["({condition} & {condition})", "({condition} | {condition})", "(~{condition})"] * 2,
        *["(True & {condition})", "(False | {condition})", "({int} < {number})", "{number}.one_of({amount}, {int})"],
        *["game.over", "game.won({player})", "fits({cards}, {player})", "is_tall({stack})"],
        *_over_groups("G.any({test:M})", "G.all({test:M})"),
        *[
            "{cards}.alike({sum:card})",
            "{cards}.in_sequence({sum:card})",
            "either({condition}, {condition}, {condition})",
        ],
        *["{cards}.choose(2).any({test:cards})", "{cards}.choose(0, {amount}).all({test:cards})", "is_high({named})"],
    ],
    "named": ['either({condition}, {named}, "low")', "{names}.the({test:named})", "{names}.highest({sum:named})"],
    "copy": ["{scalarset}.the({test:copy})", "{scalarset}.lowest({sum:copy})"],
    "run": ["{run}.where({test:card})", "{run}.without({card})"],
    "loose": ["{heap}.the({test:card})", "{pile}.the({test:card})", "{heap}.highest({sum:card})"],
    "held": ["{lot}.the({test:card})", "{lot}.lowest({sum:card})"],
    "card": ["{cards}.the({test:card})", "{cards}.highest({sum:card})", "either({condition}, {card}, {card})"],
    "lot": [
        *["{lot}.where({test:card})", "{lot}.of_rank({rank}, {amount})", "{lot}.of_rank({card}.rank)"],
        *["{lot}.without({card})", "{lot}.without({cards}, {card})", "{lot}.without({name})"],
        *["{lot}.of_suit({suit}, {card}.suit)", "{lot}.of_suit({trump})"],
    ],
    "cards": [
        "{cards}.plus({cards})",
        "{cards}.plus({card})",
        "{cards}.where({test:card})",
        "either({condition}, {cards}, {cards})",
    ],
    "player": [
        *["{player}.next", "{player}.previous"],
        *["{player}.next_where({test:player})", "{players}.the({test:player})"],
        *[
            "{players}.lowest({sum:player})",
            "{players}.highest({sum:player})",
            "either({condition}, {player}, {player})",
        ],
        *["game.partner_of({player}){teams}"] * 2,
    ],
    "players": ["{players}.where({test:player})"],
    "numbers": ["Numbers({int}, least({number}, 2))"],
    "stack": ["{table}.the({test:stack})", "{table}.highest({sum:stack})"],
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
    *["{held}.move_under({pile})", "{run}.move_to({pile})", "{run}.move_under({pile})", "{run}.turn_onto({pile})"],
    *["{pile}.turn_over()", "{card}.turn_down()", "{cards}.turn_down()", "{card}.turn_up()", "{cards}.turn_up()"],
    *["either({condition}, {held}, {held}).move_to({heap})", "either({condition}, {lot}, {lot}).move_to({heap})"],
    *["{phase}.set({named})", '{phase}.set("high")', "{trump}.set({card}.suit)", "{trump}.set({suit})"],
    *["{score}.set({number} * 300 % 1000 - 400)", "{score}.set({int})", "{score}.add({int})"],
]

# What a rule may do last, since the cards come after its other effects.
DEALS = [
    *["{stock}.deal({int}, to={heap})", "{stock}.deal({number} % 3, to={pile})", "{stock}.deal(1, to={slot})"],
    *["{stock}.deal(2, to={heap}, while_it_lasts=True)", "{stock}.deal(2, to={pile}, face_up=1, while_it_lasts=True)"],
    "{stock}.deal(1, to={heap}, face_up=0); stock.deal({int}, to={pile})",
    "for each in {players}: {stock}.deal(2 - {hands}[each].size, to={hands}[each], while_it_lasts=True)",
    *["game.gather()", "game.deal_again()", "game.deal_again()"],
]

# A simultaneous rule's argument, a requirement, and its effect. It has pieces of its own, which other rules use too.
CHOICES = [
    "one={hands} -> one.rank != {rank} -> one.move_to(chosen)",
    "one=secret({hands}.choose(1, 2)) -> chosen.empty -> one.move_to(chosen)",
    "one={names} -> one != call -> call.set(one)",
    "one=secret({names}) -> ~chosen.empty | (game.turn != game.player(1)) -> call.set(one)",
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
    "one={pile} -> {pile}.down_to(one).move_to({pile})",
    "one={pile}.choose(1, 2) -> one.turn_onto({pile})",
    "one={scalarset}, other={heap} -> other.move_to({alike}[one])",
    "one=other={scalarset} -> {alike_cards}.move_to({alike}[other])",
    "one=SUITS -> {trump}.set(one)",
    'one={heap}.choose(0, 1), other=game.values_of("name") -> one.where(lambda c: c.name == other).move_to({heap})',
    'one=game.values_of("colour") -> {heap}.where(lambda c: c.colour == one).move_to({heap})',
]

ENDINGS = ["game.win()", "game.win()", "game.win({player})", "game.win({test:player})", "game.lose()", 'gap("Unsaid.")']
ENDINGS += [
    "game.win({players})",
    "game.lose({player})",
    "game.lose({players})",
    "game.lose({test:player})",
    "game.tie()",
]

# What an argument is chosen from, and its sort.
DOMAINS = [
    *[("{heap}", "loose")] * 4,
    *[("{pile}", "loose"), ("{lot}", "held"), ("{cards}", "card")],
    *[("{lot}.choose(1)", "lot"), ("{lot}.choose(0, 2)", "lot"), ("{lot}.choose(1, 2)", "lot")],
    *[("{lot}.choose({amount})", "lot"), ("{cards}.choose({amount}, {amount})", "cards")],
    *[("{stock}.top", "drawn"), ("{table}", "stack")] * 4,
    *[("{players}", "player"), ("{numbers}", "number")] * 2,
    *[("{scalarset}", "copy"), ("{names}", "named"), ("{pile}.choose(1, 2)", "run")] * 2,
    *[
        ("secret({heap})", "loose"),
        ("shown({heap})", "loose"),
        ("secret({numbers})", "number"),
        ("shown({stock}.top)", "drawn"),
    ],
]

# What a rule may keep in a local, and its sort. One that is a zone or counter goes on standing for that.
LOCALS = [
    *[(f"{{{sort}}}", sort) for sort in ("number", "condition", "loose", "card", "lot", "cards", "stack")] * 2,
    *[(f"{{{sort}}}", sort) for sort in ("player", "players", "numbers", "heap", "pile", "slot", "counter", "flag")],
    *[("{table}.start_stack({held})", "stack"), ("{field}[{stack}]", "number"), ("{field}[{stack}]", "counter")],
    *[("{run}", "run"), ("{named}", "named")],
]

# For each sort, a number that tells most values apart.
DIGESTS = {
    **dict.fromkeys(["number", "counter"], "{0}"),
    **dict.fromkeys(["condition", "flag"], "either({0}, 1, 2)"),
    **dict.fromkeys(["loose", "card", "slot"], "either({0}.exists, {0}.rank + {0}.suit, 0)"),
    **dict.fromkeys(
        ["lot", "run", "cards", "heap", "pile"], "either({0}.size > 0, {0}.total(lambda c: c.rank + c.suit), 0)"
    ),
    "player": "either({0} == game.player(1), 1, either({0}.previous == game.player(1), 2, 0))",
    "players": "{0}.total(lambda p: either(p == game.player(1), 1, 2))",
    "named": 'either({0} == "high", 1, either({0} == "low", 2, 0))',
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
    "runs": r"run|last|\.at|depth|under|turn_over",
    "faces": r"face|turn_(up|down)",
    "decks": r"attribute|name\b|colour|suit",
    "names": r"named|names|phase|trump|lookup",
    "best": r"highest|lowest|\.least|greatest|either",
    "melds": r"deadwood|alike|sequence|choose",
    "copies": r"copy|scalarset|copies|together|alike[_}]",
    "rounds": r"stock|gather",
    "teams": r"team|partner|players|score",
}

# For each sort of argument, a requirement that mentions it and is always true.
MENTIONS = {
    **dict.fromkeys(["loose", "held", "card"], "{0}.exists"),
    **dict.fromkeys(["lot", "run", "cards"], "{0}.size >= 0"),
    **dict.fromkeys(["player", "number", "named", "copy"], "{0} == {0}"),
    "stack": "{0}.top.exists",
}

# Plain functions that phrases call, by name.
FUNCTIONS = {
    "height": "def height(card: Card) -> Number:\n    return either(card.rank == ACE, 14, card.rank)",
    "fits": "def fits(cards: Cards, who: Player) -> Condition:\n    return (cards.size < 2) | (who != game.turn)",
    "is_tall": "def is_tall(stack: Stack) -> Condition:\n    return stack.size > 1",
    "is_high": 'def is_high(level: Named) -> Condition:\n    return level.one_of("high")',
    "is_meld": "def is_meld(cards):\n    return cards.alike(lambda c: c.rank) | cards.in_sequence(lambda c: c.rank)",
    "worth_of": "def worth_of(card):\n    return either(card.rank > 2, 3, either(card.rank == 2, 2, 1))",
    "POINTS": "POINTS = {-1: 2, 0: 1, ACE: 0, 2: 3, KING: -2}",
    "FAR_APART": "FAR_APART = {1: 2, 2: -1, 900: 3}",
    "LEVELS": 'LEVELS = {1: "low", 2: "high", KING: "low", 0: "high"}',
}

# Declared decks, with the ranks and the number of suits that leave a few cards. Some need more than 64 bits.
_BEASTS = """[
    face("owl", 2, rank=1, suit="hearts", colour="red", weight=2),
    face("filler", FILLERS, rank=9, suit="clubs", colour="red"),
    face("fox", rank=2, suit="stars", colour="black", weight=-1, is_wild=True), face("imp", colour="gold", weight=0),
]""".replace("\n", " ")
DECKS = [
    *[
        ('pack(ranks="AQK", suits="DS")', "AK", 2),
        ('pack(ranks="9TJQKA")', "JQ", 2),
        ('pack(ranks="23", suits="CH", jokers=1)', "23", 2),
    ],
    *[("pack(jokers=2)", "2K", 1), ("pack(copies=2)", "AK", 1), ("pack(copies=2, jokers=1)", "K", 2)],
    *[(_BEASTS.replace("FILLERS", count), "12", 3) for count in ("1", "1", "56", "59", "124")],
]
