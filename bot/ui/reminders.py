"""Sending the one reminder of a turn that has waited too long."""

import asyncio
import logging
from collections.abc import Mapping

import discord

from bot.cards.by_post import reminder_card
from bot.errors import UserError
from bot.play.archive import Archive, Waiting
from bot.ui._wire import TROUBLE, describe, message

_log = logging.getLogger(__name__)

_RETRY_SECONDS = 60


class Reminders:
    """When each is due is on disk, and a timer is kept only for the next. A reminder is marked as
    sent before it is posted, so a crash between the two loses it and never doubles it."""

    def __init__(self, client: discord.AutoShardedClient, archive: Archive) -> None:
        self._client = client
        self._archive = archive
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None
        self._again = False
        self._closed = False

    def check(self) -> None:
        """Send those that are due, and set the timer for the next. Returns at once."""
        self._again = True
        if not (self._task or self._closed):
            self._task = asyncio.create_task(self._keep_up())

    async def close(self) -> None:
        self._closed = True
        if self._task:
            await asyncio.wait([self._task], timeout=2)
        if self._timer:
            self._timer.cancel()

    async def _keep_up(self) -> None:
        wait: float | None = _RETRY_SECONDS
        try:
            while self._again:
                self._again = False
                wait = await self._send_due()
        except UserError:
            wait = _RETRY_SECONDS  # the database has logged why
        except Exception:
            wait = _RETRY_SECONDS
            _log.exception("The reminders failed, and will be tried again")
        finally:
            self._task = None
        if self._timer:
            self._timer.cancel()
        if wait is not None:
            self._timer = asyncio.get_running_loop().call_later(wait, self.check)

    async def _send_due(self) -> float | None:
        """Gives the seconds until the next one, if there is one."""
        count = self._client.shard_count or 1
        shards = self._client.shard_ids or range(count)
        while not self._closed and (due := await self._archive.next_reminder(shards, count)):
            now = discord.utils.utcnow().timestamp()
            if due > now:
                return max(due - now, 1)
            if not any(not shard.is_closed() for shard in self._client.shards.values()):
                return _RETRY_SECONDS  # it would be lost
            if waiting := await self._archive.take_reminders(shards, count, now):
                await self._post(waiting)
        return None

    async def _post(self, waiting: Mapping[int, Waiting]) -> None:
        place = next(iter(waiting.values())).place
        channel = self._client.get_partial_messageable(place.channel)
        try:
            await channel.send(**message(reminder_card(waiting)))
        except TROUBLE as error:
            _log.warning("Could not remind in %s: %s", place.channel, describe(error))
