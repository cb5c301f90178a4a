"""The `/roster` cards. They are private, since a roster may hold hidden enemies."""

import re

from bot.cards.card import (
    Button,
    Card,
    Colour,
    File,
    Style,
    bold,
    clip,
    code,
    dotted,
    escape,
    fitted,
)
from bot.cards.controls import CANCEL, Verb, control_id
from bot.fight.games import Games
from bot.notation.names import fold, plural
from bot.play.rosters import Listed, Saving, title_of
from bot.roster import Roster, describe
from bot.store.rosters import Listing

_SPELLED = str.maketrans({"þ": "th", "ð": "d", "ħ": "h"})
_LIST_ROOM = 1_400
_OWN_ROOM = 3_400


def saving_card(saving: Saving, interaction: int) -> Card:
    """What was saved, or the question whether to."""
    name, roster, games = saving.name, saving.reading.roster, saving.games
    notes = [clip(note, 1_000, escaped=True) for note in saving.reading.notes]
    swap = control_id(Verb.SWAP, None, interaction, saving.swap)
    if saving.in_the_way:
        taken, old = saving.in_the_way
        summary = _summary(old, games)
        return Card(
            title="Are you sure?",
            lines=[
                f"You already have a roster called {bold(taken)}: {summary}. Replace it?",
                *fitted(notes, _LIST_ROOM * 2 // 3),
                *_differences(old, roster, games),
            ],
            colour=Colour.REFUSAL,
            rows=[[Button("Replace it", swap, Style.DANGER), CANCEL]],
            private=True,
        )
    return Card(
        title=f"Saved {name}",
        lines=[
            _summary(roster, games),
            *notes,
            code(f"/roster deploy name:{name}"),
            *_lines(roster, games),
        ],
        footer="Undo brings back the roster that this replaced." if saving.swap else "",
        rows=[[Button("Undo", swap)]] if saving.swap else [],
        private=True,
    )


def deleted_card(name: str, interaction: int) -> Card:
    undo = Button("Undo", control_id(Verb.SWAP, None, interaction, 0))
    return Card(title=f"Deleted {name}", rows=[[undo]], private=True)


def list_card(listed: Listed) -> Card:
    def line(one: Listing) -> str:
        return dotted([bold(one.name), _summary(one, listed.games)])

    lines = fitted(list(map(line, listed.own)), _OWN_ROOM)
    others = ", ".join(one.name for one in listed.other_samples)
    none = f"None yet: {code('/roster save')} or {code('/roster import')} makes one."
    return Card(
        title="Your rosters on this server",
        lines=[
            *(lines or [none]),
            "",
            "Samples, with our own stats and not the authors':",
            *map(line, listed.samples),
            *[f"For other games: {others}."] * bool(others),
        ],
        private=True,
    )


def export_card(name: str | None, extension: str, data: bytes) -> Card:
    return Card(
        title=name or "A roster template",
        lines=[f"Edit it in a spreadsheet, then {code('/roster import')} it."],
        files=[File(f"{_file_stem(name or 'template')}.{extension}", data)],
        private=True,
    )


def _file_stem(name: str) -> str:
    """`Équipe Żółw` as `Equipe-Zolw`, since Discord drops what is not ASCII from a file's name."""
    stem = "-".join(re.findall("[A-Za-z0-9]+", "".join(map(_unaccented, name))))
    return stem if any(map(str.isalpha, stem)) else f"roster-{stem}".rstrip("-")


def _unaccented(character: str) -> str:
    if character.isspace() or character in "-–—":
        return " "
    plain = fold(character).translate(_SPELLED)
    return plain.capitalize() if character.isupper() else plain


def _summary(roster: Roster | Listing, games: Games) -> str:
    size = plural(roster.size, "combatant")
    return dotted([escape(title_of(roster.game, games)), size, "with wounds" * roster.wounded])


def _lines(roster: Roster, games: Games) -> list[str]:
    notation = games[roster.game].notation if roster.game in games else None
    return [f"• {escape(describe(one, notation))}" for one in roster.figures]


def _differences(old: Roster, new: Roster, games: Games) -> list[str]:
    before, after, lines = _lines(old, games), _lines(new, games), []
    for heading, these, others in (("Would go", before, after), ("Would come", after, before)):
        if only := [line for line in these if line not in others]:
            lines += [bold(heading), *fitted(only, _LIST_ROOM)]
    return lines or ["The new one has the same combatants:", *fitted(before, _LIST_ROOM)]
