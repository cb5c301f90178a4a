"""The card of `/encounter report`."""

import pytest


@pytest.mark.parametrize(
    ("option", "endings"),
    [
        ("", ["html", "md", "json"]),
        ("format:html", ["html"]),
        ("format:markdown", ["md"]),
        ("format:json", ["json"]),
    ],
)
async def test_it_has_the_summary_and_the_files_that_were_asked_for(duel, option, endings):
    card = await duel.do(f"/encounter report {option}")
    assert [file.filename for file in card.card.attachments] == [
        f"battle-report.{ending}" for ending in endings
    ]
    assert "Tex · dealt 0 · took 0" in card
    assert ("download the HTML file and open it in a browser" in card) == ("html" in endings)
