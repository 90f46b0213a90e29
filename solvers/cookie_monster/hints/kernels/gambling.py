"""With no sure win in sight: tries each draw on imagined stocks, playing on without looking ahead in them."""

from ....native.kernel import count, kernel, lowest
from ...kernels.masks import NO_MONSTER, edible, matching
from .layout import CROWN, DISCARD, REDRAW, HintSearch, PlayerView
from .sure import may_win, sure_win
from .table import any_card, crown, in_play

ROLLOUTS = 1200
SURE, HOPELESS = 1 << 20, -1


@kernel
def usefulness(table: PlayerView, card: int, cards: int) -> int:
    """As a monster, as food, and as a link. Lower cards make better monsters."""
    fits = table.monster == NO_MONSTER or matching(table.monster) >> card & 1
    as_monster = count(edible(card) & cards) * (6 if fits else 3) + (12 - (card >> 2)) // 3
    return as_monster + 8 * (edible(table.monster) >> card & 1) + count(matching(card) & cards & ~table.hand)


@kernel
def least_useful(table: PlayerView, among: int) -> int:
    cards, worst = in_play(table), lowest(among)
    while among:
        card = lowest(among)
        among &= among - 1
        worst = card if usefulness(table, card, cards) < usefulness(table, worst, cards) else worst
    return worst


@kernel
def spare_cards(table: PlayerView) -> int:
    spare = 0
    for _ in range(table.owed):
        spare |= 1 << least_useful(table, table.hand & ~spare)
    return spare


@kernel
def make(table: PlayerView, verb: int, cards: int, salt: int) -> None:
    """Plays a move other than a swap, with an imagined draw."""
    if verb == CROWN:
        crown(table, lowest(cards))
    else:
        table.hand ^= cards
        table.owed, table.stock = 0, table.stock - (1 if verb == REDRAW else 0)
    if verb != DISCARD:
        drawn = 1 << any_card(table.unseen, salt)
        table.hand, table.unseen = table.hand | drawn, table.unseen ^ drawn


@kernel
def better_monster(table: PlayerView) -> int:
    """A hand card that has more to eat than the monster, or as much and a lower rank; else -1."""
    cards, best = in_play(table), table.monster
    options = table.hand & matching(best)
    while options:
        card = lowest(options)
        options &= options - 1
        if 16 * count(edible(card) & cards) - (card >> 2) > 16 * count(edible(best) & cards) - (best >> 2):
            best = card
    return -1 if best == table.monster else best


@kernel
def goes_on_to_win(w: HintSearch, table: PlayerView, sample: int) -> bool:
    while table.head < table.size and not sure_win(w, table, False):
        if table.owed:
            make(table, DISCARD, spare_cards(table), sample)
        elif table.stock <= 1:
            return False
        elif better_monster(table) >= 0:
            make(table, CROWN, 1 << better_monster(table), sample)
        else:
            make(table, REDRAW, 1 << least_useful(table, table.hand), sample)
    return True


@kernel
def weigh(w: HintSearch, verb: int, cards: int, samples: int) -> int:
    """The wins among so many imagined stocks, above the stock that they leave."""
    score, imagined = 0, w.imagined
    for sample in range(samples):
        w.imagined = w.table
        make(imagined, verb, cards, sample)
        score += (1 << 20) + imagined.stock if goes_on_to_win(w, imagined, sample) else 0
    return score


@kernel
def advise(w: HintSearch) -> int:
    """Puts a line in `BEST`. Returns `SURE` if it wins, `HOPELESS` if nothing can, else the chance in thousandths.

    A gamble is one move, and never a swap, so it cannot circle. With no draw left to gamble on, the line is empty.
    """
    table = w.table
    if sure_win(w, table, True):
        return SURE
    w.best_length = 0
    if not may_win(w, table):
        return HOPELESS
    if table.stock <= 1:
        return 0
    best_verb, best_cards, best = DISCARD, spare_cards(table), -1
    crowns = table.hand & matching(table.monster) if table.monster != NO_MONSTER else table.hand
    redraws = table.hand if table.monster != NO_MONSTER else 0
    samples = ROLLOUTS // (count(crowns) + count(redraws))
    for option in range(0 if table.owed else 104):
        verb = CROWN if option < 52 else REDRAW
        cards = crowns & 1 << option if option < 52 else redraws & 1 << option - 52
        score = weigh(w, verb, cards, samples) if cards else -1
        if score > best:
            best_verb, best_cards, best = verb, cards, score
    # The best of several estimates flatters itself, so the chance is measured again on more stocks.
    wins = weigh(w, best_verb, best_cards, 4 * samples) >> 20
    move = w.best[0]
    move.verb, move.one, move.other = best_verb, lowest(best_cards) if best_verb == CROWN else best_cards, 0
    w.best_length = 1
    return min(1000 * wins // (4 * samples), 999)
