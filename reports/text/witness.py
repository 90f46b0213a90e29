"""A witness for people to read: the deal, each step, and the table as it ends."""

from collections.abc import Iterator

from ...models import State
from ...models.interpreter.observations import counters_of, zones_of
from ...verify import Witness
from ..phrases import readings_in_words, what_followed, who_moved
from .prose import Paragraph

_LONGEST_SHOWN = 12


def _table(state: State, indent: str, *, stock: bool) -> Iterator[Paragraph]:
    zones = [zone for zone in zones_of(state) if zone.cards]
    width = max((len(zone.name) for zone in zones), default=0)
    for zone in zones:
        hidden = zone.kind == "stock" and not stock
        yield Paragraph(f"{len(zone.cards)} cards" if hidden else zone.words, f"{indent}{zone.name:<{width}}  ")
    if notes := counters_of(state):
        yield Paragraph(", ".join(notes), indent, "dim")


def witness_lines(witness: Witness, indent: str = "    ", *, whole: bool = True) -> Iterator[Paragraph]:
    """Unless `whole`, the deal is left out, and so is the start of a long play."""
    run, variant = witness.run, witness.variant
    if run is None:
        return
    yield Paragraph(f"{variant.setup}, under {readings_in_words(variant.changed_readings)}:", indent, "dim")
    skipped = 0 if whole else max(len(run.steps) - _LONGEST_SHOWN, 0)
    if whole:
        yield from _table(run.dealt, indent + "  ", stock=True)
    elif skipped:
        yield Paragraph(f"({skipped} earlier steps are in the JSON and HTML reports)", indent + "  ", "dim")
    for number, step in list(enumerate(run.steps, 1))[skipped:]:
        who, followed = who_moved(step, run.state_after(number - 1).player, variant.players), what_followed(step)
        words = f"{who + ': ' if who else ''}{step.move}{f'  (then {followed})' if followed else ''}"
        yield Paragraph(words, f"{indent}{number:>3}. ")
    if run.steps or not whole:
        yield Paragraph("That leaves:", indent, "dim")
        yield from _table(run.final, indent + "  ", stock=False)
    yield Paragraph(f"This shows: {witness.claim}.", indent)
