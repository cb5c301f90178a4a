"""Pings and reminders, from the real process."""

import pytest

from tests.faults.saloon import FIVE_DAMAGE

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.usefixtures("unhurried")]


async def test_after_a_defer_the_ping_is_a_new_message_since_an_edit_pings_nobody(town):
    away = town.discord.user("Away")
    saloon = await town.duel(begun=True, player=away)
    with town.locked():
        shot = await saloon.send("attack", **FIVE_DAMAGE)
        await shot.acknowledged()
    await town.discord.until(lambda: saloon.showing("Tex fires"))
    (card,) = saloon.showing("Tex fires")
    assert shot.deferred and shot.original.deleted and not card.dangling
    assert card.allowed_mentions["users"] == [away.id] and card.files


async def test_a_reminder_that_fell_due_while_the_bot_was_down_is_sent_once(town):
    away = town.discord.user("Away")
    saloon, gone = [await town.duel(begun=True, player=away) for _ in range(2)]
    for table in (gone, saloon):
        await table.do("encounter rules", remind=24)
        await table.do("attack", **FIVE_DAMAGE)
    town.discord.faults.fail("POST", f"/channels/{gone.channel.id}/messages", status=403)
    town.sql("UPDATE seats SET remind_at = remind_at - 86400")
    await town.restart()
    await town.discord.until(lambda: saloon.showing("A reminder"))
    await town.restart()
    await saloon.do("condition add", combatant="Tex", name="Dazed")
    await saloon.settled()
    (reminder,) = saloon.showing("A reminder")
    assert reminder.allowed_mentions["users"] == [away.id] and not gone.showing("A reminder")


@pytest.mark.parametrize("why", ["not on the server", "no permission"])
async def test_where_the_bot_cant_post_setting_a_reminder_says_so(town, why):
    saloon = town.saloon(town.discord.server(installed=why == "no permission").channel())
    saloon.channel.permissions.send_messages = why != "no permission"
    refusal = await saloon.say("encounter rules", remind=24)
    assert refusal.private and "can't post here" in refusal.text
