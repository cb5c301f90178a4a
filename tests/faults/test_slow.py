"""A run of the AIs that takes longer than Discord waits. A lock on the file stands for the work."""

import pytest

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.usefixtures("unhurried")]

RUN = "Run the AIs"


async def ais_up(town):
    saloon = town.saloon()
    sheet = {"armor": 6, "hp": 99, "weapons": "Gun 3A 2D ranged"}
    await saloon.do("combatant add", name="Drone", program="tactician", side="Wild", **sheet)
    await saloon.do("combatant add", name="Tex", side="Law", **sheet)
    await saloon.do("map new", name="blank", size="8x8")
    return saloon, await saloon.do("initiative roll", dice="10 5")


async def test_a_quick_run_is_one_reply(town):
    saloon, card = await ais_up(town)
    call = await saloon.press(card, RUN)
    assert "Drone" in (await call.result()).text and not call.deferred


async def test_a_slow_run_shows_that_the_bot_is_at_work(town):
    saloon, card = await ais_up(town)
    before = card.text
    with town.locked():
        call = await saloon.press(card, RUN)
        await call.acknowledged()
        assert call.thinking and not call.original.private
    result = await call.result()
    assert "Drone" in result.text and not (result.private or call.thinking)
    assert card.text == before and not card.deleted and not town.discord.violations


async def test_from_a_private_card_the_sign_is_private_and_the_result_is_not(town):
    saloon, _ = await ais_up(town)
    menu = await (await saloon.press(await saloon.say("turns"), "Catch up")).result()
    with town.locked():
        call = await saloon.press(menu, RUN)
        await call.acknowledged()
        assert call.thinking and call.original.private
    await town.discord.until(lambda: any(not message.private for message in call.messages))
    result = await call.result()
    assert "Drone" in result.text and not (result.dangling or call.thinking)
    assert not town.discord.violations
