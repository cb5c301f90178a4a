"""The boxes that open for typing."""

import re
from typing import Any

import discord

from bot.cards.card import clip, length
from bot.cards.controls import GameVerb, Verb, control_id, game_control
from bot.errors import UserError
from bot.fight.games.game import Game
from bot.fight.state import handle
from bot.play.results import ButtonOrigin
from bot.store.records import GameDraft

FIELD = "posse"  # the first box's, which the others share
ROOM = 4_000
_FIELDS = 5
_POSSE = "One combatant to a line"
_A_MAP = "a......b\n..#.....\n..#..+..\n........\n...~~...\n........\n.....#..\n........"


def paste_box(game: Game, text: str | None = None) -> discord.ui.Modal:
    example = "\n".join(game.examples.posse)
    return _box(_POSSE, control_id(Verb.PASTE, None), "Your posse", example, text)


def roster_box(name: str, text: str) -> discord.ui.Modal:
    id_ = control_id(Verb.REWRITE, None, handle(name))
    hint = "Wounds go after a semicolon: damage taken 3; boxes marked 7"
    return _box(_POSSE, id_, clip(name, 45), text.partition("\n")[0], text, hint=hint)


def wounds_box(origin: ButtonOrigin, name: str) -> discord.ui.Modal:
    label = "A name for the roster"
    id_ = control_id(Verb.KEEP, origin)
    return _box("Save your posse with its wounds", id_, label, "My posse", name, short=True)


def map_box(text: str | None = None) -> discord.ui.Modal:
    key = ". open   ~ rough   + cover   # wall   _ gap   a to d where the sides start"
    return _box("One row to a line", control_id(Verb.MAP, None), "Your map", _A_MAP, text, hint=key)


def square_box(origin: ButtonOrigin, *args: str) -> discord.ui.Modal:
    id_ = control_id(Verb.SQUARE, origin, *args)
    return _box("Move", id_, "To which square?", "F7", short=True, hint="Or a name to go to")


def game_box(draft: GameDraft) -> discord.ui.Modal:
    """A long text goes on in further fields, and there is one to spare."""
    first, *rest = in_parts(draft.source)
    id_ = game_control(GameVerb.TEXT, draft.edits, draft.over)
    modal = _box("A game", id_, "Its rules", 'name = "Our game"', first)
    hint = f"Each field holds {ROOM:,} characters. For more than fits, use /game import."
    for number, part in enumerate([*rest, None][: _FIELDS - 1], 2):
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=f"{FIELD}{number}",
            style=discord.TextStyle.paragraph,
            default=part,
            required=False,
            max_length=ROOM,
        )
        label = "Continued" if part else "Continued, if you need more room"
        modal.add_item(discord.ui.Label(text=label, description=hint, component=field))
    return modal


def in_parts(text: str) -> list[str]:
    """Cut between lines, with room left to type in each part if that makes no more than five."""
    for room in (ROOM * 7 // 8, ROOM):
        parts = [""]
        for line in re.split(r"\r\n?|\n", text.strip()):
            if line.strip() and length(parts[-1] + line) > room:
                parts.append("")
            parts[-1] += f"{line}\n"
        parts = [part.strip() for part in parts if part.strip()] or [""]
        if len(parts) <= _FIELDS and max(map(length, parts)) <= ROOM:
            return parts
    raise UserError(
        f"A box holds {_FIELDS} fields of {ROOM:,} characters, and this game takes more. "
        "Edit it as a file, and import that.",
        "/game export",
    )


def typed_in(data: dict[str, Any]) -> str:
    """All the fields' text. Half of an emoji, which a cut can leave, can't be stored."""
    parts = (row["component"].get("value") for row in data["components"])
    return "\n".join(filter(None, parts)).encode(errors="replace").decode()


def _box(
    title: str,
    id_: str,
    label: str,
    example: str,
    text: str | None = None,
    *,
    short: bool = False,
    hint: str | None = None,
) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=title, custom_id=id_)
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id=FIELD,
        style=discord.TextStyle.short if short else discord.TextStyle.paragraph,
        placeholder=clip(example, 100),
        default=text,
        max_length=100 if short else ROOM,
    )
    modal.add_item(discord.ui.Label(text=label, description=hint, component=box))
    modal.stop()  # so that discord.py holds nothing, and the box outlives a restart
    return modal
