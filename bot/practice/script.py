"""`trailboss practice --script`: lines in, cards out."""

import re
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

import discord
import simcord

from bot.errors import UserError, quoted
from bot.practice.table import Table, is_refusal, open_table
from bot.practice.text import card_text, controls_text
from bot.rules.dice import RandomDice
from bot.ui.boxes import FIELD, in_parts

# Backticks come along with a line that is copied from Markdown.
_SEATED = re.compile(r"(?:([12])\s*>\s*)?(?:`([^`]+)`|(.*))")
_INVISIBLE = re.compile("[\ufeff\u200b]")
_CONTROL = re.compile(r"(press|pick)\s+(.+)", re.IGNORECASE)
_WAIT = re.compile(r"wait\s+(.+)", re.IGNORECASE)
_TIME = re.compile(r"([0-9]{1,3}) ?(s(?:ec|econd)?|m(?:in|inute)?|h(?:our|r)?|d(?:ay)?)s?")
_COMMAND_MENTION = re.compile(r"<(/[a-z ]+):\d+>")


@dataclass(frozen=True, slots=True)
class Step:
    """A script's line. `action` is its text without the seat, `boxed` the `|` lines after it."""

    number: int
    line: str
    seat: int | None
    action: str
    boxed: list[str] = field(default_factory=list)


def read_steps(text: str) -> list[Step]:
    steps: list[Step] = []
    for number, line in enumerate(map(str.strip, _INVISIBLE.sub("", text).splitlines()), 1):
        if line.startswith("|") and steps:
            steps[-1].boxed.append(line[1:].removeprefix(" "))
        elif line and not line.startswith(("#", "```")):
            parts = _SEATED.fullmatch(line)
            assert parts
            seat = int(parts[1]) if parts[1] else None
            steps.append(Step(number, line, seat, parts[2] or parts[3]))
    return steps


class EmptyBox(UserError):
    """A step opened a box, and gave no text for it."""

    def __init__(self, opened: simcord.InteractionResult) -> None:
        assert opened.modal
        fields = [row["component"] for row in opened.modal["components"]]
        hint = "\n".join(field.get("value") or field.get("placeholder") or "" for field in fields)
        lines = (f"| {line}" for line in hint.splitlines())
        super().__init__("Put the box's text on the next lines, each after a |.", *lines)
        self.opened = opened


@dataclass(frozen=True, slots=True)
class Played:
    step: Step
    seat: simcord.MemberActor
    messages: list[discord.Message]
    error: UserError | None = None

    @property
    def refused(self) -> bool:
        return self.error is not None or any(map(is_refusal, self.messages))


def is_wait(step: Step) -> bool:
    return bool(_WAIT.fullmatch(step.action))


def is_playable(step: Step) -> bool:
    return step.action.startswith("/") or is_wait(step) or bool(_CONTROL.fullmatch(step.action))


async def play_lines(
    table: Table, text: str, seat: simcord.MemberActor | None = None
) -> AsyncIterator[Played]:
    """Play a script. `seat` plays the lines that name no seat."""
    for step in read_steps(text):
        actor = table.seats[step.seat - 1] if step.seat else seat or table.seats[0]
        try:
            if wait := _WAIT.fullmatch(step.action):
                messages = await table.wait(_seconds(wait[1]))
            else:
                messages = table.shown(await _take(table, step, actor))
        except UserError as error:
            yield Played(step, actor, [], error)
        else:
            yield Played(step, actor, messages)


def _seconds(text: str) -> int:
    if not (time := _TIME.fullmatch(text.lower())):
        raise UserError(
            f"{quoted(text)} is not a number of seconds, minutes, hours or days.", "wait 3 hours"
        )
    return int(time[1]) * {"s": 1, "m": 60, "h": 3_600, "d": 86_400}[time[2][0]]


async def _take(table: Table, step: Step, seat: simcord.MemberActor) -> simcord.InteractionResult:
    line, boxed = step.action, step.boxed
    try:
        if line.startswith("/"):
            result = await table.say(line, seat)
        elif not (control := _CONTROL.fullmatch(line)):
            raise UserError(
                f"{quoted(line)} is not a command.", "/help", "press Roll", "pick Target: Ripper 1"
            )
        elif control[1].lower() == "press":
            result = await table.press(control[2], seat)
        else:
            prompt, _, labels = control[2].partition(":")
            chosen = [label.strip() for label in labels.split(";") if label.strip()]
            result = await table.choose(prompt.strip(), chosen, seat)
        if result.modal is None:
            if boxed:
                raise UserError("That opened no box for the lines that begin with |.")
            return result
        if not boxed:
            raise EmptyBox(result)
        return await seat.submit_modal(result, filled_in(result, "\n".join(boxed)))
    except simcord.SetupError as error:
        raise UserError(f"Discord would not allow that: {error}") from None


def filled_in(box: simcord.InteractionResult, text: str) -> dict[str, str]:
    """The text in place of all that the box holds, over as many of its fields as it takes.
    Where the fields ask for different things, each takes a line, and the rest stay as they are."""
    assert box.modal
    fields = [row["component"] for row in box.modal["components"]]
    ids = [field["custom_id"] for field in fields]
    if ids[0] != FIELD:
        if len(lines := text.split("\n")) > len(ids):
            raise UserError(f"This box takes a line for each of: {', '.join(ids)}.")
        lines += [field.get("value") or "" for field in fields[len(lines) :]]
        return dict(zip(ids, lines, strict=True))
    parts = in_parts(text) if ids[1:] else [text]
    if len(parts) > len(ids):
        raise UserError("That is more than this box holds.", "/game import")
    return dict(zip_longest(ids, parts, fillvalue=""))


async def play_script(
    text: str, seed: int | None, database: Path | None, files: Path | None
) -> list[int]:
    """Print every card, and give the numbers of the lines that were refused."""
    if not read_steps(text):
        raise UserError("The script has no commands in it. Write one to a line:", "/help")
    refused = []
    async with open_table(RandomDice(seed), database) as table:
        async for played in play_lines(table, text):
            print(f"> {played.step.line}")
            if played.error:
                print(_indented("\n".join([played.error.message, *played.error.examples])))
            for message in played.messages:
                print(_indented(await _printed(table, message, files, played.step.number)))
            if played.refused:
                refused.append(played.step.number)
    return refused


async def _printed(table: Table, message: discord.Message, files: Path | None, line: int) -> str:
    text = _COMMAND_MENTION.sub(r"\1", card_text(message, table.names))
    lines = ["(private)" * message.flags.ephemeral, text]
    for file in message.attachments:
        # Only pictures have a description, and all pictures of one kind share a file name.
        name = f"{line}-{file.filename}" if file.description else file.filename
        if files:
            try:
                files.mkdir(parents=True, exist_ok=True)  # noqa: ASYNC240
                (files / name).write_bytes(await file.read())
            except OSError as error:
                raise UserError(f"{files} can't be written ({error.strerror}).") from None
        if not file.description:
            lines.append(f"File: {file.filename}")
    return "\n".join(filter(None, [*lines, controls_text(message)]))


def _indented(text: str) -> str:
    return "".join(f"  {line}".rstrip() + "\n" for line in text.splitlines())
