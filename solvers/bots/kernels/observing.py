"""What a player sees of one step, real or imagined. It mirrors `information_state` in `models/views.py`."""

from ....models.interpreter.machine import MOST_FORCED_STEPS
from ...codegen.bot_interface import cards_seen, fire, forced_rule, look, place, renumber
from ...codegen.bot_interface import conceal as conceal_counters
from ...codegen.env import A_CARD, A_NUMBER, A_SUBSET, BY_LUCK, ONGOING
from ...codegen.interface import turn
from ...native.kernel import count, inline_kernel, kernel, lowest, scramble
from ...native.structs import Words
from .cards import below, cards_of, clear, flip_argument, has, hash_of
from .records import OPENING, SECRET, SHOWN, UNKNOWN, Mind, Observation

FACE_BITS = 7
_PLACE_MASK = (1 << 32 - FACE_BITS) - 1


@kernel
def chosen_by(mind: Mind, rule: int, mover: int, seat: int) -> int:
    """A bit for each argument that this player chooses."""
    return ~mind.forms[rule].drawn if mover == seat and not mind.rules[rule].traits & BY_LUCK else 0


@inline_kernel
def is_secret(mind: Mind, rule: int, argument: int, chosen: int) -> bool:
    return mind.forms[rule].sights[argument] == SECRET and not chosen >> argument & 1


@inline_kernel
def seen_part(mind: Mind, rule: int, argument: int, chosen: int, half: int) -> int:
    """A mask for the cards of an argument that a player sees, who had `mind.sight` before or after the step."""
    if is_secret(mind, rule, argument, chosen):
        return 0
    return -1 if chosen >> argument & 1 or mind.forms[rule].sights[argument] == SHOWN else mind.sight[half]


@kernel
def hear(mind: Mind, rule: int, chosen: int, names: Words) -> int:
    """A hash of `mind.action` as the player sees it, which is never 0. The rest of its cards go in `mind.unseen`."""
    heard = mind.forms[rule].form
    mind.unseen[0] = mind.unseen[1] = 0
    for argument in range(mind.forms[rule].argument_count):
        kind = mind.rules[rule].arg_kinds[argument]
        word = mind.action.args[argument] if kind == A_NUMBER else 0
        for half in range(mind.span + 63 >> 6):
            cards, seen = cards_of(mind.action, kind, argument, half), seen_part(mind, rule, argument, chosen, half)
            mind.unseen[half] |= cards & ~seen
            word += hash_of(names, cards & seen, half) + count(cards & ~seen)
        heard = scramble(heard) ^ (0 if is_secret(mind, rule, argument, chosen) else word)
    return scramble(heard) | 1


@kernel
def note_arguments(mind: Mind, rule: int, chosen: int, out: Observation) -> None:
    clear(out.arguments)
    for argument in range(mind.forms[rule].argument_count):
        kind, unseen = mind.rules[rule].arg_kinds[argument], 0
        if is_secret(mind, rule, argument, chosen):
            out.unseen[argument] = 1 if kind == A_CARD else UNKNOWN
            continue
        if kind == A_NUMBER:
            out.arguments.args[argument] = mind.action.args[argument]
        for half in range(2):
            cards = cards_of(mind.action, kind, argument, half)
            seen = cards & seen_part(mind, rule, argument, chosen, half)
            unseen += count(cards ^ seen)
            while seen:
                copy = mind.first_copies[64 * half + lowest(seen)]
                while cards_of(out.arguments, A_SUBSET, argument, copy >> 6) >> (copy & 63) & 1:
                    copy += 1
                flip_argument(out.arguments, argument, copy)
                seen ^= 1 << lowest(seen)
        out.unseen[argument] = unseen


