"""The words that generated code, the kernels and Python share. Each thread has its own `env`."""

# How a step ended.
ONGOING, OVER, FAULT = 0, 1, 2

# What `successors` learns of a state: a position; someone can do more than pass; some move ends the play; luck acts.
AT_REST, ACTIVE, ENDS, LUCK = 1, 2, 4, 8

# What `children` returns in place of a count.
WON_HERE, OUT_OF_ROOM = -1, -2

# Events that any game can have. A game's own follow, from FIRST_OWN_EVENT.
FOR_EVER, LOST_CARD, ENDED, WON, BLOCKED, STALLED, SHUT_OUT, PARTED, FIRST_OWN_EVENT = range(9)
# An event's words: how often, the fewest steps that it took, the cursor at that time, and the games that had it.
TIMES, FEWEST_STEPS, WHERE, GAMES, TIMES_SEEN, EVENT_WORDS = range(6)
NEVER = 1 << 62

# A rule's traits. Above them is 1 plus the index of its drawn argument, or 0.
PASSING, FREE, BY_LUCK, ONLY_DRAWS, DRAWN_SHIFT = 1, 2, 4, 8, 4
# What a rule's arguments are, in two bits for each. A number has neither.
A_CARD, A_SUBSET = 1, 2

MOST_RULES, MOST_SETTINGS, ARG_WORDS = 128, 64, 7

RNG, CURSOR, STEPS, DECK, UNIVERSE, REFUTED, DUE, FLAGS, ROOM, RESUME, WEIGHTED = range(11)
# Addresses of generated functions.
SUCCESSORS, OPTIONS, SAMPLE, FIRE, PERMITS, DISTANCE = range(11, 17)
# Random play: its settings, the byte offsets of parts of a state, and the addresses of its buffers.
SEED, STYLE, MOST_MOVES, WATCH_CYCLES, STATE_WORDS, RULE_COUNT, EVENT_COUNT = range(17, 24)
TURN_AT, WON_AT, STOCK_AT, UNDEALT, STATE, TRACE, TRACE_ROOM, TRACE_LENGTH, TALLY, NEXT_CARD = range(24, 34)
KEY_WORDS, CUT_AT, TOP_AT = range(34, 37)
# Each iteration of a long loop takes one unit of FUEL. Once that is negative, every function returns at once, with a
# result that means nothing. Another thread sets STOP to -1 to empty it.
FUEL, STOP = 37, 38
# Hill climbing: the event sought, the least distance from it so far, which alternatives are shunned, and the best play.
GOAL, NEAREST, SHUNNED, PARENT, PARENT_LENGTH = range(39, 44)
# What a whole stage of the way counts for in a distance.
APPROACH = 1 << 40

ARGS = 48
SETTINGS = ARGS + ARG_WORDS
PLAYERS = SETTINGS
DECK_CARDS = SETTINGS + MOST_SETTINGS
# By the number of cards left in a stock of known order: its top card, and all its cards.
STOCK_TOP = DECK_CARDS + 52
STOCK_CARDS = STOCK_TOP + 53
SHUFFLED = STOCK_CARDS + 53
ENABLED = SHUFFLED + 52
TRAITS = ENABLED + MOST_RULES
ARG_KINDS = TRAITS + MOST_RULES
RULE_WEIGHTS = ARG_KINDS + MOST_RULES
RANK_WEIGHTS = RULE_WEIGHTS + MOST_RULES  # 13 for each rule
EVENTS = RANK_WEIGHTS + 13 * MOST_RULES

UNIFORM, HUNTING, GREEDY = range(3)

# The tally of many games. A table of cycles is a count, then for each: its rules, fewest steps, game, and games.
MOST_CYCLES, CYCLE_WORDS, MOST_STALLS, MOST_TURNS, RECENT = 32, 4, 4096, 5000, 48
WINS, MOVES_MADE, STALL_COUNT = 0, 8, 9
STALLS = 10
TURNS = STALLS + MOST_STALLS
CYCLES = TURNS + MOST_TURNS + 1
CYCLES_THIS_GAME = CYCLES + 1 + MOST_CYCLES * CYCLE_WORDS
RECENT_STATES = CYCLES_THIS_GAME + 1 + MOST_CYCLES * CYCLE_WORDS
RECENT_RULES = RECENT_STATES + RECENT
TALLY_WORDS = RECENT_RULES + RECENT

# A shard of the state store. A slot has a tag from the key's hash above the key's index plus 1.
KEYS, KEY_COUNT, SLOTS, SLOT_COUNT, FIRST_ID, SHARD_WORDS = 0, 1, 2, 3, 4, 16
INDEX_BITS = 26
