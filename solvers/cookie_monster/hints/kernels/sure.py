"""Finds a win that needs no unseen card.

Which plans and attempts are tried, and in what order, depends only on what swaps cannot change.
"""

from ....native.kernel import Words, count, kernel, lowest, offset
from ...fewest_draws.kernels.masks import edible, matching
from .following import follow
from .layout import (
    BEST,
    BEST_LENGTH,
    DRAWN,
    END,
    FIRST,
    HAND,
    LINE,
    LINE_LENGTH,
    LISTING_STEPS,
    LUCK,
    MONSTER,
    MOST_MONSTERS,
    MOST_MOVES,
    MOST_PLANS,
    MOVE_WORDS,
    PLAN_COUNT,
    PLANS,
    STOCK,
    TRIAL,
    UNSEEN,
)
from .table import any_card, copy_table, in_play, menu

LUCK_SAMPLES, LONGEST_LUCKY_PLAN, MOST_LISTING_STEPS = 96, 4, 300_000


@kernel
def list_plans(w: Words, table: Words, cards: int, plan: int, chosen: int, length: int, used: int, food: int) -> None:
    """Each chain of so many monsters among `cards` that has as much food there as there are cookies."""
    w[LISTING_STEPS] += 1
    if chosen == length:
        if count(food & ~used) >= table[END] - table[FIRST]:
            w[PLANS + w[PLAN_COUNT]] = plan
            w[PLAN_COUNT] += 1
        return
    last = plan >> 6 * (chosen - 1) & 63 if chosen else table[MONSTER]
    options = (matching(last) & cards if last >= 0 else table[HAND]) & ~used
    while options and w[PLAN_COUNT] < MOST_PLANS and w[LISTING_STEPS] < MOST_LISTING_STEPS:
        card = lowest(options)
        options &= options - 1
        more = food | edible(card) & cards
        list_plans(w, table, cards, plan | card << 6 * chosen, chosen + 1, length, used | 1 << card, more)


@kernel
def has_food(w: Words, cookies: int, cards: int, monster: int, draw: int, draws: int, used: int, food: int) -> bool:
    """Whether some chain from `monster`, which has just drawn `DRAWN[draw]`, finds enough food within so many draws."""
    cards |= w[DRAWN + draw]
    food |= edible(monster) & cards
    if count(food & ~used) >= cookies:
        return True
    options = (matching(monster) & cards & ~used | 1 << monster) if draw + 1 < draws else 0
    while options:
        card = lowest(options)
        options &= options - 1
        if has_food(w, cookies, cards, card, draw + 1, draws, used | 1 << card, food):
            return True
    return False


@kernel
def luck_of(w: Words, table: Words, monster: int, length: int) -> int:
    """In how many imagined stocks this next monster would let a plan do with one draw fewer."""
    cards, lucky = in_play(table), 0
    for sample in range(LUCK_SAMPLES if 1 < length <= LONGEST_LUCKY_PLAN else 0):
        unseen = table[UNSEEN]
        for draw in range(length - 1):
            w[DRAWN + draw] = 1 << any_card(unseen, sample * 8 + draw)
            unseen ^= w[DRAWN + draw]
        lucky += has_food(
            w, table[END] - table[FIRST], cards, monster, 0, length - 1, 1 << monster, menu(table) & cards
        )
    return lucky


@kernel
def try_plans(w: Words, table: Words, length: int, luck: int, first_attempt: int, attempts: int) -> bool:
    """Keeps in `BEST` the shortest line of the plans that have that luck."""
    w[BEST_LENGTH] = MOST_MOVES + 1
    for index in range(w[PLAN_COUNT]):
        plan = w[PLANS + index]
        for attempt in range(first_attempt, attempts if w[LUCK + (plan & 63)] == luck else 0):
            copy_table(table, offset(w, TRIAL))
            if follow(w, offset(w, TRIAL), plan, length, attempt) and w[LINE_LENGTH] < w[BEST_LENGTH]:
                w[BEST_LENGTH] = w[LINE_LENGTH]
                for word in range(MOVE_WORDS * w[LINE_LENGTH]):
                    w[BEST + word] = w[LINE + word]
    return w[BEST_LENGTH] <= MOST_MOVES


@kernel
def sure_win(w: Words, table: Words, thorough: bool) -> bool:
    """Fewest draws first, then the most luck, then the fewest moves. A quick look leaves out luck and long plans."""
    cards = in_play(table)
    for length in range(min(MOST_MONSTERS if thorough else 3, max(table[STOCK] - 1, 0)) + 1):
        w[PLAN_COUNT] = w[LISTING_STEPS] = 0
        list_plans(w, table, cards, 0, 0, length, 0, menu(table) & cards)
        w[PLAN_COUNT] = w[PLAN_COUNT] if thorough else min(w[PLAN_COUNT], 6)
        openers = 0
        for index in range(w[PLAN_COUNT]):
            opener = w[PLANS + index] & 63
            if not openers >> opener & 1:
                w[LUCK + opener] = luck_of(w, table, opener, length) if thorough else 0
            openers |= 1 << opener
        while openers:
            luck, left = 0, openers
            for card in range(52):
                luck = max(luck, w[LUCK + card] if openers >> card & 1 else 0)
            if try_plans(w, table, length, luck, 0, 9 if thorough else 2):
                return True
            if thorough and try_plans(w, table, length, luck, 9, 9 + 3000 // w[PLAN_COUNT]):
                return True
            for card in range(52):
                left &= ~(1 << card) if w[LUCK + card] == luck else -1
            openers = left
    return False


@kernel
def may_win(w: Words, table: Words) -> bool:
    """False only if no chain of monsters has enough food, even with every unseen card in play."""
    draws, cookies, cards = max(table[STOCK] - 1, 0), table[END] - table[FIRST], in_play(table)
    if draws == 0 or draws > LONGEST_LUCKY_PLAN:
        return draws > 0 or count(menu(table) & cards) >= cookies
    for draw in range(draws):
        w[DRAWN + draw] = table[UNSEEN]
    monster = table[MONSTER]
    options = matching(monster) & cards | 1 << monster if monster >= 0 else table[HAND]
    while options:
        card = lowest(options)
        options &= options - 1
        if has_food(w, cookies, cards, card, 0, draws, 1 << card, menu(table) & cards):
            return True
    return False
