"""The array of words `w` that these kernels work in, and the offset of each field in it."""

from ....native.offsets import Offsets

NO_MONSTER = 63  # it can eat no card
NEVER = 10_000  # more moves than any line has
MAX_LINE = 2048
SLOTS = 32
CARDS = 64
MAX_ACTS = 128  # a plan has at most one act a draw and one a cookie
RANKINGS = 1024

_field = Offsets().take

# Set by the caller.
STOP = _field()
BUDGET = _field()
NODES_AT = _field()
NODES_END = _field()
MOST_NODES = _field()
SETTLE = _field()
EARLY_SWAP = _field()
FEED_BEFORE_DRAW = _field()
MOST_DRAWS = _field()  # one more loses
SIZE = _field()
FIRST_HAND = _field()
FIRST_MONSTER = _field()
FIRST_ROW = _field(SLOTS)
TOP = _field(CARDS)  # by number, the top so many cards of the stock

# The answer, in the goal's measure.
BOUND = _field()
BEST = _field()
BEST_LENGTH = _field()
OUT_OF_MEMORY = _field()

# The attempt in hand.
FOR_MOVES = _field()
STEPS = _field()
ROUND_END = _field()  # values of STEPS
SEARCH_END = _field()
STEPS_A_PLAN = _field()
MOVE_LIMIT = _field()
DRAW_LIMIT = _field()
CHEAPEST = _field()  # the range of costs of the plans to search
DEAREST = _field()
LEFT_OPEN = _field()
FUEL = _field()
PATIENCE = _field()  # how strongly the search puts off a bite, which shrinks the hand
DEALT = _field(SLOTS)  # by slot, the cookies before it
REST = _field(SLOTS * CARDS)  # by slot and monster, a bound on the moves that eat the row from there

# The plan. A reign is one monster's time; an act is a new monster or a redraw. Act 0 is the start.
PLANNED = _field()
ACTS = _field()
MONSTERS = _field()
REIGN = _field(MAX_ACTS)  # by act
FEWEST_DRAWN = _field(MAX_ACTS)
MOST_DRAWN = _field(MAX_ACTS)
RULER = _field(MAX_ACTS)  # by reign
END = _field(MAX_ACTS)
LAST_ACT = _field(MAX_ACTS)
HELD = _field(MAX_ACTS)
REIGN_OF = _field(SLOTS)
AWKWARD = _field()

# The position being expanded.
NODE = _field()
MOVES = _field()
HAND = _field()
COOKIES = _field()
MONSTER = _field()
DRAWN = _field()
HEAD = _field()
ACT = _field()
DRAW_DUE = _field()
ROW = _field(SLOTS)

# The store of positions.
FREE = _field()
NODE_COUNT = _field()
INDEX_SIZE = _field()
FIRST_RANKING = _field()
LAST_RANKING = _field()
QUEUES = _field(RANKINGS)

BEST_LINE = _field(MAX_LINE)  # last move first
INDEX = _field(0)  # the index and then the nodes follow, as large as the caller makes them

# A node. Its key starts at CARDS_WORD, and ends with its caps.
NEXT, PARENT, MOVE, COST, LENGTH, CARDS_WORD, COUNTS_WORD, ROW_WORDS = range(8)
CAPS = ROW_WORDS + 3

# A move is `verb << 16 | first << 8 | second`. FEED is a swap made while a draw is due, and PAY ends such swaps.
CROWN, SWAP, REDRAW, FEED, PAY = range(5)

DRAW_FIRST, NET, BITE_FIRST = range(3)
WON, REFUTED, UNDECIDED = range(3)
