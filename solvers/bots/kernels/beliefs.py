"""A bot's belief: one whole history, from the deal on, that agrees with all that the bot has seen.

A new observation is explained by local search, which changes what was unseen until the step is legal and looks right.
Between simulations, a Markov chain moves among the histories that agree. Neither knows what any rule means: a change is
good if its replay gives the same observations.
"""

from ...codegen.bot_interface import cards_seen, violation
from ...codegen.interface import byte_at, copy_state
from ...native.kernel import kernel
from .cards import any_copy, any_of, below, cards_of, has
from .history import add_swap, begin_change, checkpoint, guess, keep_change, make_change, replay, undo_change
from .observing import FACE_BITS, begin_watching, watch
from .records import MOST_SWAPS, OPENING, STEPS_A_CHECKPOINT, Belief, Mind, Observation

# The cost of a step that is illegal, and of one whose seen arguments are not even on offer.
_ILLEGAL, _NOT_ON_OFFER = 1 << 12, 1 << 13
# The most steps that are replayed to explain one; and in all, once the search has had to start from the deal again.
_MOST_WORK, _MOST_WORK_IN_ALL = 100_000, 10_000_000
# After so many, earlier steps may become illegal for a while. Each unit of the next step's cost outweighs all theirs.
_STRICT_WORK, _WEIGHT = 15_000, 1 << 20
_RESHUFFLE = 256
_FACE_MASK = (1 << FACE_BITS) - 1


@kernel
def misplaced(mind: Mind, real: Observation, imagined: Observation) -> int:
    """How many cards came into sight that should not have, or not there. It names one, and the card for its place."""
    wrong = index = 0
    for each in range(real.shown_count):
        entry = real.shown[each]
        while index < imagined.shown_count and imagined.shown[index] < entry:
            index += 1
        if index < imagined.shown_count and imagined.shown[index] == entry:
            index += 1
            continue
        wrong += 1
        if below(mind, wrong) == 0:
            mind.wanted = entry & _FACE_MASK
            mind.instead = rival(mind, real, imagined, entry >> FACE_BITS)
    return 2 * wrong + imagined.shown_count - real.shown_count


@kernel
def rival(mind: Mind, real: Observation, imagined: Observation, where: int) -> int:
    """A card that was wrongly shown in that place, or else in any; -1 if there is none."""
    found, best, ties = -1, 0, 0
    for index in range(imagined.shown_count):
        entry, surplus = imagined.shown[index], 0
        for each in range(max(imagined.shown_count, real.shown_count)):
            surplus += each < imagined.shown_count and imagined.shown[each] == entry
            surplus -= each < real.shown_count and real.shown[each] == entry
        fit = 0 if surplus <= 0 else 2 if entry >> FACE_BITS == where else 1
        ties = 1 if fit > best else ties + (fit == best)
        if fit and fit >= best and below(mind, ties) == 0:
            found, best = entry & _FACE_MASK, fit
    return found if found < 0 else any_copy(mind, found, mind.in_sight[0], mind.in_sight[1])


@kernel
def attempt(mind: Mind, belief: Belief, anew: int) -> int:
    """Tries the next step after `mind.trial`, and returns its cost. If that is 0, its result is in `mind.scratch`."""
    step, state = belief.explained, mind.scratch
    copy_state(mind, mind.trial, state)
    begin_watching(mind, state, belief.seat)
    mind.wanted = mind.instead = -1
    mind.work += 4
    mind.action = belief.guesses[step].action
    anew = anew or mind.action.rule == OPENING or violation(mind, state, mind.action.rule) < 0
    if anew and (lacking := guess(mind, belief, state, step)):
        return _NOT_ON_OFFER + lacking
    rule, real, seen = mind.action.rule, belief.log[step], mind.observed
    if rule != OPENING and (distance := violation(mind, state, rule)):
        return _ILLEGAL + distance if distance > 0 else _NOT_ON_OFFER
    watch(mind, state, belief.seat, rule, True)
    if seen.views == real.views and (seen.heard == real.heard or not real.heard):
        return 0
    return 1 + misplaced(mind, real, seen)


@kernel
def step_for(mind: Mind, belief: Belief, one: int, other: int) -> int:
    """A step from which to swap two cards: the one since which neither was seen, or one that has either unseen."""
    if one < 0 or other < 0:
        return 0
    chosen = max(belief.unseen_since[one], belief.unseen_since[other])
    earliest, found = -1 if below(mind, 8) == 0 else chosen, 1
    chosen = earliest
    for each in range(belief.unclear_count - 1, -1, -1):
        step = belief.unclear_steps[each]
        if step < earliest:
            break
        if has(belief.guesses[step].unseen, one) | has(belief.guesses[step].unseen, other):
            found += 1
            chosen = step if below(mind, found) == 0 else chosen
    return chosen


