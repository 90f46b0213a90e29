"""The census: work on ranges of numbered deals."""

from .counts import Census, Score
from .loading import read_censuses
from .runner import census

__all__ = ["Census", "Score", "census", "read_censuses"]
