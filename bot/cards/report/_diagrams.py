"""The page's pictures of the map, within a bound on their number and size."""

from base64 import b64encode
from dataclasses import dataclass, replace

from bot.cards._combatants import side_mark
from bot.cards._labels import labels_of
from bot.cards.maps import map_file
from bot.cards.report._replay import Frame, frames_of
from bot.cards.report._story import Story
from bot.encounter.sides import Sides
from bot.encounter.state import Combatant
from bot.rules.board import Square

_MOST, _MOST_BYTES = 30, 2_000_000
_OFF_THE_MAP = Square(-1, -1)


@dataclass(frozen=True, slots=True)
class Diagram:
    frame: Frame
    png: str  # in base 64


@dataclass(frozen=True, slots=True)
class Diagrams:
    drawn: list[Diagram]
    left_out: int
    tokens: dict[int, tuple[str, str]]  # each combatant's mark and label

    def of_round(self, index: int) -> list[Diagram]:
        return [diagram for diagram in self.drawn if diagram.frame.index == index]


def diagrams_of(story: Story) -> Diagrams:
    """The last one, and as many as fit from the first on."""
    frames = list(frames_of(story))
    sides = Sides(story.fight, story.cast.values())
    drawn: list[Diagram] = []
    for frame in [*frames[-1:], *frames[:-1]][:_MOST]:
        diagram = Diagram(frame, b64encode(_picture(story, sides, frame)).decode())
        if drawn and sum(len(one.png) for one in (*drawn, diagram)) > _MOST_BYTES:
            break
        drawn.append(diagram)
    labels = labels_of(story.cast.values())
    tokens = {id_: (side_mark(sides, c), labels[id_]) for id_, c in story.cast.items()}
    return Diagrams([*drawn[1:], *drawn[:1]], len(frames) - len(drawn), tokens)


def _picture(story: Story, sides: Sides, frame: Frame) -> bytes:
    """Labels and colours follow from the whole cast, so every picture is given all of it, under
    its last names and sides, with the absent off the map."""

    def token(last: Combatant) -> Combatant:
        then = frame.cast.get(last.id) or replace(last, at=_OFF_THE_MAP)
        return replace(then, name=last.name, side=sides.keys[last.id], zone=sides.numbers[last.id])

    fight = replace(
        story.fight,
        map=frame.map,
        combatants={id_: token(c) for id_, c in story.cast.items()},
        objectives=frame.objectives,
        round=story.rounds[frame.index].number,
    )
    return map_file(fight, frame.marks).data
