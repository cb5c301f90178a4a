"""Posting a ping that was held back, and the one reminder of a turn that has waited too long."""

import asyncio
import logging
from hashlib import blake2s
from math import inf

import discord
from discord.ext import tasks

from bot.cards.channel.by_post import reminder_card
from bot.errors import UserError
from bot.play.posts import RETRY_SECONDS, Post, Posts
from bot.ui._wire import TROUBLE, describe, message

_log = logging.getLogger(__name__)


class Reminders:
    """When each is due is on disk, and a timer is kept only for the next. A post is marked as sent
    only afterwards, so a crash or a failure loses none. Its nonce stops a second copy."""

    def __init__(self, client: discord.AutoShardedClient, posts: Posts) -> None:
        self._client = client
        self._posts = posts
        self._timer: asyncio.Task[None] | None = None
        self._rings_at = inf
        self._task: asyncio.Task[None] | None = None
        self._again = False
        self._closed = False

    def check(self) -> None:
        """Send those that are due, and set the timer for the next. Returns at once."""
        self._again = True
        if not (self._task or self._closed):
            self._task = asyncio.create_task(self._keep_up())

    def expect(self, at: float) -> None:
        """One falls due then. Most are cancelled by play first, so the file is not read for it."""
        if self._task:
            self.check()
        elif at < self._rings_at:
            self._set_timer(max(at - _now(), 1))

    def _set_timer(self, wait: float | None) -> None:
        """A `tasks.loop`, since simcord holds up every reply for a plain timer that is near."""
        if self._timer:
            self._timer.cancel()
        self._timer, self._rings_at = None, inf
        if wait is None or self._closed:
            return

        @tasks.loop(seconds=wait, count=2)
        async def timer() -> None:
            if timer.current_loop:  # the first time round is at once
                self.check()

        self._timer, self._rings_at = timer.start(), _now() + wait

    async def close(self) -> None:
        self._closed = True
        if self._task:
            await asyncio.wait([self._task], timeout=2)
        self._set_timer(None)

    async def _keep_up(self) -> None:
        wait: float | None = RETRY_SECONDS
        try:
            while self._again:
                self._again = False
                wait = await self._send_due()
        except UserError:
            wait = RETRY_SECONDS  # the database has logged why
        except Exception:
            wait = RETRY_SECONDS
            _log.exception("The reminders failed, and will be tried again")
        finally:
            self._task = None
        self._set_timer(wait)

    async def _send_due(self) -> float | None:
        """Gives the seconds until the next one, if there is one."""
        count = self._client.shard_count or 1
        shards = self._client.shard_ids or range(count)
        while not self._closed and (due := await self._posts.next_due(shards, count)):
            now = _now()
            if due > now:
                return max(due - now, 1)
            if not any(not shard.is_closed() for shard in self._client.shards.values()):
                return RETRY_SECONDS
            if (post := await self._posts.take(shards, count, now)) and await self._send(post):
                await self._posts.sent(post)
        return None

    async def _send(self, post: Post) -> bool:
        """False if it is worth trying again."""
        channel = self._client.get_partial_messageable(post.place.channel)
        since = [one.since for one in post.waiting.values()]
        nonce = blake2s(repr((post.place, post.due, since)).encode(), digest_size=12).hexdigest()
        try:
            await channel.send(**message(reminder_card(post)), nonce=nonce)
        except TROUBLE as error:
            _log.warning("Could not remind in %s: %s", post.place.channel, describe(error))
            return isinstance(error, discord.HTTPException) and 400 <= error.status < 429
        return True


def _now() -> float:
    return discord.utils.utcnow().timestamp()
