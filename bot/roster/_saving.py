"""From the sheets of a fight, or the lines of the paste box, to a roster."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from bot.errors import UserError
from bot.fight.games.game import Game
from bot.fight.sheets.drafts import draft_of, revised, unhurt, with_wounds
from bot.fight.sheets.headings import Column
from bot.fight.state import Combatant, Sheet
from bot.notation.draft import Draft
from bot.notation.names import fold, tidy, unnumbered
from bot.notation.posse import draft_from, survey_posse, write_posse
from bot.roster._checking import WrittenCombatant, checked
from bot.roster._faults import Faults, Location
from bot.roster._roster import Reading, Roster


def roster_of(game: Game, sheets: Iterable[Sheet], *, wounds: bool = False) -> Roster:
    """What is written on the sheets, their lasting conditions, and their `wounds` if asked."""
    drafts = []
    for sheet in sheets:
        draft = draft_of(sheet, game.notation)
        if isinstance(sheet, Combatant):
            draft = with_wounds(draft, sheet)
        drafts.append(draft if wounds else unhurt(draft))
    # Run an import's checks, so that whatever is saved can be loaded again unchanged.
    return _checked(_folded(drafts), game)


def _checked(combatants: Iterable[Draft], game: Game) -> Roster:
    written = [_as_written(number, combatant) for number, combatant in enumerate(combatants, 1)]
    return checked(written, Faults(), game, tie=game, games={}).roster


def from_paste(text: str, game: Game) -> Reading:
    posse = survey_posse(text, game.notation)
    posse.problems.refuse_any()
    written = [
        _as_written(one.line, draft_from(part for _, part in one.parts), f"Line {one.line}")
        for one in posse.combatants
    ]
    for one in posse.combatants:  # a file's are cut short, but these can be mended in the box
        with posse.problems.at(one.line, one.name):
            revised(Sheet(name=""), Draft(notes=draft_from(p for _, p in one.parts).notes), game)
    posse.problems.refuse_any()
    return checked(written, Faults(), game, tie=game, games={}, saved=False)


def to_paste(roster: Roster, game: Game, room: int) -> str:
    """Text that `from_paste` reads as the same roster. Refuses one that has no such text.
    One that no longer fits its game is written as it is, to be mended."""
    text = write_posse(roster.figures, game.notation)
    if (size := len(text.encode("utf-16-le")) // 2) > room:
        why = f"It takes {size:,} characters, and the box holds {room:,}."
    else:
        try:
            roster = _checked(roster.figures, game)
        except UserError:
            return text
        with suppress(UserError):
            if from_paste(text, game).roster == roster:
                return text
        why = "Some of its text would be misread in the box, as a semicolon in a name would."
    raise UserError(f"{why} Export it, edit the file and import that.")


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


def _as_written(number: int, combatant: Draft, label: str = "") -> WrittenCombatant:
    location = Location(number, -1, label or tidy(combatant.name or ""))
    return WrittenCombatant(
        location, {Column(key): (location, str(v)) for key, v in combatant.options.items()}
    )
