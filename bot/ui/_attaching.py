"""Sending a card whose picture or files Discord may refuse."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import discord

from bot.cards.card import Card

_T = TypeVar("_T")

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


class Attaching:
    """Remembers the servers where uploads are limited, so that their maps are drawn in text.
    Discord also bans a host for too many refused requests."""

    def __init__(self) -> None:
        self._limited_until: dict[int, float] = {}

    def is_limited(self, guild: int) -> bool:
        return self._limited_until.get(guild, 0) > time.monotonic()

    async def send(
        self,
        guild: int,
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
        if code == _LIMITED and guild:
            self._limited_until[guild] = time.monotonic() + _LIMITED_SECONDS
        if in_text:
            return await send(in_text())
        why = [_WHY[code]] if card.files or code == _LIMITED else []
        return await send(replace(card, picture=None, files=(), lines=[*why, *card.lines]))
