"""The game file, key by key. `docs/games.md` says what each key means."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from bot import limits
from bot.notation.declared import Examples, OtherEdition, Sentence, StatTable, Tracks, Words
from bot.notation.toml_text import Table

VERSION = 1

_Formula = Annotated[
    str, BeforeValidator(lambda one: str(one) if type(one) in (int, float) else one, str | int)
]
# A lone formula is a table of one term, with no label.
_Terms = Annotated[
    dict[str, _Formula],
    Field(max_length=20),
    BeforeValidator(
        lambda one: one if isinstance(one, dict) else {"": one}, dict[str, _Formula] | _Formula
    ),
]


class WeaponsTable(Table):
    what = "[weapons]"
    ask_kind: bool = False
    ranges: list[Annotated[int, Field(ge=1, le=999)]] = Field(
        [6, 12, 24], min_length=2, max_length=3
    )


class ModifierTable(Table):
    what = "a modifier"
    label: Words
    weapon: Literal["gun", "melee"] | None = None
    action: str | None = None


class HouseRuleTable(Table):
    what = "a house rule"
    label: Annotated[str, Field(max_length=100)]
    default: bool = False


class ConditionTable(Table):
    what = "a condition"
    label: Words = ""
    effect: Sentence = ""
    given: _Formula | None = None
    until: Literal["it acts", "its turn ends", "its next turn", "the round ends"] | None = None
    lasting: bool = False


class TurnsTable(Table):
    what = "[turns]"
    order: Literal["initiative", "phases", "alternating"] = "initiative"
    die: int | None = Field(default=None, ge=2, le=100)
    slots: list[Words] = Field(default=["action"], min_length=1, max_length=4)
    surprise: bool = False
    snap_attacks: bool = False


class SideTable(Table):
    what = "[players] or [ais]"
    label: Words | None = None
    side: Words | None = None
    phase: Words | None = None
    unlimited: bool = False


class ActionTable(Table):
    what = "an action"
    label: Words = ""
    verb: Words = ""
    slot: str = ""
    move: _Formula | None = None
    gives: str | None = None
    removes: str | None = None
    effect: Sentence = ""
    objective: Literal["needed", "optional"] | None = None
    only_if: _Formula | None = None
    or_else: Sentence = "{name} can't do that now."


class RollTable(Table):
    what = "a roll"
    die: _Formula
    dice: _Terms = Field(default={"": "1"})
    needs: _Terms = Field(default={})
    min_dice: int | None = Field(default=None, ge=0, le=limits.ATTACK_DICE)
    max_dice: int | None = Field(default=None, ge=1, le=limits.ATTACK_DICE)
    when: _Formula | None = None
    by: Literal["attacker", "target"] = "attacker"
    succeeds: _Formula | None = None
    critical: _Formula | None = None
    fumble: _Formula | None = None
    reroll: _Formula | None = None
    explode: _Formula | None = None


class CardTable(Table):
    what = "[card]"
    headline: Annotated[str, Field(min_length=1, max_length=150)] | None = None
    damage: Words = "damage"
    short: Words = "short"
    sums: dict[str, _Formula] = Field(default={}, max_length=10)
    notes: dict[str, _Formula] = Field(default={}, max_length=10)


class MountsTable(Table):
    what = "[mounts]"
    dice: Words = "Melee dice"
    loses: str | None = None
    also_called: list[Words] = Field(default=[], max_length=10)


class HelpTable(Examples):
    what = "[help]"
    warnings: dict[str, _Formula] = Field(default={}, max_length=10)


class ExampleTable(Table):
    what = "an example"
    attacker: Sentence = ""
    weapon: Sentence = ""
    target: Sentence = ""
    modifiers: list[str] = Field(default=[])
    dice: list[int]
    defence_dice: list[int] = Field(default=[])
    result: dict[str, int] = Field(min_length=1)


def _labelled(one: Any) -> Any:
    return {"label": one} if isinstance(one, str) else one


_Modifier = Annotated[ModifierTable, BeforeValidator(_labelled, ModifierTable | str)]
_HouseRule = Annotated[HouseRuleTable, BeforeValidator(_labelled, HouseRuleTable | str)]
_EMPTY: Any = Field(default={}, validate_default=True)


class GameFile(Table):
    what = "a game"
    version: int = Field(ge=1)
    name: Words
    key: Words | None = None
    credit: Annotated[str, Field(max_length=100)] = ""
    based_on: Words | None = None
    rosters_of: list[Words] = Field(default=[], max_length=10)
    mistaken_for: Words | None = None
    map_theme: Literal["frontier", "station"] = "frontier"
    started_by: list[str] = Field(default=[])
    stats: dict[str, StatTable] = Field(default={}, max_length=12)
    traits: dict[str, Words] = Field(default={}, max_length=20)
    weapon_stats: dict[str, StatTable] = Field(default={}, max_length=12)
    weapon_traits: dict[str, Words] = Field(default={}, max_length=20)
    weapons: WeaponsTable = _EMPTY
    modifiers: dict[str, _Modifier] = Field(default={}, max_length=10)
    house_rules: dict[str, _HouseRule] = Field(default={}, max_length=10)
    conditions: dict[str, ConditionTable] = Field(default={}, max_length=20)
    turns: TurnsTable = _EMPTY
    players: SideTable = _EMPTY
    ais: SideTable = _EMPTY
    actions: dict[str, ActionTable] = Field(default={}, max_length=8)
    rolls: dict[str, RollTable] = Field(min_length=1, max_length=8)
    values: dict[str, _Formula] = Field(max_length=50)
    card: CardTable = _EMPTY
    mounts: MountsTable | None = None
    tracks: Tracks | None = None
    help: HelpTable = _EMPTY
    other_edition: OtherEdition | None = None
    examples: list[ExampleTable] = Field(default=[], max_length=20)

    @property
    def own_stats(self) -> dict[str, StatTable]:
        """Without HP and Move, which every game has."""
        return {key: table for key, table in self.stats.items() if key not in ("hp", "move")}
