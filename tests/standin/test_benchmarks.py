"""The benchmarks' players, against the real bot."""

from benchmarks._contenders import trailboss


async def test_the_scripted_players_attack_and_heal():
    async with trailboss("trailboss", 1, pictures=False) as bot:
        (table,) = bot.tables
        while not any(call.data["name"] == "heal" for call in bot.discord.calls.values()):
            await table.receive_action(await table.send_action())
            await table.do_chores()
