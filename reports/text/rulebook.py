"""A rulebook, for people to read."""

from collections.abc import Iterator

from rich.console import group

from ...verify.rulebook import RulebookText
from ..rulebook import chapters
from .prose import Paragraph


@group()
def rulebook(book: RulebookText) -> Iterator[Paragraph]:
    yield Paragraph(book.title, style="bold")
    yield Paragraph()
    yield Paragraph(" ".join(book.setup))
    for chapter in chapters(book):
        yield Paragraph()
        yield Paragraph(chapter.title, style="bold")
        yield from [Paragraph(chapter.lead, style="dim")] if chapter.lead else []
        for entry in chapter.entries:
            yield Paragraph(entry.usage or entry.name, "  ", "cyan")
            yield from [Paragraph(entry.text, "    ")] if entry.text else []
            yield from (Paragraph(limit.text or limit.name, "    - ") for limit in entry.limits)
