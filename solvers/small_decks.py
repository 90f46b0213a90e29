"""Picks decks that are small enough to search whole, so that between them as many rules as possible fire."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

from ..models import Variant
from ..models.cards import RANKS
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


def _candidates(variant: Variant, sizes: Iterable[int], least_suits: int) -> Iterator[Variant]:
    """Fewest cards first."""
    random, special = Random(0), _special_ranks(variant)
    suit_counts = range(least_suits, 5)
    shapes = [(ranks * suits, size, suits) for size in sizes for suits in suit_counts for ranks in range(1, 14)]
    for cards, size, suits in sorted(shapes):
        spare = cards - replace(variant, size=size).cards_needed
        if cards <= SMALL_DECK and 1 <= spare <= 6:
            decks = set()
            for _ in range(_DECKS_OF_A_SHAPE):
                by_luck = sorted(range(13), key=lambda rank: random.random() ** (4 if rank + 1 in special else 1))
                decks.add(choose_deck([RANKS[rank] for rank in by_luck[: cards // suits]], suits))
            first = random.randrange(14 - cards // suits)
            decks.add(choose_deck(RANKS[first : first + cards // suits], suits))
            yield from (replace(variant, size=size, deck=deck) for deck in sorted(decks))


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
        shape = (len(small.ranks), len(small.deck) // len(small.ranks), small.size)
        if budget.is_spent or len(too_large) == _MOST_FAILURES:
            break
        if any(all(mine >= theirs for mine, theirs in zip(shape, failed, strict=True)) for failed in too_large):
            continue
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
        if space.run(most_states=most_states) != "complete":
            too_large.append(shape)
        elif (fired := set(filter(space.reached, unfired))) or (space.can_end and not can_end):
            unfired -= fired
            can_end |= space.can_end
            yield space
        elif largest is None or space.search.states > largest.search.states:
            largest = space
    if largest:
        yield largest
