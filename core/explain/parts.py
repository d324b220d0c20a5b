"""Sentences for the parts of a rulebook other than its effects."""

from __future__ import annotations

from turnout.core.explain.effects import provided, spoken
from turnout.core.explain.expressions import Phraser
from turnout.core.explain.phrase import Phrase, being, quoted, sentence, sentences
from turnout.core.language import rulebook as parts
from turnout.core.language.tree import Expr, Helper, ListOf, Local, unconverted
from turnout.core.messages import series, spaced, with_article

_SEEN_BY = {
    "all": "everyone may see it",
    "nobody": "nobody may see it",
    "owner": "only its owner may see it",
    "team": "only its owner's team may see it",
    "others": "everyone but its owner may see it",
    "top": "only its top can be seen",
}


def name_choices(phraser: Phraser, action: parts.Action) -> None:
    """A choice goes by what it is, as "the chosen card", unless the action has two of its kind."""
    types = [choice.local.type.name for choice in action.choices]
    for choice, type in zip(action.choices, types, strict=True):
        name = spaced(choice.local.name)
        if type in ("piece", "seat", "cell") and types.count(type) == 1:
            name = phraser.nouns.of(choice.local.type)
        phraser.names[choice.local] = Phrase(f"the chosen {name}")


def name_parameters(phraser: Phraser, parameters: tuple[Local, ...]) -> list[Phrase]:
    types = [each.type.name for each in parameters]
    for local in parameters:
        is_plain = local.type.name in ("piece", "seat", "cell") and types.count(local.type.name) == 1
        name = phraser.nouns.of(local.type) if is_plain else spaced(local.name)
        phraser.names[local] = Phrase(f"the {name}" if len(name) > 2 else quoted(name))
    return [phraser.names[local] for local in parameters]


def choice(phraser: Phraser, node: parts.Choice) -> str:
    name, offered = phraser.names[node.local].words.removeprefix("the chosen "), unconverted(node.offered)
    among = phraser.value(offered).tight
    what = f"{with_article(name)} from {among}"
    if node.sizes:
        least, most = (phraser.value(size).tight for size in node.sizes)
        bounds = [f"at least {least}"] * (least != "0") + [f"at most {most}"] * ("at_most" in node.source)
        number = least if least == most else " and ".join(bounds) or "any number"
        what = f"{number} of {phraser.members(offered)}, as the {name}"
    elif isinstance(offered, ListOf):
        what = f"{with_article(name)}: {series([phraser.value(each).tight for each in offered.items], 'or')}"
    elif name in ("player", "space") and among.startswith("the "):
        what = f"one of {among}"
    return provided(phraser, node.when, f"{'secretly ' * node.secret}choose {what}")


def rule(phraser: Phraser, node: parts.Rule, quoting: bool) -> str:
    own = [phraser.test(way.test).words for way in node.ways if way.site.path == node.site.path]
    words = "this is allowed only " + "".join(f"if {test}" for test in own)
    if node.if_able and own:
        words = f"whenever you can, you must choose so that {own[0]}"
        words += (
            f", for each {phraser.names[node.per].words.removeprefix('the chosen ')} by itself"
            if node.per
            else ""
        )
    if len(node.ways) > len(own):
        words += f"{', or ' * len(own)}in one of the ways below"
    told = f" Otherwise you are told: “{spoken(phraser, node.words)}”" if quoting and node.words else ""
    return provided(phraser, node.when, words) + told


def alternative(phraser: Phraser, way: parts.Way) -> str:
    return sentence(f"it is allowed if {phraser.test(way.test).words}")


def zone(phraser: Phraser, name: str, node: parts.DeclaredZone) -> str:
    shape = (
        "a grid" + (f" of {node.size[0]} by {node.size[1]}" if node.size else "")
        if node.is_grid
        else "a pile"
    )
    if name in phraser.book.rows:
        shape = f"{len(phraser.book.rows[name])} piles"
    owner = f"each {node.per} has" if node.per else "the players share"
    start = node.starts_with and f"it starts with {phraser.value(node.starts_with).words}"
    return sentences(f"{owner} {shape}, called {quoted(name)}", _SEEN_BY[node.seen_by], start or "")


