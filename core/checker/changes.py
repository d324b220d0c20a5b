"""Which zones and vars effects may change."""

from __future__ import annotations

from collections.abc import Iterable

from turnout.core.language import effects, tree
from turnout.core.language.effects import Effects
from turnout.core.language.rulebook import Rulebook
from turnout.core.language.types import INT


def changed_by(rulebook: Rulebook, node: tree.Node) -> Iterable[str]:
    match node:
        case effects.Command() if node.verb.moves_pieces:
            named = [each.constant for each in node.arguments if each.type.element.name == "text"]
            piles = [each.type.element if each.type.depth > 1 else each.type for each in node.arguments]
            return [name for names in (*named, *(pile.zones or () for pile in piles)) for name in names]
        case effects.Move() | effects.Place():
            take = node.take
            source = take.source or (take.pieces if isinstance(take, effects.TakeNamed) else node.to)
            return [*(node.to.type.zones or ()), *((source.type.item or source.type).zones or ())]
        case effects.Deal():
            return [node.to, *(node.take.source.type.zones or ())]
        case effects.Target():
            return [node.name]
        case effects.RunPlugin():
            return [*rulebook.zones, *rulebook.vars]
    return ()


def outside_actions(rulebook: Rulebook) -> list[Effects]:
    lists = [rulebook.setup, rulebook.start, rulebook.turn, rulebook.after_turn]
    lists += [body for p in rulebook.phases for body in (p.start, p.turn, p.after_turn, p.finish)]
    return [
        *lists,
        *(each.effects for each in rulebook.triggers),
        *(each.effects for each in rulebook.endings),
    ]


def only_rolled(rulebook: Rulebook) -> set[str]:
    """The hidden lists that only dice fill. All see how many are rolled, so their lengths are public."""
    rolled = {name for name, var in rulebook.vars.items() if var.seen_by != "all" and var.type.item == INT}
    bodies = [*outside_actions(rulebook), *(action.effects for action in rulebook.actions.values())]
    for node in tree.walk(*(effect for body in bodies for effect in body)) if rolled else ():
        match node:
            case effects.RunPlugin():
                return set()
            case effects.Set(target, value) if value.is_constant or target.index is not None:
                pass
            case effects.Set(target) | effects.Change(target):
                rolled.discard(target.name)
    return {name for name in rolled if rulebook.vars[name].worked_out is None}
