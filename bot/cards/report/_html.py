"""The report as one self-contained web page."""

from functools import cache
from typing import TYPE_CHECKING

from bot.cards._attacks import spoken
from bot.cards.report._chart import HEIGHT, chart_of
from bot.cards.report._diagrams import diagrams_of
from bot.cards.report._key import key_of
from bot.cards.report._story import Story
from bot.cards.report._table import table_of
from bot.encounter.state import Health
from bot.notation.names import listed

if TYPE_CHECKING:
    from jinja2 import Template


def html_of(story: Story) -> str:
    return _page().render(
        story=story,
        table=table_of(story),
        chart=chart_of(story),
        diagrams=diagrams_of(story),
        key=key_of(story),
        sheets=story.sheets(),
        widest_luck=max([1, *(abs(tally.luck or 0) for tally in story.tallies.values())]),
    )


@cache
def _page() -> "Template":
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
    environment.globals.update(height=HEIGHT)
    return environment.get_template("page.html")


def _share(health: Health) -> int:
    """How much is left, in percent."""
    return 0 if health.down else round(100 * (health.left or 0) / max(1, health.full))
