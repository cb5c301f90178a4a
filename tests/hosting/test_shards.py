"""Two processes on one file."""

import asyncio

from tests.faults.saloon import FIVE_DAMAGE, RUN, one_of_two


async def two_processes(town):
    """The processes, and a server on each."""
    discord = town.discord
    servers = [discord.server(shard=(shard, 2)) for shard in (0, 1)]
    bots = [discord.bot(*RUN, env=one_of_two(shard)) for shard in (0, 1)]
    await asyncio.gather(*(bot.start() for bot in bots))
    await discord.until(lambda: all("Ready" in bot.log for bot in bots))
    return bots, servers


async def test_two_processes_share_the_servers_and_outlive_each_other(town):
    (first, second), servers = await two_processes(town)
    saloons = [await town.duel(server.channel()) for server in servers for _ in range(3)]
    with town.discord.together():
        calls = [await s.send("attack", **FIVE_DAMAGE) for _ in range(10) for s in saloons]
    await asyncio.gather(*(call.result(30) for call in calls))
    assert [saloon.wounds for saloon in saloons] == [50] * 6
    assert town.discord.syncs == 1 and not town.discord.violations
    # Neither takes the other's servers for ones that have removed the bot.
    assert town.sql("SELECT count(*), count(left_at) FROM servers") == [(3, 0)]

    assert await first.stop() == 0
    assert "55 damage taken" in (await saloons[-1].do("attack", **FIVE_DAMAGE)).text
    shard = {"TRAILBOSS_SHARD_COUNT": 2}
    health = [await town.command("health", **shard, TRAILBOSS_SHARD_IDS=n) for n in (0, 1)]
    assert [code for code, _ in health] == [1, 0]
    assert "ERROR" not in first.log + second.log


async def test_a_user_forgotten_by_one_process_is_not_written_back_by_the_other(town):
    _, servers = await two_processes(town)
    here, there = town.saloon(servers[0].channel()), await town.duel(servers[1].channel())
    tex = there.tex
    await there.say("roster save", name="Posse")

    def traces():
        kept = town.path.parent.glob(f"{town.path.name}*")
        return sum(file.read_bytes().count(str(tex.id).encode()) for file in kept)

    assert traces() and there.cast["Tex"]["owner"] == tex.id
    question = await here.say("forget", tex)
    assert "Forgotten" in (await (await here.press(question, "Delete", tex)).result()).text
    assert "5 damage taken" in (await there.do("attack", town.discord.user(), **FIVE_DAMAGE)).text
    assert not traces() and not town.sql("SELECT * FROM rosters")
    assert str(tex.id) not in (await there.do("combatant show", combatant="Tex")).text
