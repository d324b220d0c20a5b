"""A plain interpreter of the checked tree. It is the definition of the language: the compiler is held to it.

It shares with the engine only what the tree leaves to the runtime: chance, the order of play and routes.
"""
