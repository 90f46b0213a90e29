"""Finds a sure win: one that needs no unseen card, and so works whatever is drawn.

A plan is a chain of monsters from the row and the hand. Which plans are tried, and in what order, depends only on what
swaps can't change. So a hint after a swap comes to the same plan again.
"""

from ....native.kernel import count, kernel, lowest
from ...kernels.masks import NO_MONSTER, edible, matching
from .execution import execute_plan
from .layout import MOST_MONSTERS, MOST_MOVES, MOST_PLANS, HintSearch, PlayerView
from .moves import any_card, in_play

LUCK_SAMPLES, LONGEST_LUCKY_PLAN, MOST_LISTING_STEPS = 96, 4, 300_000


@kernel
def list_plans(
    w: HintSearch, board: PlayerView, cards: int, plan: int, chosen: int, length: int, used: int, food: int
) -> None:
    """Each chain of so many monsters among `cards` that has as much food there as there are cookies."""
    w.listing_steps += 1
    if chosen == length:
        if count(food & ~used) >= board.size - board.head:
            w.plans[w.plan_count] = plan
            w.plan_count += 1
        return
    last = plan >> 6 * (chosen - 1) & 63 if chosen else board.monster
    options = (matching(last) & cards if last != NO_MONSTER else board.hand) & ~used
    while options and w.plan_count < MOST_PLANS and w.listing_steps < MOST_LISTING_STEPS:
        card = lowest(options)
        options &= options - 1
        more = food | edible(card) & cards
        list_plans(w, board, cards, plan | card << 6 * chosen, chosen + 1, length, used | 1 << card, more)


@kernel
def has_food(
    w: HintSearch, cookies: int, cards: int, monster: int, draw: int, draws: int, used: int, food: int
) -> bool:
    """Whether some chain from `monster`, which has just made draw number `draw`, finds enough food in `draws`."""
    cards |= w.drawn[draw]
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
def luck_of(w: HintSearch, board: PlayerView, monster: int, length: int) -> int:
    """A monster's luck: on how many imagined stocks playing it next would leave enough food to save a draw."""
    cards, lucky = in_play(board), 0
    for sample in range(LUCK_SAMPLES if 1 < length <= LONGEST_LUCKY_PLAN else 0):
        unseen = board.unseen
        for draw in range(length - 1):
            w.drawn[draw] = 1 << any_card(unseen, sample * 8 + draw)
            unseen ^= w.drawn[draw]
        lucky += has_food(
            w, board.size - board.head, cards, monster, 0, length - 1, 1 << monster, edible(board.monster) & cards
        )
    return lucky


@kernel
def try_plans(w: HintSearch, board: PlayerView, length: int, luck: int, first_attempt: int, attempts: int) -> bool:
    """Keeps in ``best`` the shortest line of the plans that have that luck."""
    w.best_length = MOST_MOVES + 1
    for index in range(w.plan_count):
        plan = w.plans[index]
        for attempt in range(first_attempt, attempts if w.luck[plan & 63] == luck else 0):
            w.trial = board
            if execute_plan(w, w.trial, plan, length, attempt) and w.line_length < w.best_length:
                w.best_length = w.line_length
                for move in range(w.line_length):
                    w.best[move] = w.line[move]
    return w.best_length <= MOST_MOVES


@kernel
def sure_win(w: HintSearch, board: PlayerView, thorough: bool) -> bool:
    """Fewest draws first, then the most luck, then the fewest moves. A quick look leaves out luck and long plans."""
    cards = in_play(board)
    for length in range(min(MOST_MONSTERS if thorough else 3, max(board.stock - 1, 0)) + 1):
        w.plan_count = w.listing_steps = 0
        list_plans(w, board, cards, 0, 0, length, 0, edible(board.monster) & cards)
        w.plan_count = w.plan_count if thorough else min(w.plan_count, 6)
        openers = 0
        for index in range(w.plan_count):
            opener = w.plans[index] & 63
            if not openers >> opener & 1:
                w.luck[opener] = luck_of(w, board, opener, length) if thorough else 0
            openers |= 1 << opener
        while openers:
            luck, left = 0, openers
            for card in range(52):
                luck = max(luck, w.luck[card] if openers >> card & 1 else 0)
            if try_plans(w, board, length, luck, 0, 9 if thorough else 2):
                return True
            if thorough and try_plans(w, board, length, luck, 9, 9 + 3000 // w.plan_count):
                return True
            for card in range(52):
                left &= ~(1 << card) if w.luck[card] == luck else -1
            openers = left
    return False


@kernel
def may_win(w: HintSearch, board: PlayerView) -> bool:
    """False only if no chain of monsters has enough food, even with every unseen card in play."""
    draws, cookies, cards = max(board.stock - 1, 0), board.size - board.head, in_play(board)
    if draws == 0 or draws > LONGEST_LUCKY_PLAN:
        return draws > 0 or count(edible(board.monster) & cards) >= cookies
    for draw in range(draws):
        w.drawn[draw] = board.unseen
    monster = board.monster
    options = matching(monster) & cards | 1 << monster if monster != NO_MONSTER else board.hand
    while options:
        card = lowest(options)
        options &= options - 1
        if has_food(w, cookies, cards, card, 0, draws, 1 << card, edible(board.monster) & cards):
            return True
    return False
