"""Changes to a bot's imagined history, and the replay that tests them against what the bot saw.

A change is some swaps of cards that the bot did not see, or a new guess at one step. It is made in place, and then
either kept or undone.
"""

from ...codegen.bot_interface import offer, violation
from ...codegen.bot_interface import renumber as renumber_cards
from ...codegen.env import A_CARD, A_NUMBER, A_SUBSET
from ...codegen.interface import copy_state
from ...native.kernel import count, inline_kernel, kernel, lowest, offset
from ...native.structs import Words
from .cards import any_copy, any_of, below, cards_of, clear, flip, flip_argument, has
from .observing import begin_watching, watch
from .records import MOST_SWAPS, OPENING, STEPS_A_CHECKPOINT, UNKNOWN, Belief, Guess, Mind


@kernel
def any_rule_like(mind: Mind, form: int) -> int:
    rule, alike = form, 1
    for other in range(form + 1, mind.rule_count):
        if mind.forms[other].form == form:
            alike += 1
            rule = other if below(mind, alike) == 0 else rule
    return rule


@kernel
def take(mind: Mind, kind: int, argument: int, card: int) -> None:
    flip(mind.offered, card)
    if kind == A_CARD:
        mind.action.args[argument] = card
    else:
        flip_argument(mind.action, argument, card)


@kernel
def guess(mind: Mind, belief: Belief, state: Words, step: int) -> int:
    """Guesses at a step's rule and unseen arguments. Returns 0, or how far its seen arguments are from being on offer.

    `mind.seen` is what the player sees of `state`.
    """
    seen, made = belief.log[step], belief.guesses[step]
    clear(mind.action)
    made.unseen[0] = made.unseen[1] = 0
    made.action.rule = mind.action.rule = rule = OPENING if seen.form == OPENING else any_rule_like(mind, seen.form)
    arguments = 0 if rule == OPENING else mind.forms[rule].argument_count
    for argument in range(arguments):
        kind, unseen, lacking = mind.rules[rule].arg_kinds[argument], seen.unseen[argument], 0
        offer(mind, state, rule, argument)
        if kind == A_NUMBER:
            choices = max(min(mind.most - mind.least + 1, 1 << 30), 0)
            number = mind.least + below(mind, choices) if unseen else seen.arguments.args[argument]
            mind.action.args[argument], lacking, unseen = number, not mind.least <= number <= mind.most, 0
        for half in range(0 if kind == A_NUMBER else 2):
            faces = cards_of(seen.arguments, A_SUBSET, argument, half)
            while faces:
                face = 64 * half + lowest(faces)
                faces ^= 1 << lowest(faces)
                if (card := any_copy(mind, face, mind.offered[0], mind.offered[1])) >= 0:
                    take(mind, kind, argument, card)
                else:
                    lacking += 1
                    mind.wanted = face
                    mind.instead = any_of(mind, mind.offered[0] & ~mind.seen[0], mind.offered[1] & ~mind.seen[1])
        if unseen == UNKNOWN:
            least, most = max(mind.least, 0), min(mind.most, count(mind.offered[0]) + count(mind.offered[1]))
            unseen = 1 if kind == A_CARD else least + below(mind, max(most - least + 1, 0))
            mind.sight[0] = mind.sight[1] = 0
        elif seen.heard and not mind.forms[rule].sights[argument]:
            mind.sight[0], mind.sight[1] = mind.seen[0], mind.seen[1]  # a card in sight would have been seen
        else:
            mind.sight[0] = mind.sight[1] = 0
        for _ in range(unseen):
            if (card := any_of(mind, mind.offered[0] & ~mind.sight[0], mind.offered[1] & ~mind.sight[1])) < 0:
                lacking += 1
            else:
                take(mind, kind, argument, card)
                made.unseen[card >> 6] |= 1 << (card & 63)
        if lacking:
            made.action = mind.action
            return 256 * (arguments - argument) + lacking
    made.action = mind.action
    return 0


@kernel
def mentions(mind: Mind, made: Guess, card: int) -> bool:
    rule = made.action.rule
    for argument in range(0 if rule == OPENING else mind.forms[rule].argument_count):
        if cards_of(made.action, mind.rules[rule].arg_kinds[argument], argument, card >> 6) >> (card & 63) & 1:
            return True
    return False


@kernel
def swap_in(mind: Mind, made: Guess, one: int, other: int) -> bool:
    """Whether it changed the step. Doing it twice undoes it. What was seen is changed only for an equal card."""
    has_one, has_other, rule = mentions(mind, made, one), mentions(mind, made, other), made.action.rule
    is_seen = (has_one and not has(made.unseen, one)) or (has_other and not has(made.unseen, other))
    if not (has_one or has_other) or (is_seen and mind.first_copies[one] != mind.first_copies[other]):
        return False
    for argument in range(mind.forms[rule].argument_count):
        kind, value = mind.rules[rule].arg_kinds[argument], made.action.args[argument]
        if kind == A_CARD:
            made.action.args[argument] = other if value == one else one if value == other else value
        elif kind == A_SUBSET:
            first = cards_of(made.action, kind, argument, one >> 6) >> (one & 63)
            if (first ^ cards_of(made.action, kind, argument, other >> 6) >> (other & 63)) & 1:
                flip_argument(made.action, argument, one)
                flip_argument(made.action, argument, other)
    if has(made.unseen, one) != has(made.unseen, other):
        flip(made.unseen, one)
        flip(made.unseen, other)
    return True


