"""Effects that move pieces, or show them."""

from __future__ import annotations

from math import ceil

from turnout.core.checker.calls import taken_as
from turnout.core.checker.conversions import adapted, as_list, convert, described, literal, surely
from turnout.core.checker.effects.uses import Use, checked_effects, effect
from turnout.core.checker.expressions import checked
from turnout.core.checker.names import holder_named
from turnout.core.checker.scopes import Mistake, Scope
from turnout.core.checker.whereabouts import resolved
from turnout.core.errors import did_you_mean
from turnout.core.language import effects, tree
from turnout.core.language.effects import Effect, Effects, Refill, Take, TakeCount
from turnout.core.language.rulebook import DeclaredZone
from turnout.core.language.signatures import Takes
from turnout.core.language.tree import Expr, Local
from turnout.core.language.types import CELL, INT, PIECE, SEAT, list_of

PIECES = list_of(PIECE)


def when_empty(scope: Scope, zone: DeclaredZone) -> Effects:
    home = scope.checker.scope("zones", zone.name, node=zone.source)
    inner = home.but(
        within=(*scope.within, f"zones.{zone.name}"), depth=scope.depth + 1, laying_out=scope.laying_out
    )
    return checked_effects(inner, zone.source.get("when_empty", ()), "when_empty")


def _counted(use: Use, source: Expr, count: Expr, bottom: bool) -> TakeCount:
    zones = [use.checker.zones[name] for name in sorted(source.type.zones or ())]
    refills = tuple(
        Refill(zone.name, when_empty(use.scope, zone))
        for zone in zones
        if "when_empty" in zone.source and f"zones.{zone.name}" not in use.scope.within
    )
    return TakeCount(source, count, bottom, refills, ceil(use.checker.costs(*refills)) + 8 if refills else 0)


def _take(use: Use) -> Take:
    """What the effect's keyword names, and where it comes from."""
    scope, written = use.scope, use.node[use.keyword]
    what = None if written.strip().lower() == "all" else adapted(scope, use.value(use.keyword), PIECE)
    source = use.zone("from", "pile", "grid") if "from" in use.node else None
    use.moved = Local("moved", type=PIECES, size=len(use.checker.deck.pieces))
    if what is not None and what.type.name in ("pile", "grid"):
        source, what = source or what, None
    if (
        what is not None
        and (what.type.name == "piece" or what.type.element.name in ("piece", "text", "none"))
        and what.type.name in ("piece", "list")
    ):
        return _take_pieces(use, source, what)
    if source is None:
        raise Mistake.at(written, "Say where this comes from, as in 'from: stock'.")
    if what is None:
        return effects.TakeAll(source)
    if what.type.name == "int":
        return _counted(use, source, surely(what), use.node.get("take") == "bottom")
    if source.type.is_grid and "cell" in (what.type.name, what.type.element.name):
        return effects.TakeAt(source, convert(scope, what, list_of(CELL)) if what.type.item else what, False)
    message = f"'{use.keyword}' takes a number, 'all', pieces, or cells of a grid, but {described(what)}."
    raise Mistake.at(written, message)


def _take_pieces(use: Use, source: Expr | None, what: Expr) -> Take:
    checker, (inner, part_of) = use.checker, resolved(what)
    if isinstance(inner, tree.EndOf | tree.PieceAt) and inner.zone.type.name != "sketch":
        zone = part_of(inner.zone)
        if source is None or tree.shape(source) == tree.shape(zone):
            if isinstance(inner, tree.EndOf):
                return _counted(use, zone, literal(1), not inner.top)
            return effects.TakeAt(zone, part_of(inner.place), True)
    if what.type.name == "list":
        what = convert(use.scope, what, PIECES, f"'{use.keyword}'")
    is_read = (what.type.item or what.type).zones is not None
    if source is None and not is_read:
        raise Mistake.at(use.node[use.keyword], "Say where this comes from, as in 'from: stock'.")
    chosen_from = next(
        (choice.zone for choice in use.scope.choices if tree.is_name_of(what, choice.local)), None
    )
    if source is None and chosen_from is not None and _is_settled(use, chosen_from):
        source = chosen_from
    has_twins = max(checker.deck.counts) > 1
    is_at_home = what.is_constant or tree.shape(chosen_from) == tree.shape(source)
    checker.tracks_pieces |= source is None or (has_twins and not is_at_home)
    return effects.TakeNamed(source, what)


def _is_settled(use: Use, zone: Expr) -> bool:
    """Whether no effect can make it another zone."""
    if not isinstance(zone, tree.Stored):
        return False
    reads = use.checker.reads(zone.owner)
    return not (reads.state or reads.actions or reads.opaque)


@effect("move", "from", "to", "take", "put")
def move(use: Use) -> Effect:
    target = use.zone("to", "pile", "grid")
    if target.type.is_grid:
        message = f"'{target.written}' is a grid: use 'place', with 'at', to put a piece on it."
        raise Mistake.at(use.node["to"], message)
    return effects.Move(_take(use), target, use.node.get("put") == "bottom", **use.at)


@effect("place", "from", "to", "at", "rotation")
def place(use: Use) -> Effect:
    grid, at, rotation = use.zone("to", "grid"), use.value("at", CELL), use.value("rotation", INT, "0")
    take = _take(use)
    if not effects.takes_one(take):
        raise Mistake.at(use.node["place"], "'place' puts down one piece at a time.")
    return effects.Place(take, grid, at, rotation, **use.at)


@effect("deal", "from", "to")
def deal(use: Use) -> Effect:
    scope, checker, player = use.scope, use.checker, Local("player", type=SEAT)
    taken = "player" in {*scope.locals, *checker.options, *checker.book.get("define", ())}
    each_seat = scope if taken or holder_named(checker, "player") else scope.binding(player)
    count, source = checked(each_seat, use.node["deal"], INT, "'deal'"), use.zone("from", "pile")
    name = use.node.get("to", "").strip()
    hands = holder_named(checker, name)
    if not isinstance(hands, DeclaredZone) or not hands.per or hands.is_grid or name in checker.rows:
        advice = did_you_mean(name, [zone.name for zone in checker.zones.values() if zone.per])
        raise Mistake.at(
            use.node, f"'deal' gives to a pile that each player has, as in 'to: hand'.{advice}", "to"
        )
    reads = checker.reads(count)
    as_me = reads.me and scope.laying_out and checker.is_strict
    by_seat = player if as_me or player in reads.locals else None
    return effects.Deal(_counted(use, source, count, False), str(name), by_seat, as_me, **use.at)


@effect("reveal", "to")
def reveal(use: Use) -> Effect:
    scope, shown = use.scope, adapted(use.scope, use.value("reveal"), PIECE)
    if shown.type.name != "piece" and shown.type.name not in ("pile", "grid"):
        shown = convert(scope, as_list(scope, shown), list_of(PIECE.maybe()), "'reveal'")
    seats = taken_as(scope, use.value("to"), Takes.SEATS, "'to'") if "to" in use.node else None
    use.moved = Local("moved", type=PIECES, size=1 if shown.type.name == "piece" else shown.size)
    return effects.Reveal(shown, seats, **use.at)
