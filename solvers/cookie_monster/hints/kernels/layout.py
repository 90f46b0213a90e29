"""The words that the hint kernels work in."""

# A table: all that the player sees. `BLANKS` are hand cards that a plan will have drawn, and counts on for nothing.
MONSTER, FIRST, END, HAND, BLANKS, OWED, STOCK, UNSEEN = range(8)
ROW = 8
TABLE_WORDS = ROW + 25

# A move is three words: its verb and two arguments. A discard has a mask of cards and a number of blanks.
CROWN, SWAP, DISCARD, REDRAW = range(4)
MOVE_WORDS, MOST_MOVES = 3, 120
MOST_MONSTERS, MOST_PLANS = 7, 600

# A plan is its monsters, six bits each, the next one lowest.
PLAN_COUNT, LINE_LENGTH, BEST_LENGTH, LISTING_STEPS = range(4)
FOOD = 4
SLOT_FOOD = FOOD + MOST_MONSTERS + 1
QUOTA = SLOT_FOOD + 25
LUCK = QUOTA + MOST_MONSTERS + 1
DRAWN = LUCK + 52
PLANS = DRAWN + MOST_MONSTERS
LINE = PLANS + MOST_PLANS
BEST = LINE + MOVE_WORDS * (MOST_MOVES + 1)
TABLE = BEST + MOVE_WORDS * (MOST_MOVES + 1)
TRIAL = TABLE + TABLE_WORDS
IMAGINED = TRIAL + TABLE_WORDS
WORDS = IMAGINED + TABLE_WORDS
