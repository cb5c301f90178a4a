"""Putting the files together, within an upload limit."""

from dataclasses import dataclass
from io import BytesIO
from typing import Literal
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bot.cards.report._html import html_of
from bot.cards.report._json import json_of
from bot.cards.report._markdown import markdown_of
from bot.cards.report._story import story_of
from bot.cards.report._tallies import Tally
from bot.errors import UserError
from bot.fight.queries.view import View

Format = Literal["html", "markdown", "json"]

_Files = tuple[tuple[str, bytes], ...]
_WRITERS = {"html": ("html", html_of), "markdown": ("md", markdown_of), "json": ("json", json_of)}


@dataclass(frozen=True, slots=True)
class Report:
    """`title`, `outcome` and the names are plain text, and may hold what users typed."""

    title: str
    outcome: str
    rounds: int
    tallies: tuple[Tally, ...]
    files: _Files
    caveat: str = ""  # what the tallies leave out


def report_of(view: View, most_bytes: int, only: Format | None = None) -> Report:
    """All three files or `only` one, zipped if they pass `most_bytes`."""
    story = story_of(view)
    files: _Files = tuple(
        (f"battle-report.{ending}", write(story).encode())
        for format_, (ending, write) in _WRITERS.items()
        if only in (None, format_)
    )
    if sum(len(content) for _, content in files) > most_bytes:
        files = (("battle-report.zip", _zipped(files, most_bytes)),)
    tallies, caveat = tuple(story.tallies.values()), story.caveat
    return Report(story.title, story.outcome, story.rounds_played, tallies, files, caveat)


def _zipped(files: _Files, most_bytes: int) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files:
            # With only a name, zipfile adds the current time, so one fight's zips would differ.
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    if (size := buffer.tell()) > most_bytes:
        raise UserError(
            f"This report is too large to attach: {size:,} bytes even as a zip, "
            f"and the limit here is {most_bytes:,}."
        )
    return buffer.getvalue()
