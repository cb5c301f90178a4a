"""From the cells of any format to a checked roster, all or nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from unicodedata import normalize

from bot import limits
from bot.errors import UserError, quoted
from bot.fight.games import Games, game_named, needs
from bot.fight.games.game import Game
from bot.fight.games.needs import Need, best_fits
from bot.fight.sheets.drafts import draft_of, needs_of, revised, sheet_from, unhurt, warnings_of
from bot.fight.sheets.headings import NAME, TRAITS, Column, traits_in
from bot.fight.state import Sheet
from bot.notation.draft import NOTES, WOUNDS, Draft
from bot.notation.lasting import read_lasting, write_lasting
from bot.notation.names import fold, listed, tidy
from bot.notation.weapons import under_heading
from bot.roster._cells import Cell, Unreadable, Value, value_of
from bot.roster._faults import Faults, Location
from bot.roster._roster import Reading, Roster, deployed_names

_ONE_GAME = "A roster is for one game."
_MOST_WEAPON_TEXT = 120_000


@dataclass(frozen=True, slots=True)
class WrittenCombatant:
    """One combatant as a file has it."""

    location: Location
    cells: dict[Column, tuple[Location, Cell]]


@dataclass(frozen=True, slots=True)
class _Stat:
    location: Location
    option: str
    value: Value
    needs: list[Need]


def check_count(combatants: int) -> None:
    if combatants > limits.COMBATANTS:
        raise UserError(
            f"A roster holds {limits.COMBATANTS} combatants, counts included, and this one has "
            f"{combatants:,}. Split it into smaller ones."
        )


def checked(
    written: Sequence[WrittenCombatant],
    faults: Faults,
    stated: Game | None = None,
    *,
    tie: Game,
    games: Games,
    saved: bool = True,
) -> Reading:
    """`stated` is the game that the file as a whole names. The cells are read in the notation of
    `tie`, which is also the game if nothing in the file identifies one.

    `saved` combatants come from a fight or the database, and keep the names that they have there.
    """
    if not written:
        faults.refuse_any()
        raise UserError("This roster has no combatants in it.")
    check_count(len(written))
    _check_weapon_text(written)
    notes: list[str] = []
    if NOTES not in tie.notation.keys:
        written, notes = _with_usable_notes(written)
    rows = [_stats(one, faults, tie) for one in written]
    stats = [stat for row in rows for stat in row]
    if any(stat.option == "player" for stat in stats):
        notes.append("Players are not kept in a roster: the owner is chosen at /roster deploy.")
    game = _stated_game(stats, stated, faults, games)
    if game is None:
        needed = [need for stat in stats for need in stat.needs]
        alike = [g for g in best_fits(tie, lambda _: needed, games) if g.reads_like(tie)]
        game, *others = alike or [tie]
        if others:
            notes.append(
                f"Nothing in the file tells its game, so it was read as {game.title}. "
                "A game column would say otherwise."
            )
    combatants = [
        _combatant(*pair, game, faults, saved) for pair in zip(written, rows, strict=True)
    ]
    _check_names(written, combatants, faults)
    faults.refuse_any()
    roster = Roster(game.key, tuple(combatants))
    check_count(roster.size)
    return Reading(roster, (*notes, *warnings_of(game, combatants), *_lacking_note(roster, game)))


def _check_weapon_text(written: Sequence[WrittenCombatant]) -> None:
    """Stat lines are slow to parse, and a megabyte of them would take a minute."""
    cells = (item for one in written for item in one.cells.items())
    length = sum(len(str(cell)) for column, (_, cell) in cells if column.option == "weapons")
    if length > _MOST_WEAPON_TEXT:
        raise UserError(
            f"The weapons of this roster take more than {_MOST_WEAPON_TEXT:,} characters. "
            "Keep only their names and stats, or split it."
        )


def _with_usable_notes(
    written: Sequence[WrittenCombatant],
) -> tuple[list[WrittenCombatant], list[str]]:
    """People keep anything under Notes, so no file is refused for them. Says what was changed."""
    usable, cut, lost = [], [], []
    for one in written:
        location, cell = one.cells.get(Column(NOTES), (one.location, ""))
        if isinstance(cell, Unreadable):
            lost.append(one.location.label.lower())
            cell = ""
        elif len(cell := tidy(normalize("NFC", cell))) > limits.NOTES:
            cut.append(one.location.label.lower())
            cell = cell[: limits.NOTES - 1] + "…"
        usable.append(replace(one, cells=one.cells | {Column(NOTES): (location, cell)}))
    said = {
        f"Notes cut to {limits.NOTES} characters": cut,
        "Notes left out, being a date, an error or otherwise not text": lost,
    }
    return usable, [f"{what}: {listed(where)}." for what, where in said.items() if where]


def _lacking_note(roster: Roster, game: Game) -> list[str]:
    lacking = {one.name or "": key for one in roster.figures if (key := game.lacks(one))}
    needed = listed(sorted(set(lacking.values())), "or")
    return [f"No {needed} yet, which a target needs: {listed(list(lacking))}."] if lacking else []


def _stats(one: WrittenCombatant, faults: Faults, game: Game) -> list[_Stat]:
    stats, notation = [], game.notation
    for column, (location, cell) in sorted(one.cells.items()):
        option = column.option
        with faults.at(location, option):
            if (value := value_of(option, cell, notation)) is not None and option == TRAITS:
                stats += [_Stat(location, *one, []) for one in traits_in(str(value), game).items()]
            elif value is not None:
                silent = value is False or option in ("game", "player")
                needed = [] if silent else needs_of(Draft.of(**{option: value}), notation)
                if option == "weapons" and needed:
                    value = under_heading(str(value), column.weapon_kind, notation)
                stats.append(_Stat(location, option, value, needed))
    return stats


def _stated_game(
    stats: list[_Stat], game: Game | None, faults: Faults, games: Games
) -> Game | None:
    for stat in stats:
        if stat.option == "game":
            with faults.at(stat.location):
                named = game_named(str(stat.value), games)
                game = game or named
                if named is not game:
                    raise UserError(f"This says {named.title}, after {game.title}. {_ONE_GAME}")
    return game


def _combatant(
    one: WrittenCombatant, stats: list[_Stat], game: Game, faults: Faults, saved: bool
) -> Draft:
    """The combatant in canonical form or, after a fault, the parts of it that were valid."""
    options: dict[str, Any] = {}
    for stat in stats:
        if stat.option in ("game", "player"):
            continue
        with faults.at(stat.location, stat.option):
            _check(stat, game, saved)
            if stat.option == "weapons" and "weapons" in options:
                options["weapons"] += f"\n{stat.value}"
            else:
                options[stat.option] = stat.value
    if options.get("ai") is False and "program" not in options:
        del options["ai"]
    if options.get("count") == 1:
        del options["count"]
    draft = Draft.of(**options)
    if draft.name is None:
        location, _ = one.cells.get(NAME, (one.location, ""))
        faults.add(location, "This combatant has no name.")
        return draft
    with faults.at(one.location):
        whole = unhurt(draft)
        sheet = sheet_from(whole, game, saved=saved)
        for stat in stats:
            if stat.option in WOUNDS and stat.option in options:
                with faults.at(stat.location):
                    sheet_from(whole.with_options({stat.option: stat.value}), game, saved=saved)
        draft = replace(
            draft_of(sheet, game.notation),
            count=draft.count,
            damage_taken=draft.damage_taken or None,
            boxes_marked=draft.boxes_marked or None,
            lasting_conditions=write_lasting(read_lasting(draft.lasting_conditions or "")),
        )
    return replace(draft, group=None) if draft.count and draft.group == draft.name else draft


def _check(stat: _Stat, game: Game, saved: bool) -> None:
    for need in (need for need in stat.needs if not need.met(game)):
        owner, what = needs.owner_of(need, game), "This" if need.name == stat.option else need.name
        if owner:
            raise UserError(
                f"{what} belongs to {owner.title}, but the roster is otherwise for {game.title}. "
                + _ONE_GAME
            )
    if stat.value is not False:
        revised(Sheet(name=""), Draft.of(**{stat.option: stat.value}), game, saved=saved)


def _check_names(
    written: Sequence[WrittenCombatant], combatants: list[Draft], faults: Faults
) -> None:
    taken: dict[str, Location] = {}
    for one, combatant in zip(written, combatants, strict=True):
        if combatant.name is None:
            continue
        for name in (combatant.name, *deployed_names(combatant)):
            first = taken.setdefault(fold(name), one.location)
            if first != one.location:
                faults.add(
                    one.cells[NAME][0],
                    f"The name {quoted(name)} is already used by {first.label.lower()}. "
                    "Rename one, or give one of them a count and delete the other.",
                )
