"""A sheet as someone wrote it down: the options of `/combatant add`, not yet checked."""

from dataclasses import dataclass

from bot.notation.declared import Extra


@dataclass(frozen=True, slots=True, kw_only=True)
class Draft:
    """`None` is an option left out. `weapons` and `track` are stat lines."""

    name: str | None = None
    count: int | None = None
    armor: int | None = None
    hp: int | None = None
    move: int | None = None
    weapons: str | None = None
    mount: str | None = None
    mount_melee: int | None = None
    mount_move: int | None = None
    track: str | None = None
    ballistic: int | None = None
    toughness: int | None = None
    defence: int | None = None
    ai: bool | None = None
    program: str | None = None
    group: str | None = None
    side: str | None = None
    hidden: bool | None = None
    damage_taken: int | None = None
    boxes_marked: int | None = None
    extra: Extra = ()


# The options that are yes or no.
FLAGS = ("ai", "hidden")
# The options that are no part of a sheet: the wounds that a combatant arrives with.
WOUNDS = ("damage_taken", "boxes_marked")
