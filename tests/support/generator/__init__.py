"""Writes well-typed rulebooks by chance. It finds the functions by their signatures, so it reaches new ones
too.
"""
