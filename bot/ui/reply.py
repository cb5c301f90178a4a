"""Answering one interaction: in time, in the right place, and by a channel post if need be."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

import discord

from bot.cards.card import Button, Card, Style
from bot.errors import UserError
from bot.fight.steps.change import Caller
from bot.store.records import Call, Place
from bot.ui._first_response import ALREADY_ANSWERED, FirstResponse
from bot.ui._wire import (
    TROUBLE,
    can_post,
    code_of,
    describe,
    is_forced_private,
    is_on_menu,
    marked_unseen,
    message,
    shows,
)

_log = logging.getLogger(__name__)
_T = TypeVar("_T")

_PATIENCE = 2.0  # of the 3 seconds that Discord allows
_POST_SECONDS = 6.0  # a channel's rate limit lasts five
_INVALID_BODY = 50035
_UNSHOWN = "Discord would not show this to the channel. Check the bot's permissions here."
_LIMITED = 400001
_LIMITED_SECONDS = 3_600
_REFUSED = "Discord would not take the files."
# By Discord's error code, what the card then says.
_WHY = {
    20009: _REFUSED,  # its filter for explicit content
    40005: _REFUSED,  # too large
    50045: _REFUSED,  # too large
    50046: _REFUSED,  # invalid
    50013: "The files could not be attached: allow Attach Files here.",
    _LIMITED: "Discord has limited uploads in this server, so cards have no pictures or files.",
}


def call_of(interaction: discord.Interaction) -> Call:
    place = Place(interaction.guild_id or 0, interaction.channel_id or 0)
    caller = Caller(interaction.user.id, interaction.permissions.manage_guild)
    at = ((interaction.id >> 22) + discord.utils.DISCORD_EPOCH) / 1000
    return Call(place, caller, interaction.id, at, can_post(interaction))


class Reply:
    """Defers by itself when time runs short. `private` guesses whether the answer is private."""

    def __init__(
        self, interaction: discord.Interaction, limited_until: dict[int, float], *, private: bool
    ) -> None:
        self.interaction = interaction
        self.call = call_of(interaction)
        self.saved = False  # the result is on disk, whatever becomes of the reply
        self.repeated = False  # an earlier delivery of the interaction saved the result
        self.slow = False  # if it has to be deferred, even a press shows that the bot is at work
        source = interaction.message
        self.pressed = source is not None  # a button, a menu, or a modal that either opened
        # Discord shows a follow-up to a private or deleted message as a reply to a deleted one.
        self.after_private = source is not None and source.flags.ephemeral
        # By server, shared by all replies: Discord bans a host for too many refused uploads.
        self._limited_until = limited_until
        self._private = private or self.after_private
        self._picked = self.pressed and "values" in (interaction.data or {})
        self._public_cards = 0
        self._posted: dict[int, discord.Message] = {}  # not sent as a response or a follow-up
        self._first = FirstResponse(interaction)
        self._silent = False  # an earlier delivery has already answered
        self._placeholder = False
        self._deferred = False
        self._holds_source = False  # the original response is the message that was pressed
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(_PATIENCE, self._start_deferring)

    @property
    def can_attach(self) -> bool:
        guild = self.call.place.guild
        limited = self._limited_until.get(guild, 0) > time.monotonic()
        return not guild or (self.interaction.app_permissions.attach_files and not limited)

    async def may_open(self, channel_id: int) -> bool | None:
        """Whether the caller can. None for archived threads, for private ones that the bot hasn't
        joined, and where it is only on someone's account: Discord doesn't tell it of those."""
        interaction = self.interaction
        if channel_id == interaction.channel_id:
            return True
        channel = interaction.guild and interaction.guild.get_channel_or_thread(channel_id)
        if not channel or not isinstance(interaction.user, discord.Member):
            return None
        may = channel.permissions_for(interaction.user)
        needs_invite = may.view_channel and not may.manage_threads
        if needs_invite and isinstance(channel, discord.Thread) and channel.is_private():
            try:
                await channel.fetch_member(interaction.user.id)
            except discord.NotFound:
                return False
            except TROUBLE:
                return None
        return may.view_channel

    async def attach(
        self,
        send: Callable[[Card], Awaitable[_T]],
        card: Card,
        in_text: Callable[[], Card] | None = None,
    ) -> _T:
        """If the files are refused, send the card `in_text`, or else just without them."""
        try:
            return await send(card)
        except discord.HTTPException as error:
            if error.code not in _WHY or not (card.picture or card.files):
                raise
            code = error.code
        if code == _LIMITED and (guild := self.call.place.guild):
            self._limited_until[guild] = time.monotonic() + _LIMITED_SECONDS
        if in_text:
            return await send(in_text())
        why = [_WHY[code]] if card.files or code == _LIMITED else []
        return await send(replace(card, picture=None, files=(), lines=[*why, *card.lines]))

    async def defer(self) -> None:
        """Defer now. Call this before work that is known to be slow."""
        self._start_deferring()
        await self.settle()

    async def download(self, file: discord.Attachment) -> bytes:
        await self.defer()
        try:
            return await file.read()
        except discord.HTTPException:
            raise UserError("Discord would not hand over the file. Attach it again.") from None

    async def settle(self) -> None:
        """Cancel the automatic defer, or wait for it if it is under way."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def send(self, card: Card) -> int | None:
        """Show a card, and return its message's id. If the press came from a private menu, a public
        card closes that menu."""
        await self.settle()
        public = not card.private
        if public and is_forced_private(self.interaction):
            card = marked_unseen(card)
        if self._first.open and (self._picked or (public and self.pressed and self.after_private)):
            await self._defer(thinking=False)
        closes = public and is_on_menu(self.interaction)
        if self._picked and self._holds_source and not closes:
            await self._renew_menu()
        sent = await self._send(card)
        self._public_cards += public
        self.after_private |= card.private
        if closes and sent and self._holds_source:
            with suppress(*TROUBLE):
                await self.interaction.delete_original_response()
        return sent

    async def update(self, card: Card) -> None:
        """Replace the private menu that was pressed with this card. With no such menu, send it."""
        if not is_on_menu(self.interaction):
            await self.send(card)
            return
        await self.settle()
        try:
            await self.attach(self._redraw, card)
        except TROUBLE as error:
            self._gave_up(error)

    async def rewrite(self, sent: int | None, card: Card) -> bool:
        """Put this card in place of one that `send` gave the id of. False if that can't be done."""
        if sent is None:
            return False
        if not card.private and is_forced_private(self.interaction):
            card = marked_unseen(card)
        posted = self._posted.get(sent)
        edit = posted.edit if posted else partial(self.interaction.followup.edit_message, sent)
        try:
            async with asyncio.timeout(_POST_SECONDS):
                await self.attach(lambda c: edit(**message(c, editing=True)), card)
        except TROUBLE as error:
            self._gave_up(error)
            return False
        return True

    async def open(self, modal: discord.ui.Modal, again: str | None = None) -> None:
        """A box can't follow a defer. It is then offered on a button: the one with the id `again`,
        or else the one that was pressed."""
        await self.settle()
        if self._deferred:
            id_ = again or cast("dict[str, Any]", self.interaction.data)["custom_id"]
            rows = [[Button("Open the box", id_, Style.MAIN)]]
            await self.send(Card(title=modal.title, rows=rows, private=True))
            return
        try:
            await self._first.make(self.interaction.response.send_modal(modal))
        except TROUBLE as error:
            self._gave_up(error)

    def _start_deferring(self) -> None:
        # A quick press gets no placeholder, so what follows may be public or private.
        thinking = self.slow or not self.pressed
        self._deferring = self._deferring or asyncio.create_task(self._defer(thinking=thinking))

    async def _defer(self, *, thinking: bool) -> None:
        deferring = self.interaction.response.defer(thinking=thinking, ephemeral=self._private)
        try:
            await self._first.make(deferring)
        except TROUBLE as error:
            _log.info("Could not defer %s: %s", self.call.interaction, describe(error))
        else:
            self._placeholder = thinking
        self._deferred = self._first.made
        self._holds_source = self._deferred and not thinking

    async def _renew_menu(self) -> None:
        """A menu can send the same pick again only after an edit. This one is empty, so it can't
        put an old tracker over a newer one. As a first response it would strip the picture, which
        can't be kept by name: Discord leaves an embed's picture out of `attachments`."""
        self._picked = False
        with suppress(*TROUBLE):
            async with asyncio.timeout(_PATIENCE):
                await self.interaction.edit_original_response()

    async def _redraw(self, card: Card) -> None:
        parts = message(card, editing=True)
        if self._first.made:
            await self.interaction.edit_original_response(**parts)
        else:
            await self._first.make(self.interaction.response.edit_message(**parts))

    async def _send(self, card: Card, *, again: bool = False) -> int | None:
        if self._first.in_doubt and (shown := await self._catch_up(card)):
            return shown
        if self._silent:
            # The earlier delivery may have died between its response and its post.
            return await self._post(card) if self.after_private else None
        if not (self._first.made or self._first.open):
            _log.warning("It is too late to answer %s", self.call.interaction)
            return await self._post(card)
        try:
            return await self.attach(self._deliver, card)
        except TROUBLE as error:
            failure = error
        if self._first.in_doubt:
            return await self._send(card)
        refused = isinstance(failure, discord.HTTPException) and failure.status in (400, 403)
        # A first response can't land twice, so it is safe to try again.
        if self._first.open and not (again or refused):
            return await self._send(card, again=True)
        self._gave_up(failure)
        posted = await self._post(card)
        if refused and not (posted or card.private):
            await self._send(replace(card, private=True, footer=_UNSHOWN))
        return posted

    async def _catch_up(self, card: Card) -> int | None:
        """Recover when the first response is in doubt. Returns its id if it shows this card."""
        first = await self._first.find()
        if first and first.flags.loading:
            self._placeholder, self._private = True, first.flags.ephemeral
            return None
        if first and shows(first, card):
            self._silent = self.repeated
            return first.id
        # A result that is new is better shown twice than never.
        self._silent = self._first.made and (self.repeated or not (self.saved or self.pressed))
        return None

    async def _deliver(self, card: Card) -> int | None:
        interaction = self.interaction
        if not self._first.made:
            sending = interaction.response.send_message(**message(card), ephemeral=card.private)
            return (await self._first.make(sending)).message_id
        if self._placeholder:
            # Discord pings nobody for a mention that an edit brings in.
            if card.private == self._private and not card.pings:
                edited = await interaction.edit_original_response(**message(card, editing=True))
                self._placeholder = False
                return edited.id
            # A placeholder's privacy is fixed, and until it is edited a follow-up would replace it.
            await interaction.edit_original_response(content="…")
            self._placeholder, self.after_private = False, True
            with suppress(*TROUBLE):
                await interaction.delete_original_response()
        if self.after_private and (posted := await self._post(card)):
            return posted
        sent = await interaction.followup.send(**message(card), ephemeral=card.private, wait=True)
        return int(sent.id)

    def _gave_up(self, error: Exception) -> None:
        if code_of(error) == _INVALID_BODY:
            raise error  # our own fault, so it gets a reference and a traceback
        if code_of(error) != ALREADY_ANSWERED:
            _log.warning("Could not answer %s: %s", self.call.interaction, describe(error))

    async def _post(self, card: Card, *, again: bool = False) -> int | None:
        """Post a public card as an ordinary message. This is for a card that follows a private
        message, or a saved result whose interaction can't be answered."""
        if card.private or not (self.saved or self.after_private) or not can_post(self.interaction):
            return None
        channel = self.interaction.client.get_partial_messageable(self.call.place.channel)
        # The nonce makes Discord drop a second copy, from a second try or a second delivery.
        nonce = f"{self.call.interaction}-{self._public_cards}".removesuffix("-0")
        try:
            async with asyncio.timeout(_POST_SECONDS):
                sent = await self.attach(lambda c: channel.send(**message(c), nonce=nonce), card)
                self._posted[sent.id] = sent
                return int(sent.id)
        except TROUBLE as error:
            _log.warning("Could not post for %s: %s", self.call.interaction, describe(error))
            refused = isinstance(error, discord.HTTPException) and error.status < 500
        # A post that wasn't refused may have landed. Only a retry with the same nonce can tell.
        return None if refused or again else await self._post(card, again=True)
