"""The boxes that open for typing. Each has one field."""

from typing import Any

import discord

from bot.cards.card import clip
from bot.cards.controls import Verb, control_id
from bot.fight.games.game import Game
from bot.fight.state import handle
from bot.play.results import ButtonOrigin

FIELD = "posse"  # the first box's, which the others share
ROOM = 4_000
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


def typed_in(data: dict[str, Any]) -> str:
    return str(data["components"][0]["component"]["value"])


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
