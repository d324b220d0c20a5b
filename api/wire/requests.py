"""What callers send. A misspelt field is refused, since ignoring it would start the wrong game."""

from typing import Annotated, Any, ClassVar

from msgspec import UNSET, Meta, Struct, UnsetType

from turnout.api import settings
from turnout.api.wire.common import Anything, Move, OnExpiry, Seq, Status, UndoPolicy, about
from turnout.core import limits
from turnout.core.reading.library import RuleText
from turnout.core.reading.sentence_list import Sentences

_END = r"$(?!\n)"  # Python's $ alone would let a last newline through
NAME_CHARACTERS = 40
TITLE_CHARACTERS = 200
_CONTROLS = r"\x00-\x1f\x7f"
# What breaks a line, or turns round the text that follows.
_UNRULY = _CONTROLS + r"\x80-\x9f\u2028-\u202e\u2066-\u2069"
# What shows nothing by itself. Spelt out, since Python and JSON Schema disagree about classes.
_BLANK = (
    r" \xa0\xad\u0300-\u036f\u061c\u115f\u1160\u1680\u17b4\u17b5\u180b-\u180f\u2000-\u200f\u202f"
    r"\u205f-\u2065\u206a-\u206f\u2800\u3000\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffc"
    "\U0001bca0-\U0001bca3\U0001d159\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
_LINE = f"^[^{_CONTROLS}]+{_END}"
_NOTE = f"^[^{_CONTROLS}]*{_END}"
LEGIBLE = f"^[{_BLANK}]*[^{_UNRULY}{_BLANK}][^{_UNRULY}]*{_END}"
_DIGITS = f"^[0-9]+{_END}"
_SCANNABLE = r"^(?:[\x00-\x7f]*|[\s\S]{1,500})" + _END  # any of either fits in the largest QR code
_CURSOR = "^[0-9]{1,18}-[0-9a-f]{24}" + _END

# What a refusal says in place of each pattern.
PATTERNS_IN_WORDS = {
    _LINE: "one line of text",
    _NOTE: "one line of text",
    LEGIBLE: "a name on one line that is not blank, with no mark that turns text round",
    _DIGITS: "a whole number from 0, or a string of its digits",
    _SCANNABLE: "text in ASCII, or else at most 500 characters",
    _CURSOR: "the `next` of an earlier page",
}

ShortText = Annotated[str, Meta(max_length=200)]
Line = Annotated[str, Meta(max_length=200, pattern=_LINE)]
Cursor = Annotated[str, Meta(pattern=_CURSOR)]
VariantId = Annotated[str, about("The id of a variant.", "rivers-roads-rails", max_length=200)]
Name = Annotated[
    str, about("A display name: plain text, not blank.", "Ann", max_length=NAME_CHARACTERS, pattern=LEGIBLE)
]
Bot = Annotated[str, about("`random` or `search`.", "random", max_length=40)]
Seed = Annotated[
    Annotated[int, Meta(ge=0)] | Annotated[str, Meta(pattern=_DIGITS, max_length=200)] | None,
    about("Fixes all chance, the bots' too. Without it a game gets 128 secret random bits."),
]
_EXACT = Meta(ge=-(2**53), le=2**53)
_Note = (
    Annotated[str, Meta(max_length=200, pattern=_NOTE)]
    | Annotated[int, _EXACT]
    | Annotated[float, _EXACT]
    | bool
)
Metadata = Annotated[
    dict[Annotated[str, Meta(max_length=40, pattern=_LINE)], _Note],
    about("Your own notes, which only the host and the operator see. A rematch keeps them.", max_length=16),
]
Title = Annotated[str, Meta(max_length=TITLE_CHARACTERS, pattern=LEGIBLE)]
Sentence = Annotated[str, Meta(max_length=settings.SENTENCE_CHARACTERS)]
Options = Annotated[Anything, about("Values for the variant's options, by name.")]


class Body(Struct, forbid_unknown_fields=True):
    examples: ClassVar[dict[str, Any]] = {}


class PostedHouseRule(Body):
    """A house rule as `sentences` or as `yaml`, which names variants, decks and house rules by id only."""

    yaml: str | UnsetType = UNSET
    name: Annotated[Name | None, about("What problems give as their `source`.")] = None
    sentences: (
        Annotated[
            list[Sentence],
            about("A problem's `line` says which, from 1.", min_length=1, max_length=limits.TABLE_RULES),
        ]
        | UnsetType
    ) = UNSET
    title: Annotated[Title, about("What players see the sentences called.")] | UnsetType = UNSET

    def __post_init__(self) -> None:
        if (self.yaml is UNSET) == (self.sentences is UNSET):
            raise ValueError("Expected either `sentences` or `yaml`")
        if self.yaml is not UNSET and self.title is not UNSET:
            raise ValueError("Expected no `title` beside `yaml`, which has its own")

    def text(self, otherwise_named: str) -> RuleText:
        name = self.name or otherwise_named
        if self.sentences is UNSET:
            return RuleText(str(self.yaml), name)
        return Sentences(self.sentences, name, self.title or None)


class RulesChoice(Body):
    """A variant with house rules and options."""

    examples: ClassVar[dict[str, Any]] = {"plain": {"variant": "crazy-eights", "house_rules": []}}

    variant: VariantId
    house_rules: Annotated[
        list[ShortText | PostedHouseRule],
        about("Each is an id, sentences or YAML. They apply in this order.", max_length=limits.HOUSE_RULES),
    ] = []
    options: Options = {}

    @property
    def references(self) -> list[str | RuleText]:
        return [
            each if isinstance(each, str) else each.text(f"house_rules[{index}]")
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
        "at once": {"variant": "tic-tac-toe", "players": 2},
        "against a bot": {
            "variant": "tic-tac-toe",
            "players": 2,
            "bots": {"1": "random"},
            "wait_for_bots": True,
        },
        "open to anybody": {"variant": "crazy-eights", "players": 4, "invite": True, "public": True},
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
    metadata: Metadata = {}


class Join(Body):
    """Takes a free seat."""

    examples: ClassVar[dict[str, Any]] = {"a public table": {"name": "Ann"}}

    name: Name
    invitation: Annotated[ShortText | None, about("Not needed at a public table.")] = None
    seat: Annotated[int | None, about("The default is the lowest free seat.")] = None


class Reclaim(Body):
    """Takes over a seat from another device."""

    examples: ClassVar[dict[str, Any]] = {"code": {"code": "the code that handover gave"}}

    code: ShortText


class SeatBot(Body):
    """Gives a free seat to a bot."""

    examples: ClassVar[dict[str, Any]] = {"search": {"seat": 1, "bot": "search"}}

    seat: int
    bot: Bot = "random"


class Start(Body):
    """Gives every free seat to a bot or, with null, starts with those who came."""

    examples: ClassVar[dict[str, Any]] = {
        "with bots": {"bot": "random"},
        "with those who came": {"bot": None},
    }

    bot: Bot | None = "random"


class MakeMove(Body):
    """A move. With `seq`, it is refused if the game has changed since the caller saw it."""

    examples: ClassVar[dict[str, Any]] = {"the centre": {"move": {"action": "mark", "cell": [1, 1]}}}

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


class ExamplesWanted(RulesChoice, kw_only=True):
    """House rules to find at work."""

    examples: ClassVar[dict[str, Any]] = {
        "a patch": {"variant": "block-dominoes", "house_rules": ["muggins"]}
    }

    players: Annotated[int | None, about("The number to try first. Every other is tried too.")] = None


class RuleFile(Body):
    """The text of a file."""

    examples: ClassVar[dict[str, Any]] = {
        "sentences": {"yaml": "turnout: 1\nhouse_rule: ours\nfor: any\nrules: [Queens skip the next player.]"}
    }

    yaml: str


class PicturesWanted(RulesChoice, kw_only=True):
    """Kinds of piece to draw, as these house rules have them."""

    examples: ClassVar[dict[str, Any]] = {"a queen": {"variant": "crazy-eights", "kinds": ["Q-spades"]}}

    kinds: Annotated[list[ShortText], Meta(max_length=settings.PICTURES_IN_A_REPLY)]


After = Annotated[int, about("Only events with a higher id.", ge=0)]
MostMoves = Annotated[
    Annotated[int, Meta(ge=0, le=settings.MOVES_IN_A_VIEW)] | None,
    about("Put the caller's legal moves in the view, if there are at most so many."),
]


class Query(Struct, forbid_unknown_fields=True):
    """A misspelt filter is refused, since ignoring it would answer another question."""


class ViewQuery(Struct):
    moves: MostMoves = None


class FreeSeatQuery(Query):
    bot: Annotated[ShortText | None, about("A bot that takes the seat at once.")] = None


class EventsQuery(Query):
    after: After = 0
    limit: Annotated[int, about("The most to give.", ge=1, le=settings.EVENTS_IN_A_REPLY)] = (
        settings.EVENTS_IN_A_REPLY
    )


class StreamQuery(Query):
    ticket: Annotated[ShortText | None, about("Stands in for a seat's token.")] = None
    after: Annotated[
        Annotated[int, Meta(ge=0)] | None, about("Resume after the event with this id, or 0.")
    ] = None
    moves: MostMoves = None
    presence: Annotated[bool, about("Also send `event: presence`, at first and when it changes.")] = False
    follow: Annotated[bool, about("With `false`, the stream ends after what has happened so far.")] = True


_PARTIAL = 'A move with only its first choices, as JSON: `{}`, then `{"action": "mark"}`.'


class MovesQuery(Query):
    partial: Annotated[str | None, about(_PARTIAL, {})] = None
    limit: Annotated[
        int, about("With `partial`, list the moves that complete it if there are at most so many.", 100, ge=0)
    ] = 0


class RefusalQuery(Query):
    partial: Annotated[str, about(_PARTIAL, {"action": "mark", "cell": [1, 1]})]


class ReplayQuery(Query):
    start: Annotated[int, about("The first frame. Frame 0 is the deal.", ge=0)] = 0
    limit: Annotated[int, about("The most frames to give.", ge=1, le=200)] = 50


class GamesQuery(Query):
    status: Annotated[Status | None, about("Only games with this status.")] = None
    variant: Annotated[Line | None, about("Only games of this variant.")] = None
    limit: Annotated[int, about("The most to give.", ge=1, le=100)] = 20
    cursor: Annotated[Cursor | None, about("The `next` of the page before.")] = None


class HouseRulesQuery(Query):
    variant: Annotated[ShortText | None, about("Only those on offer for this variant.")] = None


class QrQuery(Query):
    text: Annotated[
        str,
        about(
            "Usually a link.", "http://192.168.1.5:8000/", min_length=1, max_length=2000, pattern=_SCANNABLE
        ),
    ]
