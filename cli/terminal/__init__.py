"""The table in a terminal. It draws any game from its description and a view, and knows none by name."""
