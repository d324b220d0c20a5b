"""From a merged rulebook to Python functions, with names and types checked on the way."""
