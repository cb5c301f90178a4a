"""What a game's stat lines may hold. The readers know no stat but those that they are given."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot import limits
from bot.rules.track import TrackKind


@dataclass(frozen=True, slots=True)
class Stat:
    """A whole number on a combatant's sheet or in a weapon's line.

    `labels` go before or after the number, in any case. `written` is how cards show it, with `{}`
    for the number: `{}A`, `{}x1`, `Save {}+`, or `+{}` for a bare sign. It can be typed so too.
    `words` stand for values, as `auto` does for a Reload value of 0. `headings` are further names
    for its column in a roster.
    """

    key: str
    labels: tuple[str, ...]
    low: int
    high: int
    written: str = ""
    default: int | None = None
    optional: bool = False
    words: tuple[tuple[str, int], ...] = ()
    guns_only: bool = False  # it makes a weapon a gun
    headings: tuple[str, ...] = ()
    title: str = ""  # its name in a sentence, if not its key
    example: int | None = None

    @property
    def required(self) -> bool:
        return self.default is None and not self.optional

    @property
    def name(self) -> str:
        return self.title or self.key.replace("_", " ").capitalize()

    @property
    def noun(self) -> str:
        """Its name after `no` or `its`."""
        return self.name.removeprefix("The ")

    @property
    def sample(self) -> int:
        return self.example or self.default or (self.low + self.high) // 2

    def write(self, value: int) -> str:
        if word := next((word for word, meaning in self.words if meaning == value), None):
            return word
        form = self.written or f"{self.labels[0]} {{}}"
        return form.replace("+{}", f"{value:+}").replace("{}", str(value))


HP = Stat(
    "hp",
    ("HP", "Hit points", "Hit point", "Health"),
    1,
    limits.AMOUNT,
    optional=True,
    headings=("max HP",),
    title="HP",
    example=10,
)
MOVE = Stat(
    "move", ("Move", "Movement", "MV"), 0, 999, optional=True, headings=("mov", "speed"), example=4
)
MOUNT_MELEE = Stat(
    "mount_melee",
    ("mount melee",),
    0,
    limits.ATTACK_DICE,
    optional=True,
    headings=("mount melee attacks", "mount attacks"),
    example=2,
)
MOUNT_MOVE = Stat("mount_move", ("mount move",), 0, 999, optional=True, example=8)
COUNT = Stat("count", (), 1, limits.COMBATANTS, title="The count", example=2)


@dataclass(frozen=True, slots=True)
class Tracks:
    """What a Damage Track's boxes may lose, by key with its labels, and its ready-made kinds."""

    losses: Mapping[str, tuple[str, ...]]
    kinds: Mapping[str, TrackKind]


@dataclass(frozen=True, slots=True)
class OtherEdition:
    """Labels that would be misread. Its refusal is `RMC and MMC are from {says}`."""

    labels: tuple[str, ...]
    says: str


@dataclass(frozen=True, slots=True)
class Examples:
    """Lines that work in the game. The first of each is its usual one."""

    weapons: tuple[str, ...]  # Revolver 3A 2D 2x1
    targets: tuple[str, ...]  # AR 6
    posse: tuple[str, ...]  # Tex AR 6 HP 10; Revolver 3A 2D 2x1


@dataclass(frozen=True, eq=False, kw_only=True)
class Notation:
    """Stats are by key, with the game's own first. Every weapon has the first weapon stat.

    The `foreign` keys are another game's. They are read only so that a refusal can say whose.
    """

    combatant: Mapping[str, Stat]
    weapon: Mapping[str, Stat]
    examples: Examples
    weapon_traits: Mapping[str, str] = field(default_factory=dict)  # each key's word
    asks_kind: bool = False  # a weapon is not taken for a gun, so `ranged` is written out
    tracks: Tracks | None = None
    other_edition: OtherEdition | None = None
    foreign: frozenset[str] = frozenset()

    @property
    def main(self) -> Stat:
        """The stat that every weapon has."""
        return next(iter(self.weapon.values()))
