"""What people really type, paste and upload, through the commands."""

import pytest

from bot.cards.rosters import export_card


async def test_a_later_word_finds_a_combatant_but_deletes_no_roster(table):
    await table.do("/combatant add name:Black Bart hp:9", "/roster save name:Red Gulch")
    assert "Black Bart takes 2" in await table.do("/damage target:bart amount:2")
    assert "whole name" in await table.refuse("/roster delete name:gulch")
    assert "Red Gulch" in await table.do("/roster list")


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("Équipe Żółw", "Equipe-Zolw.csv"),
        ("Große Ærø Þing", "Grosse-Aero-Thing.csv"),
        ("Doc’s  posse (2) 🦖", "Docs-posse-2.csv"),
        ("../Red-Hand", "Red-Hand.csv"),
        ("恐竜 2", "roster-2.csv"),
        ("🦖", "roster.csv"),
        (None, "template.csv"),
    ],
)
def test_an_export_has_a_readable_name(name, file):
    assert [one.name for one in export_card(name, "csv", b"").files] == [file]
