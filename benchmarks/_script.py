"""What the players of one fight do next. It never ends: the hurt are healed before they drop."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any, NamedTuple

_GUN, _BLADE = "Revolver", "Knife"
_ARMS = f"{_GUN} 4A 2D 2x1; {_BLADE} 2A 1D melee"
_KINDS = (
    ("Drifter", f"AR6 HP30; {_ARMS}"),
    ("Bandit", f"AR7 HP30; {_ARMS}"),
    ("Rider", f"AR6 HP30; {_ARMS}; mount King +2; track 30 durable"),
    ("Marshal", f"AR8 HP30; {_ARMS}"),
    ("Outlaw", f"AR6 HP30; {_ARMS}"),
    ("Ripper", "AR7; Claws 3A 1D melee; Bite 2A 2D melee; track 30 frail"),
)
# The worst attack deals 12, so nobody who is healed at this point reaches 30.
BADLY_HURT = 18


class Command(NamedTuple):
    name: str
    options: dict[str, Any]


def posse(size: int) -> str:
    """Two weapons each. A third of them have a Damage Track, and neighbours are enemies."""
    return "\n".join(
        f"{kind} {number} {sheet}; side {'Law' if number % 2 else 'Gang'}"
        for number, (kind, sheet) in enumerate(islice(cycle(_KINDS), size), 1)
    )


class Script:
    """Everyone acts in `order`, so turns and rounds pass as play reaches them."""

    def __init__(self, order: Sequence[str], seed: int) -> None:
        self._order = order
        self._random = random.Random(seed)
        self._turns = 0
        self._empty: set[str] = set()
        self._damage: Counter[str] = Counter()

    @property
    def round(self) -> int:
        return max(self._turns - 1, 0) // len(self._order) + 1

    def chore(self) -> Command | None:
        """The heal or reload that must come before the next attack, if any."""
        for name, damage in self._damage.items():
            if damage >= BADLY_HURT:
                del self._damage[name]
                return Command("heal", {"target": name, "amount": str(damage)})
        if self._up in self._empty:
            name = self._take_turn()
            self._empty.remove(name)
            return Command("reload", {"combatant": name})
        return None

    def action(self) -> Command:
        name, choice = self._take_turn(), self._random.choice
        enemies = [other for other in self._order if _side(other) != _side(name)]
        options: dict[str, Any] = {"target": choice(enemies), "attacker": name}
        if name.startswith("Ripper"):
            options["weapon"] = choice(["Claws", "Bite"])
        elif self._random.random() < 0.2:
            options["weapon"] = _BLADE
        else:
            distance, cover = choice(["short", "medium", "long"]), self._random.random() < 0.3
            options |= {"weapon": _GUN, "range": distance, "cover": cover}
        return Command("attack", options)

    def saw(self, attack: Command, damage: int, *, emptied: bool) -> None:
        self._damage[attack.options["target"]] += damage
        if emptied:
            self._empty.add(attack.options["attacker"])

    @property
    def _up(self) -> str:
        return self._order[self._turns % len(self._order)]

    def _take_turn(self) -> str:
        name = self._up
        self._turns += 1
        return name


def _side(name: str) -> int:
    return int(name.split()[1]) % 2
