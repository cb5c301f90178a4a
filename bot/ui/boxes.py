"""The boxes that open for typing."""

import re
from typing import Any

import discord

from bot import limits
from bot.cards.card import clip, length
from bot.cards.controls import GameVerb, Verb, control_id, game_control
from bot.cards.replies.missions import MissionVerb, mission_control
from bot.errors import UserError
from bot.fight.games.game import Game
from bot.fight.missions.file import USUAL_ROUNDS
from bot.fight.state import handle
from bot.play.results import ButtonOrigin
from bot.store.records import GameDraft, MissionDraft

FIELD = "posse"  # the first box's, which the others share
ROOM = 4_000
_FIELDS = 5
_POSSE = "One combatant to a line"
_A_MAP = "a......b\n..#.....\n..#..+..\n........\n...~~...\n........\n.....#..\n........"
# For each part of a mission's `Heading`: its label, an example, and the room for it.
_MISSION = {
    "name": ("Its name", "The Well", 100),
    "briefing": ("The briefing", "Fill the barrels before the pack comes.", limits.BRIEFING),
    "rounds": (f"How many rounds, up to {limits.MISSION_ROUNDS}", str(USUAL_ROUNDS), 20),
    "winner": ("Which side wins if they run out?", "Leave this empty for a draw", 100),
    "difficulty": ("How hard is it?", "easy, fair or hard", limits.NAME),
}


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


def mission_box(draft: MissionDraft) -> discord.ui.Modal:
    id_ = mission_control(MissionVerb.TEXT, fight_id=draft.fight_id)
    modal = discord.ui.Modal(title="Save this fight as a mission", custom_id=id_)
    for key, typed in draft.typed._asdict().items():
        label, example, room = _MISSION[key]
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=key,
            style=discord.TextStyle.paragraph if key == "briefing" else discord.TextStyle.short,
            placeholder=example,
            default=clip(typed, room) or None,
            required=key == "name",
            max_length=room,
        )
        modal.add_item(discord.ui.Label(text=label, component=field))
    modal.stop()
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
    """All the fields' text."""
    return "\n".join(filter(None, fields_in(data).values()))


def fields_in(data: dict[str, Any]) -> dict[str, str]:
    """Each field's text, by its id. Half of an emoji, which a cut can leave, can't be stored."""
    fields = (row["component"] for row in data["components"])
    return {
        f["custom_id"]: (f.get("value") or "").encode(errors="replace").decode() for f in fields
    }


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
