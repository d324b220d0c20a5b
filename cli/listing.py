"""`turnout list`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from turnout.cli.options import folders_option, json_option, open_library
from turnout.cli.output import console, print_json, say, styled, table


@click.command("list")
@folders_option
@json_option
def list_games(folders: tuple[Path, ...], as_json: bool) -> None:
    """Show the games, and the house rules on offer for each."""
    library = open_library(folders)
    games: list[dict[str, Any]] = [
        {
            "id": game.id,
            "title": game.title,
            "about": game.about,
            "house_rules": [rule.id for rule in library.house_rules(game.id)],
        }
        for game in library.variants()
    ]
    house_rules: list[dict[str, Any]] = [
        {
            "id": rule.id,
            "title": rule.title,
            "about": rule.about,
            "for": [game["id"] for game in games if rule.id in game["house_rules"]],
            "requires": list(rule.requires),
        }
        for rule in library.house_rules()
    ]
    problems = library.problems()
    if as_json:
        print_json(
            {"variants": games, "house_rules": house_rules, "problems": [p.to_dict() for p in problems]}
        )
        return
    listed = table("Game", "")
    for game in games:
        words = styled(f"{game['title']}. ", "bold") + styled(game["about"] or "")
        listed.add_row(styled(game["id"], "cyan"), words)
    listed.add_row()
    listed.add_row(styled("House rule", "bold"))
    for rule in house_rules:
        needs = f", with {', '.join(rule['requires'])}" if rule["requires"] else ""
        words = styled(rule["title"]) + styled(f"\n  for {', '.join(rule['for'])}{needs}", "dim")
        listed.add_row(styled(rule["id"], "cyan"), words)
    console().print(listed)
    for problem in problems:
        say(problem, err=True)
