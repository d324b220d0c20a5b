"""What one rulebook may cost. Rule text comes from strangers, and each limit is far above real games."""

FILE_BYTES = 256 * 1024
NESTING = 32
NODES = 20_000  # in one file once its aliases are expanded, and in a merged rulebook
HOUSE_RULES = 32
LAYERS = 32  # files that one game extends and includes
CHANGES = 1_000  # in all the files of one game
EXPRESSION_CHARACTERS = 2_000
EXPRESSION_DEPTH = 40
COMPILED_STEPS = 10_000  # parts of expressions and effects, counting each use of a helper
EFFECT_DEPTH = 14  # effects inside effects, routines included
CHOICES = 8  # in one action
PILES = 64  # in one zone
PLAYERS = 16
KINDS = 2_000
PIECES = 5_000
GRID_CELLS = 10_000
COORDINATE = 8_000
LIST_ITEMS = 10_000
NUMBER = 10**12
LEGAL_MOVES = 100_000
FUEL = 12_000_000  # steps in one move, or in listing one seat's moves
TURNS_OWED = 200  # turns to miss, or extra turns, of all seats together
DEALS = 500  # in one match
IDLE_DEALS = 16  # deals in a row that end before a move
EVENTS = 5_000  # in one move
PROBLEMS = 50  # reported in one run
