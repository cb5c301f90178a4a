"""A combatant's options, under the names that players give them in rosters and missions."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from bot import limits
from bot.errors import UserError, quoted
from bot.fight.games.game import Game, WeaponKind
from bot.notation.draft import LASTING, OPTIONS
from bot.notation.names import fold, listed
from bot.notation.stats import read_stats

_OTHER_NAMES = {
    "name": "names, character, character name, figure, figure name, combatant",
    "count": "quantity, qty, copies, how many",
    "mount": "mount name",
    "track": "damage track, mount track",
    "ai": "is AI",
    "program": "programme, programming, AI program, AI programme",
    "group": "pack, squad",
    "side": "team, faction",
    "hidden": "hide, secret",
    "damage_taken": "wounds taken, HP lost",
    "boxes_marked": "marked boxes",
    "lasting_conditions": "lasting, lasting condition",
    "notes": "note",
    "player": "owner, player name",
    "game": "system",
}
_WEAPON_KINDS: dict[str, WeaponKind | None] = {
    "weapon": None,
    "primaryweapon": None,
    "secondaryweapon": None,
    "gun": "gun",
    "rangedweapon": "gun",
    "meleeweapon": "melee",
}
_WEAPON_NAMES = tuple(_WEAPON_KINDS)
_WEAPON = re.compile(f"({'|'.join(_WEAPON_NAMES)})s?([0-9]{{0,3}})")
_TRAITS_NAMES = ("traits", "trait", "special rules", "keywords")
_REMARKS = ("s", "in", "inches", "max", "optional", "required", "yes/no", "y/n")
LONGEST_HEADING = 60


@dataclass(frozen=True, slots=True, order=True)
class Column:
    """`slot` orders a combatant's weapons by their headings, wherever the columns stand."""

    option: str
    slot: tuple[int, int] = (0, 0)

    @property
    def weapon_kind(self) -> WeaponKind | None:
        """What the heading says of the weapons under it."""
        return _WEAPON_KINDS[_WEAPON_NAMES[self.slot[0]]]


NAME = Column("name")
TRAITS = "traits"  # a column that lists them


def heading_key(heading: str) -> str:
    return re.sub(r"[_.:*#?]", "", fold(heading))


@lru_cache(maxsize=16)
def _columns(*games: Game) -> dict[str, Column]:
    """The columns by normalized heading. Where games share a heading, the first wins."""
    options = (*OPTIONS, *_OTHER_NAMES)
    names = [(name, o) for o in options for name in (o, *_OTHER_NAMES.get(o, o).split(", "))]
    for game in reversed(games):
        for word in game.mounts.also_called if game.mounts else ():
            names += [(word, "mount"), (f"{word} track", "track")]
        names += [(name, TRAITS) for name in _TRAITS_NAMES if game.notation.traits]
        for stat in game.notation.combatant.values():
            names += [(name, stat.key) for name in (stat.key, *stat.labels, *stat.headings)]
        names += [(name, key) for key, word in game.notation.traits.items() for name in (key, word)]
    return {heading_key(name): Column(option) for name, option in names}


def column_named(heading: str, *games: Game) -> Column | None:
    """The column that a heading names in any of these games."""
    if len(heading) > LONGEST_HEADING:
        return None
    key = re.sub(r"^(weapon.*)\((melee|ranged)\)$", r"\2\1", heading_key(heading))
    if weapon := _WEAPON.fullmatch(key):
        return Column("weapons", (_WEAPON_NAMES.index(weapon[1]), int(weapon[2] or 0)))
    # Brackets may repeat the heading or give a unit: "Move (inches)", but not "HP (mount)".
    if bracketed := re.fullmatch(r"([^(]+)\(([^(]+)\)", key):
        column, remark = column_named(bracketed[1], *games), bracketed[2]
        return column if remark in _REMARKS or column_named(remark, *games) == column else None
    return _columns(*games).get(key)


def traits_in(text: str, game: Game) -> dict[str, int]:
    """The traits that a cell lists."""
    traits = game.notation.traits
    line = read_stats(text[: limits.STAT_LINE], game.notation)
    if line.name or not line.stats.keys() <= traits.keys() or text[limits.STAT_LINE :]:
        raise UserError(
            f"I can't read {quoted(line.name or text)} as traits of {game.title}, which are "
            f"{listed([*traits.values()])}."
        )
    return line.stats


def options_near(heading: str, game: Game) -> list[str]:
    """What an unknown heading may mean. Games use Wounds both for health and for damage."""
    key, columns = heading_key(heading[:LONGEST_HEADING]), _columns(game)
    if key in ("wounds", "wound", "w"):
        return ["hp", "damage_taken"]
    if key in ("condition", "conditions", "injury", "injuries"):
        return [LASTING]
    return [columns[near].option for near in get_close_matches(key, columns, n=1, cutoff=0.82)]
