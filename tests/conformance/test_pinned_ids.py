"""House rules aim at the ids in shipped files, so an id that has been released stays.

TURNOUT_UPDATE=1 pins the new ids. It never drops one.
"""

from pathlib import Path

import pytest
from support.conformance import shipped

import turnout

FOLDER = Path(__file__).parent / "pinned_ids"


def ids_in(variant):
    return {rule["path"] for rule in variant["rules"]} | {f"kind {kind['kind']}" for kind in variant["deck"]}


def ids_of(variant):
    rules = turnout.load(variant)
    own = ids_in(rules.describe())
    ids = own | {f"for {name}" for name in shipped.LIBRARY.merge(variant).lineage}
    ids.add(f"deck {rules.rulebook['deck'].get('id', 'of its own')}")
    for name, option in rules.describe()["options"].items():
        ids |= {f"options.{name} = {value}" for value in option.get("values", ())}
    for entry in shipped.LIBRARY.house_rules(variant):
        added = ids_in(turnout.load(variant, house_rules=[entry.id]).describe()) - own
        ids |= {f"with {entry.id}", *(f"with {entry.id}: {name}" for name in added)}
    return ids


@pytest.mark.parametrize(
    "variant", sorted({*shipped.variants(), *(path.stem for path in FOLDER.glob("*.txt"))})
)
def test_a_released_id_is_never_taken_away(variant):
    path, ids = FOLDER / f"{variant}.txt", ids_of(variant)
    pinned = set(path.read_text(encoding="utf-8").splitlines()) if path.exists() else set()
    if shipped.UPDATE:
        pinned |= ids
        path.write_text("\n".join(sorted(pinned)) + "\n", encoding="utf-8")
    assert pinned, "Pin this game's ids with TURNOUT_UPDATE=1."
    assert sorted(pinned - ids) == []
