"""A checked rulebook in English: its author's words while they hold, and generated ones otherwise."""
