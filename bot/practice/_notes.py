"""What the table itself says on its page, as opposed to the bot."""

from typing import Any

import discord
import simcord

from bot.cards.card import Card, Colour, code, escape
from bot.errors import UserError
from bot.practice.table import Table, answers, is_refusal


async def fight_buttons(table: Table) -> list[dict[str, Any]] | None:
    """The button rows of `/encounter show`, whose messages are deleted. None with no fight."""
    backend, channel = table.env.backend, table.channel.id
    cards = answers(await table.say("/encounter show", table.seats[0]))
    rows = [row for card in cards for row in backend.get_message(channel, card.id).components]
    for card in cards:
        backend.delete_message(channel, card.id)
    return None if any(map(is_refusal, cards)) else rows


async def post_welcome(table: Table, hints: list[str]) -> None:
    """The welcome repeats the turn's buttons, since a small window shows only the last card."""
    buttons = await fight_buttons(table) or []
    ways = "Press a button, type" if buttons else "Type"
    lines = [
        f"{ways} `/` for the commands, or paste a line:",
        *map(code, hints),
        "You start as Player 1. **Viewing as**, at the top, changes seats.",
    ]
    _post(table, Card(title="The practice table", lines=lines), components=buttons)


def post_refusal(table: Table, reader: simcord.MemberActor, line: str, error: UserError) -> None:
    lines = [code(line), escape(error.message), *map(code, error.examples)]
    card = Card(title="That line was not played", lines=lines, colour=Colour.REFUSAL)
    _post(table, card, **_only_for(table, reader))


def post_time(table: Table) -> None:
    now = discord.utils.format_dt(table.env.now())
    _post(table, Card(title="The clock moved on", lines=[f"It is now {now}."]))


def offer_box(table: Table, reader: simcord.MemberActor, line: str) -> int:
    """Only a click can open a box on the page, so `page.js` presses this note's button. Gives
    the note's id."""
    button = {"type": 2, "style": 1, "label": "Fill in the box", "custom_id": "box"}
    rows = [{"type": 1, "components": [button]}]
    card = Card(title="That line opens a box", lines=[code(line)])
    return _post(table, card, components=rows, **_only_for(table, reader))


def _only_for(table: Table, reader: simcord.MemberActor) -> dict[str, Any]:
    # A private message is one that answers its reader's interaction, so this makes one up.
    user = {"id": str(reader.id), "username": reader.name, "discriminator": "0", "avatar": None}
    metadata = {
        "id": str(table.env.backend.snowflake()),
        "type": discord.InteractionType.component.value,
        "user": user,
        "authorizing_integration_owners": {},
    }
    flags = discord.MessageFlags(ephemeral=True).value
    return {"flags": flags, "interaction_metadata": metadata, "broadcast": False}


def _post(table: Table, card: Card, **more: Any) -> int:
    backend = table.env.backend
    author, embeds = backend.bot_user.id, [card.embed()]
    return backend.create_message(table.channel.id, author, embeds=embeds, **more).id
