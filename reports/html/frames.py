"""A witness or a line as the frames that the page's viewer steps through."""

from collections.abc import Callable, Sequence

from ...models import State, Step, view
from ...models.interpreter.observations import counters_of, face_down, outcome_of, zones_of
from ...models.views import cards_seen, move_seen
from ...verify import Witness
from ..json.deals import JsonObject
from ..phrases import what_followed, who_moved, with_names


def _table(state: State) -> JsonObject:
    """The cards and counters of one frame. A stock shows only its size. `seenBy` has a bit for each player."""
    seen, down = [cards_seen(state, seat + 1) for seat in range(state.variant.players)], face_down(state)
    zones = [
        {
            "name": zone.name if zone.player is None else zone.name.rpartition(" ")[0],
            "kind": zone.kind,
            "player": zone.player,
            "spent": zone.spent,
            "size": len(zone.cards),
            "cards": [] if zone.kind == "stock" else [str(card) for card in zone.cards],
            "seenBy": [sum((mask >> card & 1) << seat for seat, mask in enumerate(seen)) for card in zone.cards],
            "down": [card in down for card in zone.cards],
            "buried": [[str(card) for card in cards] for cards in zone.buried],
            "fields": list(zone.fields),
        }
        for zone in zones_of(state)
    ]
    return {"zones": zones, "notes": counters_of(state), "outcome": outcome_of(state), "turn": state.player}


def _as_seen(before: State, step: Step | None) -> list[JsonObject]:
    """The move and the counters, as each player sees them."""
    state = step.state if step else before
    return [
        {
            "move": move_seen(before, step.firings[0], player).partition(" ")[2] if step else "The start",
            "notes": [
                name if value is True else f"{name}: {value}"
                for name, value in view(state, player).counters.items()
                if value
            ],
        }
        for player in range(1, state.variant.players + 1)
    ]


def frames_from(
    start: State,
    steps: Sequence[Step],
    words: Callable[[State, Step], str],
    write: Callable[[Step], str] = lambda step: str(step.move),
) -> list[JsonObject]:
    frames: list[JsonObject] = [{"move": "The start", "who": "", "words": "", "followed": "", **_table(start)}]
    for before, step in zip([start, *(step.state for step in steps)], steps, strict=False):
        said = {"move": write(step), "who": who_moved(step, before.player, before.variant.players)}
        frames.append({**said, "words": words(before, step), "followed": what_followed(step), **_table(step.state)})
        frames[-1]["views"] = _as_seen(before, step)
    frames[0]["views"] = _as_seen(start, None)
    return frames


def frames_of(witness: Witness) -> JsonObject:
    """The viewer opens at a witness's last frame, where the fault shows."""
    run = witness.run
    assert run
    frames = frames_from(run.state_after(0), run.steps, lambda _, step: step.firings[0].rule.origin.text, with_names)
    return {"frames": frames, "cycleFrom": witness.cycle_from, "opensAt": len(run.steps)}
