"""A saved posse, the sample ones, and what reading a file gives."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

from bot.notation.declared import Notation
from bot.notation.draft import Draft

_PHRASES = {
    "weapons": "{}",
    "mount": "riding {}",
    "track": "track {}",
    "ai": "AI",
    "program": "program: {}",
    "group": "group {}",
    "side": "side {}",
    "hidden": "hidden",
    "damage_taken": "{} damage taken",
    "boxes_marked": "{} marked",
    "lasting_conditions": "lasting: {}",
    "notes": "notes: {}",
}


@dataclass(frozen=True, slots=True)
class Roster:
    """`game` is a game's key. The combatants were checked against it, and are in canonical form."""

    game: str
    figures: tuple[Draft, ...]

    @property
    def size(self) -> int:
        """How many combatants it deploys."""
        return sum(combatant.count or 1 for combatant in self.figures)

    @property
    def wounded(self) -> bool:
        return any(one.damage_taken or one.boxes_marked for one in self.figures)

    @property
    def version(self) -> int:
        """The lowest version of the file format that holds it, so that older bots may read it."""
        if any(one.lasting_conditions or one.notes for one in self.figures):
            return 3
        return 2 if self.wounded else 1


@dataclass(frozen=True, slots=True)
class Reading:
    """The notes are plain text: whatever in the file was left out or had to be assumed."""

    roster: Roster
    notes: tuple[str, ...] = ()


def deployed_names(combatant: Draft) -> list[str]:
    if combatant.count is None:
        return [combatant.name or ""]
    return [f"{combatant.name} {number}" for number in range(1, combatant.count + 1)]


def describe(combatant: Draft, notation: Notation | None) -> str:
    """`Ripper x4: AR 6 · HP 5 · Claws 2A 1D melee`. A hidden combatant's stats are in it too."""
    options = combatant.options
    stats, known = (notation.write(combatant.stats), notation.keys) if notation else ([], ())
    stats += [f"{key} {value}" for key, value in combatant.stats.items() if key not in known]
    stats += [
        phrase.format(options[option])
        for option, phrase in _PHRASES.items()
        if options.get(option, False) is not False and option not in combatant.stats
    ]
    count = f" x{combatant.count}" if combatant.count else ""
    return f"{combatant.name}{count}: {' · '.join(stats) or 'no stats'}"


# Always there to deploy.
SAMPLES = {
    name: Roster(sample["game"], tuple(Draft.of(**figure) for figure in sample["figures"]))
    for name, sample in tomllib.loads(
        (files(__package__) / "samples.toml").read_text("utf-8")
    ).items()
}
