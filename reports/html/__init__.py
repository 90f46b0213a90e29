"""Self-contained HTML pages: no server, and no request that leaves the page."""

from .pages import audit, census, check, simulation, solitaire

__all__ = ["audit", "census", "check", "simulation", "solitaire"]
