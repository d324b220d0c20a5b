"""A table is a game with people at it: seats, tokens, clocks, bots and listeners."""
