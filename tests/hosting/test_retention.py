"""Servers that remove the bot, and fights whose time is up."""

import time

import pytest

from tests.faults.saloon import FIVE_DAMAGE

DAY = 86_400


def left_at(town, server):
    """None while the server has the bot, and False before the bot has heard of it."""
    rows = town.sql("SELECT left_at FROM servers WHERE guild_id = ?", server.id)
    return rows[0][0] if rows else False


async def marked(town, server):
    await town.discord.until(lambda: left_at(town, server), 30)
    assert left_at(town, server) == pytest.approx(time.time(), abs=120)


async def unmarked(town, server):
    await town.discord.until(lambda: left_at(town, server) is None, 30)


@pytest.mark.parametrize("shards", [1, 2])
async def test_a_server_is_marked_when_it_removes_the_bot_and_not_once_it_is_back(town, shards):
    bot, gateway, server, other = town.bot, town.discord.gateway, town.server, town.discord.server()
    gateway.recommended_shards = gateway.shard_count = shards
    await bot.start()
    await unmarked(town, server)
    await unmarked(town, other)
    other.outage()
    server.kick_bot()
    await marked(town, server)
    server.invite_bot()
    await unmarked(town, server)

    gateway.drop((server.id >> 22) % shards, resumable=False)
    server.kick_bot()
    await marked(town, server)
    assert left_at(town, other) is None

    await bot.stop()
    server.invite_bot()
    other.kick_bot()
    await bot.start()
    await marked(town, other)
    await unmarked(town, server)


async def test_only_what_has_had_its_time_is_pruned(town):
    town.bot.env["TRAILBOSS_KEEP_DAYS"] = "7"
    gone, leaving, back = servers = [town.discord.server() for _ in range(3)]
    await town.bot.start()
    old, recent, running = [await town.duel() for _ in range(3)]
    _, grace, returned = [await town.duel(server.channel()) for server in servers]
    await old.do("combatant add", name="Ozymandias")
    for saloon in (old, recent):
        await saloon.do("encounter end")
    await town.bot.stop()

    now = time.time()
    for saloon, days in ((old, 8), (recent, 6)):
        query = "UPDATE encounters SET finished_at = ? WHERE channel_id = ?"
        town.sql(query, now - days * DAY, saloon.channel.id)
    for server, days in ((gone, 31), (leaving, 29), (back, 31)):
        town.sql("INSERT OR REPLACE INTO servers VALUES (?, ?)", server.id, now - days * DAY)
    gone.kick_bot()
    leaving.kick_bot()
    await town.bot.start()

    kept = sorted((saloon.channel.id,) for saloon in (recent, running, grace, returned))
    await town.discord.until(
        lambda: town.sql("SELECT channel_id FROM encounters ORDER BY 1") == kept
    )
    assert left_at(town, leaving) == now - 29 * DAY
    assert town.sql("SELECT count(DISTINCT encounter_id) FROM log") == [(4,)]
    assert (await old.say("encounter report")).private
    await running.do("attack", **FIVE_DAMAGE)
    await town.bot.stop()
    assert b"Ozymandias" not in town.path.read_bytes()
