"""Self-contained HTML pages: no server, and no request that leaves the page."""

from .pages import audit, census, check, rulebook, simulation, solitaire

__all__ = ["audit", "census", "check", "rulebook", "simulation", "solitaire"]
