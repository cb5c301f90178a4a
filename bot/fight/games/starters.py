"""Texts that work as they stand, for somebody to make a game of their own from."""

from collections.abc import Collection
from itertools import count

import tomli_w

from bot import limits
from bot.fight.games.file import VERSION
from bot.fight.games.game import Game
from bot.notation.names import exact, tidy

_SMALL_GAME = """
# Every combatant also has HP and Move.
[stats]
armor = { labels = ["Armor", "AR"], min = 1, max = 6, example = 4 }

[weapon_stats]
shots = { labels = ["Shots", "S"], min = 1, max = 10, example = 3 }
power = { labels = ["Power", "P"], min = 1, max = 10, default = 1 }

# Roll a d6 for each Shot. A die hits if it reaches the target's Armor, or 1 more in cover.
[rolls.hit]
die = 6
dice = { Shots = "weapon.shots" }
needs = { Armor = "target.armor", cover = "cover" }
critical = "face = 6"

# Each hit deals the weapon's Power, and a 6 deals 1 more.
[values]
damage = "hit.successes * weapon.power + hit.criticals"
"""


def small_game(taken: Collection[str]) -> str:
    return tomli_w.dumps({"version": VERSION, "name": _free("Our game", taken)}) + _SMALL_GAME


def variant_of(base: Game, taken: Collection[str]) -> str:
    """It changes nothing yet. Its comments hold two of the base's rules, ready to change."""
    title = base.title
    head = {"version": VERSION, "name": _free(f"Our {title}", taken), "based_on": title}
    name, roll = next(iter(base.file.rolls.items()))
    rules = {
        "rolls": {name: {"die": int(roll.die) if roll.die.isdecimal() else tidy(roll.die)}},
        "values": {"damage": tidy(base.file.values["damage"])},
    }
    hints = [
        "Write only what differs. /game export has every rule of the game.",
        "To change one of these, take the # off both its lines.",
        "",
        *tomli_w.dumps(rules).splitlines(),
    ]
    return tomli_w.dumps(head) + "\n".join(hint and f"# {hint}" for hint in hints)


def _free(name: str, taken: Collection[str]) -> str:
    name = name[: limits.NAME - 4].rstrip()
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(name for name in names if not exact(name, taken))
