"""What is sent about rules."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from msgspec import UNSET, Struct, UnsetType

from turnout.api.wire.common import Anything, one_of
from turnout.api.wire.common import about as doc  # from Python 3.14, a field of that name would hide it
from turnout.api.wire.messages import Message


class Players(Struct):
    min: int
    max: int


class VariantSummary(Struct):
    id: str
    title: str
    about: str | None
    players: Players
    house_rules: Annotated[list[str], doc("The ids of the house rules on offer.")]


class VariantList(Struct):
    variants: list[VariantSummary]


class Option(Struct):
    type: Literal["int", "bool", "choice"]
    default: Any
    value: Annotated[Any, doc("The value in force.")]
    min: int | UnsetType | None = UNSET
    max: int | UnsetType | None = UNSET
    values: list[Any] | UnsetType = UNSET
    about: str | UnsetType | None = UNSET
    ruling: str | UnsetType = UNSET
    assumed: str | UnsetType = UNSET


class Rule(Struct):
    """One named thing in the rulebook, in words. It lies within an earlier one whose path begins its own."""

    id: str
    path: Annotated[str, doc("What a house rule aims at.", "actions.place.rules.edges-match")]
    section: Annotated[
        str,
        one_of(
            "game deck options zones vars define setup start turn after_turn next_player phases actions "
            "routines triggers endings scoring match rules",
            "The first step of its path.",
        ),
    ]
    type: Annotated[
        str,
        one_of(
            "about family die option zone var helper effect steps order phase action choice rule alternative "
            "routine trigger ending scoring tie match table_rule",
            "`steps` heads a list of effects and says when they run. `order` says who plays next.",
        ),
    ]
    text: Annotated[str, doc("The author's words, or generated ones. Empty where other words cover it.")]
    source: Annotated[str, doc("The variant or house rule that it came from.")]
    changed_by: Annotated[list[str], doc("The house rules that added or altered it.")]
    ruling: str | UnsetType = UNSET
    assumed: str | UnsetType = UNSET
    was: Annotated[str, doc("The author's words, if a change may have made them untrue.")] | UnsetType = UNSET


class OutlineLine(Struct):
    """One line of the rules, ready to draw."""

    path: Annotated[str, doc("The rule that it tells of. Empty for a house rule and for what that changed.")]
    type: Annotated[str, doc("That of a rule, or `seating`, `house_rule`, `no_longer` or `change`.")]
    lead: Annotated[str, doc("A name to put before the text. It may be empty.", "Play (during tricks)")]
    text: str
    house_rules: Annotated[list[str], doc("The house rules to mark it with.")]
    within: "list[OutlineLine]"
    setting: Annotated[str, doc("An option as it is typed.", "target = 100 (from 1 to 1000)")] | UnsetType = (
        UNSET
    )
    ruling: str | UnsetType = UNSET
    assumed: str | UnsetType = UNSET
    was: str | UnsetType = UNSET


class Chapter(Struct):
    heading: str
    in_sight: Annotated[bool, doc("It tells only of what somebody at the table can see for themselves.")]
    lines: list[OutlineLine]


class Change(TypedDict):
    """One thing that a house rule did to the rulebook."""

    house_rule: str
    op: Annotated[str, one_of("add set replace remove")]
    path: str
    rule: NotRequired[Annotated[str, doc("The table rule that made it.")]]
    was: NotRequired[Annotated[str, doc("The words that it removed, or that it made untrue.")]]


class Grid(Struct):
    width: int | None
    height: int | None


class ZoneRules(Struct):
    per: Literal["player", "team"] | None
    seen_by: Annotated[str, one_of("all nobody owner team others top")]
    grid: Grid | None
    fanned: bool
    about: str | None


class VarRules(TypedDict):
    type: Annotated[str, doc("As a rule file writes it.", "int", "list of piece")]
    per: Literal["player", "team"] | None
    seen_by: Annotated[str, one_of("all nobody owner team others")]
    about: str


class Phase(TypedDict):
    id: str
    simultaneous: bool
    about: str


class Die(TypedDict):
    faces: list[int]


class Choice(Struct):
    id: str
    type: Annotated[str, one_of("piece cell rotation seat int text bool")]
    zone: str | None
    optional: bool
    set: Annotated[bool, doc("The value is a list, in any order.")]
    secret: Annotated[bool, doc("The other seats are not told the value.")]


class Action(Struct):
    label: str
    about: str | None
    by: Annotated[
        str, one_of("current anyone others", "`anyone` may also move out of turn, and `others` only so.")
    ]
    phases: Annotated[list[str], doc("The phases that it is kept to, if any.")]
    choices: list[Choice]


class Kind(Struct):
    kind: str
    name: str
    family: str
    count: int
    attributes: Anything


class Audit(Struct):
    """What a house rule does, told from the checked rules. Its author chose none of the words but names."""

    does: Annotated[list[str], doc("Lines, with two leading spaces for each level of nesting.")]
    warnings: Annotated[list[str], doc("Sentences that a guest should read before joining.")]
    looks_at: Annotated[list[str], doc("The hidden zones and vars that it reads or shows.")]
    changes_deal: Annotated[bool, doc("Whether it can change who is dealt what.")]


class HouseRuleInForce(Struct):
    id: str
    title: str
    about: str | None
    ruling: str | UnsetType = UNSET
    assumed: str | UnsetType = UNSET
    posted: Annotated[bool | UnsetType, doc("True if it came as text with the request.")] = UNSET
    audit: Audit | UnsetType = UNSET


class Variant(VariantSummary):
    """A game's rules: in words for people, and as data for drawing and playing it."""

    teams: int | None
    noun: Annotated[str, doc("What one piece is called.", "tile")]
    options: dict[str, Option]
    rules: list[Rule]
    outline: list[Chapter]
    house_rules_in_force: list[HouseRuleInForce]
    changes: list[Change]
    zones: dict[str, ZoneRules]
    vars: dict[str, VarRules]
    phases: list[Phase]
    actions: dict[str, Action]
    dice: dict[str, Die]
    display: Anything
    art: Anything
    deck: list[Kind]


