"""The map as each round left it, replayed from the events that stand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bot.cards.parts.maps import Marks
from bot.cards.report._ledger import ActionEvent
from bot.cards.report._story import Story, note_in
from bot.fight import events as ev
from bot.fight.state import Combatant, Map, Objective, Who
from bot.rules.board import Square

_MOST_MARKS = 200  # of paths, and of shots. With no initiative, a whole fight is one round.
_SHOWN = ActionEvent | ev.Harmed | ev.Placed | ev.Left | ev.MapChanged | ev.ObjectiveChanged


@dataclass(frozen=True, slots=True)
class Frame:
    """One moment on a map, with the moves and attacks of its round so far."""

    index: int  # of its round in the story
    title: str
    map: Map
    cast: dict[int, Combatant]  # those on the map
    objectives: tuple[Objective, ...]
    marks: Marks

    @property
    def places(self) -> str:
        things = [f"{c.name}{' down' * c.down} at {c.at}" for c in self.cast.values()]
        return ", ".join([*things, *(f"{o.name} at {o.at}" for o in self.objectives if o.at)])


def frames_of(story: Story) -> Iterator[Frame]:
    """The set-up, and each round in which something happened: once for each map that it was on."""
    replay = _Replay()
    for index, round_ in enumerate(story.rounds):
        for event in round_.standing():
            if isinstance(event, ev.MapChanged) and not event.painted and replay.busy:
                yield from replay.frame(index, f"{round_.name}, before the map was changed")
            replay.take(event)
        if not round_.number or any(isinstance(event, _SHOWN) for event in round_.standing()):
            yield from replay.frame(index, round_.name)


@dataclass(slots=True)
class _Replay:
    map: Map | None = None
    cast: dict[int, Combatant] = field(default_factory=dict)
    objectives: dict[str, Objective] = field(default_factory=dict)
    trails: list[tuple[int, Sequence[Square]]] = field(default_factory=list)
    shots: list[tuple[int, Square, Square, bool]] = field(default_factory=list)
    busy: bool = False  # somebody has acted since the last frame

    def frame(self, index: int, title: str) -> Iterator[Frame]:
        """Its marks are not in the next one."""
        trails = [(id_, path) for id_, path in self.trails if len(path) > 1]
        marks = Marks(trails=trails[-_MOST_MARKS:], shots=self.shots[-_MOST_MARKS:])
        self.trails, self.shots, self.busy = [], [], False
        if self.map:
            cast = {id_: c for id_, c in self.cast.items() if c.at}
            yield Frame(index, title, self.map, cast, tuple(self.objectives.values()), marks)

    def take(self, event: ev.Event) -> None:
        note_in(self.cast, event)
        self.busy |= isinstance(event, ActionEvent)
        match event:
            case ev.MapChanged():
                self.map = event.map
                if not event.painted:
                    self.cast = {id_: replace(c, at=None) for id_, c in self.cast.items()}
                    self.objectives = {k: replace(o, at=None) for k, o in self.objectives.items()}
            case ev.Placed():
                for spot in event.spots:
                    self._put(spot.who, spot.at)
            case ev.Moved():
                self._put(event.who, event.path[-1])
                self.trails.append((event.who.id, event.path))
            case ev.Attacked():
                one, other = self.cast.get(event.attacker.id), self.cast.get(event.target.id)
                if one and other and one.at and other.at:
                    self.shots.append((one.id, one.at, other.at, event.result.damage > 0))
            case ev.Left():
                for who in event.who:
                    self.cast.pop(who.id, None)
            case ev.ObjectiveChanged(how="removed"):
                self.objectives.pop(event.objective.name, None)
            case ev.ObjectiveChanged(objective=goal) | ev.Acted(objective=goal) if goal:
                self.objectives[goal.name] = goal

    def _put(self, who: Who, at: Square) -> None:
        if who.id in self.cast:
            self.cast[who.id] = replace(self.cast[who.id], at=at)
