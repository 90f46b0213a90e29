"""Self-contained HTML pages: no server, and no request that leaves the page."""

from .pages import audit, check, simulation

__all__ = ["audit", "check", "simulation"]
