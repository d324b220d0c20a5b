"""Games in play: state, moves, views, events and records."""
