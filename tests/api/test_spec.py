"""The OpenAPI document is current, precise, and enough to generate a client from."""

import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import jsonschema
import msgspec
from support.command_line import house_rule_text
from support.conformance import shipped
from support.http import ROOT

import turnout
from turnout.api import spec
from turnout.api.problems import CODES
from turnout.api.routes import OPERATIONS

HERE = Path(__file__).parent
COMMITTED = ROOT / "openapi" / "openapi.json"
PLAY = ["create_game", "get_moves", "make_move", "ask_to_undo"]
PEOPLE = ["create_game", "hand_over", "reclaim_seat", "free_seat", "get_presence", "get_invitation"]


def test_the_committed_spec_is_current():
    stale = COMMITTED.read_text(encoding="utf-8") != spec.text()
    assert not stale, "Run: make spec"


def test_the_served_spec_is_the_committed_one(turnout_client):
    assert turnout_client.http.get("/openapi.json").json() == json.loads(COMMITTED.read_bytes())


def test_every_example_body_is_valid():
    components = spec.document()["components"]
    bodies = {body for operation in OPERATIONS if (body := operation.takes("body"))}
    for body in bodies:
        assert body.examples
        for example in body.examples.values():
            msgspec.convert(example, body)
            jsonschema.validate(
                example, {"$ref": f"#/components/schemas/{body.__name__}", "components": components}
            )


def test_a_variants_description_has_just_the_fields_and_values_that_the_spec_states():
    wordless = house_rule_text(
        "wordless",
        "tic-tac-toe",
        "{set: next_player, to: me}",
        "{set: actions.mark.by, to: others}",
        "{add: actions.mark.do, item: {if: count(board) > 4, then: [next: me], otherwise: [say: Early.]}}",
        "{add: options.extra, item: {default: 1, assumed: A guess.}}",
    )
    games = [turnout.load(game) for game in shipped.variants()]
    games += [turnout.load(game, house_rules=[rule]) for game, rule in shipped.house_rules()]
    games.append(
        turnout.load("tic-tac-toe", house_rules=[turnout.RuleText(f"{wordless}\nassumed: A guess.")])
    )
    schemas = spec.document()["components"]["schemas"]
    closed = {name: schema | {"additionalProperties": False} for name, schema in schemas.items()}
    validator = jsonschema.Draft202012Validator(
        {"$ref": "#/components/schemas/Variant", "components": {"schemas": closed}}
    )
    described = [rules.describe() for rules in games]
    for variant in described:
        validator.validate(variant)
    for field in ("type", "section"):
        sent = {rule[field] for variant in described for rule in variant["rules"]}
        assert sent == set(schemas["Rule"]["properties"][field]["enum"])


def test_every_link_leads_somewhere_and_every_code_is_listed():
    names = {operation.name for operation in OPERATIONS}
    assert len(names) == len(OPERATIONS)
    assert {link.to for operation in OPERATIONS for link in operation.links} <= names
    listed = {code for name in spec.document()["components"]["responses"] for code in name.split("-or-")}
    assert set(CODES) - listed == {"internal_error", "method_not_allowed"}


def schemathesis(server, *flags, hooks=False):
    """Runs all its checks. Gives how often each operation was answered with each status."""
    command = [sys.executable, "-m", "schemathesis.cli", "--config-file", HERE / "schemathesis.toml", "run"]
    command += [f"{server.url}/openapi.json", "--checks=all", "--seed=1", "--generation-database=none"]
    command += [
        "--suppress-health-check=too_slow,filter_too_much",
        "--request-timeout=120",
        "--no-color",
        *flags,
    ]
    environment = os.environ | ({"SCHEMATHESIS_HOOKS": str(HERE / "schemathesis_hooks.py")} if hooks else {})
    environment["PYTHONHASHSEED"] = "0"  # its seed does not fix the order of its sets
    done = subprocess.run(command, cwd=server.folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    lines = [json.loads(line) for line in server.log.splitlines()]
    assert [line for line in lines if line["level"] == "error"] == []
    return Counter((line["operation"], line["status"]) for line in lines if "status" in line)


def test_schemathesis_finds_no_fault_in_any_operation(serve):
    answers = schemathesis(serve("--access-log"), "--phases=examples,coverage,fuzzing", "--max-examples=5")
    assert {operation for operation, _ in answers} >= {operation.name for operation in OPERATIONS}


def test_schemathesis_follows_the_links_and_finds_no_fault(serve):
    flags = ["--phases=stateful", "--max-examples=40", "--exclude-tag=Workshop"]
    assert schemathesis(serve("--access-log"), *flags, hooks=True)["create_game", 201]


def test_schemathesis_reaches_changes_of_hands(serve):
    flags = ["--phases=stateful", "--max-examples=30", *(f"--include-operation-id={name}" for name in PEOPLE)]
    answers = schemathesis(serve("--access-log"), *flags, hooks=True)
    assert {name for name, status in answers if status < 300} >= set(PEOPLE), answers


def test_schemathesis_reaches_real_moves(serve, db):
    flags = ["--phases=stateful", "--max-examples=60", *(f"--include-operation-id={name}" for name in PLAY)]
    answers = schemathesis(serve("--access-log", "--db", db), *flags, hooks=True)
    assert answers["make_move", 200], answers
