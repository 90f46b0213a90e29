"""One deal of Cookie Monster solitaire, under the standard readings, as a Promela model for SPIN.

SPIN stores exactly the positions: a move and its discard are one atomic step, a move that loses is left out, and a win
goes back to the deal. Cards are numbered from 1, and 0 is none. The hand is kept sorted, highest first.
"""

from itertools import combinations

from cardproof.models import Card, Deal


def _relation(name: str, cards: list[Card], holds) -> str:
    """For each card, a bit for each card that it stands in that relation to."""
    rows = [sum(1 << k for k, other in enumerate(cards, 1) if holds(card, other)) for card in cards]
    return f"hidden int {name}[{len(cards) + 1}] = {{0, {', '.join(map(str, rows))}}};"


def _putting(place: int, size: int) -> str:
    """Puts the card `held` in the hand in place of another, where it belongs in the order."""

    def sliding(at: int, way: int) -> str:
        if not 0 <= at + way < size:
            return f"hand[{at}] = held"
        moves = f"hand[{at}] = hand[{at + way}]; {sliding(at + way, way)}"
        stays = sliding(at, 1) if at == place and way < 0 else f"hand[{at}] = held"
        return f"if :: held {'<' if way > 0 else '>'} hand[{at + way}] -> {moves} :: else -> {stays} fi"

    return sliding(place, -1 if place else 1)


def _without(places: tuple[int, ...], size: int, drawn: bool) -> str:
    """Takes those places out of the hand. Stock cards are numbered last, so those drawn go in front."""
    new = [f"top + {k}" for k in reversed(range(len(places)))] if drawn else []
    kept = [f"hand[{k}]" for k in range(size) if k not in places]
    values = [*new, *kept, *["0"] * size][:size]
    steps = [f"hand[{k}] = {value}" for k, value in enumerate(values) if value != f"hand[{k}]"]
    return "; ".join(reversed(steps) if drawn else steps)


def model(deal: Deal) -> str:
    cards, size = [*deal["row"], *deal["hand"], *deal["stock"]], len(deal["row"])
    places = range(size)
    subsets = [subset for count in places for subset in combinations(places, count + 1)]
    quiet, biting = [], []

    def either_way(guard: str, bites: str, effect: str) -> None:
        quiet.append(f"{guard} && !({bites}) -> {effect}")
        biting.append(f"{guard} && ({bites}) -> {effect}; bite()")

    for i in places:
        for j in places:
            guard = f"(alike[hand[{i}]] >> row[{j}] & 1) && monster"
            effect = f"held = row[{j}]; row[{j}] = hand[{i}]; {_putting(i, size)}; skip"
            if j:
                quiet.append(f"{guard} -> {effect}")
            else:
                either_way(guard, f"eats[monster] >> hand[{i}] & 1", effect)
        guard = f"top < {len(cards)} && hand[{i}] && (!monster || alike[monster] >> hand[{i}] & 1)"
        either_way(guard, f"eats[hand[{i}]] >> row[0] & 1", f"monster = hand[{i}]; {_without((i,), size, True)}; top++")
    for subset in subsets:
        guard = f"top <= {len(cards) - len(subset)} && monster && hand[{subset[-1]}]"
        quiet.append(f"{guard} -> {_without(subset, size, True)}; top = top + {len(subset)}")
    dealt = "; ".join(f"row[{k}] = {k + 1}; hand[{k}] = {2 * size - k}" for k in places)
    paying = [
        f"owed == {len(subset)} && row[0] && hand[{subset[-1]}] -> {_without(subset, size, False)}; owed = 0"
        for subset in subsets
    ]
    paying.append(f"!row[0] -> {dealt}; monster = 0; top = {2 * size + 1}; owed = 0")
    closing_up = "; ".join([*(f"row[{k}] = row[{k + 1}]" for k in places[:-1]), f"row[{size - 1}] = 0"])

    def options(steps: list[str]) -> str:
        return "\n".join(f":: d_step {{ {step} }}" for step in steps)

    return f"""
byte row[{size}] = {{{", ".join(str(k + 1) for k in places)}}};
byte hand[{size}] = {{{", ".join(str(2 * size - k) for k in places)}}};
unsigned monster : 5; unsigned owed : 3; unsigned top : 5 = {2 * size + 1};
hidden byte held;
{_relation("alike", cards, lambda one, other: one.rank == other.rank or one.suit == other.suit)}
{_relation("eats", cards, lambda one, other: one.suit == other.suit and one.rank < other.rank)}
inline bite() {{ do :: eats[monster] >> row[0] & 1 -> {closing_up}; owed++ :: else -> break od; skip }}
active proctype play() {{
end: do
{options(quiet)}
:: atomic {{ if
{options(biting)}
fi; if
{options(paying)}
fi }}
od
}}
"""
