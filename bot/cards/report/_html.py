"""The report as one self-contained web page, with pictures of the map."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from bot.cards.map_plan import labels_of
from bot.cards.parts.attacks import spoken
from bot.cards.parts.combatants import losses_since, side_mark
from bot.cards.parts.maps import map_file
from bot.cards.report._chart import HEIGHT, chart_of
from bot.cards.report._replay import Frame, frames_of
from bot.cards.report._story import Story
from bot.fight.state import Combatant, Health
from bot.notation.names import listed
from bot.rules.board import Square

_MOST_DIAGRAMS, _MOST_BYTES = 30, 2_000_000
_OFF_THE_MAP = Square(-1, -1)


def html_of(story: Story) -> str:
    frames = list(frames_of(story))
    return _page()(
        story=story,
        table=story.table,
        chart=chart_of(story),
        frames=frames,
        diagrams=_diagrams(story, frames),
        labels=labels_of(story.cast.values()),
        key=story.key(),
        widest_luck=max([1, *(abs(tally.luck or 0) for tally in story.tallies.values())]),
    )


@cache
def _page() -> Callable[..., str]:
    # Most runs of the bot never write a report, and need not pay for the import.
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("bot.cards.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(listed=listed, share=_share, spoken=spoken)
    environment.globals.update(height=HEIGHT, losses_since=losses_since, side_mark=side_mark)
    return environment.get_template("page.html").render


def _share(health: Health) -> int:
    """How much is left, in percent."""
    return 0 if health.down else round(100 * (health.left or 0) / max(1, health.full))


def _diagrams(story: Story, frames: list[Frame]) -> list[tuple[Frame, str]]:
    """The last frame, and as many as fit from the first on, each with its PNG in base 64."""
    drawn: list[tuple[Frame, str]] = []
    for frame in [*frames[-1:], *frames[:-1]][:_MOST_DIAGRAMS]:
        png = b64encode(_picture(story, frame)).decode()
        if drawn and len(png) + sum(len(other) for _, other in drawn) > _MOST_BYTES:
            break
        drawn.append((frame, png))
    return [*drawn[1:], *drawn[:1]]


def _picture(story: Story, frame: Frame) -> bytes:
    """Labels and colours follow from the whole cast, so every picture is given all of it, under
    its last names and sides, with the absent off the map."""
    sides = story.sides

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
