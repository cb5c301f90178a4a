"""What a game's stat lines may hold. The readers know no stat but those that they are given."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import cycle
from typing import Annotated, Any

from pydantic import Field

from bot import limits
from bot.notation.toml_text import Table
from bot.rules.track import DamageTrack, Loss

Words = Annotated[str, Field(min_length=1, max_length=limits.NAME, pattern=r"[^\s_-]")]
Sentence = Annotated[str, Field(max_length=limits.PROGRAM)]
Number = Annotated[int, Field(ge=-limits.AMOUNT, le=limits.AMOUNT)]

DIE_SIDES = (3, 4, 6, 8, 10, 12, 20)


class StatTable(Table):
    """A whole number on a combatant's sheet or in a weapon's line.

    `labels` go before or after the number, in any case. `written` is how cards show it, with `{}`
    for the number: `{}A`, `{}x1`, `Save {}+`, or `+{}` for a bare sign. It can be typed so too.
    `words` stand for values, as `auto` does for a Reload value of 0. `headings` are further names
    for its column in a roster. A `rolled` one may be dice, such as `d3+1`, which a weapon keeps as
    `KEY_dice`, `KEY_sides` and, for what is added to them, `KEY`.
    """

    what = "a stat"
    labels: list[Words] = Field(default=[], max_length=10)
    min: Number = 0
    max: Number = limits.AMOUNT
    default: Number | None = None
    optional: bool = False
    written: Words = ""
    words: dict[str, Number] = Field(default={}, max_length=10)
    guns_only: bool = False  # it makes a weapon a gun
    rolled: bool = False
    headings: list[Words] = Field(default=[], max_length=10)
    title: Words = ""  # its name in a sentence, if not its key
    example: Number | None = None


class Stat(StatTable):
    key: str

    @property
    def required(self) -> bool:
        return self.default is None and not self.optional

    @property
    def name(self) -> str:
        short = (one for one in self.labels if one.isupper() and one.lower() == self.key)
        return self.title or next(short, self.key.replace("_", " ").capitalize())

    @property
    def noun(self) -> str:
        """Its name after `no` or `its`."""
        return self.name.removeprefix("The ")

    @property
    def sample(self) -> int:
        middle = (self.min + self.max) // 2
        small = min(max(3, self.min), self.max)
        return self.example or self.default or (middle if self.max - self.min <= 30 else small)

    def write(self, value: int) -> str:
        if word := next((word for word, meaning in self.words.items() if meaning == value), None):
            return word
        form = self.written or f"{self.labels[0]} {{}}"
        if self.rolled and re.fullmatch("d{}", form, re.IGNORECASE) and value in DIE_SIDES:
            return f"{form[0]} {value}"  # or it would look like a die
        form = form.replace("-{}", str(-value))
        return form.replace("+{}", f"{value:+}").replace("{}", str(value))


HP = Stat(
    key="hp",
    labels=["HP", "Hit points", "Hit point", "Health"],
    min=1,
    optional=True,
    headings=["max HP"],
    title="HP",
    example=10,
)
MOVE = Stat(
    key="move",
    labels=["Move", "Movement", "MV"],
    max=999,
    optional=True,
    headings=["mov", "speed"],
    example=4,
)
MOUNT_MELEE = Stat(
    key="mount_melee",
    labels=["mount melee"],
    max=limits.ATTACK_DICE,
    optional=True,
    headings=["mount melee attacks", "mount attacks"],
    example=2,
)
MOUNT_MOVE = Stat(key="mount_move", labels=["mount move"], max=999, optional=True, example=8)
COUNT = Stat(key="count", min=1, max=limits.COMBATANTS, title="The count", example=2)


class TrackKind(Table):
    """A loss at `every` so many boxes, of each stat in turn. A `first` of −1 is the last box."""

    what = "a kind of track"
    first: Number
    every: int = Field(default=1, ge=1)
    loses: list[str] = Field(min_length=1)
    amount: int = Field(default=1, ge=1, le=100)

    def track(self, boxes: int) -> DamageTrack:
        first = self.first if self.first > 0 else boxes + 1 + self.first
        places = zip(range(first, boxes + 1, self.every), cycle(self.loses))
        return DamageTrack(boxes, tuple(Loss(at, key, self.amount) for at, key in places if at > 0))


class Tracks(Table):
    """What a Damage Track's boxes may lose, by key with its labels, and its ready-made kinds."""

    what = "[tracks]"
    losses: dict[str, Annotated[list[Words], Field(min_length=1)]] = Field(
        default={}, max_length=10
    )
    kinds: dict[str, TrackKind] = Field(default={}, max_length=10)


class OtherEdition(Table):
    """Labels that would be misread. Its refusal is `RMC and MMC are from {says}`."""

    what = "[other_edition]"
    labels: list[Words] = Field(min_length=1, max_length=20)
    says: Sentence


class Examples(Table):
    """Text that works in the game, for refusals and `/help`. `hero`, `enemy` and `rider` are the
    options of `/combatant add`, each with `name` first."""

    weapons: list[Sentence] = Field(default=[], max_length=4)  # Revolver 3A 2D 2x1
    target: Sentence = ""  # AR 6
    hero: Sentence = ""
    enemy: Sentence = ""
    rider: Sentence = ""
    posse: list[Sentence] = Field(default=[], max_length=4)  # Tex AR 6 HP 10; Revolver 3A 2D 2x1

    @property
    def weapon(self) -> str:
        return self.weapons[0]

    @property
    def hero_name(self) -> str:
        return self.hero.strip().partition(" ")[0].removeprefix("name:")

    @property
    def pack(self) -> str:
        return self.enemy.strip().partition(" ")[0].removeprefix("name:")

    @property
    def names(self) -> str:
        return f"{self.hero_name}, {self.pack} x4"


@dataclass(frozen=True, eq=False, kw_only=True)
class Notation:
    """Stats are by key, with the game's own first.

    The `foreign` keys are another game's. They are read only so that a refusal can say whose.
    """

    combatant: Mapping[str, Stat]
    weapon: Mapping[str, Stat]
    examples: Examples
    traits: Mapping[str, str] = field(default_factory=dict)  # each key's word
    weapon_traits: Mapping[str, str] = field(default_factory=dict)
    bands: tuple[int, ...] = ()  # the usual ranges, if a gun's may be given by the last alone
    asks_kind: bool = False  # a weapon is not taken for a gun, so `ranged` is written out
    tracks: Tracks | None = None
    other_edition: OtherEdition | None = None
    foreign: frozenset[str] = frozenset()
    grammars: dict[str, Any] = field(default_factory=dict, init=False, repr=False)  # once built

    @cached_property
    def main(self) -> Stat | None:
        """The first stat that every weapon has. With none, a weapon may be only a name."""
        stats = (stat for stat in self.weapon.values() if stat.key not in self.foreign)
        return next((stat for stat in stats if stat.required), None)

    @cached_property
    def telling(self) -> frozenset[str]:
        """The keys of the stats that tell a weapon's line from a name."""
        return frozenset([self.main.key] if self.main else self.weapon)

    @property
    def keys(self) -> tuple[str, ...]:
        """All that a sheet's `stats` may hold."""
        return (*self.combatant, *self.traits)

    def write(self, stats: Mapping[str, int]) -> list[str]:
        """A combatant's stats and traits, as cards show them."""
        numbers = [stat.write(stats[key]) for key, stat in self.combatant.items() if key in stats]
        return numbers + [word for key, word in self.traits.items() if stats.get(key)]
