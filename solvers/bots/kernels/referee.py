"""Between the real game and the bots. It tells each what that player sees, and offers it the legal picks."""

from ...codegen.bot_interface import cards_seen, position
from ...codegen.env import BY_LUCK, NEVER
from ...codegen.interface import copy_state, distance, enabled_rules, must_stop, turn
from ...native.kernel import kernel, scramble
from ...native.structs import Words
from .beliefs import begin_history, catch_up, redeal, rewind
from .cards import clear, has
from .greedy import choose_greedily
from .ismcts import search
from .observing import begin_watching, forget, watch
from .records import GREEDY, ISMCTS, MOST_SEATS, MOST_STEPS, OPENING, RANDOM, UNKNOWN, Belief, Mind
from .tree import ANSWER, REMEMBER, begin_search, remember, walk_move

# Iterations of long loops: for one simulation, and for any other task.
_FUEL_A_SIMULATION, FUEL_A_MOVE = 100_000, 200_000_000
_GREEDY_REDEAL = 128


@kernel
def reseed(mind: Mind, belief: Belief) -> None:
    belief.clock += 1
    mind.random_state = scramble(scramble(belief.seed) ^ belief.clock)


@kernel
def restart(mind: Mind, belief: Belief, state: Words, is_deal: int) -> None:
    """From now on the bot knows only this view, and what it sees later."""
    reseed(mind, belief)
    for half in range(2):
        belief.fixed[half] = mind.given[half] if is_deal else 0
    forget(mind, state, belief.seat, belief.fixed, belief.world)
    copy_state(mind, belief.world, belief.checkpoints)
    for card in range(mind.span):
        # Equal cards may have been renumbered.
        mind.seen[mind.new_numbers[card] >> 6] |= has(belief.fixed, card) << (mind.new_numbers[card] & 63)
    for half in range(2):
        belief.fixed[half] = belief.ever_seen[half] = mind.seen[half]
    belief.log_length, belief.is_lost, belief.held_from = 0, False, -1
    begin_history(mind, belief)


@kernel
def hold_back(mind: Mind, belief: Belief, rule: int, mover: int) -> None:
    """Another's simultaneous choice is left out of the log until all have chosen."""
    step = belief.log_length - 1
    if mind.is_disclosed and belief.held_from >= 0:
        for earlier in range(belief.held_from, step):
            belief.log[earlier] = mind.held[belief.seat * MOST_SEATS + earlier - belief.held_from]
        rewind(mind, belief, belief.held_from)
        belief.held_from = -1
    elif not mind.is_disclosed:
        belief.held_from = step if belief.held_from < 0 else belief.held_from
        seen = belief.log[step]
        mind.held[belief.seat * MOST_SEATS + step - belief.held_from] = seen
        if mover != belief.seat:
            seen.heard = 0
            clear(seen.arguments)
            for argument in range(mind.forms[rule].argument_count):
                seen.unseen[argument] = UNKNOWN


@kernel
def note_progress(mind: Mind, belief: Belief, state: Words) -> None:
    """A distance may count hidden cards, so it is taken in a state that has only the view in common with this."""
    mind.random_state = mind.unseen[0] = mind.unseen[1] = 0
    forget(mind, state, belief.seat, mind.unseen, mind.scratch)
    now = distance(mind, mind.scratch, belief.seat)
    belief.nearest, belief.idle_moves = min(now, belief.nearest), 0 if now < belief.nearest else belief.idle_moves + 1


@kernel
def tell(mind: Mind, belief: Belief, state: Words, rule: int) -> None:
    """Adds `mind.target`, which is about to be taken in `state`, to one bot's log."""
    mover = turn(mind, state)
    if rule != OPENING and belief.kind == ISMCTS and mover == belief.seat and not mind.rules[rule].traits & BY_LUCK:
        options = enabled_rules(mind, state)
        remember(belief, key := position(mind, state, mover))
        walk_move(mind, belief, state, key, options, REMEMBER)
        if mind.players == 1:
            note_progress(mind, belief, state)
    mind.action = mind.target
    copy_state(mind, state, mind.scratch)
    begin_watching(mind, mind.scratch, belief.seat)
    watch(mind, mind.scratch, belief.seat, rule, True)
    for index in range(mind.observed.shown_count):
        face = mind.observed.shown[index] & 127
        if not has(belief.ever_seen, face):
            belief.ever_seen[face >> 6] |= 1 << (face & 63)
            belief.remembered_count = belief.idle_moves = 0
    belief.is_lost |= belief.log_length == MOST_STEPS
    if not belief.is_lost:
        belief.log[belief.log_length] = mind.observed
        belief.log_length += 1
        if rule != OPENING and mind.forms[rule].is_simultaneous:
            hold_back(mind, belief, rule, mover)


@kernel
def announce(mind: Mind, state: Words, rule: int) -> None:
    """Tells every bot of a step."""
    mind.fuel, mind.target.rule = FUEL_A_MOVE, rule
    for seat in range(mind.players):
        if mind.beliefs[seat].keeps_log:
            tell(mind, mind.beliefs[seat], state, rule)


@kernel
def sit_down(mind: Mind, state: Words, seed: int, is_deal: int) -> None:
    """Starts a game: after the deal and before any rule has fired, or else in mid-game."""
    for seat in range(mind.players):
        belief = mind.beliefs[seat]
        belief.seed, belief.nearest = scramble(seed) ^ seat, NEVER
        belief.clock = belief.remembered_count = belief.idle_moves = 0
        if belief.keeps_log:
            restart(mind, belief, state, is_deal)
    announce(mind, state, OPENING)


@kernel
def imagine(mind: Mind, belief: Belief, state: Words) -> None:
    """Puts a world that the bot believes in `mind.scratch`. Where only cards are hidden, greed needs no log."""
    cards_seen(mind, state, belief.seat)
    if belief.kind == GREEDY and not (mind.has_secrets or mind.is_choosing):
        mind.unseen[0] = mind.unseen[1] = 0
        forget(mind, state, belief.seat, mind.unseen, mind.scratch)
        return
    catch_up(mind, belief)
    if belief.is_lost:
        mind.restarts, mind.fuel = mind.restarts + 1, FUEL_A_MOVE
        restart(mind, belief, state, False)
    if belief.kind == GREEDY:
        redeal(mind, belief, _GREEDY_REDEAL)
    copy_state(mind, belief.world, mind.scratch)


@kernel
def answer(mind: Mind, belief: Belief, state: Words) -> int:
    mind.fuel, mind.stop = FUEL_A_MOVE, 0
    options = enabled_rules(mind, state)
    return walk_move(mind, belief, state, position(mind, state, belief.seat), options, ANSWER)


@kernel
def decide(mind: Mind, state: Words) -> int:
    """The move of the bot whose turn it is: a rule, with `mind.action`. It means nothing if the fuel has run out."""
    belief = mind.beliefs[turn(mind, state)]
    reseed(mind, belief)
    begin_search(mind)
    mind.had_choice = mind.fuel_used = 0
    rule = answer(mind, belief, state)
    if not mind.had_choice or belief.kind == RANDOM or must_stop(mind):
        return rule
    imagine(mind, belief, state)
    mind.decisions += 1
    if belief.kind == GREEDY:
        choose_greedily(mind, belief, mind.scratch)
        mind.fuel_used = FUEL_A_MOVE - mind.fuel
    else:
        mind.fuel = _FUEL_A_SIMULATION * mind.simulations
        search(mind, belief, mind.simulations)
    return answer(mind, belief, state)
