"""`press Next` and `press End turn` find the button by what it does."""

import pytest

from bot.practice.script import play_lines


@pytest.mark.parametrize("label", ["Next", "end turn"])
async def test_either_word_ends_the_turn_from_either_kind_of_card(duel, label):
    script = f"press {label}\n2> /attack target:Tex dice:2 3\n2> press {label}"
    assert [played.refused async for played in play_lines(duel.practice, script)] == [False] * 3
    assert await duel.turn() == (2, "Tex")
    await duel.press(await duel.do("/encounter show"), label)
    assert await duel.turn() == (2, "Bandit")


async def test_a_newer_button_with_the_word_in_its_label_comes_first(table):
    await table.do("/initiative roll names:Tex, Next Door dice:3 9", "/initiative show")
    (played,) = [played async for played in play_lines(table.practice, "press Next")]
    assert "has no weapon yet" in played.messages[0].embeds[0].description
    assert await table.turn() == (1, "Next Door")