@kernel
def apply_swap(mind: Mind, belief: Belief, index: int, end: int) -> int:
    """In the steps before `end`. Returns the first that it changed, or `end`."""
    swap, first = mind.swaps[index], end
    if mind.first_copies[swap.one] == mind.first_copies[swap.other]:
        for step in range(max(swap.step, 0), end):
            first = min(first, step) if swap_in(mind, belief.guesses[step], swap.one, swap.other) else first
        return first
    for each in range(belief.unclear_count - 1, -1, -1):
        step = belief.unclear_steps[each]
        if step < swap.step:
            break
        made = belief.guesses[step]
        if has(made.unseen, swap.one) | has(made.unseen, swap.other) and swap_in(mind, made, swap.one, swap.other):
            first = step
    return first


@kernel
def begin_change(mind: Mind) -> None:
    mind.swap_count, mind.redone = 0, -1


@kernel
def add_swap(mind: Mind, belief: Belief, step: int, one: int, other: int) -> None:
    if one >= 0 and other >= 0 and one != other and mind.swap_count < MOST_SWAPS:
        swap = mind.swaps[mind.swap_count]
        is_fixed = has(belief.fixed, one) | has(belief.fixed, other)
        swap.step, swap.one, swap.other = max(step, 0) if is_fixed else step, one, other
        mind.swap_count += 1


@inline_kernel
def checkpoint(mind: Mind, states: Words, step: int) -> Words:
    return offset(states, step // STEPS_A_CHECKPOINT * mind.state_words)


@kernel
def make_change(mind: Mind, belief: Belief, end: int) -> int:
    """Returns the step from which to replay, whose state it puts in the trial's checkpoint; -1 if nothing changed."""
    first, in_deal = end if mind.redone < 0 else mind.redone, False
    for index in range(mind.swap_count):
        first, swap = min(first, apply_swap(mind, belief, index, end)), mind.swaps[index]
        if swap.step < 0 and not in_deal:
            in_deal = True
            for card in range(mind.span):
                mind.order[card] = card
        if swap.step < 0:
            mind.order[swap.one], mind.order[swap.other] = mind.order[swap.other], mind.order[swap.one]
    if mind.redone >= 0:
        mind.undone = belief.guesses[mind.redone]
    mind.work += 1 + mind.swap_count * (1 + (belief.unclear_count >> 5)) // 2
    if in_deal:
        for card in range(mind.span):
            mind.new_numbers[mind.order[card]] = card
        renumber_cards(mind, belief.checkpoints, mind.trial_checkpoints)
        for index in range(mind.state_words):
            if mind.trial_checkpoints[index] != belief.checkpoints[index]:
                return 0
    if first == end:
        return -1
    first = 0 if mind.is_relaxed else min(first, belief.explained) // STEPS_A_CHECKPOINT * STEPS_A_CHECKPOINT
    copy_state(mind, checkpoint(mind, belief.checkpoints, first), checkpoint(mind, mind.trial_checkpoints, first))
    return first


@kernel
def undo_change(mind: Mind, belief: Belief, end: int) -> None:
    if mind.redone >= 0:
        belief.guesses[mind.redone] = mind.undone
    for index in range(mind.swap_count - 1, -1, -1):
        apply_swap(mind, belief, index, end)


@kernel
def replay(mind: Mind, belief: Belief, first: int) -> bool:
    """Whether the explained steps from `first` on are legal and look as they did. `mind.trial` is then their result."""
    state, seen, mind.broken = mind.trial, mind.observed, 0
    copy_state(mind, checkpoint(mind, mind.trial_checkpoints, first), state)
    begin_watching(mind, state, belief.seat)
    for step in range(first, belief.explained):
        mind.work += 1
        if step == mind.redone and guess(mind, belief, state, step):
            return False
        mind.action = belief.guesses[step].action
        rule, real = mind.action.rule, belief.log[step]
        if rule != OPENING and (distance := violation(mind, state, rule)):
            if distance < 0 or not mind.is_relaxed:
                return False
            mind.broken += distance
        watch(mind, state, belief.seat, rule, False)
        if seen.views != real.views or (real.heard and seen.heard != real.heard) or mind.fuel < 0:
            return False
        if (step + 1) % STEPS_A_CHECKPOINT == 0:
            copy_state(mind, state, checkpoint(mind, mind.trial_checkpoints, step + 1))
    return True


@kernel
def keep_change(mind: Mind, belief: Belief, first: int) -> None:
    for step in range(first, belief.explained + 1, STEPS_A_CHECKPOINT):
        copy_state(mind, checkpoint(mind, mind.trial_checkpoints, step), checkpoint(mind, belief.checkpoints, step))
    copy_state(mind, mind.trial, belief.world)
