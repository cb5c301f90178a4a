"""Cards as discord.py wants them."""

from io import BytesIO
from typing import Any

import aiohttp
import discord

from bot.cards.card import Card

# What a request can raise when Discord refuses it, or can't be reached.
TROUBLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


class _Rows(discord.ui.View):
    """Components that discord.py only sends. Presses are routed by their ids, with nothing held
    in memory, which is why they outlive a restart."""

    def __init__(self, card: Card) -> None:
        super().__init__(timeout=None)
        self._card = card
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._card.components()


def message(card: Card, *, editing: bool = False) -> dict[str, Any]:
    """Keyword arguments for one send or edit. Files can be read once, so don't reuse them."""
    parts: dict[str, Any] = {"embed": discord.Embed.from_dict(card.embed())}
    if card.content or editing:
        parts["content"] = card.content or None
    if editing or any(card.rows):
        parts["view"] = _Rows(card)
    if card.pings:
        users = [discord.Object(user) for user in card.pings]
        parts["allowed_mentions"] = discord.AllowedMentions(users=users)
    if files := [file for file in (card.picture, *card.files) if file]:
        parts["attachments" if editing else "files"] = [
            discord.File(BytesIO(file.data), file.name, description=file.alt) for file in files
        ]
    return parts


def shows(sent: discord.Message, card: Card) -> bool:
    """Going by the title, which is enough to tell a result from a refusal."""
    titles = [(embed.title or "").strip() for embed in sent.embeds]
    return sent.flags.ephemeral == card.private and titles == [card.embed()["title"].strip()]


def can_post(interaction: discord.Interaction) -> bool:
    """False where the bot is only on a user's account, and so may do nothing but answer."""
    in_place = interaction.is_guild_integration() or interaction.context.dm_channel
    return in_place or not interaction.is_user_integration()


def code_of(error: Exception) -> int:
    """Discord's error code, or 0."""
    return error.code if isinstance(error, discord.HTTPException) else 0


def describe(error: Exception) -> str:
    """For the log. Never the error's own text, which may hold a URL with a token in it."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
