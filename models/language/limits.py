"""What is too large for the engines."""

import sys

from ..ir import nodes as n
from ..ir.ranges import extent, interval
from .tracing import mistake

# Native code has signed 64-bit words, and its loops go one past their ends.
_LARGEST = 2**63 - 2
_MOST_DEPTH = 500
_MOST_SIZE = 1_000_000
_FRAMES_PER_LEVEL = 8
_USUAL_FRAMES = 1000


def check_limits(expr: n.Expr) -> None:
    depth, size = extent(expr)
    if depth > _MOST_DEPTH:
        raise mistake(f"this expression is more than {_MOST_DEPTH} operations deep; use .total, .count, .any or .all")
    if size > _MOST_SIZE:
        raise mistake(
            f"written out, this expression has more than {_MOST_SIZE:,} operations, since it uses its parts again "
            "and again; keep a part in a counter, or use .total, .count, .any or .all"
        )
    if abs(furthest := max(interval(expr), key=abs)) > _LARGEST:
        raise mistake(f"this number may reach {furthest:,}, which does not fit in 64 bits")
    _allow_depth(depth)


def check_nesting(blocks: int) -> None:
    if blocks > _MOST_DEPTH:
        raise mistake(f"`when` blocks can be nested at most {_MOST_DEPTH} deep")
    _allow_depth(2 * blocks)


def _allow_depth(depth: int) -> None:
    """The engines walk a tree by recursion, and Python's usual limit is reached at about 100 levels."""
    if depth > 50:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _USUAL_FRAMES + _FRAMES_PER_LEVEL * depth))
