"""The columns of a roster, under the names that players give them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields
from difflib import get_close_matches

from bot.encounter.games import GAMES, offers
from bot.encounter.games.game import WeaponKind
from bot.errors import quoted
from bot.notation.draft import Draft
from bot.notation.editions import LATER_STATS, later_edition
from bot.notation.names import fold, listed
from bot.roster._roster import Roster

_OPTIONS = tuple(field.name for field in fields(Draft))
_OTHER_NAMES = {
    "name": "names, character, character name, figure, figure name, combatant",
    "count": "quantity, qty, copies, how many",
    "armor": "AR, armour, armor rating, armour rating",
    "hp": "hitpoints, hitpoint, health, max HP",
    "move": "movement, MV, mov, speed",
    "mount": "mount name, dinosaur, dino",
    "mount_melee": "mount melee attacks, mount attacks, dinosaur melee, dino melee",
    "track": "damage track, mount track, dinosaur track, dino track",
    "ballistic": "BAL, ballistics, ballistic skill, BS",
    "toughness": "T, tough",
    "defence": "DEF, defense",
    "ai": "is AI",
    "program": "programme, programming, AI program, AI programme",
    "group": "pack, squad",
    "side": "team, faction",
    "hidden": "hide, secret",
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
_LONGEST_HEADING = 60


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


def _key(heading: str) -> str:
    return re.sub(r"[_.:*#?]", "", fold(heading))


_COLUMNS = {_key(option): Column(option) for option in (*_OPTIONS, *_OTHER_NAMES)} | {
    _key(name): Column(option)
    for option, names in _OTHER_NAMES.items()
    for name in names.split(", ")
}


def column_named(heading: str) -> Column | None:
    if len(heading) > _LONGEST_HEADING:
        return None
    key = re.sub(r"^(weapon.*)\((melee|ranged)\)$", r"\2\1", _key(heading))
    if weapon := _WEAPON.fullmatch(key):
        return Column("weapons", (_WEAPON_NAMES.index(weapon[1]), int(weapon[2] or 0)))
    # "Armor Rating (AR)" and "Move (inches)" say one thing; "HP (mount)" says another.
    if bracketed := re.fullmatch(r"([^(]+)\(([^(]+)\)", key):
        column, remark = column_named(bracketed[1]), bracketed[2]
        return column if remark in _REMARKS or column_named(remark) == column else None
    return _COLUMNS.get(key)


def check_edition(headings: Iterable[str]) -> None:
    """Refuses headings such as `RMC` and `Speed (SPD)`."""
    keys = (_key(heading) for heading in headings if len(heading) <= _LONGEST_HEADING)
    if later := [word for key in keys for word in re.split("[()/+]", key) if word in LATER_STATS]:
        raise later_edition(later, "Name,AR,HP,Weapons", "/roster export")


def unknown_note(what: str, headings: Iterable[str]) -> list[str]:
    """The note that names what was not understood, if anything was not."""
    names = list(dict.fromkeys(headings))
    if not names:
        return []
    shown = [quoted(name) + (_hint(name) if at < 12 else "") for at, name in enumerate(names)]
    return [f"Unknown {what}{'s' if len(names) > 1 else ''} left out: {listed(shown)}."]


def _hint(heading: str) -> str:
    near = get_close_matches(_key(heading[:_LONGEST_HEADING]), _COLUMNS, n=1, cutoff=0.82)
    return f" (did you mean {_COLUMNS[near[0]].option}?)" if near else ""


def table_of(roster: Roster) -> list[list[str | int | None]]:
    """A header and a row for each combatant. `game` is there because the stats may not tell."""
    game = GAMES[roster.game]
    options = [option for option in _OPTIONS if offers(game, option)]
    table: list[list[str | int | None]] = [[*options, "game"]]
    for combatant in roster.figures:
        values = (getattr(combatant, option) for option in options)
        table.append([*("yes" if value is True else value for value in values), game.title])
    return table
