"""From the sheets of a fight to a roster."""

from collections.abc import Iterable
from dataclasses import replace

from bot.encounter.games import GAMES
from bot.encounter.sheets.drafts import draft_of
from bot.encounter.state import Sheet
from bot.notation.declared import given
from bot.notation.draft import Draft
from bot.notation.names import fold, tidy, unnumbered
from bot.roster._checking import WrittenCombatant, checked
from bot.roster._columns import Column
from bot.roster._faults import Faults, Location
from bot.roster._roster import Roster


def roster_of(game: str, sheets: Iterable[Sheet]) -> Roster:
    """Only what is written on the sheets: no damage, R, conditions or owners."""
    combatants = _folded([draft_of(sheet, GAMES[game].notation) for sheet in sheets])
    # Run an import's checks, so that whatever is saved can be loaded again unchanged.
    written = [_as_written(number, combatant) for number, combatant in enumerate(combatants, 1)]
    return checked(written, Faults(), GAMES[game], tie=GAMES[game]).roster


def _folded(drafts: list[Draft]) -> list[Draft]:
    """Merge `Ripper 1`, `Ripper 2` and so on into one draft with a count, while they are alike."""
    names = {fold(draft.name or "") for draft in drafts}
    combatants = list(drafts)
    for first in drafts:
        base, number = unnumbered(first.name or "")
        if number != 1 or first.group is None or not fold(base) or fold(base) in names:
            continue
        pack: list[Draft] = []
        while (mate := replace(first, name=f"{base} {len(pack) + 1}")) in combatants:
            pack.append(mate)
        if len(pack) > 1 and pack[0] == first:
            combatants[combatants.index(first)] = replace(first, name=base, count=len(pack))
            combatants = [combatant for combatant in combatants if combatant not in pack]
    return combatants


def _as_written(number: int, combatant: Draft) -> WrittenCombatant:
    location = Location(number, -1, tidy(combatant.name or ""))
    return WrittenCombatant(
        location, {Column(key): (location, str(v)) for key, v in given(combatant).items()}
    )
