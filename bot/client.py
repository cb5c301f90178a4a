"""The Discord client: wiring, loading the cogs, syncing commands, stopping."""

import asyncio
import importlib
import logging
import pkgutil
import textwrap
from collections.abc import Collection, Sequence
from contextlib import suppress

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.errors import UserError
from bot.rules.dice import Dice
from bot.store.database import Database
from bot.ui import presses
from bot.ui.host import BaseCog, Host, Interaction
from bot.ui.reply import Reply
from bot.ui.responder import Responder

_log = logging.getLogger(__name__)

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_OUTDATED = (app_commands.CommandNotFound, app_commands.CommandSignatureMismatch)
_FIRST_RETRY_SECONDS = 5
_LONGEST_RETRY_SECONDS = 3_600


class _Tree(app_commands.CommandTree[Host]):
    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """What fails before a cog is reached goes to the same handler as the rest."""

        async def fail(_: Reply) -> None:
            if isinstance(error, _OUTDATED):
                raise UserError("That command has changed. Restart Discord, then try again.")
            raise error

        if interaction.type is not discord.InteractionType.autocomplete:
            await self.client.responder.answer(interaction, fail)


class Trailboss(Host):
    """The caller opens and closes the database. At the `practice` table nothing is paced."""

    def __init__(
        self,
        database: Database,
        dice: Dice,
        *,
        practice: bool = False,
        shard_count: int | None = None,
        shard_ids: Sequence[int] | None = None,
        privacy_url: str | None = None,
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            max_ratelimit_timeout=30,  # a tracker is better posted afresh than edited in an hour
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            shard_count=shard_count,
            shard_ids=shard_ids and list(shard_ids),  # type: ignore[arg-type]
        )
        self.privacy_url = privacy_url
        self.command_ids = {}
        self._retrying: asyncio.Task[None] | None = None
        self._left_behind: dict[int, discord.Guild] = {}
        self.responder = Responder(self, database, dice, paced=not practice)

    async def setup_hook(self) -> None:
        await self.load_cogs()
        await self.register_commands()

    async def load_cogs(self) -> None:
        for module in pkgutil.iter_modules(importlib.import_module("cogs").__path__):
            importlib.import_module(f"cogs.{module.name}")
        for cog in sorted(BaseCog.__subclasses__(), key=lambda cog: cog.__module__):
            await self.add_cog(cog(self))

    async def register_commands(self) -> None:
        if not await self._sync():
            self._retrying = asyncio.create_task(self._retry_sync())

    async def close(self) -> None:
        if self._retrying:
            self._retrying.cancel()
        self.responder.playtests.close()
        await self.responder.reminders.close()
        await super().close()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _PRESSES:
            await presses.route(self.responder, interaction)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        # A new session replaces the cached servers that it lists, and leaves the others behind.
        self._left_behind |= {g.id: g for g in self.guilds if g.shard_id == shard_id}
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_shard_ready(self, shard: int) -> None:
        self._left_behind = {i: g for i, g in self._left_behind.items() if self.get_guild(i) is g}
        with suppress(UserError):  # the roll is called again before anything is pruned
            await self.call_roll([shard])

    async def on_ready(self) -> None:
        _log.info("Ready, on %d servers", len(self._present()))
        self.responder.reminders.check()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        with suppress(UserError):
            await self.responder.retention.joined(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with suppress(UserError):
            await self.responder.retention.left(guild.id, discord.utils.utcnow().timestamp())

    async def call_roll(self, shards: Collection[int]) -> None:
        """Note which servers of these shards have the bot, and which no longer do."""

        def ours(guild: int) -> bool:
            return (guild >> 22) % (self.shard_count or 1) in shards

        now = discord.utils.utcnow().timestamp()
        await self.responder.retention.roll_call(self._present(), ours, now)

    def _present(self) -> set[int]:
        return {guild.id for guild in self.guilds if self._left_behind.get(guild.id) is not guild}

    async def _sync(self) -> bool:
        """Shard 0's process overwrites Discord's commands, and the others only read their ids.
        Unchanged commands don't count against the day's limit. Gives whether all are there."""
        writes = self.shard_ids is None or 0 in self.shard_ids
        try:
            known = await (self.tree.sync() if writes else self.tree.fetch_commands())
        except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError) as error:
            reason = textwrap.shorten(str(error) or type(error).__name__, 400)
            _log.warning("The commands could not be synced, and will be tried again: %s", reason)
            return False
        self.command_ids = {command.name: command.id for command in known}
        if writes:
            _log.info("Registered the commands")
        return all(command.name in self.command_ids for command in self.tree.get_commands())

    async def _retry_sync(self) -> None:
        """Meanwhile the bot serves whatever commands Discord has."""
        wait = _FIRST_RETRY_SECONDS
        while True:
            await asyncio.sleep(wait)
            if await self._sync():
                return
            wait = min(2 * wait, _LONGEST_RETRY_SECONDS)
