"""Which rules the tuned solver stands for."""

from collections.abc import Mapping

from ...models import Variant, load_game
from ...models.catalog import SOLITAIRE
from ...models.errors import InputError


def covered_variant(readings: Mapping[str, str] | None) -> Variant:
    """The game under `readings`, provided that the solver's bounds are known to hold for them."""
    variant = load_game(SOLITAIRE).variant(readings=readings or {})
    if changed := variant.changed_readings:
        named = ", ".join(f"{point}={reading}" for point, reading in changed.items())
        raise InputError(f"the solver does not cover the reading {named}; it solves the standard readings only")
    return variant
