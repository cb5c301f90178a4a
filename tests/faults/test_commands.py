"""Keeping Discord's list of commands right, and `/help` as a user's client shows it."""

import re

import pytest

from tests.faults.saloon import RUN, one_of_two, open_town


@pytest.fixture
async def town():
    async with open_town() as town:
        yield town


def names(discord):
    return {command["name"] for command in discord.commands}


async def mentions(town, channel=None):
    """The commands that `/help` offers to tap, each of which Discord must know by that id."""
    card = await town.saloon(channel).say("help")
    ids = {command["name"]: command["id"] for command in town.discord.commands}
    found = re.findall(r"</((\w+)[\w ]*):(\d+)>", card.text)
    assert all(ids[top] == id_ for _, top, id_ in found)
    return {path for path, _, _ in found}


async def test_a_start_puts_right_what_was_changed_from_outside(town):
    await town.bot.start()
    ours = names(town.discord)
    town.discord.commands = [town.discord.commands[0] | {"name": "stranger"}]
    await town.restart()
    assert names(town.discord) == ours
    assert await mentions(town) >= {"attack", "combatant add", "initiative roll", "undo"}


@pytest.mark.parametrize(
    "fault", [{"status": 503}, {"status": 400, "code": 30034}, {"status": 429, "retry_after": 600}]
)
async def test_a_sync_that_fails_is_tried_again_while_the_bot_serves(town, fault):
    discord = town.discord
    await town.bot.start()
    discord.faults.fail("PUT", "/commands", times=99, **fault)
    await town.restart()
    assert await mentions(town) == set() and "could not be synced" in town.bot.log
    discord.faults.clear()
    await discord.until(lambda: town.bot.log.count("Registered the commands") == 2, 60)
    assert "attack" in await mentions(town) and discord.gateway.logins == 2
    assert await town.bot.stop() == 0 and "ERROR" not in town.bot.log


async def test_another_shards_process_reads_the_commands_and_does_not_write_them(town):
    discord = town.discord
    await town.bot.start()
    await town.bot.stop()
    server = discord.server(shard=(1, 2))
    await discord.bot(*RUN, env=one_of_two(1)).start()
    assert "attack" in await mentions(town, server.channel()) and discord.syncs == 1


async def test_help_tells_one_who_sees_no_embeds_how_to_switch_them_on(town):
    await town.bot.start()
    saloon = town.saloon()
    saloon.tex.shows_embeds = False
    seen = (await saloon.say("help")).seen_by(saloon.tex)
    assert "Show embeds" in seen and "Privacy" not in seen


async def test_help_links_the_hosts_privacy_page(town):
    town.bot.env["TRAILBOSS_PRIVACY_URL"] = "https://example.com/our_privacy"
    await town.bot.start()
    assert "<https://example.com/our_privacy>" in (await town.saloon().say("help")).content
