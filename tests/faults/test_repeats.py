"""The same interaction, delivered again."""

import pytest

from tests.faults.saloon import FIVE_DAMAGE

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def answered(saloon, command, **options):
    call = await saloon.send(command, **options)
    await call.result()
    return call


async def deliver_again(town, calls, saloons):
    """Gives the texts that this added to the channels, private ones included."""
    before = {message for saloon in saloons for message in saloon.channel.messages}
    for call in calls:
        await town.discord.redeliver(call)
    for saloon in saloons:
        await saloon.settled()
    # A clean stop waits for every reply under way.
    await town.restart(kill=False)
    after = [message for saloon in saloons for message in saloon.channel.messages]
    return [m.text for m in after if m not in before and "settled" not in m.text]


@pytest.mark.parametrize("restart", [False, True], ids=["same process", "after a kill"])
async def test_a_repeat_changes_nothing_and_shows_nothing(town, restart):
    duel, hidden = await town.duel(begun=True), await town.duel(hidden=True)
    no_fight = town.saloon()
    pressed = await duel.press(await duel.shot_lined_up(), "Roll")
    await pressed.result()
    calls = [
        pressed,
        await answered(duel, "attack", **FIVE_DAMAGE),
        await answered(duel, "damage", target="Annie", amount="4"),
        await answered(duel, "initiative show"),
        await answered(hidden, "attack", **FIVE_DAMAGE),
        await answered(no_fight, "roll", dice="9d1000"),
        await answered(no_fight, "attack", target="AR 6", weapon="Gun 9A 2D ranged"),
    ]
    # The refusal above would now go through.
    await duel.do("combatant add", name="Annie", hp=10)
    await town.discord.until(lambda: hidden.showing("Tex fires") and len(duel.trackers) == 1)
    states = duel.state, hidden.state
    shown = [list(call.messages) for call in calls]
    if restart:
        await town.restart()
    assert await deliver_again(town, calls, [duel, hidden, no_fight]) == []
    assert (duel.state, hidden.state) == states
    assert [call.messages for call in calls] == shown
    assert duel.trackers == calls[3].messages


async def test_a_repeat_that_arrives_with_the_first_is_one_shot(town):
    saloon = await town.duel()
    call = await saloon.send("attack", **FIVE_DAMAGE)
    for _ in range(5):
        await town.discord.redeliver(call)
    await call.result()
    await saloon.settled()
    assert saloon.wounds == 5 and len(saloon.showing("Tex fires")) == 1


async def test_a_roll_that_was_stored_but_never_shown_comes_back_with_the_same_dice(town):
    saloon = town.saloon()
    lost = town.discord.faults.fail("POST", "/callback", status=502, times=99)
    call = await saloon.send("roll", dice="1d1000000")
    await town.discord.until(lambda: lost.hits)
    await town.restart()
    town.discord.faults.clear()
    ((stored,),) = town.sql("SELECT events FROM receipts WHERE interaction_id = ?", call.id)
    await town.discord.redeliver(call)
    await town.discord.until(lambda: saloon.showing("1d1000000"))
    (card,) = saloon.channel.messages
    assert f'"total":{card.embeds[0]["title"]}' in stored


async def test_a_repeat_fills_the_placeholder_that_a_killed_bot_left(town):
    saloon = await town.duel()
    with town.locked():
        call = await saloon.send("attack", **FIVE_DAMAGE)
        await call.acknowledged()
        await town.bot.kill()
    await town.bot.start()
    await town.discord.redeliver(call)
    card = await call.result()
    assert card is call.original and "3 hits · 5 damage" in card.text
    assert saloon.wounds == 5


async def test_a_command_turned_away_by_a_full_disk_is_not_applied_by_a_repeat(town):
    saloon = await town.duel()
    town.bot.limit_file_size(1)
    call = await answered(saloon, "attack", **FIVE_DAMAGE)
    town.bot.limit_file_size(None)
    assert "Nothing was changed" in call.original.text
    await town.discord.redeliver(call)
    await saloon.settled()
    assert saloon.wounds == 0
