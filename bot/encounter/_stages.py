"""The order as stages. A stage is a run of entries that may act in any order: a whole phase, or
else a single entry."""

from collections.abc import Iterator
from itertools import groupby
from typing import ClassVar

from bot.encounter.games import GAMES
from bot.encounter.state import Combatant, Fight

Stage = list[int]


class Stages:
    """Who stands where. One action asks many times, so the last answers are kept while the cast
    and the order, which are never changed in place, are the same objects."""

    _cast: ClassVar[tuple[object, dict[int, list[Combatant]]]] = None, {}
    _order: ClassVar[tuple[object, list[Stage]]] = None, []

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.game = GAMES[fight.game]
        cast, self.standing = Stages._cast
        if cast is not fight.combatants:
            self.standing = {}
            for combatant in fight.combatants.values():
                if not combatant.down:
                    self.standing.setdefault(combatant.entry, []).append(combatant)
            Stages._cast = fight.combatants, self.standing
        entries, self._stages = Stages._order
        if entries is not fight.order:
            runs = groupby(fight.order, lambda entry: entry.phase or entry.id)
            self._stages = [[entry.id for entry in run] for _, run in runs]
            Stages._order = fight.order, self._stages
        self._at = next((i for i, s in enumerate(self._stages) if fight.turn in s), -1)
        self.here: Stage = self._stages[self._at] if self._at >= 0 else []

    def members(self, stage: Stage) -> list[Combatant]:
        return [c for entry in stage for c in self.standing.get(entry, ())]

    def acted(self, stage: Stage) -> bool:
        return all(
            c.entry in self.fight.done or self.game.has_acted(c) for c in self.members(stage)
        )

    def onward(self) -> Stage:
        """This stage, beginning with the current entry."""
        at = self.here.index(self.fight.turn) if self.fight.turn in self.here else 0
        return self.here[at:] + self.here[:at]

    def above(self) -> list[int]:
        """The entries of the stages before this one."""
        return [entry for stage in self._stages[: max(0, self._at)] for entry in stage]

    def waiting(self, stage: Stage) -> list[int]:
        """Its entries whose turn is not over and that could still attack."""
        ready = (c.entry for c in self.members(stage) if self.game.ready(c, "attack"))
        return [entry for entry in dict.fromkeys(ready) if entry not in self.fight.done]

    def ahead(self) -> Iterator[tuple[Stage, bool]]:
        """The stages that are owed a turn, then next round's first, which is flagged."""
        for stage in self._stages:
            owed = (entry in self.standing and entry not in self.fight.done for entry in stage)
            if stage is not self.here and any(owed):
                yield stage, False
        if first := next((stage for stage in self._stages if self.members(stage)), None):
            yield first, True

    def up_next(self) -> tuple[Stage, bool]:
        """The stage that an action would pass the turn to, and whether that starts a round.

        None until this one has acted, nor for an entry that stands alone: its second action is
        more likely a slip.
        """
        if self.acted(self.here) and self.standing.keys() != {self.fight.turn}:
            for stage, new_round in self.ahead():
                if new_round or not self.acted(stage):
                    return stage, new_round
        return [], False
