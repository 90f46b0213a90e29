"""A witness for people to read: the deal, each step, and the table as it ends."""

from collections.abc import Iterator
from typing import Literal

from ...models import State
from ...models.interpreter.observations import counters_of, zones_of
from ...verify import Witness
from ..phrases import readings_in_words, what_followed, who_moved, with_names
from .prose import Paragraph

Detail = Literal["whole", "steps", "brief"]
_STEPS_SHOWN = {"steps": 12, "brief": 4}


def _table(state: State, indent: str, *, stock: bool) -> Iterator[Paragraph]:
    zones = [zone for zone in zones_of(state) if zone.cards]
    width = max((len(zone.name) for zone in zones), default=0)
    for zone in zones:
        hidden = zone.kind == "stock" and not stock
        yield Paragraph(f"{len(zone.cards)} cards" if hidden else zone.words, f"{indent}{zone.name:<{width}}  ")
    if notes := counters_of(state):
        yield Paragraph(", ".join(notes), indent, "dim")


def witness_lines(witness: Witness, indent: str = "    ", *, detail: Detail = "whole") -> Iterator[Paragraph]:
    """Only the `whole` has the deal, and moves that can be typed. The others name arguments, and skip to the end."""
    run, variant, whole = witness.run, witness.variant, detail == "whole"
    if run is None:
        return
    skipped = 0 if whole else max(len(run.steps) - _STEPS_SHOWN[detail], 0)
    earlier = f"; the last {len(run.steps) - skipped} of {len(run.steps)} steps" * bool(skipped)
    readings = f", under {readings_in_words(variant.changed_readings)}" * (detail != "brief")
    yield Paragraph(f"{variant.setup}{readings}{earlier}:", indent, "dim")
    if whole:
        yield from _table(run.dealt, indent + "  ", stock=True)
    for number, step in list(enumerate(run.steps, 1))[skipped:]:
        who, followed = who_moved(step, run.state_after(number - 1).player, variant.players), what_followed(step)
        move = step.move if whole else with_names(step)
        yield Paragraph(
            f"{who + ': ' if who else ''}{move}{f'  (then {followed})' * bool(followed)}", f"{indent}{number:>3}. "
        )
    if detail == "steps" or (whole and run.steps):
        yield Paragraph("That leaves:", indent, "dim")
        yield from _table(run.final, indent + "  ", stock=False)
    yield Paragraph(f"This shows: {witness.claim}.", indent)
