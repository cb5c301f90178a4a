"""A combatant's options, under the names that players give them in rosters and missions."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from bot.fight.games import GAMES
from bot.fight.games.game import Game, WeaponKind
from bot.notation.draft import OPTIONS
from bot.notation.names import fold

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
        for stat in game.notation.combatant.values():
            names += [(name, stat.key) for name in (stat.key, *stat.labels, *stat.headings)]
        names += [(name, key) for key, word in game.notation.traits.items() for name in (key, word)]
    return {heading_key(name): Column(option) for name, option in names}


def column_named(heading: str, game: Game | None = None) -> Column | None:
    """The column that a heading names in this game or, with no game, in any game."""
    if len(heading) > LONGEST_HEADING:
        return None
    key = re.sub(r"^(weapon.*)\((melee|ranged)\)$", r"\2\1", heading_key(heading))
    if weapon := _WEAPON.fullmatch(key):
        return Column("weapons", (_WEAPON_NAMES.index(weapon[1]), int(weapon[2] or 0)))
    # Brackets may repeat the heading or give a unit: "Move (inches)", but not "HP (mount)".
    if bracketed := re.fullmatch(r"([^(]+)\(([^(]+)\)", key):
        column, remark = column_named(bracketed[1], game), bracketed[2]
        return column if remark in _REMARKS or column_named(remark, game) == column else None
    return _columns(*([game] if game else GAMES.values())).get(key)


def options_near(heading: str, game: Game) -> list[str]:
    """What an unknown heading may mean. Games use Wounds both for health and for damage."""
    key, columns = heading_key(heading[:LONGEST_HEADING]), _columns(game)
    if key in ("wounds", "wound", "w"):
        return ["hp", "damage_taken"]
    return [columns[near].option for near in get_close_matches(key, columns, n=1, cutoff=0.82)]
