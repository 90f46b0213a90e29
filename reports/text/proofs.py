"""Invariants and failed proofs, for people to read."""

from collections.abc import Iterator, Sequence

from ...verify import PropertyResult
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