class HouseRuleSummary(Struct):
    id: str
    title: str
    about: str | None
    games: Annotated[list[str], doc("The variants and parts that it is written for.")]
    requires: list[str]


class HouseRuleList(Struct):
    house_rules: list[HouseRuleSummary]


class HouseRule(HouseRuleSummary):
    yaml: str


class SourceFile(Struct):
    kind: Literal["rulebook", "part", "deck"]
    id: str
    yaml: str


class Source(Struct):
    files: Annotated[list[SourceFile], doc("The rulebook, then what it builds on, then its deck.")]


class RuleProblem(Struct):
    """One thing wrong with rule text. Lines and columns count from 1."""

    source: str
    line: int
    column: int
    message: str


class Checked(Struct):
    ok: bool
    problems: list[RuleProblem]


class CheckedRules(Checked):
    playable: Annotated[bool, doc("Whether a game can be created with them, despite any problems.")]
    notes: Annotated[list[RuleProblem], doc("Where the rules let something hidden be known.")] | UnsetType = (
        UNSET
    )


class ScenarioOutcome(Checked):
    house_rule: str
    name: str


class ScenarioOutcomes(Struct):
    ok: bool
    scenarios: list[ScenarioOutcome]


class PlainRules(Struct):
    sentences: list[str]
    requires: list[str]
    options: Annotated[Anything, doc("The defaults that it sets.")]


class RuleFileContents(Struct):
    """What a file says of itself. One that cannot be read has no `kind`."""

    kind: Annotated[str | None, doc("`house_rule`, `rulebook`, `part`, `deck` or `scenarios`.")] = None
    title: str | None = None
    games: Annotated[list[str], doc("Its `for`.")] = []
    plain: Annotated[PlainRules | None, doc("The whole of a house rule that has nothing else in it.")] = None


class Pictures(Struct):
    pictures: Annotated[dict[str, str], doc("SVG by kind. A kind that the deck lacks is left out.")]


class TableHouseRules(Struct):
    """What to ask for, to play by the same rules again."""

    variant: str
    house_rules: Annotated[
        list[Any] | None, doc("As the game was created with them; null if their text was not stored.")
    ]
    options: Annotated[Anything, doc("Those that differ from their defaults.")]


class NeverApplied(Struct):
    house_rule: str
    text: Annotated[str, doc("The sentence, or the words of the rule or of its part.")]


class PlaytestReports(Struct):
    """Each report is what `turnout playtest --json` prints."""

    before: Annotated[Anything | None, doc("Without the house rules; null if there is nothing to compare.")]
    after: Anything
    differences: Annotated[list[str], doc("Those too large to be luck, in sentences.")]
    never_applied: Annotated[
        list[NeverApplied], doc("The house rules' parts that came into play in no game.")
    ]


class Problem(Struct):
    """Why a request was refused. A refused request changes nothing."""

    type: str
    title: str
    status: int
    code: Annotated[str, doc("Stable, for programs.")]
    detail: Annotated[str, doc("For people.")]
    message: Message
    rule: Annotated[str, doc("The id of the rule that refused or failed.")] | UnsetType = UNSET
    house_rule: Annotated[str | None, doc("The house rule that wrote that rule.")] | UnsetType = UNSET
    seq: Annotated[int, doc("The game's current seq.")] | UnsetType = UNSET
    problems: list[RuleProblem] | UnsetType = UNSET
