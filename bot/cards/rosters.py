"""The `/roster` cards. They are private, since a roster may hold hidden enemies."""

import re

from bot.cards.card import Card, File, bold, clip, code, dotted, escape
from bot.encounter.games import GAMES
from bot.encounter.state import Combatant
from bot.notation.names import fold, plural, possessive
from bot.roster import SAMPLES, Reading, Roster, describe
from bot.store.rosters import Listing

_SPELLED = str.maketrans({"þ": "th", "ð": "d", "ħ": "h"})


def kept_card(name: str, reading: Reading) -> Card:
    roster = reading.roster
    notes = [clip(note, 1_000, escaped=True) for note in reading.notes]
    combatants = [
        f"• {escape(describe(combatant, GAMES[roster.game].notation))}"
        for combatant in roster.figures
    ]
    return Card(
        title=f"Saved {name}",
        lines=[
            dotted([_summary(roster), "with wounds" * roster.wounded]),
            *notes,
            code(f"/roster deploy name:{name}"),
            *combatants,
        ],
        private=True,
    )


def name_for(combatants: list[Combatant]) -> str:
    """A name to offer for their roster, which stays the same from one fight to the next."""
    first = combatants[0]
    return f"{possessive((first.group or first.name)[:50])} posse"


def list_card(listings: list[Listing]) -> Card:
    named = {one.name: dotted([bold(one.name), _summary(one)]) for one in listings}
    samples = [named.pop(name) for name in SAMPLES]
    lines = list(named.values())
    none = f"None yet: {code('/roster save')} or {code('/roster import')} makes one."
    return Card(
        title="Your rosters on this server",
        lines=[
            *(lines or [none]),
            "",
            "Samples, with our own stats and not the authors':",
            *samples,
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


def _summary(roster: Roster | Listing) -> str:
    return dotted([GAMES[roster.game].title, plural(roster.size, "combatant")])
