"""An interaction's first response, which Discord takes only once and only for three seconds."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

import discord

from bot.ui._wire import TROUBLE, code_of

_T = TypeVar("_T")

ALREADY_ANSWERED = 40060
_TOO_LATE = 10062
_MESSAGE_GONE = 10008
# Left alone, discord.py retries a failing request for 25 s, and waits out any rate limit.
_DEADLINE = 3.0


class FirstResponse:
    """`in_doubt` means that the response may already have been made: by a request whose answer
    was lost, or by an earlier delivery of the interaction."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.made = False
        self.in_doubt = False
        self._interaction = interaction
        self._too_late = False

    @property
    def open(self) -> bool:
        return not (self.made or self._too_late)

    async def make(self, request: Awaitable[_T]) -> _T:
        try:
            async with asyncio.timeout(_DEADLINE):
                result = await request
        except TROUBLE as error:
            self.made = code_of(error) == ALREADY_ANSWERED
            self._too_late = code_of(error) == _TOO_LATE or isinstance(error, TimeoutError)
            self.in_doubt = not self.open
            raise
        self.made = True
        return result

    async def find(self) -> discord.InteractionMessage | None:
        """Ask Discord whether the response was made. Returns the response's message, if any."""
        self.in_doubt = False
        try:
            async with asyncio.timeout(_DEADLINE):
                found = await self._interaction.original_response()
        except TROUBLE as error:
            self.made = self.made or code_of(error) == _MESSAGE_GONE
            return None
        self.made = True
        # A deferred press has no message of its own, and Discord gives the one that was pressed.
        pressed = self._interaction.message
        return None if pressed and pressed.id == found.id else found
