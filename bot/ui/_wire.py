"""Cards as discord.py wants them."""

from dataclasses import replace
from io import BytesIO
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot.cards.card import Card, Colour, length
from bot.cards.controls import Verb, read_control
from bot.cards.replies.notices import TypedCommand

# What a request can raise when Discord refuses it, or can't be reached.
TROUBLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
_CONTENT_ROOM = 2_000
_NOT_SEEN = "The table can't see this card."
_TO_BE_SEEN = (
    "Ask an admin to invite the bot to this server, "
    "or to give you Use External Apps in this channel."
)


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
    # An edit keeps the old attachments unless it lists its own.
    if (files := [file for file in (card.picture, *card.files) if file]) or editing:
        parts["attachments" if editing else "files"] = [
            discord.File(BytesIO(file.data), file.name, description=file.alt) for file in files
        ]
    return parts


def marked_unseen(card: Card) -> Card:
    """Say that a public card was forced private: above it or, with no room there, at its foot."""
    card = replace(card, colour=Colour.UNSEEN)
    content = f"**{_NOT_SEEN}** {_TO_BE_SEEN}\n{card.content}".strip()
    if length(content) <= _CONTENT_ROOM:
        return replace(card, content=content)
    return replace(card, footer=f"{card.footer}\n{_NOT_SEEN} {_TO_BE_SEEN}".strip())


def shows(sent: discord.Message, card: Card) -> bool:
    """Going by privacy and colour, which are enough to tell a result from a refusal."""
    return sent.flags.ephemeral == card.private and _has(sent, card.colour)


def _has(sent: discord.Message, colour: Colour) -> bool:
    return any(embed.colour == discord.Colour(colour) for embed in sent.embeds)


def is_present(interaction: discord.Interaction) -> bool:
    """False where the bot is only on someone's account, and so may do nothing but answer."""
    if not interaction.guild_id:
        return not interaction.context.private_channel
    joined = interaction.client.get_guild(interaction.guild_id) is not None
    return joined or interaction.is_guild_integration()


def can_post(interaction: discord.Interaction) -> bool:
    """Whether the bot may send a card here as an ordinary message."""
    may = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    sends = may.send_messages_in_threads if in_thread else may.send_messages
    allowed = not interaction.guild_id or (may.view_channel and sends and may.embed_links)
    return allowed and is_present(interaction) and not _is_left_out_of_thread(interaction)


def _is_left_out_of_thread(interaction: discord.Interaction) -> bool:
    """Commands work in any private thread, but Discord lists only those that the bot may enter."""
    thread = interaction.channel
    if not isinstance(thread, discord.Thread) or not thread.is_private():
        return False
    return not (interaction.app_permissions.manage_threads or thread.guild.get_thread(thread.id))


def is_forced_private(interaction: discord.Interaction) -> bool:
    """Whether Discord shows every reply to the caller alone, whatever the bot asks for."""
    guest = bool(interaction.guild_id) and not is_present(interaction)
    return guest and not interaction.permissions.use_external_apps


def is_on_menu(interaction: discord.Interaction) -> bool:
    """Whether the card that was pressed is meant to be private, and so may be redrawn or closed."""
    source = interaction.message
    if source is None or not source.flags.ephemeral or _has(source, Colour.UNSEEN):
        return False
    if not is_forced_private(interaction):
        return True
    # Here results are private too, so only a refusal or what can be cancelled is sure to be none.
    rows = (row for row in source.components if isinstance(row, discord.ActionRow))
    controls = (read_control(item.custom_id or "") for row in rows for item in row.children)
    return _has(source, Colour.REFUSAL) or any(c and c.verb is Verb.CANCEL for c in controls)


def typed_command(interaction: discord.Interaction) -> TypedCommand | None:
    """The slash command as its user would type it again."""
    if not isinstance(command := interaction.command, app_commands.Command):
        return None
    names = {name: p.display_name for p in command.parameters for name in (p.name, p.display_name)}
    options = {name: _as_typed(value) for name, value in interaction.namespace}
    return TypedCommand(command.qualified_name, options, names)


def _as_typed(value: object) -> str:
    if isinstance(value, discord.User | discord.Member):
        return f"@{value.name}"
    return value.filename if isinstance(value, discord.Attachment) else str(value)


def code_of(error: Exception) -> int:
    """Discord's error code, or 0."""
    return error.code if isinstance(error, discord.HTTPException) else 0


def describe(error: Exception) -> str:
    """For the log. Never the error's own text, which may hold a URL with a token in it."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
