"""What callers send. A misspelt field is refused, since ignoring it would start the wrong game."""

from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

from turnout.api import settings
from turnout.api.wire.common import Anything, Move, OnExpiry, Seq, Status, UndoPolicy, about
from turnout.core import limits
from turnout.core.reading.library import RuleText

_END = r"$(?!\n)"  # Python's $ alone would let a last newline through
_CONTROLS = r"\x00-\x1f\x7f"
# Spelt out, since Python and JSON Schema disagree about \s.
_SPACES = r" \x85\xa0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ufeff"
_LINE = f"^[^{_CONTROLS}]+{_END}"
_NAME = f"^[{_SPACES}]*[^{_CONTROLS}{_SPACES}][^{_CONTROLS}]*{_END}"
_DIGITS = f"^[0-9]+{_END}"
_CURSOR = "^[0-9]{1,18}-[0-9a-f]{24}" + _END

# What a refusal says in place of each pattern.
PATTERNS_IN_WORDS = {
    _LINE: "one line of text",
    _NAME: "a name on one line that is not blank",
    _DIGITS: "a whole number from 0, or a string of its digits",
    _CURSOR: "the `next` of an earlier page",
}

ShortText = Annotated[str, Meta(max_length=200)]
Line = Annotated[str, Meta(max_length=200, pattern=_LINE)]
Cursor = Annotated[str, Meta(pattern=_CURSOR)]
VariantId = Annotated[str, about("The id of a variant.", "rivers-roads-rails", max_length=200)]
Name = Annotated[str, about("A display name: plain text, not blank.", "Ann", max_length=40, pattern=_NAME)]
Bot = Annotated[str, about("`random` or `search`.", "random", max_length=40)]
Seed = Annotated[
    Annotated[int, Meta(ge=0)] | Annotated[str, Meta(pattern=_DIGITS, max_length=200)] | None,
    about("Fixes all chance, the bots' too. Without it a game gets 128 secret random bits."),
]
Options = Annotated[Anything, about("Values for the variant's options, by name.")]


class Body(Struct, forbid_unknown_fields=True):
    examples: ClassVar[dict[str, Any]] = {}


class PostedHouseRule(Body):
    """A house rule as text. It names variants, decks and other house rules by id only."""

    yaml: str
    name: Annotated[Name | None, about("What problems give as their `source`.")] = None


class RulesChoice(Body):
    """A variant with house rules and options."""

    examples: ClassVar[dict[str, Any]] = {"plain": {"variant": "rivers-roads-rails", "house_rules": []}}

    variant: VariantId
    house_rules: Annotated[
        list[ShortText | PostedHouseRule],
        about("Each is an id, or text. They apply in this order.", max_length=limits.HOUSE_RULES),
    ] = []
    options: Options = {}

    @property
    def references(self) -> list[str | RuleText]:
        return [
            each if isinstance(each, str) else RuleText(each.yaml, each.name or f"house_rules[{index}]")
            for index, each in enumerate(self.house_rules)
        ]

    @property
    def posts_text(self) -> bool:
        return any(not isinstance(each, str) for each in self.house_rules)


class TimerChoice(Body):
    """A limit on each turn of each person. Bots have no clock."""

    seconds: Annotated[float, Meta(ge=0.1, le=7 * 24 * 3600)]
    on_expiry: OnExpiry = "random"


class NewGame(RulesChoice, kw_only=True):
    """A game that starts at once or, with `invite`, a table that waits for its players."""

    examples: ClassVar[dict[str, Any]] = {
        "at once": {"variant": "rivers-roads-rails", "players": 2},
        "against a bot": {
            "variant": "tic-tac-toe",
            "players": 2,
            "bots": {"1": "random"},
            "wait_for_bots": True,
        },
        "by invitation": {"variant": "hearts", "players": 4, "invite": True, "timer": {"seconds": 60}},
    }

    players: Annotated[int, about("How many seats, bots included.", 2)]
    seed: Seed = None
    stacked: Annotated[dict[str, list[str]] | None, about("Kinds that come off the top of a zone first.")] = (
        None
    )
    shuffles: Annotated[dict[str, list[list[str]]] | None, about("The same for a zone's later shuffles.")] = (
        None
    )
    rolls: Annotated[list[int] | None, about("The first faces that dice show.")] = None
    given: Annotated[Anything | None, about("A position to start from, as in a scenario.")] = None
    bots: Annotated[dict[str, Bot], about("Bots by seat. They get no token.", {"1": "random"})] = {}
    wait_for_bots: Annotated[bool, about("Make the bots' turns before each reply.")] = False
    bot_delay: Annotated[float, about("Seconds that a bot pauses, so people can follow.", ge=0, le=10)] = 0
    names: Annotated[dict[str, Name], about("Display names by seat.", {"0": "Ann"})] = {}
    invite: Annotated[bool, about("Wait for people to join. The host gets no seat's token.")] = False
    public: Annotated[bool, about("List the game, and let anybody take a free seat.")] = False
    timer: TimerChoice | None = None
    undo: UndoPolicy = "safe"


