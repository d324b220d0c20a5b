"""What some effects are sure to leave as it was."""

from __future__ import annotations

from collections.abc import Collection

from turnout.core.language import effects, tree
from turnout.core.language.reads import Reads


def leave_alone(reads: Reads, zones: Collection[str], *roots: tree.Node) -> bool:
    """Whether an expression that reads so much is the same before these effects and after."""
    if (
        reads.me
        or reads.opaque
        or reads.actions
        or reads.locals
        or any(name[0] == "@" for name in reads.state)
    ):
        return False
    for node in tree.walk(*roots):
        match node:
            case effects.Command() | tree.PluginCall():
                return False
            case effects.Target(name) if name in reads.state:
                return False
            case effects.Move() | effects.Place() | effects.Deal() if not reads.state.isdisjoint(zones):
                return False
    return True


def may_end(what: str, *roots: tree.Node) -> bool:
    """Whether the effects could end the turn, the phase or the game."""
    return any(
        isinstance(node, tree.PluginCall)
        or (isinstance(node, effects.End) and node.what == what)
        or (isinstance(node, effects.GoTo) and what == "phase")
        for node in tree.walk(*roots)
    )
