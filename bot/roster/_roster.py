"""A saved posse, the sample ones, and what reading a file gives."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

from bot.errors import UserError
from bot.fight.games import GAMES
from bot.fight.games.game import Game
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
}


@dataclass(frozen=True, slots=True)
class Roster:
    """`game` is a key of `GAMES`. The combatants are checked, and in canonical form."""

    game: str
    figures: tuple[Draft, ...]

    @property
    def size(self) -> int:
        """How many combatants it deploys."""
        return sum(combatant.count or 1 for combatant in self.figures)

    @property
    def wounded(self) -> bool:
        return any(one.damage_taken or one.boxes_marked for one in self.figures)


@dataclass(frozen=True, slots=True)
class Reading:
    """The notes are plain text: whatever in the file was left out or had to be assumed."""

    roster: Roster
    notes: tuple[str, ...] = ()


def offered_game(key: str) -> Game:
    if key not in GAMES:
        raise UserError(
            f"That roster is for {key}, a game that this bot no longer offers. "
            "Ask the bot's host to bring the game back.",
            "/roster list",
        )
    return GAMES[key]


def deployed_names(combatant: Draft) -> list[str]:
    if combatant.count is None:
        return [combatant.name or ""]
    return [f"{combatant.name} {number}" for number in range(1, combatant.count + 1)]


def describe(combatant: Draft, notation: Notation) -> str:
    """`Ripper x4: AR 6 · HP 5 · Claws 2A 1D melee`. A hidden combatant's stats are in it too."""
    options = combatant.options
    stats = [stat.write(options[key]) for key, stat in notation.combatant.items() if key in options]
    stats += [
        phrase.format(options[option])
        for option, phrase in _PHRASES.items()
        if options.get(option, False) is not False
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
