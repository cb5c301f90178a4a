"""`trailboss practice --script`: lines in, cards out."""

import re
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path

import discord
import simcord

from bot.errors import UserError, quoted
from bot.practice.table import Table, answers, is_refusal, open_table
from bot.practice.text import card_text, controls_text
from bot.rules.dice import RandomDice

_SEATED = re.compile(r"(?:([12])\s*>\s*)?(.*)", re.DOTALL)
_STEP = re.compile(r"(press|pick)\s+(.+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Played:
    number: int
    line: str
    messages: list[discord.Message]
    error: UserError | None = None

    @property
    def refused(self) -> bool:
        return self.error is not None or any(map(is_refusal, self.messages))


async def play_lines(table: Table, text: str) -> AsyncIterator[Played]:
    """Blank lines and `#` comments are skipped, and `|` lines go in the box of the line above."""
    steps: list[tuple[int, str, list[str]]] = []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line.startswith("|") and steps:
            steps[-1][2].append(line[1:].removeprefix(" "))
        elif line and not line.startswith(("#", "```")):
            steps.append((number, line, []))
    for number, line, boxed in steps:
        try:
            yield Played(number, line, answers(await _step(table, line, boxed)))
        except UserError as error:
            yield Played(number, line, [], error)


async def _step(table: Table, line: str, boxed: list[str]) -> simcord.InteractionResult:
    seated = _SEATED.fullmatch(line)
    assert seated
    seat, line = table.seats[int(seated[1] or 1) - 1], seated[2]
    try:
        if line.startswith("/"):
            result = await table.say(line, seat)
        elif not (step := _STEP.fullmatch(line)):
            raise UserError(
                f"{quoted(line)} is not a command.", "/help", "press Roll", "pick Target: Ripper 1"
            )
        elif step[1].lower() == "press":
            result = await table.press(step[2], seat)
        else:
            prompt, _, labels = step[2].partition(":")
            chosen = [label.strip() for label in labels.split(";") if label.strip()]
            result = await table.choose(prompt.strip(), chosen, seat)
        if result.modal is None:
            if boxed:
                raise UserError("That opened no box for the lines that begin with |.")
            return result
        if not boxed:
            raise UserError(
                "Put the box's text on the next lines.", "| Tex AR6 HP10; Revolver 3A 2D 2x1"
            )
        return await seat.submit_modal(result, {"posse": "\n".join(boxed)})
    except simcord.SetupError as error:
        raise UserError(f"Discord would not allow that: {error}") from None


async def play_script(
    text: str, seed: int | None, database: Path | None, files: Path | None
) -> list[int]:
    """Print every card, and give the numbers of the lines that were refused."""
    refused = []
    async with open_table(RandomDice(seed), database) as table:
        async for played in play_lines(table, text):
            print(f"> {played.line}")
            if played.error:
                print(_indented("\n".join([played.error.message, *played.error.examples])))
            for message in played.messages:
                print(_indented(await _printed(table, message, files)))
            if played.refused:
                refused.append(played.number)
    return refused


async def _printed(table: Table, message: discord.Message, files: Path | None) -> str:
    lines = ["(private)" * message.flags.ephemeral, card_text(message, table.names)]
    for file in message.attachments:
        if files:
            try:
                files.mkdir(parents=True, exist_ok=True)  # noqa: ASYNC240
                (files / file.filename).write_bytes(await file.read())
            except OSError as error:
                raise UserError(f"{files} can't be written ({error.strerror}).") from None
        if not file.description:
            lines.append(f"File: {file.filename}")
    return "\n".join(filter(None, [*lines, controls_text(message)]))


def _indented(text: str) -> str:
    return "".join(f"  {line}".rstrip() + "\n" for line in text.splitlines())