class Join(Body):
    """Takes a free seat."""

    examples: ClassVar[dict[str, Any]] = {"any seat": {"name": "Ann", "invitation": "9c0d…"}}

    name: Name
    invitation: Annotated[ShortText | None, about("Not needed at a public table.")] = None
    seat: Annotated[int | None, about("The default is the lowest free seat.")] = None


class SeatBot(Body):
    """Gives a free seat to a bot."""

    examples: ClassVar[dict[str, Any]] = {"search": {"seat": 1, "bot": "search"}}

    seat: int
    bot: Bot = "random"


class Start(Body):
    """Gives every free seat to a bot."""

    examples: ClassVar[dict[str, Any]] = {"random": {"bot": "random"}}

    bot: Bot = "random"


class MakeMove(Body):
    """A move. With `seq`, it is refused if the game has changed since the caller saw it."""

    examples: ClassVar[dict[str, Any]] = {"pass": {"move": {"action": "pass"}, "seq": 12}}

    move: Move
    seq: Seq | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.move.get("action"), str):
            raise ValueError("Expected a `str` - at `$.move.action`")


class UndoAnswer(Body):
    """Whether the move may be taken back. One `false` settles it, and the asker may send it too."""

    examples: ClassVar[dict[str, Any]] = {"yes": {"agree": True}}

    agree: bool


class Playtest(RulesChoice, kw_only=True):
    """Bots play with the house rules and without them, until the games or the seconds run out."""

    examples: ClassVar[dict[str, Any]] = {"quick": {"variant": "tic-tac-toe", "games": 20}}

    players: int | None = None
    games: Annotated[int, Meta(ge=1, le=settings.PLAYTEST_GAMES)] = 200
    seed: Seed = None
    seconds: Annotated[float, Meta(ge=0.1, le=settings.PLAYTEST_SECONDS)] = 6


After = Annotated[int, about("Only events with a higher id.", ge=0)]


class EventsQuery(Struct):
    after: After = 0
    limit: Annotated[int, about("The most to give.", ge=1, le=settings.EVENTS_IN_A_REPLY)] = (
        settings.EVENTS_IN_A_REPLY
    )


class StreamQuery(Struct):
    ticket: Annotated[ShortText | None, about("Stands in for a seat's token.")] = None
    after: After = 0
    follow: Annotated[bool, about("With `false`, the stream ends after what has happened so far.")] = True


_PARTIAL = about('A move with only its first choices, as JSON: `{}`, then `{"action": "place"}`.')


class MovesQuery(Struct):
    partial: Annotated[str | None, _PARTIAL] = None
    limit: Annotated[
        int, about("With `partial`, list the moves that complete it if there are at most so many.", ge=0)
    ] = 0


class RefusalQuery(Struct):
    partial: Annotated[str, _PARTIAL]


class ReplayQuery(Struct):
    start: Annotated[int, about("The first frame. Frame 0 is the deal.", ge=0)] = 0
    limit: Annotated[int, about("The most frames to give.", ge=1, le=200)] = 50


class GamesQuery(Struct):
    status: Annotated[Status | None, about("Only games with this status.")] = None
    variant: Annotated[Line | None, about("Only games of this variant.")] = None
    limit: Annotated[int, about("The most to give.", ge=1, le=100)] = 20
    cursor: Annotated[Cursor | None, about("The `next` of the page before.")] = None


class HouseRulesQuery(Struct):
    variant: Annotated[ShortText | None, about("Only those on offer for this variant.")] = None


class QrQuery(Struct):
    text: Annotated[str, about("Usually a link.", "http://192.168.1.5:8000/", min_length=1, max_length=500)]
