"""Health over time, laid out for SVG.

Across is in percent and down is in pixels, so the chart fills any width and its text never scales.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import ceil

from bot.cards.report._ledger import Round
from bot.cards.report._story import Story
from bot.fight import events as ev
from bot.fight.state import Combatant, Health

HEIGHT = 200
# The page has this many dashes and markers. More lines than that go on further panels.
_STYLES = 6
# Past this many lines, a pack reads better on a panel and a scale of its own.
_SHARED = 4
_MARKERS = 12
_LABELS = 10
# Lines with equal health, such as a pack's, would otherwise hide one another.
_NUDGE = 2.5

_Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Line:
    combatant: Combatant
    path: str
    markers: list[_Point]


@dataclass(frozen=True, slots=True)
class Panel:
    lines: list[Line]
    levels: list[tuple[int, float]]  # a value, and how far down it is


@dataclass(frozen=True, slots=True)
class Chart:
    panels: list[Panel]
    bands: list[tuple[str, float, float]]  # a round's label, start and width
    unplotted: list[str]


def chart_of(story: Story) -> Chart:
    traces, rounds = _traces(story)
    plotted = [c for c in story.cast.values() if c.id in traces and not c.veil]
    width, every = 100 / max(1, len(rounds)), ceil(len(rounds) / _LABELS)
    bands = [
        (str(round_.number or "Set-up"), round(index * width, 2), round(width, 2))
        for index, round_ in enumerate(rounds)
        if index % every == 0
    ]
    panels = [_panel(story, batch, traces, width) for batch in _batches(story, plotted)]
    unplotted = [c.name for c in story.cast.values() if c.veil or c.id not in traces]
    return Chart(panels, bands, unplotted)


def _traces(story: Story) -> tuple[dict[int, list[_Point]], list[Round]]:
    """Each combatant's health against time in rounds, and the rounds that the time runs over."""
    traces: dict[int, list[_Point]] = {}
    rounds: list[Round] = []
    for round_ in story.rounds:
        moves = []
        step = 0
        for id_, left in _readings(round_):
            trace = traces.setdefault(id_, [])
            if not trace or trace[-1][1] != left:
                step += bool(trace)
                moves.append((trace, len(trace), step))
                trace.append((0, left))
        # A round's changes are spread over it, so their times wait until all are counted.
        for trace, index, at in moves:
            trace[index] = (len(rounds) + at / (step + 1), trace[index][1])
        if round_.number or step:
            rounds.append(round_)
    return traces, rounds


def _readings(round_: Round) -> Iterator[tuple[int, int]]:
    for event in round_.standing():
        healths: list[tuple[int, Health]] = []
        match event:
            case ev.SheetsChanged():
                healths = [(c.id, c.health) for c in event.combatants]
            case ev.Attacked() | ev.Harmed():
                healths = [(harm.who.id, harm.after) for harm in event.harms if harm.who.id]
        for id_, health in healths:
            if (left := health.left) is not None:
                yield id_, 0 if health.down else left


def _batches(story: Story, plotted: list[Combatant]) -> list[list[Combatant]]:
    """Panels that keep a side together where it fits, and split it evenly where not."""
    by_side: defaultdict[str, list[Combatant]] = defaultdict(list)
    for combatant in plotted:
        by_side[story.sides.keys[combatant.id]].append(combatant)
    batches: list[list[Combatant]] = []
    for side in by_side.values():
        room = _STYLES if len(side) == 1 else _SHARED
        if batches and len(batches[-1]) + len(side) <= room:
            batches[-1] += side
        else:
            size = ceil(len(side) / ceil(len(side) / _STYLES))
            batches += [side[start : start + size] for start in range(0, len(side), size)]
    return batches


def _panel(
    story: Story, batch: list[Combatant], traces: dict[int, list[_Point]], width: float
) -> Panel:
    most = max(1, *(left for c in batch for _, left in traces[c.id]))
    gaps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    gap = next(gap for gap in gaps if gap * 6 >= most)
    top = ceil(most / gap) * gap
    lines = []
    for index, c in enumerate(batch):
        trace = traces[c.id]
        equals = [other.id for other in batch if traces[other.id][0][1] == trace[0][1]]
        nudge = (equals.index(c.id) - (len(equals) - 1) / 2) * _NUDGE
        points = [
            (round(at * width, 2), round(HEIGHT * (1 - left / top) + nudge * bool(left), 1))
            for at, left in trace
        ]
        lines.append(_line(c, points, index, goes_on=not story.status(c.id)))
    levels = [(level, round(HEIGHT * (1 - level / top), 1)) for level in range(0, top + 1, gap)]
    return Panel(lines, levels)


def _line(combatant: Combatant, points: list[_Point], index: int, *, goes_on: bool) -> Line:
    (start, level), *changes = points
    path = f"M{start} {level}" + "".join(f"H{x}V{y}" for x, y in changes)
    markers = changes[:: -ceil(len(changes) / _MARKERS)] if changes else []
    if goes_on:
        path += "H100"
        last, level = points[-1]
        markers.append((max(last, 100 - 3 * index), level))
    return Line(combatant, path, markers or points)
