"""What the table itself says on its page, as opposed to the bot."""

from typing import Any

import discord
import simcord

from bot.cards.card import Card, Colour, code, escape
from bot.cards.controls import Verb
from bot.errors import UserError
from bot.practice.table import Table


def post_welcome(table: Table, hints: list[str]) -> None:
    """It repeats the turn card's buttons, which the tracker has pushed out of a small window."""
    earlier = table.env.backend.messages.get(table.channel.id, {}).values()
    end_turn = f":{Verb.NEXT}:"
    buttons = next((m.components for m in reversed(earlier) if end_turn in str(m.components)), [])
    ways = "Press a button, type" if buttons else "Type"
    lines = [
        f"{ways} `/` for the commands, or paste a line:",
        *map(code, hints),
        "You are Player 1. **Viewing as**, at the top, changes seats.",
    ]
    _post(table, Card(title="The practice table", lines=lines), components=buttons)


def post_refusal(table: Table, reader: simcord.MemberActor, line: str, error: UserError) -> None:
    lines = [code(line), escape(error.message), *map(code, error.examples)]
    card = Card(title="That line was not played", lines=lines, colour=Colour.REFUSAL)
    # A private message is one that answers its reader's interaction, so this makes one up.
    user = {"id": str(reader.id), "username": reader.name, "discriminator": "0", "avatar": None}
    metadata = {
        "id": str(table.env.backend.snowflake()),
        "type": discord.InteractionType.component.value,
        "user": user,
        "authorizing_integration_owners": {},
    }
    flags = discord.MessageFlags(ephemeral=True).value
    _post(table, card, flags=flags, interaction_metadata=metadata)


def _post(table: Table, card: Card, **more: Any) -> None:
    backend = table.env.backend
    backend.create_message(
        table.channel.id, backend.bot_user.id, embeds=[card.embed()], broadcast=False, **more
    )
