"""The workspace `w` that every kernel works in: one array of words, and the offset of each field in it."""

from ....native.offsets import Offsets

MAX_SIZE = 25
MAX_LINE = 2048
SLOTS = 32  # words for a field with one entry a slot of the row
DRAWS = 56  # words for a field with one entry a draw, or a card
STAGES = 256
WIDEST_BEAM = 1024
MEMO_WORDS = 5
KEY_WORDS = 4
NODE_WORDS = KEY_WORDS + 2

_field = Offsets().take

# Set by the caller.
STOP = _field()  # another thread asks the search to end
BUDGET = _field()  # steps that one deal may take
MEMO_ENTRIES = _field()  # a power of two
MAX_NODES = _field()
NODES_AT = _field()
INDEX_AT = _field()
SIZE = _field()
STOCK_SIZE = _field()
CARDS = _field(DRAWS)  # the row, the hand, then the stock
BARRED = _field()  # hand cards that may not be the first monster
SURPLUS = _field()  # hand cards beyond those of CARDS; as many are owed to the discards
ACE_HIGH = _field()  # numbered deals are dealt with each card one rank down, and aces as kings

# The answer.
BOUND = _field()  # no win has fewer draws; STOCK_SIZE when there is no win at all
PROOF = _field()  # which argument gave the bound
BEST_DRAWS = _field()  # STOCK_SIZE until a line is found
BEST_LENGTH = _field()
BEST_MOVES = _field()
OUT_OF_MEMORY = _field()

# The search in hand.
STEPS = _field()
DEADLINE = _field()  # the value of STEPS at which the present attempt ends
LIMIT = _field()  # the most draws that the present attempt may use
SEED = _field()
DEALT_HAND = _field()
DEALT_ROW = _field()
STOCK = _field(DRAWS)  # each card of the stock, as a mask

# A position, and the line that led to it. Slots keep their numbers: the first cookie is in slot HEAD.
HAND = _field()
COOKIES = _field()
HEAD = _field()
MONSTER = _field()
DRAWN = _field()
LENGTH = _field()
ROW = _field(SLOTS)
SLOT_OF = _field(DRAWS)

# The plan being listed, by draws made.
PLAN_FROM = _field()
PLAN_AT = _field()
PLAN_NEED = _field()
PLAN_GAIN = _field()
PLAN_CARDS = _field()
PLAN_FUEL = _field()
PLAN = _field(DRAWS)
POOL = _field(DRAWS)
FOOD = _field(DRAWS)
OPTIONS = _field(DRAWS)
RANGE = _field(SLOTS)
FEEDERS = _field(SLOTS)

# The line being built.
PLACED = _field()  # cookies that are what their slot wants
WANT = _field(SLOTS)
MEAL = _field(DRAWS)
QUOTA = _field(DRAWS)
PATH = _field(DRAWS)

# Shortening. By draw: the slot after its monster's last, and the cookies now in its slots.
END = _field(DRAWS)
HELD = _field(DRAWS)
DRAW_OF = _field(SLOTS)
AWKWARD = _field()
BEAM_WIDTH = _field()
BEAM = _field(WIDEST_BEAM)

# A census.
DECK = _field(DRAWS)
INVERSE = _field(DRAWS)  # by divisor, 2**32 over it, rounded up
JUDGED_ROW = _field(SLOTS)
JUDGED_SLOT = _field(DRAWS)

# The loose and the exact search.
EPOCH = _field()  # tells this deal's memo entries from an earlier deal's
NODE_COUNT = _field()
INDEX_SIZE = _field()
KEY = _field(MEMO_WORDS)
TOP_STAGE = _field()
QUEUE_FIRST = _field(STAGES)
QUEUE_LAST = _field(STAGES)
PARTS = _field(DRAWS * SLOTS)  # by draws made and slot, the cards that the slot may be holding
PIECES = _field(DRAWS * SLOTS)  # the same, just before the next draw joins some parts

LINE = _field(MAX_LINE)
BEST_LINE = _field(MAX_LINE)
MEMO = _field(0)  # the memo, the nodes and their index follow, as large as the caller makes them

# A move is a word: its verb above the mask of its cards. A swap has the two cards' numbers instead, hand card first.
VERB_SHIFT = 56
FIRST_MONSTER, SWAP, REPLACE, REDRAW, DISCARD = range(5)

# How an attempt ends.
WON, REFUTED, UNDECIDED = range(3)

# Values of PROOF.
BY_FOOD, BY_REACH, BY_SEARCH = range(3)
