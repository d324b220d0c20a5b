"""Rewrites that make any rulebook faster. The tests hold each to the interpreter."""
