"""Picks decks that are small enough to search whole, so that between them as many rules as possible fire."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

from ..models import Card, RulesError, Variant
from ..models.ir import build as b
from ..models.ir import nodes as n
from ..models.ir.walk import find
from ..models.variant import choose_deck
from .budget import Budget
from .codegen.env import ENDED
from .codegen.targets import SMALL_DECK
from .goals import Goal
from .search.state_space import StateSpace
from .simulation.playouts import Playouts
from .simulation.worker import Sampling

_DECKS_OF_A_SHAPE = 6
_TRIAL_GAMES = 250
_MOST_FAILURES = 6
_FEWER_STATES_FOR_MORE_PLAYERS = 10  # times
_LAST_RESORT = 12  # times as many states


def live_rules(variant: Variant) -> dict[Goal, n.Origin]:
    """For each rule that these readings leave in play, the goal that shows it at work."""
    book = variant.specialised
    rules = [rule for rule in book.rules if not (rule.derived or b.is_const(rule.enabled, False))]
    bans = [claim for claim in book.claims if claim.kind == "applies" and not b.is_const(claim.holds, False)]
    return {Goal("fires", rule.name): rule.origin for rule in rules} | {Goal("meets", c.name): c.origin for c in bans}


def _special_ranks(variant: Variant) -> set[int]:
    """The ranks that the rules name."""
    pairs = [(test.left, test.right) for test in find(variant.book.rules, n.Compare)]
    sides = [*pairs, *((right, left) for left, right in pairs)]
    return {other.value for one, other in sides if isinstance(one, n.Rank) and isinstance(other, n.Const)}


def _named_ranks(variant: Variant) -> set[int]:
    """Those of the cards that the rules name, as in `card == "2C"`. Without such a card, play may not even start."""
    tests = [(both.left, both.right) for both in find(variant.book.rules, n.Logic) if both.op == "and"]
    pairs = [(one, other) for one, other in tests if isinstance(one, n.Compare) and isinstance(other, n.Compare)]
    named = [one.right for one, other in pairs if isinstance(one.left, n.Rank) and isinstance(other.left, n.Suit)]
    return {rank.value for rank in named if isinstance(rank, n.Const)} | {
        card // 4 + 1 for card in variant.book.dealing.given
    }


def _candidates(variant: Variant, sizes: Iterable[int], least_suits: int) -> Iterator[Variant]:
    """Fewest cards first. A few are left in the stock, unless the real game deals them all."""
    random, whole = Random(0), variant.book.deck
    suit_counts = range(min(least_suits, variant.suits), variant.suits + 1) if whole.is_usual else [1]
    rank_counts = range(1, len(variant.ranks if whole.is_usual else whole.cards) + 1)
    spares = range(1, 7) if variant.cards_needed < len(variant.deck) else [0]
    shapes = [(ranks * suits, size, suits) for size in sizes for suits in suit_counts for ranks in rank_counts]
    for cards, size, suits in sorted(shapes):
        sized = replace(variant, size=size, deck=whole.cards[:cards])
        if cards <= SMALL_DECK and cards - sized.cards_needed in spares:
            decks = (
                _by_ranks(variant, cards // suits, suits, random)
                if whole.is_usual
                else _by_cards(variant, cards, random)
            )
            small = (replace(sized, deck=deck) for deck in sorted(decks))
            yield from (each for each in small if each.can_be_dealt)


def _by_ranks(variant: Variant, count: int, suits: int, random: Random) -> set[tuple[Card, ...]]:
    """Some at random, which favour the ranks that the rules name, and one with ranks in a row."""
    whole, special, named = variant.book.deck, _special_ranks(variant), _named_ranks(variant)
    ranks = whole.values_among("rank", whole.cards)
    chosen = [
        sorted(ranks, key=lambda rank: (rank not in named, random.random() ** (4 if rank in special else 1)))[:count]
        for _ in range(_DECKS_OF_A_SHAPE)
    ]
    first = random.randrange(len(ranks) + 1 - count)
    chosen += [in_a_row] if named <= set(in_a_row := ranks[first : first + count]) else []
    return {choose_deck(whole, map(whole.rank_name, each), suits) for each in chosen}


def _by_cards(variant: Variant, count: int, random: Random) -> set[tuple[Card, ...]]:
    """For a declared deck. Some have cards from all over it, and some have neighbours, such as duplicates."""
    whole, given = variant.book.deck, variant.book.dealing.given
    others, decks = [card for card in whole.cards if card not in given], set()
    for attempt in range(_DECKS_OF_A_SHAPE if count >= len(given) else 0):
        first = random.randrange(len(others) or 1)
        among = others if attempt % 2 else [*others[first:], *others[:first]][: 2 * count]
        picked = {*given, *random.sample(among, count - len(given))}
        decks.add(tuple(card for card in whole.cards if card in picked))
    return decks


def _shape(small: Variant) -> tuple[int, int, int]:
    """Its ranks, suits and size. A search that is too large for one shape is too large for any greater."""
    if not small.book.deck.is_usual:
        return len(small.deck), 2, small.size
    return len(small.ranks), len(small.deck) // len(small.ranks), small.size


def small_spaces(setups: Sequence[Variant], budget: Budget, *, most_states: int) -> Iterator[StateSpace]:
    """Completed searches for each player count. The fewest players, who cost the least, get the largest."""
    by_players = {setup.players: setup for setup in reversed(setups)}
    unfired = {goal for setup in setups for goal in live_rules(setup)}
    most = _LAST_RESORT * most_states
    for players in sorted(by_players):
        usual = most_states if players == min(by_players) else most_states // _FEWER_STATES_FOR_MORE_PLAYERS
        can_end = False
        for space in _for_players(by_players[players], unfired, budget, usual, most):
            can_end |= space.can_end
            yield space
        most = most if can_end else usual  # what failed for these players would fail for more


def _for_players(variant: Variant, unfired: set[Goal], budget: Budget, usual: int, most: int) -> Iterator[StateSpace]:
    """Sizes keep the parity of the real one if they can, since many games are built on pairs. If no play ends on those
    decks, the last resort is a larger search with all four suits, which leaves the fewest ranks to tell apart.
    """
    same_parity, can_end = range(2 - variant.size % 2, min(variant.size, 5) + 1, 2), False
    attempts = [_spaces(variant, same_parity, unfired, budget, usual)]
    attempts += [] if 1 in same_parity else [_spaces(variant, [1], unfired, budget, usual)]
    for attempt in *attempts, _spaces(variant, {1, same_parity[0]}, unfired, budget, most, last_resort=True):
        for space in attempt:
            can_end |= space.can_end
            yield space
        if can_end:
            return


def _spaces(
    variant: Variant,
    sizes: Iterable[int],
    unfired: set[Goal],
    budget: Budget,
    most_states: int,
    *,
    last_resort: bool = False,
) -> Iterator[StateSpace]:
    """Each search that fires a rule which none before it did, and last the largest that was in reach."""
    largest, can_end, live = None, False, set(live_rules(variant))
    too_large: list[tuple[int, int, int]] = []
    shapes_tried: set[tuple[int, int, int]] = set()
    for small in _candidates(variant, sizes, 4 if last_resort else 1):
        shape = _shape(small)
        if budget.is_spent or len(too_large) == _MOST_FAILURES:
            break
        if any(all(mine >= theirs for mine, theirs in zip(shape, failed, strict=True)) for failed in too_large):
            continue
        try:
            useful = False
            if unfired & live or not can_end:
                trial = Playouts(Sampling(small, "swarm", most_moves=100), _TRIAL_GAMES, budget)
                useful = any(map(trial.count_of, unfired)) or (not can_end and bool(trial.seen(ENDED)))
            # One suit makes a poor game; and once there is a large search, more of the same would only take time.
            is_enough = (can_end and last_resort) or (largest and largest.states > most_states // 10)
            if not useful and (shape[1] == 1 or shape in shapes_tried or is_enough):
                continue
            shapes_tried.add(shape)
            budget.tell(f"exploring {small.setup}")
            space = StateSpace(small, None, budget, one_of_many=True)
            ending = space.run(most_states=most_states)
        except RulesError:
            continue  # a must may fire for ever with hands that are smaller than any in the real game
        if ending != "complete":
            too_large.append(shape)
        elif (fired := set(filter(space.reached, unfired))) or (space.can_end and not can_end):
            unfired -= fired
            can_end |= space.can_end
            yield space
        elif largest is None or space.search.states > largest.search.states:
            largest = space
    if largest:
        yield largest
