"""Logs of random games with every key, some spoilt, and what `conform` makes of them in each of its two ways."""

from itertools import islice

from cardproof.models import InputError, legal_moves, start
from cardproof.models.interpreter.observations import counter_value, counters_by_label, zones_of
from cardproof.solvers.budget import Budget
from cardproof.verify.conformance.conform import judged
from cardproof.verify.conformance.random_play import random_step
from cardproof.verify.conformance.recordings import recordings
from cardproof.verify.conformance.screening import Screen


def described(state):
    return {
        "zones": {zone.name: list(map(str, zone.cards)) for zone in zones_of(state)},
        "scores": list(state.scores),
        "winners": list(state.winners) if state.over else None,
        "counters": {
            name: counter_value(counter, state.counter(name))
            for name, counter in counters_by_label(state.variant).items()
        },
    }


def random_game(variant, random, most_moves, version=2):
    deal = variant.deal_from(random.sample(variant.deck, len(variant.deck)))
    state = start(variant, deal)
    head = {"format": version, "readings": dict(variant.readings), "players": variant.players, "deal": deal.to_json()}
    lines = [head | described(state)]
    while len(lines) <= most_moves and (step := random_step(state, random)):
        if step.state.fault and version > 1:  # a game that meets a gap is faulty whatever else it has
            break
        legal = list(map(str, islice(legal_moves(state), 41)))
        lines.append({"move": str(step.move), "player": state.player, **described(step.state)})
        lines[-1] |= {"legal": legal} if len(legal) <= 40 else {}
        state = step.state
    return lines


def spoilt(lines, random):
    """With one value changed, which may or may not make it wrong."""
    at, other = random.randrange(len(lines)), random.choice(lines)
    line = lines[at]
    zone, counter = random.choice(list(line["zones"])), random.choice(list(line["counters"]))
    cards, legal, value = line["zones"][zone], line.get("legal", []), line["counters"][counter]
    changes = [
        *({"zones": {zone: each}} for each in (cards[::-1], cards[1:], cards + cards[:1], other["zones"][zone])),
        {"counters": {counter: value + 1 if isinstance(value, int) else other["counters"][counter]}},
        {"scores": [*line["scores"][:-1], line["scores"][-1] + 1]},
        {"winners": random.choice([None, [], [1], [2], [1, 1]])},
        *({"legal": each} for each in (legal[1:], legal[1:] + legal[-1:], legal * 2, legal + other.get("legal", []))),
    ]
    if at:
        changes += [{"move": other.get("move", line["move"])}, {"player": line["player"] % 2 + 1}]
    return [*lines[:at], line | random.choice(changes), *lines[at + 1 :]]


class CountingScreen(Screen):
    cleared = 0

    def is_over(self, *game):
        answer = super().is_over(*game)
        self.cleared += answer is not None
        return answer


def both_ways(game, lines):
    """The result with native code, that of the interpreter alone, and how many games native code cleared."""
    screen, results = CountingScreen(game.variant(), Budget()), []
    for each in screen, None:
        try:
            results.append(judged(game, recordings(lines), each, {}))
        except InputError as error:
            results.append(str(error))
    return *results, screen.cleared
