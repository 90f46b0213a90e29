"""A solitaire's position, written as `read_state` reads it."""

from ..interpreter.observations import counter_value, face_down
from ..interpreter.state import State, layout_of
from ..tableau import labels, tableau_of
from .listing import FACE_DOWN_LABEL, counters_in
from .versions import FORMAT_VERSION


def position_fields(state: State) -> dict[str, object]:
    """Each zone's cards, with `<7C>` for one that is face down, and the counters that play has changed."""
    book, down = state.variant.book, face_down(state)
    undealt = book.dealing.stock if tableau_of(book).stock is not book.dealing.stock else None
    written: dict[str, object] = {
        name: [f"<{card}>" if card in down else str(card) for card in state.zone(name)]
        for zone in book.zones
        for name in labels(zone)
        if state.zone(name) or (zone.spread != "card" and zone is not undealt)
    }
    for name, counter in counters_in(state.variant).items():
        if (value := state.counters[layout_of(book).counter_cells[name]]) != counter.initial:
            written[name] = "none" if (said := counter_value(counter, value)) is None else said
    if book.face_down and not down:
        written[FACE_DOWN_LABEL] = "none"
    return written


def position_text(written: dict[str, object]) -> str:
    width = max(map(len, written)) + 1
    lines = [f"{name + ':':<{width}} {_words(value)}".rstrip() for name, value in written.items()]
    return "\n".join([*lines, f"# cardproof format {FORMAT_VERSION}", ""])


def _words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return " ".join(value) if isinstance(value, list) else str(value)
