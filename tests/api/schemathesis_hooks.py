"""What schemathesis cannot get from the spec: games that start, and the tokens that they hand out."""

import itertools

import schemathesis

GAMES = itertools.cycle(
    [
        {"variant": "rivers-roads-rails", "players": 1, "undo": "always"},
        {"variant": "tic-tac-toe", "players": 2, "bots": {"1": "random"}, "wait_for_bots": True},
        {"variant": "kuhn-poker", "players": 2, "public": True},
        {"variant": "hearts", "players": 4, "timer": {"seconds": 600}},
        {"variant": "kuhn-poker", "players": 2, "invite": True},
    ]
)
FOR_THE_HOST = {"seat_bot", "start_game", "delete_game"}
PENDING = "Bearer the-token-of-whichever-game-a-link-names"
created = {}


@schemathesis.auth(refresh_interval=None, retry_on=[])
class Token:
    def get(self, case, context):
        return PENDING

    def set(self, case, data, context):
        case.headers["Authorization"] = data


@schemathesis.hook
def before_call(context, case, kwargs):
    if case.operation.label == "POST /v1/games" and case.method == "POST":
        case.body = next(GAMES) | {"seed": 1}
    game = created.get(str(case.path_parameters.get("id")))
    if game and case.headers.get("Authorization") == PENDING:
        as_host = case.operation.definition.raw["operationId"] in FOR_THE_HOST or not game["seats"]
        token = game["host_token"] if as_host else game["seats"][0]["token"]
        case.headers["Authorization"] = f"Bearer {token}"


@schemathesis.hook
def after_call(context, case, response):
    if case.operation.label == "POST /v1/games" and response.status_code == 201:
        created[response.json()["id"]] = response.json()
