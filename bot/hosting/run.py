"""`trailboss run`."""

import asyncio
import gc
import json
import logging
import re
import signal
import sys
import textwrap
import time
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord

from bot.cards.pictures import DieFace, attack_strip
from bot.client import Trailboss
from bot.errors import UserError
from bot.hosting import doctor, health
from bot.notation.rolls import read_roll
from bot.rules.dice import RandomDice
from bot.settings import Settings
from bot.store import files, notes
from bot.store.database import Database

_log = logging.getLogger(__name__)

_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
_PRUNE_SECONDS = 3_600
# Discord resets a token after 1,000 logins in a day. This keeps a crash loop near 300.
_QUICK_STARTS = 10
_BACK_OFF_SECONDS = 300
_UNREACHABLE = (
    discord.HTTPException,
    discord.RateLimited,
    discord.GatewayNotFound,
    aiohttp.ClientError,
    OSError,
)
_REJECTED = "Discord rejected the token: reset it on the portal's Bot page, and set DISCORD_TOKEN."
_UNTRUSTED = (
    "Python could not verify Discord's certificate: with python.org's Python for macOS, run "
    "Install Certificates.command in its folder under Applications, and elsewhere check the "
    "system's CA certificates, its clock and any proxy."
)
_IN_URL = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s?'\"]+")
_IN_PAYLOAD = re.compile(r"""(['"]token['"]: ?['"])[^'"]+""")


async def run(settings: Settings) -> None:
    """Run the bot until a signal stops it. Raises `UserError` if it can't start."""
    token = settings.bot_token()
    _start_logging(settings.log_level, token)
    doctor.check_shards(settings)
    with files.claimed(settings.database):
        await _run(settings, token)


async def _run(settings: Settings, token: str) -> None:
    database = Database(settings.database)
    await database.open()
    for warning in doctor.warnings(settings):
        _log.warning("%s", warning)
    bot = Trailboss(
        database,
        RandomDice(),
        shard_count=settings.shard_count,
        shard_ids=settings.shard_ids,
        privacy_url=settings.privacy_url,
    )
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    serving = asyncio.create_task(_serve(bot, database, settings, token))
    serving.add_done_callback(lambda _: stop.set())
    try:
        await stop.wait()
    finally:
        await bot.responder.close()
        serving.cancel()
        await asyncio.wait([serving])
        health.report(settings, connected=False)
        await database.close()
    if not serving.cancelled():
        serving.result()
    _log.info("Stopped")


async def _serve(bot: Trailboss, database: Database, settings: Settings, token: str) -> None:
    health.report(settings, connected=False)
    starts = f"starts {min(settings.shard_ids or [0])}"
    noted = await database.read(notes.recall, starts)
    lately = time.time() - 2 * _QUICK_STARTS * _BACK_OFF_SECONDS
    recent = [at for at in json.loads(noted or "[]") if at > lately]
    if len(recent) >= _QUICK_STARTS:
        _log.warning("Restarting too often: waiting %d s before logging in", _BACK_OFF_SECONDS)
        await asyncio.sleep(_BACK_OFF_SECONDS)
    async with bot:
        try:
            await bot.login(token)
        except discord.LoginFailure:
            raise UserError(_REJECTED) from None
        except _UNREACHABLE as error:
            raise _unreachable(error) from None
        await database.write(notes.remember, starts, json.dumps([*recent, time.time()]))
        _log_links(bot.application_id or 0)
        attack_strip([[DieFace(12, 12, "critical")]], None)  # the first picture is the slow one
        read_roll("d6")  # and the first roll builds the parser
        gc.freeze()  # objects made at start-up are never freed, so collections can skip them
        sys.setswitchinterval(0.0005)  # a busy thread keeps the event loop waiting no longer
        gc.set_threshold(10_000)  # at the default of 700, collections interrupt many commands
        chores = [asyncio.create_task(chore(bot, settings)) for chore in (_pulse, _prune)]
        try:
            await bot.connect()
        except discord.ConnectionClosed as error:
            closed = f"Discord closed the connection for good (code {error.code})."
            raise UserError(_REJECTED if error.code == 4004 else closed) from None
        except _UNREACHABLE as error:
            raise _unreachable(error) from None
        except asyncio.CancelledError:
            with suppress(UserError):  # a stop that was asked for is no crash
                await database.write(notes.remember, starts, "[]")
            raise
        finally:
            for chore in chores:
                chore.cancel()


def _unreachable(error: Exception) -> UserError:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return UserError(_UNTRUSTED)
    # An outage's error page can be a screenful of HTML.
    reason = textwrap.shorten(str(error) or type(error).__name__, 200).rstrip(".")
    return UserError(f"Discord could not be reached or refused ({reason}).")


def _log_links(application: int) -> None:
    scopes = ("bot", "applications.commands")
    invite = discord.utils.oauth_url(application, permissions=_PERMISSIONS, scopes=scopes)
    _log.info("Invite the bot to a server: %s", invite)
    personal = discord.utils.oauth_url(application, scopes=scopes[1:])
    _log.info("Or add it to your account: %s&integration_type=1", personal)


async def _pulse(bot: Trailboss, settings: Settings) -> None:
    connected: set[int] = set()

    def report() -> None:
        expected = len(bot.shard_ids or range(bot.shard_count or 1))
        health.report(settings, connected=len(connected) == expected)

    async def up(shard: int) -> None:
        connected.add(shard)
        report()

    async def down(shard: int) -> None:
        connected.discard(shard)
        report()

    bot.add_listener(up, "on_shard_connect")
    bot.add_listener(up, "on_shard_resumed")
    bot.add_listener(down, "on_shard_disconnect")
    while True:
        await asyncio.sleep(health.PULSE_SECONDS)
        report()


def _delete_old_copies(database: Path) -> None:
    """`/forget` doesn't reach into them, so they may not stay for good."""
    try:
        for file, due in files.own_copies(database).items():
            if due <= time.time():
                files.delete_copy(file)
                _log.info("Deleted %s, which was over %d days old", file, files.COPY_DAYS)
    except UserError as error:
        _log.warning("%s", error.message)


async def _prune(bot: Trailboss, settings: Settings) -> None:
    await bot.wait_until_ready()
    while True:
        await asyncio.to_thread(_delete_old_copies, settings.database)
        try:
            # A server may have invited the bot back while the database could not be written.
            await bot.call_roll(bot.shards.keys())
            await bot.responder.retention.prune(time.time(), settings.keep_days)
        except UserError:
            _log.warning("Pruning is put off until the database can be written")
        except Exception:
            _log.exception("Pruning failed, and will be tried again")
        await asyncio.sleep(_PRUNE_SECONDS)
        bot.responder.reminders.check()  # their timer stands still while the machine sleeps


class _Redacting(logging.Formatter):
    """Works on the finished text, so tracebacks and other libraries' lines are covered."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record).replace(self._token, "<token>")
        return _IN_PAYLOAD.sub(r"\1<token>", _IN_URL.sub(r"\1<token>", text))


def _start_logging(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    # These two would log what players type, and say nothing that a host needs.
    logging.getLogger("aiosqlite").setLevel(logging.WARNING)
    logging.getLogger("discord").setLevel(logging.INFO if level == "DEBUG" else logging.WARNING)
    logging.getLogger("discord.client").addFilter(lambda record: "voice" not in record.getMessage())
