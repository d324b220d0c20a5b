"""`turnout new`."""

from __future__ import annotations

import json
import re
import shlex
import unicodedata
from importlib.resources import files
from pathlib import Path

import click
import yaml

from turnout.cli.options import ChosenRules, folders_option, open_library
from turnout.cli.output import WRONG_CALL, fail, say

_SCHEMAS = {"game": "rulebook", "deck": "deck", "house-rule": "house-rule"}
_LONGEST_ID = 60


@click.command()
@click.argument("kind", type=click.Choice(list(_SCHEMAS)))
@click.argument("name")
@click.option("--for", "game", metavar="VARIANT", help="The game that a house rule is for.")
@folders_option
def new(kind: str, name: str, game: str | None, folders: tuple[Path, ...]) -> None:
    """Write NAME.yaml, a small working file to start from. Nothing is ever overwritten."""
    if game and kind != "house-rule":
        raise click.UsageError("--for goes only with house-rule.")
    asked = Path(name)
    is_file_name = asked.suffix.lower() in (".yaml", ".yml")
    new_id = _id_from(asked.stem if is_file_name else asked.name)
    path = asked if is_file_name else asked.with_name(f"{new_id}.yaml")
    shipped = open_library()
    taken = {"game": shipped.variants, "deck": shipped.decks, "house-rule": shipped.house_rules}[kind]()
    if any(entry.id == new_id for entry in taken):
        fail(
            f"Turnout already has a {kind.replace('-', ' ')} called '{new_id}'. Choose another name.",
            WRONG_CALL,
        )
    schema = Path(str(files("turnout") / "schemas" / f"{_SCHEMAS[kind]}.schema.json")).resolve()
    title = new_id.replace("-", " ").capitalize()
    blanks = {"NAME": _as_yaml(new_id), "TITLE": _as_yaml(title), "SCHEMA": schema.as_uri()}
    if game:
        blanks |= _first_move_of(ChosenRules(game, folders=folders))
    starter = files("turnout.cli") / "starters" / f"{'house-rule-for-any-game' if game else kind}.yaml"
    text = re.sub(r"\b[A-Z]{4,}\b", lambda blank: blanks[blank[0]], starter.read_text(encoding="utf-8"))
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        fail(f"{path} already exists, and was left as it is. Choose another name.", WRONG_CALL)
    say(f"Wrote {path}. Edit it, and then try: turnout check {shlex.quote(str(path))}")


def _as_yaml(text: str) -> str:
    """In quotes if it would be read as something else, as `no` and `007` would."""
    return yaml.safe_dump([text], default_flow_style=True).strip()[1:-1]


def _id_from(name: str) -> str:
    unaccented = "".join(
        c for c in unicodedata.normalize("NFKD", name.lower()) if not unicodedata.combining(c)
    )
    new_id = "-".join(re.findall(r"[a-z0-9]+", unaccented.replace("'", "")))
    if not 0 < len(new_id) <= _LONGEST_ID:
        raise click.BadParameter(
            f"It needs from 1 to {_LONGEST_ID} letters or digits, as in my-rule.", param_hint="NAME"
        )
    return new_id


def _first_move_of(chosen: ChosenRules) -> dict[str, str]:
    rules = chosen.load()
    game = rules.new_game(players=rules.min_players, seed=1)
    if not game.to_move:
        fail(f"{rules.id} is over before anybody can move. Run turnout check on it first.", WRONG_CALL)
    seat = game.to_move[0]
    move = {"seat": seat, **game.legal_moves(seat)[0].to_dict()}
    return {"GAME": rules.id, "PLAYERS": str(game.players), "MOVE": json.dumps(move)}
