"""Deals to order: Z3 builds an obstacle into a full deck, and a local search goes on from there."""

from .construction import Construction, construct

__all__ = ["Construction", "construct"]