def var(phraser: Phraser, node: parts.DeclaredVar) -> str:
    subject = f"each {node.per} has their own, which" if node.per else "it"
    if node.worked_out:
        words = f"{subject} is always {phraser.value(node.worked_out).alone}"
    else:
        start = phraser.value(node.start).alone if node.start else "nothing"
        words = f"{subject} starts as {start}" + (f" in each {node.resets}" if node.resets else "")
    return sentences(words, "" if node.seen_by == "all" else _SEEN_BY[node.seen_by])


def helper(phraser: Phraser, node: Helper) -> str:
    given = name_parameters(phraser, node.parameters)
    if len(given) == 1 and (local := node.parameters[0]).type.name in ("piece", "seat", "cell"):
        noun = phraser.nouns.of(local.type)
        given = [Phrase(with_article(noun))]
        phraser.names[local] = Phrase("it" if local.type.name == "piece" else f"that {noun}")
    name = phraser.helper_named(node, given)
    if name.denial:
        return sentence(f"{name.words} if {phraser.test(node.body).words}")
    return sentence(being(name.words, phraser.value(node.body).alone).words)


def routine(phraser: Phraser, name: str, node: parts.Routine) -> str:
    given = [each.words for each in name_parameters(phraser, node.parameters)]
    return f"To carry out {quoted(name)}{f' for {series(given)}' if given else ''}:"


def phase(phraser: Phraser, node: parts.Phase) -> str:
    return sentences(
        f"this phase is played only if {phraser.test(node.when).words}" if node.when else "",
        "everyone moves at once" if node.simultaneous else "the players take turns" * (not node.start),
        f"it ends as soon as {phraser.test(node.until).words}" if node.until else "",
    )


def trigger(phraser: Phraser, node: parts.Trigger) -> str:
    moves = series([quoted(name) for name in node.after], "or") if node.after else "every move"
    return f"After {moves}" + (f", if {phraser.test(node.when).words}:" if node.when else ":")


def _winners(phraser: Phraser, winners: Expr) -> str:
    words = phraser.value(winners).words
    return {"nothing": "nobody", "the players": "everyone"}.get(words, words)


def ending(phraser: Phraser, node: parts.Ending) -> str:
    words = f"a step of the rules can end the game, as {quoted(node.id)}"
    if node.when:
        moment = "after a turn if" if node.after_turn else "as soon as"
        words = f"the game ends {moment} {phraser.test(node.when).words}"
    return sentences(words, f"the win then goes to {_winners(phraser, node.winners)}" if node.winners else "")


def scoring(phraser: Phraser, node: parts.Scoring) -> str:
    score = f"your score is {phraser.value(node.score).words}" if node.score else ""
    if node.winners:
        return sentences(score, f"the win goes to {_winners(phraser, node.winners)}")
    if not score:
        return "There are no scores."
    return sentences(score, f"the {'lowest' if node.lowest else 'highest'} score wins")


def tie(phraser: Phraser, node: parts.TieBreak) -> str:
    end = "lowest" if node.lowest else "highest"
    return sentence(f"in a tie, you win if {phraser.value(node.key).tight} is the {end}")


def asked(phraser: Phraser, node: parts.Rule) -> str:
    return sentence(f"play waits for you to do this whenever {phraser.test(node.ways[0].test).words}")


def match(book: parts.Rulebook, node: parts.Match) -> str:
    best = f"the {'lowest' if book.scoring.lowest else 'highest'} total wins the match"
    deals = f"{node.target} deal{'s' * (node.target != 1)}"
    length = {
        "best_of": (
            f"the game is played as a match, the best of {deals}",
            "whoever wins most deals wins the match",
        ),
        "won": (f"deals are played until somebody has won {deals}", "that player wins the match"),
        "to": (f"deals are played, and their scores added up, until a total reaches {node.target}", best),
        "deals": (f"the game is played as a match of {deals}, whose scores are added up", best),
    }
    return sentences(*length[node.kind], "the players take it in turn to open")


def order(phraser: Phraser, next_player: Expr) -> str:
    return sentence(f"after your turn, play passes to {phraser.value(next_player).words}")
