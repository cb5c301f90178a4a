"""Who the chart says would go down."""

import pytest

from bot.cards.pictures import _paint

RIDER = "hp:10 mount:King mount_melee:4 track:4"


@pytest.mark.parametrize(
    ("name", "sheet", "text", "chart"),
    [
        ("Kit", RIDER, "Kit's mount", "Kit's mount"),
        ("Kit", "hp:4", "Kit", "Kit"),
        ("龙", RIDER, "龙's mount", "the mount"),
        ("W" * 60, RIDER, "W's mount", "the mount"),
        ("龙", "hp:4", "龙", "the target"),
    ],
)
async def test_the_chart_names_whom_the_text_does(duel, monkeypatch, name, sheet, text, chart):
    lettered, lettering = [], _paint.lettering
    monkeypatch.setattr(_paint, "lettering", lambda *a: lettered.append(a[0]) or lettering(*a))
    await duel.do(f"/combatant add name:{name} armor:6 {sheet}")
    card = await duel.do(f"/odds attacker:Tex target:{name} weapon:Revolver")
    assert text in card
    assert lettered[-1].startswith(f"Downs {chart}: ")
