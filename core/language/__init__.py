"""The rule language: its types, its tree, the typed rulebook, and its functions and effects."""
