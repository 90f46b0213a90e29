"""The geometry of a picture of a cycle or a trap: states on a ring, and an arrow for each way between them."""

from dataclasses import dataclass
from math import cos, hypot, pi, sin

from ...solvers.goals import ClosedSet
from ...verify import Witness

WIDTH, HEIGHT = 420, 270
_MOST_STATES, _NODE_RADIUS = 6, 17
Coordinates = tuple[float, float]


@dataclass(frozen=True)
class Arrow:
    path: str
    label: str
    at: Coordinates


@dataclass(frozen=True)
class Ring:
    """Each node is a state: its coordinates, and the player whose turn it is."""

    nodes: tuple[tuple[Coordinates, int], ...]
    arrows: tuple[Arrow, ...]
    caption: str


def ring_of(witness: Witness) -> Ring | None:
    run, start = witness.run, witness.cycle_from
    if run and start is not None:
        steps = range(start, len(run.steps))
        moves = {(k - start, (k + 1 - start) % len(steps)): [str(run.steps[k].move)] for k in steps}
        players = [run.state_after(k).player for k in steps]
        return _ring(players, moves, "The circle: its last move restores its first state.")
    if closed := witness.closed:
        total = len(closed.states)
        shown = list(range(total)) if total <= _MOST_STATES else _some_cycle(closed)
        moves = {}
        for source in shown:
            for step, target in closed.moves[source]:
                if target in shown:
                    moves.setdefault((shown.index(source), shown.index(target)), []).append(str(step.move))
        which = "Every state" if len(shown) == total else f"One circle among the {total:,} states"
        caption = f"{which} that can follow. No move leads to an ending."
        return _ring([closed.states[state].player for state in shown], moves, caption)
    return None


def _some_cycle(closed: ClosedSet) -> list[int]:
    path = closed.core[:1]
    while closed.moves[path[-1]]:
        targets = [target for _, target in closed.moves[path[-1]]]
        if met := [path.index(target) for target in targets if target in path]:
            return path[max(met) :]
        path.append(targets[0])
    return path[-1:]


def _ring(players: list[int], moves: dict[tuple[int, int], list[str]], caption: str) -> Ring:
    if len(players) > _MOST_STATES:
        # Only a cycle can have this many states, so one arrow can stand for all that are left out.
        last, left_out = _MOST_STATES - 1, len(players) - _MOST_STATES + 1
        moves = {(state, state + 1): moves[state, state + 1] for state in range(last)}
        players, moves[last, 0] = players[:_MOST_STATES], [f"{left_out} more moves"]
    count = len(players)
    reach = (130, 95) if count > 1 else (0, 0)
    angles = [pi + 2 * pi * index / count for index in range(count)]
    places = [(round(WIDTH / 2 + reach[0] * cos(a), 1), round(HEIGHT / 2 + reach[1] * sin(a), 1)) for a in angles]
    arrows = [
        _arrow(places[source], places[target], names[0] + f" +{len(names) - 1}" * (len(names) > 1))
        for (source, target), names in moves.items()
    ]
    return Ring(tuple(zip(places, players, strict=True)), tuple(arrows), caption)


def _arrow(start: Coordinates, end: Coordinates, label: str) -> Arrow:
    (x, y), (dx, dy) = start, (end[0] - start[0], end[1] - start[1])
    if start == end:
        return Arrow(f"M{x - 9},{y - 15} C{x - 45},{y - 70} {x + 45},{y - 70} {x + 11},{y - 17}", label, (x, y - 62))
    # Each arrow curves to its own left, so that opposite arrows between two states do not overlap.
    bend = (x + dx / 2 + dy * 0.3, y + dy / 2 - dx * 0.3)
    ends = [_towards(point, bend, _NODE_RADIUS + 3) for point in (start, end)]
    path = f"M{ends[0][0]},{ends[0][1]} Q{bend[0]:.1f},{bend[1]:.1f} {ends[1][0]},{ends[1][1]}"
    return Arrow(path, label, (round(x + dx / 2 + dy * 0.15, 1), round(y + dy / 2 - dx * 0.15 + 4, 1)))


def _towards(start: Coordinates, end: Coordinates, distance: float) -> Coordinates:
    part = distance / hypot(end[0] - start[0], end[1] - start[1])
    return round(start[0] + (end[0] - start[0]) * part, 1), round(start[1] + (end[1] - start[1]) * part, 1)
