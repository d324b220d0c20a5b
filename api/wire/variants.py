"""What is sent about rules."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Struct, UnsetType

from turnout.api.wire.common import Anything, about


class Players(Struct):
    min: int
    max: int


class VariantSummary(Struct):
    id: str
    title: str
    about: str | None
    players: Players
    house_rules: Annotated[list[str], about("The ids of the house rules on offer.")]


class VariantList(Struct):
    variants: list[VariantSummary]


class Option(Struct):
    type: Literal["int", "bool", "choice"]
    default: Any
    value: Annotated[Any, about("The value in force.")]
    min: int | UnsetType | None = UNSET
    max: int | UnsetType | None = UNSET
    values: list[Any] | UnsetType = UNSET
    about: str | UnsetType | None = UNSET
    ruling: str | UnsetType = UNSET


class Rule(Struct):
    """One named thing in the rulebook, in words."""

    id: str
    path: Annotated[str, about("What a house rule aims at.", "actions.place.rules.edges-match")]
    section: str
    type: str
    text: str
    source: Annotated[str, about("The variant or house rule that it came from.")]
    changed_by: list[str]
    ruling: str | UnsetType = UNSET
    assumed: str | UnsetType = UNSET


class Grid(Struct):
    width: int | None
    height: int | None


class ZoneRules(Struct):
    per: Literal["player", "team"] | None
    seen_by: str
    grid: Grid | None
    fanned: bool
    about: str | None


class Choice(Struct):
    id: str
    type: Annotated[str, about("`piece`, `cell`, `rotation`, `seat`, `int`, `text` or `bool`.")]
    zone: str | None
    optional: bool
    set: Annotated[bool, about("The value is a list, in any order.")]
    secret: Annotated[bool, about("The other seats are not told the value.")]


class Action(Struct):
    label: str
    about: str | None
    by: str
    choices: list[Choice]


class Kind(Struct):
    kind: str
    name: str
    count: int
    attributes: Anything


class HouseRuleInForce(Struct):
    id: str
    title: str
    about: str | None


class Variant(VariantSummary):
    """A game's rules: in words for people, and as data for drawing and playing it."""

    teams: int | None
    noun: Annotated[str, about("What one piece is called.", "tile")]
    options: dict[str, Option]
    rules: list[Rule]
    house_rules_in_force: list[HouseRuleInForce]
    changes: list[Anything]
    zones: dict[str, ZoneRules]
    vars: dict[str, Anything]
    phases: list[Anything]
    actions: dict[str, Action]
    dice: dict[str, Anything]
    display: Anything
    art: Anything
    deck: list[Kind]


class HouseRuleSummary(Struct):
    id: str
    title: str
    about: str | None
    games: Annotated[list[str], about("The variants and parts that it is written for.")]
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
    files: Annotated[list[SourceFile], about("The rulebook, then what it builds on, then its deck.")]


class RuleProblem(Struct):
    """One thing wrong with rule text. Lines and columns count from 1."""

    source: str
    line: int
    column: int
    message: str


class Checked(Struct):
    ok: bool
    problems: list[RuleProblem]


class ScenarioOutcome(Checked):
    house_rule: str
    name: str


class ScenarioOutcomes(Struct):
    ok: bool
    scenarios: list[ScenarioOutcome]


class PlaytestReports(Struct):
    """Each report is what `turnout playtest --json` prints."""

    before: Annotated[Anything | None, about("Without the house rules; null if there is nothing to compare.")]
    after: Anything
    differences: Annotated[list[str], about("Those too large to be luck, in sentences.")]


class Problem(Struct):
    """Why a request was refused. A refused request changes nothing."""

    type: str
    title: str
    status: int
    code: Annotated[str, about("Stable, for programs.")]
    detail: Annotated[str, about("For people.")]
    rule: Annotated[str, about("The id of the rule that refused or failed.")] | UnsetType = UNSET
    house_rule: Annotated[str | None, about("The house rule that wrote that rule.")] | UnsetType = UNSET
    seq: Annotated[int, about("The game's current seq.")] | UnsetType = UNSET
    problems: list[RuleProblem] | UnsetType = UNSET
