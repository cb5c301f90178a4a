"""Answering one interaction: in time, in the right place, and by another road if need be."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace

import discord

from bot.cards.card import Card
from bot.encounter.scene import Caller
from bot.store.records import Call, Place
from bot.ui._wire import TROUBLE, can_post, describe, message

_log = logging.getLogger(__name__)

_PATIENCE = 2.0  # of the 3 seconds that Discord allows
_ALREADY_ANSWERED = 40060
_INVALID_BODY = 50035
_FILES_REFUSED = (40005, 50013)


def call_of(interaction: discord.Interaction) -> Call:
    place = Place(interaction.guild_id or 0, interaction.channel_id or 0)
    caller = Caller(interaction.user.id, interaction.permissions.manage_guild)
    at = ((interaction.id >> 22) + discord.utils.DISCORD_EPOCH) / 1000
    return Call(place, caller, interaction.id, at)


class Reply:
    """Defers by itself when time runs short. `private` is what the answer is likely to be."""

    def __init__(self, interaction: discord.Interaction, *, private: bool) -> None:
        self.interaction = interaction
        self.call = call_of(interaction)
        self.saved = False  # the result is on disk, whatever becomes of the reply
        self._private = private
        self._pressed = interaction.type is discord.InteractionType.component
        self._answered = False
        self._repeat = False
        self._placeholder = False
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(_PATIENCE, self._start_deferring)

    @property
    def can_attach(self) -> bool:
        return not self.interaction.guild_id or self.interaction.app_permissions.attach_files

    @property
    def on_private_card(self) -> bool:
        source = self.interaction.message
        return self._pressed and source is not None and source.flags.ephemeral

    async def defer(self) -> None:
        """Before work that is known to be slow."""
        self._start_deferring()
        await self.settle()

    async def settle(self) -> None:
        """Stop the clock, and let a defer that is under way finish."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def send(self, card: Card) -> int | None:
        """Show a card, and give its message's id. A public one closes the private card that was
        pressed for it."""
        await self.settle()
        if self._repeat:
            return None
        closing = self.on_private_card and not card.private and not self._answered
        if closing:
            await self._defer()
        sent = await self._send(card)
        if self.on_private_card and not card.private and self._deferred_press:
            with suppress(*TROUBLE):
                await self.interaction.delete_original_response()
        return sent

    async def update(self, card: Card) -> None:
        """Redraw the private card that was pressed or, from a public one, open this."""
        if not self.on_private_card:
            await self.send(card)
            return
        await self.settle()
        try:
            if self._answered:
                await self.interaction.edit_original_response(**message(card, editing=True))
            else:
                await self.interaction.response.edit_message(**message(card, editing=True))
                self._answered = True
        except TROUBLE as error:
            self._gave_up(error)

    async def open(self, modal: discord.ui.Modal) -> None:
        await self.settle()
        try:
            await self.interaction.response.send_modal(modal)
            self._answered = True
        except TROUBLE as error:
            self._gave_up(error)

    @property
    def _deferred_press(self) -> bool:
        kind = self.interaction.response.type
        return kind is discord.InteractionResponseType.deferred_message_update

    def _start_deferring(self) -> None:
        self._deferring = self._deferring or asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # A press is deferred with no placeholder, so what follows may be public or private.
        try:
            await self.interaction.response.defer(
                thinking=not self._pressed, ephemeral=self._private
            )
        except TROUBLE as error:
            if getattr(error, "code", None) != _ALREADY_ANSWERED:
                _log.warning("Could not defer %s: %s", self.call.interaction, describe(error))
                return
        self._answered, self._placeholder = True, not self._pressed

    async def _send(self, card: Card, *, again: bool = False) -> int | None:
        try:
            return await self._deliver(card)
        except discord.HTTPException as error:
            if error.code == _ALREADY_ANSWERED:
                self._repeat = True
                return None
            if error.code in _FILES_REFUSED and (card.picture or card.files):
                lost = ["The files could not be attached: allow Attach Files here."] * bool(
                    card.files
                )
                return await self._send(
                    replace(card, picture=None, files=(), lines=[*lost, *card.lines])
                )
            failure: Exception = error
        except TROUBLE as error:
            failure = error
        refused = isinstance(failure, discord.HTTPException) and failure.status in range(400, 429)
        # A first response can't land twice, so it is safe to try again.
        if not (self._answered or again or refused):
            return await self._send(card, again=True)
        self._gave_up(failure)
        return await self._post(card)

    async def _deliver(self, card: Card) -> int | None:
        interaction = self.interaction
        if not self._answered:
            response = await interaction.response.send_message(
                **message(card), ephemeral=card.private
            )
            self._answered = True
            return response.message_id
        if self._placeholder:
            if card.private == self._private:
                edited = await interaction.edit_original_response(**message(card, editing=True))
                self._placeholder = False
                return edited.id
            # The defer fixed who sees the placeholder, and until settled it takes any follow-up.
            await interaction.edit_original_response(content="…")
            self._placeholder = False
            with suppress(*TROUBLE):
                await interaction.delete_original_response()
        sent = await interaction.followup.send(**message(card), ephemeral=card.private, wait=True)
        return int(sent.id)

    def _gave_up(self, error: Exception) -> None:
        if getattr(error, "code", None) == _INVALID_BODY:
            raise error  # our own fault, so it gets a reference and a traceback
        if getattr(error, "code", None) != _ALREADY_ANSWERED:
            _log.warning("Could not answer %s: %s", self.call.interaction, describe(error))

    async def _post(self, card: Card) -> int | None:
        """A result that is on disk must be seen, even if its interaction can't be answered."""
        if card.private or not self.saved or not can_post(self.interaction):
            return None
        channel = self.interaction.client.get_partial_messageable(self.call.place.channel)
        try:
            # The nonce makes Discord drop a second copy, if the interaction is delivered again.
            posted = await channel.send(**message(card), nonce=self.call.interaction)
        except TROUBLE as error:
            _log.warning("Could not post for %s: %s", self.call.interaction, describe(error))
            return None
        return int(posted.id)
