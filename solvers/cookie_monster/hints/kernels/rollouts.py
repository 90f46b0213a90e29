"""Chooses a move by Monte Carlo rollouts, when no sure win is in sight.

Each move that draws is tried on many imagined stocks. A rollout then plays on greedily, and never looks ahead in its
stock, since the player could not.
"""

from ....native.kernel import count, kernel, lowest
from ...kernels.masks import NO_MONSTER, edible, matching
from .layout import DISCARD, NEW_MONSTER, REDRAW, HintSearch, PlayerView
from .moves import any_card, in_play, play_monster
from .planning import may_win, sure_win

ROLLOUTS = 1200
SURE, HOPELESS = 1 << 20, -1


@kernel
def usefulness(board: PlayerView, card: int, cards: int) -> int:
    """As a monster, as food, and as a link. Lower cards make_move better monsters."""
    fits = board.monster == NO_MONSTER or matching(board.monster) >> card & 1
    as_monster = count(edible(card) & cards) * (6 if fits else 3) + (12 - (card >> 2)) // 3
    return as_monster + 8 * (edible(board.monster) >> card & 1) + count(matching(card) & cards & ~board.hand)


@kernel
def least_useful(board: PlayerView, among: int) -> int:
    cards, worst = in_play(board), lowest(among)
    while among:
        card = lowest(among)
        among &= among - 1
        worst = card if usefulness(board, card, cards) < usefulness(board, worst, cards) else worst
    return worst


@kernel
def spare_cards(board: PlayerView) -> int:
    spare = 0
    for _ in range(board.owed):
        spare |= 1 << least_useful(board, board.hand & ~spare)
    return spare


@kernel
def make_move(board: PlayerView, verb: int, cards: int, salt: int) -> None:
    """Plays a move other than a swap. Its draw is an unseen card, chosen by `salt`."""
    if verb == NEW_MONSTER:
        play_monster(board, lowest(cards))
    else:
        board.hand ^= cards
        board.owed, board.stock = 0, board.stock - (1 if verb == REDRAW else 0)
    if verb != DISCARD:
        drawn = 1 << any_card(board.unseen, salt)
        board.hand, board.unseen = board.hand | drawn, board.unseen ^ drawn


@kernel
def better_monster(board: PlayerView) -> int:
    """A hand card that has more to eat than the monster, or as much and a lower rank; else -1."""
    cards, best = in_play(board), board.monster
    options = board.hand & matching(best)
    while options:
        card = lowest(options)
        options &= options - 1
        if 16 * count(edible(card) & cards) - (card >> 2) > 16 * count(edible(best) & cards) - (best >> 2):
            best = card
    return -1 if best == board.monster else best


@kernel
def rollout_wins(w: HintSearch, board: PlayerView, sample: int) -> bool:
    while board.head < board.size and not sure_win(w, board, False):
        if board.owed:
            make_move(board, DISCARD, spare_cards(board), sample)
        elif board.stock <= 1:
            return False
        elif better_monster(board) >= 0:
            make_move(board, NEW_MONSTER, 1 << better_monster(board), sample)
        else:
            make_move(board, REDRAW, 1 << least_useful(board, board.hand), sample)
    return True


@kernel
def score_move(w: HintSearch, verb: int, cards: int, samples: int) -> int:
    """The wins on so many imagined stocks, times 2**20. The cards that they leave in the stock break ties."""
    score, imagined = 0, w.imagined
    for sample in range(samples):
        w.imagined = w.board
        make_move(imagined, verb, cards, sample)
        score += (1 << 20) + imagined.stock if rollout_wins(w, imagined, sample) else 0
    return score


@kernel
def advise(w: HintSearch) -> int:
    """Puts a line in `best`. Returns `SURE` if it wins, `HOPELESS` if nothing can, else the chance in thousandths.

    A line that is not sure is one move, and never a swap, so it can't go in circles. If any draw would lose, it is
    empty.
    """
    board = w.board
    if sure_win(w, board, True):
        return SURE
    w.best_length = 0
    if not may_win(w, board):
        return HOPELESS
    if board.stock <= 1:
        return 0
    best_verb, best_cards, best = DISCARD, spare_cards(board), -1
    monsters = board.hand & matching(board.monster) if board.monster != NO_MONSTER else board.hand
    redraws = board.hand if board.monster != NO_MONSTER else 0
    samples = ROLLOUTS // (count(monsters) + count(redraws))
    for option in range(0 if board.owed else 104):
        verb = NEW_MONSTER if option < 52 else REDRAW
        cards = monsters & 1 << option if option < 52 else redraws & 1 << option - 52
        score = score_move(w, verb, cards, samples) if cards else -1
        if score > best:
            best_verb, best_cards, best = verb, cards, score
    # The highest of several estimates tends to be too high, so the chance is measured again on more stocks.
    wins = score_move(w, best_verb, best_cards, 4 * samples) >> 20
    move = w.best[0]
    move.verb, move.one, move.other = best_verb, lowest(best_cards) if best_verb == NEW_MONSTER else best_cards, 0
    w.best_length = 1
    return min(1000 * wins // (4 * samples), 999)
