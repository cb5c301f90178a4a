"""Starting, failing to start, and stopping."""

import json
import re
import ssl
import time
from types import SimpleNamespace

import aiohttp
import pytest

from bot.hosting.run import _unreachable
from tests.faults.saloon import FIVE_DAMAGE, one_of_two


async def refusal(town, **env):
    """The one sentence with which the bot won't start."""
    code, said = await town.command("run", **env)
    assert code == 1 and said.count("\n") == 1 and said.endswith(".\n"), said
    assert town.discord.token not in said and not town.discord.gateway.logins
    return said


async def test_it_starts_from_dot_env_logs_its_links_and_syncs(town):
    bot, discord = town.bot, town.discord
    del bot.env["DISCORD_TOKEN"], bot.env["TRAILBOSS_DATABASE"]
    settings = f"DISCORD_TOKEN={discord.token}\nTRAILBOSS_DATABASE=new/fights.db\nOTHER=1\n"
    (bot.directory / ".env").write_text(settings, encoding="utf-8-sig")
    town.path = bot.directory / "new/fights.db"
    await bot.start()
    invite = f"client_id={discord.me.id}&scope=bot+applications.commands&permissions=274878024704"
    await discord.until(lambda: invite in bot.log and "integration_type=1" in bot.log)
    # The stand-in refuses a tree that is over any of Discord's limits.
    assert {"attack", "initiative", "reload"} < {command["name"] for command in discord.commands}
    assert all(command["integration_types"] == [0, 1] for command in discord.commands)
    await town.restart()
    assert discord.syncs == 2 and not discord.violations


@pytest.mark.parametrize(
    ("env", "words"),
    [
        ({"DISCORD_TOKEN": ""}, "There is no token"),
        ({"DISCORD_TOKEN": "an.old.one"}, "Discord rejected the token"),
        ({"TRAILBOSS_DATABASE": "."}, "can't be written"),
        ({"TRAILBOSS_KEEP_DAYS": "soon"}, "TRAILBOSS_KEEP_DAYS is wrong"),
    ],
    ids=str,
)
async def test_what_keeps_it_from_starting_gets_one_sentence(town, env, words):
    assert words in await refusal(town, **env)


@pytest.mark.parametrize("route", ["/users/@me", "/gateway/bot"])
async def test_an_outage_at_the_start_gets_one_sentence(town, route):
    town.discord.faults.fail("*", route, status=503)
    assert "could not be reached" in await refusal(town, TRAILBOSS_LOG_LEVEL="WARNING")


async def test_a_newer_database_is_refused_and_left_alone(town):
    town.sql("PRAGMA user_version = 999")
    before = town.path.read_bytes()
    assert "from a newer Trailboss" in await refusal(town)
    assert town.path.read_bytes() == before


async def test_a_truncated_database_gets_one_sentence(town):
    await town.bot.start()
    await town.bot.stop()
    town.discord.gateway.logins = 0
    town.path.write_bytes(town.path.read_bytes()[:10_000])
    said = await refusal(town)
    assert "trailboss doctor" in said and "trailboss restore" in said


def test_missing_certificates_are_named():
    host = SimpleNamespace(host="localhost", port=443, is_ssl=True)
    error = aiohttp.ClientConnectorCertificateError(host, ssl.SSLCertVerificationError())
    assert "Install Certificates.command" in _unreachable(error).message


async def test_one_of_several_processes_is_refused_on_an_sqlite_with_the_race(town):
    env = one_of_two(0) | {"STANDIN_SQLITE": "3.40.1"}
    said = await refusal(town, **env)
    assert "run one process" in said and "SQLite 3.51.3" in said and not town.path.exists()
    assert f"PROBLEM {said}" in (await town.command("doctor", **env))[1]


async def test_there_a_second_bot_is_kept_off_the_file_until_the_first_has_gone(town):
    town.bot.env["STANDIN_SQLITE"] = "3.40.1"
    await town.bot.start()
    town.discord.gateway.logins = 0
    said = await refusal(town)
    assert "Another bot is using" in said and "SQLite 3.51.3" in said
    await town.saloon().do("roll", dice="d6")
    await town.restart()
    await town.saloon().do("roll", dice="d6")


async def test_sigterm_finishes_the_reply_under_way_and_turns_away_the_next(town):
    await town.bot.start()
    saloon, discord = await town.duel(begun=True), town.discord
    with town.locked():
        shot = await saloon.send("attack", **FIVE_DAMAGE)
        await saloon.do("encounter show")
        town.bot.terminate()
        while "restarting" not in (await saloon.say("help", discord.user())).text:
            continue
        assert not shot.messages
    assert await town.bot.exited() == 0
    assert "3 hits · 5 damage" in shot.messages[0].text and saloon.wounds == 5
    assert ["5 damage taken" in tracker.text for tracker in saloon.trackers] == [True]
    assert town.bot.log.endswith("Stopped\n") and not re.search("WARNING|ERROR", town.bot.log)


async def test_sigterm_lets_a_tracker_that_is_being_posted_finish(town):
    await town.bot.start()
    saloon = await town.duel()
    slow = town.discord.faults.delay("POST", "/webhooks/", 0.5, after=True)
    await saloon.do("initiative roll")
    await town.discord.until(lambda: slow.hits)
    assert await town.bot.stop() == 0
    assert saloon.tracker_is_stored


async def test_ten_unclean_starts_make_the_next_wait_and_a_clean_stop_forgives(town):
    def starts():
        return json.loads(town.sql("SELECT value FROM notes WHERE key = 'starts 0'")[0][0])

    def pretend(times):
        town.sql("UPDATE notes SET value = ? WHERE key = 'starts 0'", json.dumps(times))

    bot = await town.bot.start()
    assert len(starts()) == 1
    assert await bot.stop() == 0 and starts() == []
    pretend([time.time() - 86_400] * 5 + [time.time()] * 9)
    await bot.start()
    await bot.kill()
    assert len(starts()) == 10
    await bot.start(wait=False)
    await town.discord.until(lambda: "waiting 300 s before logging in" in bot.log, 60)
    assert await bot.stop() == 0
    assert town.discord.gateway.logins == 2 and len(starts()) == 10