@kernel
def swap_pair(mind: Mind, belief: Belief, one: int, other: int) -> None:
    add_swap(mind, belief, step_for(mind, belief, one, other), one, other)


@kernel
def propose(mind: Mind, belief: Belief, low: int, high: int) -> None:
    """A small change at random. The two words are the cards that the bot does not see now."""
    kind, one = below(mind, 16), any_of(mind, low, high)
    if kind == 0 and belief.unclear_count:
        step = belief.unclear_steps[below(mind, belief.unclear_count)]
        mind.redone = step if step < belief.explained else -1
    elif kind <= 2 and belief.unclear_count:
        # A card that has been seen since may have come by another way.
        step = belief.unclear_steps[below(mind, belief.unclear_count)]
        earlier = belief.unclear_steps[below(mind, belief.unclear_count)] if below(mind, 2) else -1
        card = any_of(mind, belief.guesses[step].unseen[0], belief.guesses[step].unseen[1])
        other = one if below(mind, 2) else any_of(mind, mind.deck[0], mind.deck[1])
        add_swap(mind, belief, min(step, earlier) if below(mind, 2) else step, card, other)
    elif kind == 3 and one >= 0 and (copy := any_copy(mind, one, mind.deck[0], mind.deck[1])) != one:
        add_swap(mind, belief, below(mind, belief.explained + 1), one, copy)
    else:
        swap_pair(mind, belief, one, any_of(mind, low, high))
        while below(mind, 4) == 0:
            swap_pair(mind, belief, one, any_of(mind, low, high))


@kernel
def repair(mind: Mind, belief: Belief) -> bool:
    """Changes the history until the next step costs nothing. A slightly worse change is sometimes kept."""
    step = belief.explained
    copy_state(mind, belief.world, mind.trial)
    cards_seen(mind, belief.world, belief.seat)
    low, high = mind.deck[0] & ~mind.seen[0], mind.deck[1] & ~mind.seen[1]
    mind.work = 0
    cost, broken = _WEIGHT * attempt(mind, belief, True), 0
    wanted, instead = mind.wanted, mind.instead
    while cost and mind.work < _MOST_WORK and mind.fuel >= 0:
        begin_change(mind)
        mind.is_relaxed, mind.broken = mind.work > _STRICT_WORK, broken
        kind, mind.target = below(mind, 8), belief.guesses[step].action
        was_low, was_high = belief.guesses[step].unseen[0], belief.guesses[step].unseen[1]
        if wanted >= 0 and kind > 2:
            card = any_copy(mind, wanted, low, high)
            other = instead if instead >= 0 and kind > 3 else any_of(mind, low, high)
            swap_pair(mind, belief, card, other)
            while below(mind, 4) == 0:
                swap_pair(mind, belief, other, any_of(mind, low, high))
        elif kind:
            propose(mind, belief, low, high)
        first, new = make_change(mind, belief, step + 1), -1
        if first < 0:
            copy_state(mind, belief.world, mind.trial)
        if first < 0 or replay(mind, belief, first):
            anew = kind == 0 or cost >= _WEIGHT * _NOT_ON_OFFER or below(mind, 8) == 0
            new = _WEIGHT * attempt(mind, belief, anew) + mind.broken
        slack = (2 if cost < _WEIGHT else 2 * _WEIGHT) if below(mind, 16) == 0 else 0
        is_jump = below(mind, 512) == 0 and (cost >= _WEIGHT or new < _WEIGHT)
        if new >= 0 and (new <= cost + slack or is_jump):
            cost, broken, wanted, instead = new, mind.broken, mind.wanted, mind.instead
            if first >= 0:
                keep_change(mind, belief, first)
        else:
            undo_change(mind, belief, step + 1)
            made = belief.guesses[step]
            made.action, made.unseen[0], made.unseen[1] = mind.target, was_low, was_high
    mind.is_relaxed = False
    return cost == 0 and mind.fuel >= 0


@kernel
def is_unclear(mind: Mind, seen: Observation) -> bool:
    if seen.form == OPENING:
        return False
    unseen = 0
    for argument in range(mind.forms[seen.form].argument_count):
        unseen |= seen.unseen[argument]
    for other in range(seen.form + 1, mind.rule_count):
        unseen |= mind.forms[other].form == seen.form
    return unseen != 0


