"""Work on ranges of numbered deals: the census, and `find`."""

from .counting import census
from .counts import Census, Score
from .finding import Found, find
from .job import DEFAULT_STEPS
from .summaries import read_censuses

__all__ = ["DEFAULT_STEPS", "Census", "Found", "Score", "census", "find", "read_censuses"]
