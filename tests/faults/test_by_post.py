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


@pytest.mark.parametrize("trouble", ["a 503", "a 503 after it landed", "a crash", "a late crash"])
async def test_a_reminder_that_meets_trouble_is_tried_again_and_shows_once(town, trouble):
    saloon = await town.duel(begun=True, player=town.discord.user("Away"))
    await saloon.do("encounter rules", remind=24)
    await saloon.do("attack", **FIVE_DAMAGE)
    await town.bot.stop()
    faults, post = town.discord.faults, ("POST", f"/channels/{saloon.channel.id}/messages")
    landed = trouble in ("a 503 after it landed", "a late crash")
    if "503" in trouble:
        fault = faults.fail(*post, status=503, after=landed)
    else:
        fault = faults.delay(*post, 60, after=landed)
    here = f"WHERE channel_id = {saloon.channel.id}"
    town.sql(f"UPDATE seats SET remind_at = remind_at - 86400 {here}")
    await town.bot.start()
    await town.discord.until(lambda: fault.hits and len(saloon.showing("A reminder")) == landed)
    await town.bot.kill()
    town.sql(f"UPDATE seats SET retry_at = retry_at - 60 {here}")
    await town.bot.start()
    await town.discord.until(lambda: town.sql(f"SELECT 1 FROM seats {here} AND reminded = turn"))
    assert len(saloon.showing("A reminder")) == 1


async def test_where_the_bot_cant_post_no_ping_is_left_for_it_to_post(town):
    here = town.discord.user("Here")
    saloon = await town.duel(begun=True, player=here)
    await saloon.say("help", here)
    saloon.channel.permissions.send_messages = False
    await saloon.do("attack", **FIVE_DAMAGE)
    query = "SELECT ping_at FROM seats WHERE channel_id = ? AND user_id = ?"
    assert town.sql(query, saloon.channel.id, here.id) == [(None,)]
