"""Lowers a checked rulebook to Python. It finds no mistakes: the checker has found them all."""
