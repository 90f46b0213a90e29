"""A rulebook as a JSON object."""

from dataclasses import asdict

from ...verify.rulebook import RulebookText
from .deals import JsonObject


def rulebook(book: RulebookText) -> JsonObject:
    parts = {"places": book.places, "moves": book.moves, "steps": book.steps, "rulings": book.rulings}
    return {
        "game": book.variant.book.name,
        "title": book.title,
        "setup": list(book.setup),
        **{name: list(map(asdict, entries)) for name, entries in parts.items()},
        "readings": list(map(asdict, book.readings)),
    }
