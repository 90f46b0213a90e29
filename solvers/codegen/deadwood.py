"""Native code for the least deadwood. The deck's melds are listed as it is compiled."""

from itertools import islice

from ...models import RulesError
from ...models.cards import mask_of, numbers_in
from ...models.interpreter.expressions import melds_in
from ...models.ir import nodes as n
from ...models.ir.walk import fingerprint
from ..native.emitter import Val
from .code import Code
from .layout import Target

_MOST_MELDS = 20_000


def points_in_melds(deadwood: n.Deadwood, cards: Val, caller: Code, target: Target) -> Val:
    """The most points that melds which share no card can take out of these cards."""
    module, name = caller.function.module, f"melds{fingerprint((deadwood.melds, deadwood.points))[:16]}"
    functions = vars(module).setdefault("deadwood_functions", {})
    if name not in functions:
        functions[name] = _search(Code(module, name, 0, [target.set_bits]), deadwood, target.set_bits)
    return caller.call(functions[name], caller.env, cards)


def _search(code: Code, deadwood: n.Deadwood, bits: int) -> Code:
    """Picks out the melds that are held, and then tries each way to combine them, depth first."""
    deck, (cards,) = deadwood.melds.deck, code.words
    melds = list(islice(melds_in(deadwood.melds)(mask_of(deck.cards)), _MOST_MELDS + 1))
    if len(melds) > _MOST_MELDS:
        message = f"this deck has more than {_MOST_MELDS:,} melds, which are too many to search; lower their sizes"
        raise RulesError(message, deadwood.melds.origin.file, deadwood.melds.origin.line)
    code.function.attributes.add("noinline")
    if not melds:
        return code.end(0)
    masks = code.constants(melds, bits)
    points = code.constants([sum(deadwood.points.values[card] for card in numbers_in(meld)) for meld in melds], 64)
    held, count = code.scratch(8 * (len(melds) + 1)), code.local(0)
    with code.counting(0, len(melds) - 1) as (meld, _):
        held[count.get()].set(meld)
        count.add((masks.at(meld * (bits // 8), bits).get() & ~cards).eq(0).sized(64))
    # For each level: the next meld to try, the points taken so far, and the cards used.
    upcoming, taken, used = (code.scratch(size * (deck.span + 2)) for size in (8, 8, bits // 8))
    for cell in upcoming[0], taken[0], used.at(0, bits):
        cell.set(0)
    level, best = code.local(0), code.local(0)
    with code.loop() as loop:
        loop.stop_if((now := level.get()) < 0)
        with code.when((index := upcoming[now].get()) >= count.get()):
            level.add(-1)
            loop.start_again()
        code.spend_fuel()
        upcoming[now].set(index + 1)
        mask, before = masks.at(held[index].get() * (bits // 8), bits).get(), used.at(now * (bits // 8), bits).get()
        with code.when((mask & before).eq(0)):
            level.set(now + 1)
            upcoming[now + 1].set(index + 1)
            used.at((now + 1) * (bits // 8), bits).set(before | mask)
            taken[now + 1].set(total := taken[now].get() + points[held[index].get()].get())
            best.set(best.get().max(total))
    return code.end(best.get())
