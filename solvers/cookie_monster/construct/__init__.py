"""Makes deals of a wanted par. Z3 builds an obstacle into a full deck, and hill climbing goes on from there."""

from .construction import Construction, construct

__all__ = ["Construction", "construct"]
