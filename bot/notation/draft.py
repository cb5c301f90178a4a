"""A sheet as someone wrote it down: the options of `/combatant add`, not yet checked."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

# The options that are yes or no.
FLAGS = ("ai", "hidden")
# The options that are no part of a sheet: the wounds that a combatant arrives with.
WOUNDS = ("damage_taken", "boxes_marked")
# What lasts from fight to fight. Like the wounds, the conditions are no part of a sheet.
LASTING, NOTES = "lasting_conditions", "notes"


@dataclass(frozen=True, slots=True, kw_only=True)
class Draft:
    """`None` is an option left out. `weapons` and `track` are stat lines."""

    name: str | None = None
    count: int | None = None
    stats: dict[str, int] = field(default_factory=dict)
    weapons: str | None = None
    mount: str | None = None
    track: str | None = None
    ai: bool | None = None
    program: str | None = None
    group: str | None = None
    side: str | None = None
    hidden: bool | None = None
    damage_taken: int | None = None
    boxes_marked: int | None = None
    lasting_conditions: str | None = None
    notes: str | None = None

    @classmethod
    def of(cls, **options: Any) -> "Draft":
        """From options as they are typed, where each stat goes by its own key."""
        return cls().with_options(options)

    def with_options(self, options: Mapping[str, Any]) -> "Draft":
        others = {key: value for key, value in options.items() if key in OPTIONS}
        if isinstance(others.get(NOTES), int):  # a game may have a stat of that name
            del others[NOTES]
        stats = {key: n for key, n in options.items() if key not in others and n is not None}
        return replace(self, stats=self.stats | stats, **others)

    @property
    def options(self) -> dict[str, Any]:
        """Those that were not left out, as `of` takes them."""
        values = {key: getattr(self, key) for key in OPTIONS[:2]} | self.stats
        values |= {key: value for key in OPTIONS[2:] if (value := getattr(self, key)) is not None}
        return {key: value for key, value in values.items() if value is not None}


OPTIONS = tuple(one.name for one in fields(Draft) if one.name != "stats")
