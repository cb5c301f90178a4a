"""A saved posse, and what reading a file gives."""

from dataclasses import dataclass

from bot.encounter.sheets import given
from bot.notation.draft import Draft

_PHRASES = {
    "armor": "AR {}",
    "hp": "HP {}",
    "move": "Move {}",
    "ballistic": "Ballistic {}",
    "toughness": "Toughness {}",
    "defence": "Defence {}",
    "weapons": "{}",
    "mount": "riding {}",
    "mount_melee": "mount melee {}",
    "track": "track {}",
    "ai": "AI",
    "program": "program: {}",
    "group": "group {}",
    "side": "side {}",
    "hidden": "hidden",
}


@dataclass(frozen=True, slots=True)
class Roster:
    """`game` is a key of `GAMES`. Figures are checked, and each has only one spelling."""

    game: str
    figures: tuple[Draft, ...]

    @property
    def size(self) -> int:
        """How many combatants it deploys."""
        return sum(figure.count or 1 for figure in self.figures)


@dataclass(frozen=True, slots=True)
class Reading:
    """The notes are plain text: whatever in the file was left out or had to be assumed."""

    roster: Roster
    notes: tuple[str, ...] = ()


def deployed_names(figure: Draft) -> list[str]:
    if figure.count is None:
        return [figure.name or ""]
    return [f"{figure.name} {number}" for number in range(1, figure.count + 1)]


def describe(figure: Draft) -> str:
    """`Ripper x4: AR 6 · HP 5 · Claws 2A 1D melee`. A hidden figure's stats are in it too."""
    options = given(figure)
    stats = [
        phrase.format(options[option])
        for option, phrase in _PHRASES.items()
        if options.get(option, False) is not False
    ]
    count = f" x{figure.count}" if figure.count else ""
    return f"{figure.name}{count}: {' · '.join(stats) or 'no stats'}"
