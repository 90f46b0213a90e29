"""Invariants and failed proofs, for people to read."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.console import group

from ...verify import Invariants, PropertyResult
from ...verify.check.evidence import ran_out
from .. import phrases
from .prose import OPEN, Paragraph


def failed_inductions(results: Sequence[PropertyResult]) -> Iterator[Paragraph]:
    failures = [(result.name, failed) for result in results if (failed := result.failed_induction)]
    for name, failed in failures:
        yield Paragraph()
        yield Paragraph(f"{name} is not proved", style=OPEN)
        yield Paragraph(failed.summary, "  ")
        if failed.state:
            yield Paragraph(failed.state_in_words, "    ", "dim")
        if failed.rule:
            yield Paragraph(label=f"  {failed.rule.name}, {phrases.place_of(failed.rule)}")
    if any(failed.state for _, failed in failures):
        yield Paragraph()
        yield Paragraph("Play may never reach such a state. If it cannot, say why in a `@game.lemma()`.")


@group()
def invariants(found: Invariants) -> Iterator[Paragraph]:
    readings = phrases.readings_in_words(found.variant.changed_readings)
    yield Paragraph(f"{found.variant.book.origin.text}, under {readings}", style="bold")
    yield Paragraph("Proved of every deal, until the game is over:" if found.invariants else "No invariant was found.")
    for scope, some in groupby(found.invariants, lambda each: each.scope):
        yield Paragraph()
        yield Paragraph(scope, style="dim")
        yield from (Paragraph(each.text, "  - ") for each in some)
    if found.unfinished or found.cut_short:
        yield Paragraph()
    for setup in found.unfinished:
        yield Paragraph(f"Nothing was proved for {setup}.", style=OPEN)
    if found.cut_short:
        yield Paragraph(f"There may be more to find: {ran_out(found.cut_short)}.", style=OPEN)
