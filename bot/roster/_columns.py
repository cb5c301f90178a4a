"""The columns of a roster, under the names that players give them."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, fields
from difflib import get_close_matches
from functools import cache

from bot.encounter.games import GAMES, best_fits, game_named, offers
from bot.encounter.games.game import Game, WeaponKind
from bot.errors import UserError, quoted
from bot.notation.declared import STANDARD, Notation, value_in
from bot.notation.draft import WOUNDS, Draft
from bot.notation.editions import LATER_STATS, later_edition
from bot.notation.names import fold, listed
from bot.roster._roster import Roster

_OPTIONS = tuple(field.name for field in fields(Draft) if field.name != "extra")
_OTHER_NAMES = {
    "name": "names, character, character name, figure, figure name, combatant",
    "count": "quantity, qty, copies, how many",
    "mount": "mount name, dinosaur, dino",
    "track": "damage track, mount track, dinosaur track, dino track",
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


@cache
def _columns(*notations: Notation) -> dict[str, Column]:
    """The columns by normalized heading. Where notations share a heading, the first wins."""
    options = (option for option in (*_OPTIONS, *_OTHER_NAMES) if option not in STANDARD.combatant)
    names = [(name, o) for o in options for name in (o, *_OTHER_NAMES.get(o, o).split(", "))]
    for stat in (stat for notation in reversed(notations) for stat in notation.combatant.values()):
        names += [(name, stat.key) for name in (stat.key, *stat.labels, *stat.headings)]
    return {_key(name): Column(option) for name, option in names}


def column_named(heading: str, game: Game | None = None) -> Column | None:
    """The column that a heading names in this game or, with no game, in any game."""
    if len(heading) > _LONGEST_HEADING:
        return None
    key = re.sub(r"^(weapon.*)\((melee|ranged)\)$", r"\2\1", _key(heading))
    if weapon := _WEAPON.fullmatch(key):
        return Column("weapons", (_WEAPON_NAMES.index(weapon[1]), int(weapon[2] or 0)))
    # Brackets may repeat the heading or give a unit: "Move (inches)", but not "HP (mount)".
    if bracketed := re.fullmatch(r"([^(]+)\(([^(]+)\)", key):
        column, remark = column_named(bracketed[1], game), bracketed[2]
        return column if remark in _REMARKS or column_named(remark, game) == column else None
    return _columns(*(one.notation for one in ([game] if game else GAMES.values()))).get(key)


def reader_of(headings: Collection[str], named: Iterable[str], tie: Game) -> Game:
    """The game to read the columns as: the one the file names, else the one that fits the most."""
    for name in named:
        with suppress(UserError):
            return game_named(name)

    def options(game: Game) -> list[str]:
        return [c.option for heading in headings if (c := column_named(heading, game))]

    best = best_fits(tie, options)[0]
    return tie if best.notation is tie.notation else best


def check_edition(headings: Iterable[str], game: Game) -> None:
    """Refuses headings such as `RMC` and `Speed (SPD)`."""
    keys = (_key(heading) for heading in headings if len(heading) <= _LONGEST_HEADING)
    later = [word for key in keys for word in re.split("[()/+]", key) if word in LATER_STATS]
    if later and game.notation is STANDARD:
        raise later_edition(later, "Name,AR,HP,Weapons", "/roster export")


def unknown_note(what: str, headings: Iterable[str], game: Game) -> list[str]:
    """A note that lists the unknown headings, if there are any."""
    names = list(dict.fromkeys(headings))
    if not names:
        return []
    shown = [
        quoted(name) + (_hint(name, _columns(game.notation)) if at < 12 else "")
        for at, name in enumerate(names)
    ]
    return [f"Unknown {what}{'s' if len(names) > 1 else ''} left out: {listed(shown)}."]


def _hint(heading: str, columns: dict[str, Column]) -> str:
    near = get_close_matches(_key(heading[:_LONGEST_HEADING]), columns, n=1, cutoff=0.82)
    return f" (did you mean {columns[near[0]].option}?)" if near else ""


def table_of(roster: Roster) -> list[list[str | int | None]]:
    """A header and a row for each combatant. It has a `game` column, as stats can fit two games."""
    game = GAMES[roster.game]
    own = [stat.key for stat in game.combatant_stats if stat.key not in _OPTIONS]
    options = [option for option in (*_OPTIONS[:2], *own, *_OPTIONS[2:]) if offers(game, option)]
    unused = WOUNDS if not roster.wounded else () if "track" in options else WOUNDS[1:]
    options = [option for option in options if option not in unused]
    table: list[list[str | int | None]] = [[*options, "game"]]
    for combatant in roster.figures:
        values = (value_in(combatant, option) for option in options)
        table.append([*("yes" if value is True else value for value in values), game.title])
    return table
