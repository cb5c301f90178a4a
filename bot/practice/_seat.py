"""A seat that plays a script's lines, which simcord's page would otherwise post as chat, and the
notes in which the table itself answers."""

from typing import Any

import discord
import simcord

from bot.cards.card import Button, Card, Colour, Style, code, escape, length
from bot.errors import UserError
from bot.practice.script import EmptyBox, is_playable, is_wait, play_lines, read_steps
from bot.practice.table import Table, answers, is_refusal

_BOX = 2_000  # characters that the page's message box holds


class PageSeat(simcord.MemberActor):
    """All of this runs inside the page's own request."""

    def __init__(self, table: Table, seat: simcord.MemberActor) -> None:
        super().__init__(table.env, seat.guild, seat.user)
        self._table = table
        self._boxes: dict[int, simcord.InteractionResult] = {}  # by the note that offers each

    async def send(
        self, channel: simcord.ChannelHandle, content: str = "", **more: Any
    ) -> discord.Message:
        if not any(map(is_playable, read_steps(content))):
            return await super().send(channel, content, **more)
        if length(content) >= _BOX:
            cut = UserError(
                f"The box holds {_BOX:,} characters, so this paste was cut short, and none of it "
                "was played. Paste it in parts."
            )
            self._refuse(content.splitlines()[-1], cut)
        else:
            # A later step may press a button of a playtest's result.
            self._table.wait_for_playtests(len(read_steps(content)) > 1)
            try:
                await self._play(content)
            finally:
                self._table.wait_for_playtests(False)
        return channel.history(viewer=self)[-1]

    async def click(self, message: Any, **which: Any) -> simcord.InteractionResult:
        if box := self._boxes.pop(message.id, None):
            self._table.env.backend.delete_message(self._table.channel.id, message.id)
            return box
        return await super().click(message, **which)

    async def _play(self, script: str) -> None:
        last = read_steps(script)[-1]
        async for played in play_lines(self._table, script, self):
            step, error, own = played.step, played.error, played.seat.id == self.id
            if error is None and played.refused and not own:
                error = UserError(f"It was refused in private. View as {played.seat.name} to see.")
            if isinstance(error, EmptyBox) and own and step == last:
                self._offer(step.line, error.opened)
            elif error:
                self._refuse(step.line, error)
            elif is_wait(step) and not played.messages:
                now = discord.utils.format_dt(self._table.env.now())
                _post(self._table, Card(title="The clock moved on", lines=[f"It is now {now}."]))

    def _refuse(self, line: str, error: UserError) -> None:
        lines = [code(line), escape(error.message), *map(code, error.examples)]
        self._tell(Card(title="That line was not played", lines=lines, colour=Colour.REFUSAL))

    def _offer(self, line: str, box: simcord.InteractionResult) -> None:
        """Only a click can open a box on the page, so `page.js` presses this note's button."""
        rows = [[Button("Fill in the box", "box", Style.MAIN)]]
        card = Card(title="That line opens a box", lines=[code(line)], rows=rows)
        self._boxes[self._tell(card, components=card.components())] = box

    def _tell(self, card: Card, **more: Any) -> int:
        # A private message is one that answers its reader's interaction, so this makes one up.
        user = {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}
        metadata = {
            "id": str(self._table.env.backend.snowflake()),
            "type": discord.InteractionType.component.value,
            "user": user,
            "authorizing_integration_owners": {},
        }
        flags = discord.MessageFlags(ephemeral=True).value
        return _post(
            self._table, card, flags=flags, interaction_metadata=metadata, broadcast=False, **more
        )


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


def _post(table: Table, card: Card, **more: Any) -> int:
    backend = table.env.backend
    author, embeds = backend.bot_user.id, [card.embed()]
    return backend.create_message(table.channel.id, author, embeds=embeds, **more).id
