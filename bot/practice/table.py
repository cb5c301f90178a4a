"""A server with one channel and two seats, and the bot in it."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot import limits
from bot.cards.card import Colour
from bot.cards.controls import Verb, read_control
from bot.client import Trailboss
from bot.errors import UserError, quoted
from bot.notation.names import fold, pick
from bot.practice._lines import read_line
from bot.practice.text import controls
from bot.rules.dice import Dice
from bot.store.database import Database

_PATIENCE = 60 + limits.PLAYTEST_SECONDS  # for one step

SEATS = ("Player 1", "Player 2")
_ENDS_TURN = (fold("Next"), fold("End turn"))

# A kept table is found by its server's and channel's ids, which simcord counts out. Skipping this
# many, and registering the commands afterwards, keeps those ids the same in every release.
_SKIPPED_IDS = 18


class _Unregistered(Trailboss):
    async def setup_hook(self) -> None:
        await self.load_cogs()


class Table:
    """Player 1 has Manage Server."""

    def __init__(self, env: simcord.Env) -> None:
        self.env = env
        env.backend.edit_bot_profile("Trailboss")
        self.server = env.create_guild("Practice")
        self.channel = self.server.create_text_channel("table")
        managers = self.server.create_role(
            "Managers", permissions=discord.Permissions(manage_guild=True)
        )
        self.seats = [
            self.server.add_member(env.create_user(name), roles=roles)
            for name, roles in zip(SEATS, ([managers], []), strict=True)
        ]
        self.names = {seat.id: seat.name for seat in self.seats} | {self.channel.id: "table"}

    async def say(
        self, line: str, seat: simcord.MemberActor, channel: simcord.ChannelHandle | None = None
    ) -> simcord.InteractionResult:
        """Type a slash command. Raises `UserError` if Discord would not let it through."""
        name, options = self.read(line, seat)
        return await seat.slash(channel or self.channel, name, **options)

    def read(self, line: str, seat: simcord.MemberActor) -> tuple[str, dict[str, object]]:
        tree = self.env.backend.visible_commands(user_id=seat.id, channel_id=self.channel.id)
        users = {seat.name: seat for seat in self.seats} | {"me": seat, "you": seat}
        return read_line(line, tree, users)

    async def press(self, label: str, seat: simcord.MemberActor) -> simcord.InteractionResult:
        """Press the newest button whose label is or contains `label`. `Next` and `End turn` also
        mean the button that ends a turn, whatever its label."""
        for message in reversed(self.channel.history(viewer=seat)):
            if ending := turn_button(message, label):
                return await seat.click(message, custom_id=ending)
            buttons = (item for item in controls(message) if isinstance(item, discord.Button))
            ids = {button.label or "": button.custom_id for button in buttons}
            if found := [shown for shown in ids if fold(label) in fold(shown)]:
                shown = found[0] if len(found) == 1 else pick(label, found, "button")
                return await seat.click(message, custom_id=ids[shown])
        raise UserError(f"There is no button {quoted(label)}.")

    async def choose(
        self, prompt: str, labels: list[str], seat: simcord.MemberActor
    ) -> simcord.InteractionResult:
        """Pick `labels` from the newest menu whose placeholder begins with `prompt`."""
        for message in reversed(self.channel.history(viewer=seat)):
            for menu in controls(message):
                shown = fold(getattr(menu, "placeholder", ""))
                if isinstance(menu, discord.SelectMenu) and shown.startswith(fold(prompt)):
                    named = {option.label: option.value for option in menu.options}
                    values = [named[pick(label, list(named), "choice")] for label in labels]
                    return await seat.select(message, values, custom_id=menu.custom_id)
        raise UserError(f"There is no menu {quoted(prompt)}.")

    async def wait(self, seconds: float) -> list[discord.Message]:
        """Move the clock on. Gives the reminders that were posted meanwhile."""
        known = {message.id for message in self.channel.history()}
        await self.env.advance_time(seconds)
        return [message for message in self.channel.history() if message.id not in known]

    def wait_for_playtests(self, waits: bool) -> None:
        """Whether a step that begins one lasts until its result, or only until its progress."""
        bot, aside = self.env.bot, partial(self.env.external_wait, reason="a playtest")
        assert isinstance(bot, Trailboss)
        bot.responder.playtests.waiting = (lambda wait: wait) if waits else aside

    def shown(self, result: simcord.InteractionResult) -> list[discord.Message]:
        """The messages that the latest interaction sent or, if it sent none, those it edited."""
        latest = next(reversed(self.env.backend.interactions.values()))
        messages = self.env.backend.messages.get(latest.channel_id, {})
        new = [messages[id_] for id_ in sorted(messages) if id_ > latest.id]
        return [simcord.ResponseMessage(self.env, sent).message for sent in new] or answers(result)


def turn_button(message: discord.Message, label: str) -> str | None:
    """The id of the card's button that ends a turn, if `label` asks for that."""
    ids = (item.custom_id or "" for item in controls(message) if fold(label) in _ENDS_TURN)
    return next((id_ for id_ in ids if (c := read_control(id_)) and c.verb is Verb.NEXT), None)


def answers(result: simcord.InteractionResult) -> list[discord.Message]:
    return [sent.message for sent in (result.response, *result.followups) if sent]


def is_refusal(message: discord.Message) -> bool:
    return any(embed.colour and embed.colour.value == Colour.REFUSAL for embed in message.embeds)


@asynccontextmanager
async def open_table(dice: Dice, path: Path | None = None) -> AsyncIterator[Table]:
    """With no path, the table is gone when it closes."""
    logging.getLogger("discord.client").setLevel(logging.ERROR)  # it warns about voice
    with TemporaryDirectory(prefix="trailboss-") as folder:
        database = Database(path or Path(folder) / "practice.db")
        await database.open()
        try:
            bot = _Unregistered(database, dice, practice=True)
            async with simcord.run(bot, shard_count=1, settle_timeout=_PATIENCE) as env:
                for _ in range(_SKIPPED_IDS):
                    env.backend.snowflake()
                table = Table(env)
                await bot.register_commands()
                # Ids come from a clock that starts at the same instant at every launch. Moving it
                # on only now keeps the channel's id, and makes each interaction's id a new one.
                await env.advance_time(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
                yield table
        finally:
            await database.close()