@kernel
def accept(mind: Mind, belief: Belief) -> None:
    """After a successful `attempt`."""
    step = belief.explained
    made, rule = belief.guesses[step], belief.guesses[step].action.rule
    copy_state(mind, mind.scratch, belief.world)
    belief.explained += 1
    if belief.explained % STEPS_A_CHECKPOINT == 0:
        copy_state(mind, belief.world, checkpoint(mind, belief.checkpoints, belief.explained))
    for argument in range(0 if rule == OPENING else mind.forms[rule].argument_count):
        for half in range(2):
            cards = cards_of(made.action, mind.rules[rule].arg_kinds[argument], argument, half)
            mind.in_sight[half] |= cards & ~made.unseen[half]
    for card in range(mind.span):
        if has(mind.in_sight, card):
            belief.unseen_since[card] = step + 1
            belief.untracked[card >> 6] &= ~(1 << (card & 63))
        if byte_at(belief.world, mind.stock_at + (card >> 3)) >> (card & 7) & 1:
            belief.untracked[card >> 6] |= 1 << (card & 63)


@kernel
def rewind(mind: Mind, belief: Belief, step: int) -> None:
    """Drops the explanations from that step on, since more has become known of it."""
    if belief.explained > step and not belief.is_lost:
        belief.explained, first = step, step // STEPS_A_CHECKPOINT * STEPS_A_CHECKPOINT
        while belief.unclear_count and belief.unclear_steps[belief.unclear_count - 1] >= step:
            belief.unclear_count -= 1
        begin_change(mind)
        copy_state(mind, checkpoint(mind, belief.checkpoints, first), checkpoint(mind, mind.trial_checkpoints, first))
        belief.is_lost = not replay(mind, belief, first)
        copy_state(mind, mind.trial, belief.world)


@kernel
def redeal(mind: Mind, belief: Belief, work: int) -> int:
    """Takes steps of the Markov chain for about so much work, and returns what it used.

    Most steps swap many cards at once: more after one that was kept, and fewer after one that was not.
    """
    cards_seen(mind, belief.world, belief.seat)
    low, high = mind.deck[0] & ~mind.seen[0], mind.deck[1] & ~mind.seen[1]
    free_low, free_high = low & belief.untracked[0], high & belief.untracked[1]
    if not (low or high or mind.has_secrets):
        return work
    mind.work = 0
    while mind.work < work and mind.fuel >= 0:
        begin_change(mind)
        is_bulk = (free_low or free_high) and below(mind, 4)
        for _ in range(belief.stride if is_bulk else 0):
            one, other = any_of(mind, free_low, free_high), any_of(mind, free_low, free_high)
            add_swap(mind, belief, max(belief.unseen_since[one], belief.unseen_since[other]), one, other)
        if not is_bulk:
            propose(mind, belief, low, high)
        first = make_change(mind, belief, belief.explained)
        is_kept = first < 0 or replay(mind, belief, first)
        if not is_kept:
            undo_change(mind, belief, belief.explained)
        elif first >= 0:
            keep_change(mind, belief, first)
        if is_bulk:
            belief.stride = min(belief.stride + 1, MOST_SWAPS // 2) if is_kept else max(belief.stride * 2 // 3, 1)
    return mind.work


@kernel
def begin_history(mind: Mind, belief: Belief) -> None:
    """Nothing is explained but the first state, which is the first checkpoint."""
    belief.explained = belief.unclear_count = 0
    belief.untracked[0], belief.untracked[1], belief.stride = ~belief.fixed[0], ~belief.fixed[1], 8
    for card in range(mind.span):
        belief.unseen_since[card] = has(belief.fixed, card) - 1
    copy_state(mind, belief.checkpoints, belief.world)


@kernel
def catch_up(mind: Mind, belief: Belief) -> None:
    """Explains each new observation, or else finds that the bot `is_lost`.

    A history may be too far from any that fits for small changes to get there. The search then starts on a new deal.
    """
    spent = 0
    while belief.explained < belief.log_length and not belief.is_lost:
        if is_unclear(mind, belief.log[belief.explained]):
            belief.unclear_steps[belief.unclear_count] = belief.explained
            belief.unclear_count += 1
        is_explained = repair(mind, belief)
        spent += mind.work if spent or not is_explained else 0
        if is_explained:
            accept(mind, belief)
        else:
            begin_history(mind, belief)
            redeal(mind, belief, _RESHUFFLE)
        belief.is_lost = spent > _MOST_WORK_IN_ALL or mind.fuel < 0
