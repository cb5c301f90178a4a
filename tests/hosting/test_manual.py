"""The figures that the host's pages repeat."""

import re
from pathlib import Path

from bot.store.files import COPY_DAYS

DOCS = Path(__file__).parents[2] / "docs"


def test_hosting_gives_the_rate_that_was_measured():
    hosting, speed = (
        re.findall(r"(\w+) actions a second", (DOCS / page).read_text())
        for page in ("hosting.md", "speed.md")
    )
    assert hosting == speed != []


def test_the_pages_say_how_long_the_bots_copies_are_kept():
    assert f"once it is {COPY_DAYS} days old" in (DOCS / "hosting.md").read_text()
    assert f"{COPY_DAYS} days after it was made" in (DOCS / "privacy.md").read_text()
