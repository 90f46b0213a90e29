"""The census: solves a range of numbered deals, and counts them by par or by verdict."""

from .counts import Census, Score
from .loading import read_censuses
from .runner import census

__all__ = ["Census", "Score", "census", "read_censuses"]
