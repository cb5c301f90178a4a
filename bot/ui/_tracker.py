"""The live tracker: one message a fight, kept current behind the replies."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import discord

from bot.cards.card import Card
from bot.cards.channel.tracker import tracker_card
from bot.cards.replies.notices import notice_card
from bot.errors import UserError
from bot.fight.queries.view import View
from bot.play.referee import Referee
from bot.store.records import Place
from bot.ui._wire import TROUBLE, can_post, describe, is_forced_private, is_present, message
from bot.ui.reply import Reply

_log = logging.getLogger(__name__)
_T = TypeVar("_T")

_INTERVAL = 2.0  # between edits in one channel
_SPACING = 1 / 20  # between any two; each may make two of the 50 requests a second a bot has
_PATIENCE = 15  # intervals
_TOKEN_LIFE = 14 * 60


class _Drawn:
    """A tracker's card. If Discord refuses its picture, its map is drawn again in text."""

    def __init__(self, reply: Reply, view: View) -> None:
        self._reply, self._view = reply, view
        self._card = tracker_card(view, pictures=reply.can_attach)

    async def send(self, request: Callable[..., Awaitable[_T]], *, editing: bool = False) -> _T:
        return await self._reply.attach(
            lambda card: request(**message(card, editing=editing)), self._card, self._in_text
        )

    def _in_text(self) -> Card:
        self._card = tracker_card(self._view, pictures=False)
        return self._card


class LiveTracker:
    """It is posted as a follow-up, which needs no permission and works on a user's account too.
    It is edited with that interaction's token while that lasts, and then with the bot's. After a
    private card it is posted to the channel, as the result was."""

    def __init__(
        self, client: discord.Client, referee: Referee, crowded: Callable[[], bool], *, paced: bool
    ) -> None:
        self._client = client
        self._referee = referee
        self._crowded = crowded
        self._paced = paced
        self._due: dict[Place, Reply] = {}  # each channel's latest
        self._afresh: set[Place] = set()
        self._tasks: dict[Place, asyncio.Task[None]] = {}
        self._tokens: dict[int, tuple[float, discord.Webhook]] = {}  # by message, oldest first
        self._next_slot = 0.0
        self._closing = asyncio.Event()

    def touch(self, reply: Reply, *, afresh: bool) -> None:
        """The fight has changed. Returns at once."""
        place = reply.call.place
        self._due[place] = reply
        if afresh:
            self._afresh.add(place)
        if place not in self._tasks:
            self._tasks[place] = asyncio.create_task(self._keep_up(place))

    async def adopt(self, reply: Reply, fight_id: int, revision: int, posted: int) -> None:
        """A reply that shows the tracker becomes the live one, if the table can see it."""
        if is_forced_private(reply.interaction):
            return
        if not (reply.after_private and can_post(reply.interaction)):
            self._keep_token(reply, posted)
        await self._move(reply, fight_id, posted)
        if (await self._referee.look(reply.call.place)).view().revision != revision:
            self.touch(reply, afresh=False)

    async def close(self) -> None:
        """Send the edits that are waiting, briefly."""
        self._closing.set()
        with suppress(TimeoutError):
            async with asyncio.timeout(_INTERVAL):
                await asyncio.gather(*self._tasks.values())

    async def _keep_up(self, place: Place) -> None:
        try:
            while place in self._due:
                for _ in range(_PATIENCE):  # in a crowd, results come first
                    if self._crowded():
                        await self._pause(_INTERVAL)
                now = time.monotonic()
                self._next_slot = max(now, self._next_slot + _SPACING)
                await self._pause(self._next_slot - now)
                try:
                    await self._draw(place)
                except UserError as error:
                    _log.info("No tracker in %s: %s", place.channel, error.message)
                except Exception:
                    _log.exception("The tracker of %s failed", place.channel)
                await self._pause(_INTERVAL)
        finally:
            del self._tasks[place]

    async def _pause(self, seconds: float) -> None:
        if self._paced:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._closing.wait()

    async def _draw(self, place: Place) -> None:
        reply, afresh = self._due.pop(place), place in self._afresh
        self._afresh.discard(place)
        result = await self._referee.look(place)
        view = result.view()
        running = view.fight.round and not view.fight.over
        if not (result.tracker or running):
            return
        card = _Drawn(reply, view)
        moving = afresh and running and not is_forced_private(reply.interaction)
        if result.tracker and not moving and await self._edit(reply, result.tracker, card):
            return
        if running and (posted := await self._post(reply, card)):
            await self._move(reply, view.fight_id, posted)

    async def _edit(self, reply: Reply, tracker: int, card: _Drawn) -> bool:
        if webhook := self._token(tracker):
            with suppress(*TROUBLE):
                await card.send(partial(webhook.edit_message, tracker), editing=True)
                return True
            # Discord bans a host for too many refused requests, so a bad token gets one try.
            self._tokens.pop(tracker, None)
        if is_present(reply.interaction):
            with suppress(*TROUBLE):
                old = self._channel(reply).get_partial_message(tracker)
                await card.send(old.edit, editing=True)
                return True
        return False

    async def _post(self, reply: Reply, card: _Drawn) -> int | None:
        async def follow_up() -> int:
            sent = await card.send(partial(reply.interaction.followup.send, wait=True))
            self._keep_token(reply, sent.id)
            return int(sent.id)

        async def post() -> int:
            return int((await card.send(self._channel(reply).send)).id)

        ways = [follow_up, post] if can_post(reply.interaction) else [follow_up]
        for send in reversed(ways) if reply.after_private else ways:
            try:
                return await send()
            except TROUBLE as error:
                channel = reply.call.place.channel
                _log.warning("Could not post the tracker in %s: %s", channel, describe(error))
        missing = notice_card(
            "The tracker could not be posted",
            "The action stands. The bot needs View Channel, Send Messages and Embed Links here, "
            "and a thread must not be locked. /initiative show brings the tracker back.",
        )
        with suppress(*TROUBLE):
            await reply.interaction.followup.send(**message(missing), ephemeral=True)
        return None

    async def _move(self, reply: Reply, fight_id: int, posted: int) -> None:
        old = await self._referee.remember_tracker(reply.call.place, fight_id, posted)
        if old is None or old == posted:
            return
        with suppress(*TROUBLE):
            if webhook := self._token(old):
                del self._tokens[old]
                await webhook.delete_message(old)
            elif is_present(reply.interaction):
                await self._channel(reply).get_partial_message(old).delete()

    def _keep_token(self, reply: Reply, tracker: int) -> None:
        self._tokens[tracker] = time.monotonic() + _TOKEN_LIFE, reply.interaction.followup

    def _token(self, tracker: int) -> discord.Webhook | None:
        now = time.monotonic()
        while self._tokens and self._tokens[oldest := next(iter(self._tokens))][0] < now:
            del self._tokens[oldest]
        return self._tokens[tracker][1] if tracker in self._tokens else None

    def _channel(self, reply: Reply) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(reply.call.place.channel)
