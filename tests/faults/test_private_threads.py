"""Commands work in a private thread whether or not the bot, or a given player, is in it."""

import pytest

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.usefixtures("unhurried")]


@pytest.mark.parametrize("remedy", ["added", "added before a restart", "Manage Threads"])
async def test_a_reminder_is_refused_until_the_bot_may_enter(town, remedy):
    saloon = town.saloon(town.server.channel().private_thread())
    refusal = await saloon.say("encounter rules", remind=24)
    assert refusal.private and "can't post here" in refusal.text
    if remedy == "Manage Threads":
        saloon.channel.permissions.manage_threads = True
    else:
        saloon.channel.add(town.discord.me)
    if "restart" in remedy:
        await town.restart()
    await saloon.do("encounter rules", remind=24)


async def test_a_fight_is_played_there_by_replies_alone(town):
    saloon = await town.duel(town.server.channel().private_thread(), begun=True)
    card = await (await saloon.press(await saloon.shot_lined_up(), "Roll")).result()
    assert saloon.showing("Tex fires") == [card] and not town.discord.violations


async def waiting_for(town, player, thread):
    saloon = await town.duel(thread, begun=True, player=player)
    await saloon.do("initiative next")
    return saloon


async def turns(town, player):
    return (await town.saloon().say("turns", player)).text


async def test_turns_names_a_private_thread_only_to_those_in_it(town):
    player, thread = town.discord.user(), town.server.channel().private_thread(town.discord.me)
    await waiting_for(town, player, thread)
    assert "No fight here is waiting" in await turns(town, player)
    thread.add(player)
    assert "Bandit is up" in await turns(town, player)
    town.discord.faults.fail("GET", "/thread-members/", status=503)
    assert "Bandit" not in await turns(town, player)


async def test_where_the_bot_cannot_tell_turns_gives_only_a_link_until_they_have_played(town):
    player, thread = town.discord.user(), town.server.channel().private_thread()
    saloon = await waiting_for(town, player, thread)
    listed = await turns(town, player)
    assert f"<#{thread.id}>" in listed and "Bandit" not in listed and "Dinosaur" not in listed
    assert "Bandit is up" in (await saloon.say("turns", player)).text
    await saloon.do("initiative next", player)
    await saloon.do("initiative next")
    assert "Bandit is up" in await turns(town, player) and not town.discord.violations
