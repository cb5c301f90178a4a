"""The `/roster` cards. They are private, since a roster may hold hidden enemies."""

from bot.cards.card import Card, File, bold, clip, code, dotted, escape
from bot.encounter.games import GAMES
from bot.encounter.games.game import counted
from bot.roster import SAMPLES, Reading, Roster, describe
from bot.store.rosters import Listing


def kept_card(name: str, reading: Reading) -> Card:
    roster = reading.roster
    notes = [clip(note, 1_000, escaped=True) for note in reading.notes]
    figures = [f"• {escape(describe(figure))}" for figure in roster.figures]
    return Card(
        title=f"Saved {name}",
        lines=[_summary(roster), *notes, code(f"/roster deploy name:{name}"), *figures],
        private=True,
    )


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
    stem = "".join(c if c.isascii() and c.isalnum() else "-" for c in name or "template").strip("-")
    return Card(
        title=name or "A roster template",
        lines=[f"Edit it in a spreadsheet, then {code('/roster import')} it."],
        files=[File(f"{stem or 'roster'}.{extension}", data)],
        private=True,
    )


def _summary(roster: Roster | Listing) -> str:
    return dotted([GAMES[roster.game].title, counted(roster.size, "combatant")])
