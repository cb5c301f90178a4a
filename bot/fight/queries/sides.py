"""Who is on whose side, and whose an objective is."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import count

from bot.fight.games import game_of
from bot.fight.state import Combatant, Fight, Objective
from bot.notation.names import fold, listed


class Sides:
    """A combatant is on the side that its sheet names, else its game's, else its owner's.

    Where that would leave nobody anyone to fight, as under a lone GM, each group is a side.
    """

    def __init__(self, fight: Fight, cast: Iterable[Combatant] | None = None) -> None:
        self._game, self._objectives = game_of(fight.game), fight.objectives
        self._cast = list(fight.combatants.values() if cast is None else cast)
        # A group that is only partly on a game's side, as when one has a program, stays together.
        grouped = (c for c in self._cast if c.group and not c.side)
        self._with_owner = {c.group for c in grouped if self._game.side(c) is None}
        self.keys = {c.id: side_key(self.name(c)) or _owners(c) for c in self._cast}
        # The PCs may be after an objective together, with nobody against them.
        on_a_mission = fight.objectives and any(map(self.name, self._cast))
        if self._all_on_one and not on_a_mission and not any(c.side for c in self._cast):
            self.keys = {c.id: _owners(c) for c in self._cast}
            if self._all_on_one:
                self.keys = {c.id: _group(c) for c in self._cast}

    @property
    def opposed(self) -> bool:
        """Whether there is a side to beat. A game's side, such as the PCs, can't beat itself."""
        names = {side_key(self.name(c)) for c in self._cast}
        return not self._all_on_one and (len(names) > 1 or names == {""})

    @property
    def _all_on_one(self) -> bool:
        return len(set(self.keys.values())) < 2

    def name(self, combatant: Combatant) -> str | None:
        if combatant.side or combatant.group in self._with_owner:
            return combatant.side
        return self._game.side(combatant)

    def label(self, combatant: Combatant) -> str:
        """What to call its side: by its name, or else by its members."""
        mates = (c.group or c.name for c in self._cast if self.together(c, combatant))
        return self.name(combatant) or listed(list(dict.fromkeys(mates)))

    def together(self, one: Combatant, other: Combatant) -> bool:
        """A stat line that is in no fight is on nobody's side."""
        return self.keys.get(one.id) == self.keys.get(other.id, "")

    def has_foe(self, combatant: Combatant) -> bool:
        return any(key != self.keys[combatant.id] for key in self.standing)

    @cached_property
    def standing(self) -> set[str]:
        """The sides that have somebody standing."""
        return {self.keys[c.id] for c in self._cast if not c.down}

    def teams(self) -> list[list[Combatant]]:
        """Each side's members, in the order of joining."""
        teams: dict[str, list[Combatant]] = {}
        for combatant in self._cast:
            teams.setdefault(self.keys[combatant.id], []).append(combatant)
        return list(teams.values())

    @cached_property
    def numbers(self) -> dict[int, int]:
        """Each combatant's side as a number, which picks its zone on a map and its colour. A side
        keeps the one that it has, and a new side gets the lowest that is free."""
        taken: dict[str, int] = {}
        for c in self._cast:
            if c.zone is not None and c.zone not in taken.values():
                taken.setdefault(self.keys[c.id], c.zone)
        free = (number for number in count() if number not in taken.values())
        for key in self.keys.values():
            if key not in taken:
                taken[key] = next(free)
        return {id_: taken[key] for id_, key in self.keys.items()}

    def works_for(self, combatant: Combatant, objective: Objective) -> bool:
        """An objective with no side is for the players' characters."""
        if objective.side is None:
            return not combatant.ai
        return side_key(objective.side) == side_key(self.name(combatant))

    def open_objectives(self, combatant: Combatant, now: Fight | None = None) -> list[Objective]:
        """Those that are for its side and not yet done, in this fight or as it is `now`."""
        objectives = now.objectives if now else self._objectives
        return [o for o in objectives if not o.done and self.works_for(combatant, o)]


@lru_cache(maxsize=1024)
def side_key(name: str | None) -> str:
    """What is compared: `the outlaws` and `Outlaws` are one side."""
    return fold(name[4:] if name[:4].casefold() == "the " else name) if name else ""


def _owners(combatant: Combatant) -> str:
    return f"owner {combatant.owner}" if combatant.owner else _group(combatant)


def _group(combatant: Combatant) -> str:
    return f"group {combatant.group}" if combatant.group else f"entry {combatant.entry}"
