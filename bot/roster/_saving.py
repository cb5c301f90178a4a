"""From the sheets of a fight to a roster."""

from collections.abc import Iterable
from dataclasses import replace

from bot.encounter.games import GAMES
from bot.encounter.sheets import draft_of, given
from bot.encounter.state import Sheet
from bot.notation.draft import Draft
from bot.notation.names import fold, tidy, unnumbered
from bot.roster._checking import Record, checked
from bot.roster._columns import Column
from bot.roster._faults import Faults, Place
from bot.roster._roster import Roster


def roster_of(game: str, sheets: Iterable[Sheet]) -> Roster:
    """Only what is written on the sheets: no damage, R, conditions or owners."""
    figures = _folded([draft_of(sheet) for sheet in sheets])
    # The checks of an import, so that whatever is saved can be loaded again unchanged.
    records = [_record(number, figure) for number, figure in enumerate(figures, 1)]
    return checked(records, Faults(), GAMES[game]).roster


def _folded(drafts: list[Draft]) -> list[Draft]:
    """`Ripper 1`, `Ripper 2` and so on as one figure, for as long as they are alike."""
    names = {fold(draft.name or "") for draft in drafts}
    figures = list(drafts)
    for first in drafts:
        base, number = unnumbered(first.name or "")
        if number != 1 or first.group is None or not fold(base) or fold(base) in names:
            continue
        pack: list[Draft] = []
        while (mate := replace(first, name=f"{base} {len(pack) + 1}")) in figures:
            pack.append(mate)
        if len(pack) > 1 and pack[0] == first:
            figures[figures.index(first)] = replace(first, name=base, count=len(pack))
            figures = [figure for figure in figures if figure not in pack]
    return figures


def _record(number: int, figure: Draft) -> Record:
    place = Place(number, -1, tidy(figure.name or ""))
    return Record(place, {Column(key): (place, str(v)) for key, v in given(figure).items()})
