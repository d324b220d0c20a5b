"""Turnout: a rules-as-data engine for card and tile games."""
