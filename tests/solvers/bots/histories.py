"""Plays that a player cannot tell apart, by the interpreter's judgement, and what a bot does in them."""

from dataclasses import dataclass, replace
from random import Random

from cardproof.models import State, information_state, mover
from cardproof.models.cards import mask_of, numbers_in
from cardproof.models.interpreter.machine import machine_of
from cardproof.models.interpreter.picks import drafts, next_picks
from cardproof.models.interpreter.state import layout_of
from cardproof.models.interpreter.steps import dealt, settled, step_by
from cardproof.models.ir.nodes import EachCard, EachSubset
from cardproof.models.views import cards_seen, view
from cardproof.solvers.bots.players import Bot
from cardproof.solvers.budget import Budget
from cardproof.solvers.codegen.dealing import DEALING_RULES, with_dealing
from cardproof.solvers.codegen.env import args_of
from cardproof.solvers.codegen.layout import counter_bytes
from cardproof.solvers.codegen.targets import general_target


@dataclass(frozen=True)
class History:
    """The cards as dealt, and steps. Chance draws from the stock."""

    first: State
    steps: tuple

    @property
    def state(self):
        return self.steps[-1].state if self.steps else settled(self.first)

    def seen_by(self, player):
        opening = [self.first, *(each.state for each in machine_of(self.first.variant.book).settle(self.first))]
        views = list(dict.fromkeys(view(state, player) for state in opening))
        return views, information_state(settled(self.first), [step.move for step in self.steps], player)

    def watched_by(self, kind, player, seed=0, simulations=30):
        bot = Bot(kind, self.first, player, Budget(), simulations=simulations, seed=seed)
        for step in self.steps:
            bot.watch(step.firings)
        return bot

    def move_of(self, kind):
        bot = self.watched_by(kind, self.state.player)
        return str(bot.as_seen(bot.move(self.state), self.state))


def history_of(first, actions):
    """None if one of them is illegal."""
    machine, state, steps = machine_of(first.variant.book), settled(first), []
    for rule, args in actions:
        if rule not in machine.in_force(state) or machine.objection(rule, args, state) is not None:
            return None
        steps.append(step_by(rule, args, state))
        state = steps[-1].state
    return History(first, tuple(steps))


def random_history(variant, random, most_moves, deal=None, *, order_known=False):
    """It ends where a player is to move, or is None. Nobody gives up."""
    deal = deal or variant.deal_from(random.sample(variant.deck, len(variant.deck)))
    first = dealt(variant, deal, order_known=order_known)
    state, steps, last = settled(first), [], None
    while (options := drafts(state)) and len(steps) <= most_moves:
        last = History(first, tuple(steps)) if mover(state) else last
        draft = random.choice([each for each in options if each.rule.name != "resign"] or options)
        while draft.param:
            draft = draft.after(random.choice(next_picks(draft, state)))
        steps.append(step_by(draft.rule, draft.args, state))
        state = steps[-1].state
    return last


def _swapped(value, over, one, other):
    if isinstance(over, EachSubset):
        return mask_of({one: other, other: one}.get(card, card) for card in numbers_in(value))
    return {one: other, other: one}.get(value, value) if isinstance(over, EachCard) else value


def with_cards_swapped(history, one, other):
    first, subset = history.first, EachSubset(None, None, None, None)
    counters, layout = list(first.counters), layout_of(first.variant.book)
    for cells in (layout.cells[each] for each in first.variant.book.counters if each.spread == "card"):
        counters[cells[one]], counters[cells[other]] = counters[cells[other]], counters[cells[one]]
    first = replace(
        first,
        masks=tuple(_swapped(mask, subset, one, other) for mask in first.masks),
        orders=tuple(tuple({one: other, other: one}.get(card, card) for card in order) for order in first.orders),
        counters=tuple(counters),
    )
    chosen = [step.firings[0] for step in history.steps]
    swapped = [
        tuple(_swapped(value, param.over, one, other) for param, value in zip(each.rule.params, each.args, strict=True))
        for each in chosen
    ]
    return history_of(first, [(each.rule, args) for each, args in zip(chosen, swapped, strict=True)])


def rearranged(history, random, tries=6):
    """The same play, as far as its mover can tell, with some cards that they cannot see in each other's places."""
    player, variant = history.state.player, history.first.variant
    seen, in_sight = history.seen_by(player), cards_seen(history.state, player)
    hidden = [card for card in variant.deck if not in_sight >> card & 1 and card not in variant.book.dealing.given]
    for _ in range(tries if hidden[1:] else 0):
        other = with_cards_swapped(history, *random.sample(hidden, 2))
        history = other if other and other.seen_by(player) == seen else history
    return history


def imagined_by(bot, variant, player):
    """The history in which a bot believes, replayed by the interpreter. None if that refuses it."""
    belief, book = bot.mind.beliefs[player - 1], variant.book
    data = b"".join(word.to_bytes(8, "little", signed=True) for word in belief.checkpoints[: bot.mind.state_words])
    actions = [guess.action for guess in belief.guesses[1 : belief.explained]]
    rules = [book.rules[action.rule - DEALING_RULES] for action in actions]
    args = [args_of(action, bot.mind)[: len(rule.params)] for action, rule in zip(actions, rules, strict=True)]
    return history_of(_dealt_state(data, variant), zip(rules, args, strict=True))


def _dealt_state(data, variant):
    """No card is buried yet."""
    book, target = variant.book, general_target(with_dealing(variant.book))
    shape, masks, orders = target.shape, [], []

    def read(offset, copy, size):
        return int.from_bytes(data[offset + copy * size :][:size], "little")

    for zone in book.zones:
        for copy in range(target.copies(zone)):
            masks.append(0 if zone.spread == "card" else read(shape.mask[zone], copy, shape.set_bytes))
            listed = data[shape.listing[zone] + copy * target.pile_bytes(zone) :] if zone.kind == "pile" else b""
            orders.append(tuple(book.deck.by_number[byte - 1] for byte in listed[: masks[-1].bit_count()]))
    counters = [
        read(shape.counter[counter], copy, counter_bytes(counter)) + counter.minimum
        for counter in book.counters
        for copy in range(target.copies(counter))
    ]
    return State(variant, tuple(masks), tuple(orders), tuple(counters))


def assert_honest(history, seed, *, same_offers=lambda one, other: True):
    """Returns how many other plays were compared with it, and whether the bot found a history at all."""
    player, variant = history.state.player, history.first.variant
    bot = history.watched_by("ismcts", player, seed)
    bot.redeal(2000)
    others = [rearranged(history, Random(seed))]
    if not bot.mind.restarts:
        others.append(imagined_by(bot, variant, player))
        assert others[-1], "the bot imagines an illegal play"
        assert others[-1].seen_by(player) == history.seen_by(player), "the bot imagines a play that it did not see"
    others = [each for each in others if each != history and same_offers(each, history)]
    for kind in ("random", "greedy", "ismcts"):
        move = history.move_of(kind)
        assert [each.move_of(kind) for each in others] == [move] * len(others), f"{kind} looks at hidden cards"
    return len(others), not bot.mind.restarts