@kernel
def note_shown(mind: Mind, state: Words, out: Observation) -> None:
    """Adds the cards that are in sight for the first time in this step. They are kept sorted."""
    for half in range(2):
        cards = mind.seen[half] & ~mind.in_sight[half]
        mind.in_sight[half] |= cards
        while cards:
            card, index = 64 * half + lowest(cards), out.shown_count
            entry = (place(mind, state, card) >> 30 & _PLACE_MASK) << FACE_BITS | mind.first_copies[card]
            while index and out.shown[index - 1] > entry:
                out.shown[index] = out.shown[index - 1]
                index -= 1
            out.shown[index] = entry
            out.shown_count += 1
            cards ^= 1 << lowest(cards)


@kernel
def begin_watching(mind: Mind, state: Words, seat: int) -> None:
    mind.view = look(mind, state, seat)


@kernel
def watch(mind: Mind, state: Words, seat: int, rule: int, in_full: int) -> None:
    """Takes a legal action and all that it forces, and fills in `mind.observed`: only its hashes, unless `in_full`.

    It follows `begin_watching`, or the watching of the step before.
    """
    out, status, mover = mind.observed, ONGOING, turn(mind, state)
    out.form = OPENING if rule == OPENING else mind.forms[rule].form
    out.heard = out.views = out.shown_count = mind.unseen[0] = mind.unseen[1] = 0
    mind.in_sight[0], mind.in_sight[1] = mind.seen[0], mind.seen[1]
    fired = forced_rule(mind, state) if rule == OPENING else rule
    for step in range(MOST_FORCED_STEPS + 1):
        if fired < 0:
            break
        status = fire(mind, state, fired)
        view = look(mind, state, seat)
        if view != mind.view:
            out.views, mind.view = scramble(out.views ^ view), view
        if step == 0 and rule != OPENING:
            mind.sight[0], mind.sight[1] = mind.in_sight[0] | mind.seen[0], mind.in_sight[1] | mind.seen[1]
            chosen = chosen_by(mind, rule, mover, seat)
            out.heard, mind.is_disclosed = hear(mind, rule, chosen, mind.faces), not mind.is_choosing
            if in_full:
                note_arguments(mind, rule, chosen, out)
        if in_full:
            note_shown(mind, state, out)
        fired = forced_rule(mind, state) if status == ONGOING else -1
    out.views ^= status


@kernel
def forget(mind: Mind, state: Words, seat: int, known: Words, target: Words) -> None:
    """Writes a random state that gives the player the same view. The `known` cards stay where they are.

    The places of the cards are put in an order that the view decides, so nothing else of `state` gets through.
    """
    cards_seen(mind, state, seat)
    listed = hidden = 0
    for card in range(mind.span):
        mind.new_numbers[card] = card
        is_hidden = has(mind.deck, card) and not has(mind.seen, card) and not has(known, card)
        has_copies = (card + 1 < mind.span and mind.first_copies[card + 1] == card) or mind.first_copies[card] != card
        if is_hidden or (has_copies and has(mind.deck, card)):
            key, index = place(mind, state, card), listed
            while index and mind.places[index - 1] > key:
                mind.places[index], mind.order[index] = mind.places[index - 1], mind.order[index - 1]
                index -= 1
            mind.places[index], mind.order[index] = key, card
            listed += 1
    # Equal cards in sight take the first numbers of their face. `places` now says which numbers are free.
    for card in range(mind.span):
        mind.places[card] = 0
    for index in range(listed):
        mind.places[mind.order[index]] = 1
    for index in range(listed):
        card = mind.order[index]
        if has(mind.seen, card) or has(known, card):
            copy = mind.first_copies[card]
            while not mind.places[copy]:
                copy += 1
            mind.new_numbers[card], mind.places[copy] = copy, 0
    for card in range(mind.span):
        if mind.places[card]:
            index = below(mind, hidden + 1)
            mind.pool[hidden], mind.pool[index] = mind.pool[index], card
            hidden += 1
    for index in range(listed):
        card = mind.order[index]
        if not (has(mind.seen, card) or has(known, card)):
            hidden -= 1
            mind.new_numbers[card] = mind.pool[hidden]
    renumber(mind, state, target)
    conceal_counters(mind, target, seat)
