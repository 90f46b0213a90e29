"""The sections of a rulebook, which each of its forms writes in its own way."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..verify.rulebook import RulebookText, RuleText

_KINDS = {"text": "", "variant": "a variant", "repair": "a repair", "house": "a house rule"}


@dataclass(frozen=True)
class Chapter:
    """Each entry has a term, which is written as code, and its words; and maybe such entries under it."""

    title: str
    lead: str
    entries: tuple[RuleText, ...]


def chapters(book: RulebookText) -> Iterator[Chapter]:
    readings = []
    for each in book.readings:
        notes = ", ".join(filter(None, [_KINDS[each.kind], "" if each.is_standard else "not the standard reading"]))
        answer = each.meaning[:1].upper() + each.meaning[1:].rstrip(".") + f" ({notes})" * bool(notes)
        readings.append(RuleText(f"{each.point}={each.reading}", f"{each.question} {answer}."))
    steps = "Each of these happens as soon as it can, before any move. Of two that are due, the first goes first."
    steps += " Where one has a choice, the player makes it as a move." * any(step.usage for step in book.steps)
    found = [
        Chapter("Places", "", book.places),
        Chapter("Moves", "On their turn, a player makes one of these.", book.moves),
        Chapter("Steps", steps, book.steps),
        Chapter("Rulings", "", book.rulings),
        Chapter("Readings", "Where the rules leave a question, it is answered like this.", tuple(readings)),
    ]
    return (chapter for chapter in found if chapter.entries)
