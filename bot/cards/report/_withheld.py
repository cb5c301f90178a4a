"""Hiding sheets that were undone or removed, since they may have been made public by mistake."""

from collections.abc import Iterator
from dataclasses import replace

from bot.cards.report._ledger import undone_by
from bot.encounter import events as ev
from bot.encounter.state import Combatant, Fight
from bot.encounter.view import View, view_of
from bot.notation.names import fold, unnumbered

_READER = 1  # no user's id


def safe_log(view: View) -> Iterator[ev.LogEntry]:
    """The log, with a combatant hidden for as long as a sheet that was undone was in force.

    A removed combatant is hidden throughout, if another of the same name is hidden.
    """
    present, undone = view.fight.combatants, undone_by(view.log)
    sheets = {c.id: c for entry in view.log for c in _sheets(entry, learned=True)} | present
    hidden = {_name(c) for c in sheets.values() if c.veil}
    removed = [
        c for c in sheets.values() if c.id not in present and not c.veil and _name(c) in hidden
    ]
    # The log is filtered again below. `_READER` owns the rest, so nothing is hidden twice.
    rest = {id_: replace(c, owner=_READER) for id_, c in sheets.items()}
    mistakes: list[tuple[Combatant, int]] = []  # each with the entry that undoes it
    for entry in view.log:
        if until := undone.get(entry.number):
            # Stats typed with an attack are its arithmetic, which stays if nothing is hidden.
            mistakes += [(c, until) for c in _sheets(entry, learned=bool(hidden)) if not c.veil]
        mistakes = [(c, until) for c, until in mistakes if entry.number < until]
        if secret := [*removed, *(c for c, _ in mistakes)]:
            cast = rest | {c.id: replace(c, hidden=True, owner=None) for c in secret}
            fight = Fight(game=view.fight.game, combatants=cast)
            entry = replace(entry, events=view_of(fight, _READER, entry.events).events)
        yield entry


def _sheets(entry: ev.LogEntry, *, learned: bool) -> Iterator[Combatant]:
    for event in entry.events:
        if isinstance(event, ev.SheetsChanged) and (learned or event.how != "learned"):
            yield from event.combatants


def _name(combatant: Combatant) -> str:
    return fold(unnumbered(combatant.name)[0])
