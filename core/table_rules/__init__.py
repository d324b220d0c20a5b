"""Table rules: rules in the words that all games share, expanded into one game's own constructs."""
