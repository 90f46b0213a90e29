"""A witness as the frames that the page's viewer steps through."""

from ...models import State
from ...models.interpreter.view import counters_of, outcome_of, zones_of
from ...models.tree.rules import read_by
from ...verify import Witness
from ..as_json import JsonObject
from ..phrases import what_followed, who_moved


def _table(state: State) -> JsonObject:
    """A stock shows only its size."""
    read = {zone.name for zone in read_by(state.variant.book.rules)}
    zones = [
        {
            "name": zone.name if zone.player is None else zone.name.rpartition(" ")[0],
            "kind": zone.kind,
            "player": zone.player,
            "spent": not {zone.name, zone.name.rpartition(" ")[0]} & read,
            "size": len(zone.cards),
            "cards": [] if zone.kind == "stock" else [str(card) for card in zone.cards],
            "buried": [[str(card) for card in cards] for cards in zone.buried],
            "fields": list(zone.fields),
        }
        for zone in zones_of(state)
    ]
    return {"zones": zones, "notes": counters_of(state), "outcome": outcome_of(state), "turn": state.player}


def frames_of(witness: Witness) -> JsonObject:
    run = witness.run
    assert run
    frames = [{"move": "The deal", "who": "", "words": "", "followed": "", **_table(run.state_after(0))}]
    for done, step in enumerate(run.steps):
        who = who_moved(step, run.state_after(done).player, witness.variant.players)
        said = {"move": str(step.move), "who": who, "words": step.firings[0].rule.origin.text}
        frames.append({**said, "followed": what_followed(step), **_table(step.state)})
    return {"frames": frames, "cycleFrom": witness.cycle_from}
