"""Proofs that need no search, and that a person can check against the tiles on the table."""

from __future__ import annotations

from collections import Counter, defaultdict

from turnout.core.solver.puzzle import Kind, Puzzle, mate


def objection(puzzle: Puzzle, connected: bool) -> str | None:
    """Why there can be no layout, if counting shows it."""
    if puzzle.spare < 0:
        return f"The frame needs {puzzle.area:,} tiles, and the deck has {puzzle.area + puzzle.spare:,}."
    if puzzle.spare == 0 and (unpaired := _unpaired_edges(puzzle)):
        return f"Every tile must be used, so its edges must pair off, but the deck has {unpaired}."
    if connected and (most := _largest_family(puzzle)) < puzzle.area:
        return f"The frame needs {puzzle.area:,} tiles, and no more than {most:,} can join in one network."
    return None


def _unpaired_edges(puzzle: Puzzle) -> str | None:
    edges: Counter[str] = Counter()
    for kind in puzzle.kinds:
        for edge in filter(None, kind.edges):
            edges[edge] += kind.copies
    for edge, number in edges.items():
        if edge == mate(edge) and number % 2:
            return f"an odd number of '{edge}' ({number})"
        if number != edges[mate(edge)]:
            return f"{number} of '{edge}' and {edges[mate(edge)]} of '{mate(edge)}'"
    return None


def _largest_family(puzzle: Puzzle) -> int:
    """The most tiles that any chain of matching routes could link."""
    having: defaultdict[str, list[Kind]] = defaultdict(list)
    for kind in puzzle.kinds:
        for edge in filter(None, kind.edges):
            having[edge].append(kind)
    most = 1
    seen: set[Kind] = set()
    for first in puzzle.kinds:
        if first in seen or not any(first.edges):
            continue
        seen.add(first)
        family = [first]
        for kind in family:
            for edge in kind.edges:
                for other in having.pop(mate(edge), ()):
                    if other not in seen:
                        seen.add(other)
                        family.append(other)
        most = max(most, sum(kind.copies for kind in family))
    return most
