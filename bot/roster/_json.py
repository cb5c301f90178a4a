"""The versioned JSON format, for files and for the database."""

import json
from typing import Any

from bot.errors import UserError, quoted
from bot.fight.games import Games, game_named
from bot.fight.games.game import Game
from bot.fight.sheets.headings import TRAITS, Column, column_named
from bot.notation.draft import FLAGS, LASTING, NOTES, Draft
from bot.notation.names import tidy
from bot.roster._cells import Cell, Unreadable, value_of
from bot.roster._checking import WrittenCombatant, check_count, checked
from bot.roster._columns import check_edition, reader_of, unknown_note
from bot.roster._faults import Faults, Location
from bot.roster._roster import Reading, Roster

_FORMAT = "trailboss-roster"
_VERSION = 3
_KEYS = ("format", "version", "game", "figures")
_EXAMPLE = '{"version": 1, "figures": [{"name": "Doc", "hp": 10}]}'
_OTHER_SLIP = "a comma, a quote or a bracket is missing or spare"
# By the character at which the reading stopped.
_SLIPS = {
    **dict.fromkeys("“”„‘’'", 'JSON takes only straight double quotes, "like these"'),
    **dict.fromkeys("TFN", "text needs double quotes, and true and false are in lower case"),
    **dict.fromkeys("/#", "JSON takes no comments"),
    "\xa0": "that is a no-break space, where JSON takes only a plain one",
}


def to_json(roster: Roster) -> str:
    combatants = [combatant.options for combatant in roster.figures]
    head = {"format": _FORMAT, "version": roster.version}
    document = head | {"game": roster.game, "figures": combatants}
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def from_json(text: str) -> Roster:
    """A roster from the database, as it was saved. Its game may have changed or gone since."""
    document = json.loads(text)
    _check_version(str(document["version"]))
    return Roster(document["game"], tuple(Draft.of(**one) for one in document["figures"]))


def read_json(text: str, tie: Game, games: Games) -> Reading:
    document = _document(text)
    _check_version(document.get("version"))
    combatants = document.get("figures")
    if not isinstance(combatants, list):
        raise UserError("This roster has no list of “figures”.", _EXAMPLE)
    check_count(len(combatants))
    faults = Faults()
    game = None
    with faults.at(Location(0, 0, "“game”")):
        if named := value_of("game", _cell("game", document.get("game")), tie.notation):
            game = game_named(str(named), games)
    unknown = [key for key in document if key not in _KEYS]
    keys = {tidy(key) for one in combatants if isinstance(one, dict) for key in one}
    written, reader = [], game or reader_of(keys, {}, tie, games)
    for number, combatant in enumerate(combatants, 1):
        location = Location(number, -1, f"Figure {number}")
        if isinstance(combatant, dict):
            written.append(_as_written(location, combatant, faults, reader))
            unknown += [tidy(key) for key in combatant if not column_named(tidy(key), reader)]
        else:
            faults.add(location, "A combatant is an object, in curly brackets.", _EXAMPLE)
    check_edition(unknown, reader)
    reading = checked(written, faults, game, tie=reader, games=games, saved=False)
    return Reading(reading.roster, (*unknown_note("key", unknown, reader), *reading.notes))


def _document(text: str) -> dict[str, Any]:
    try:
        # Numbers stay text, to be read as a cell's are.
        document = json.loads(text, object_pairs_hook=_object, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        cause = _SLIPS.get(text[error.pos : error.pos + 1], _OTHER_SLIP)
        raise UserError(
            f"This is not valid JSON at line {error.lineno}, column {error.colno}: {cause}. "
            "Correct it there, or export the roster again."
        ) from error
    except RecursionError:
        raise UserError("This JSON is nested far too deeply to be a roster.", _EXAMPLE) from None
    if isinstance(document, dict):
        document = _object([(tidy(key).casefold(), value) for key, value in document.items()])
        if document.get("format", _FORMAT) == _FORMAT:
            return document
    raise UserError("This JSON is not a Trailboss roster, which looks like this:", _EXAMPLE)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = {}
    for key, value in pairs:
        if key in found:
            raise UserError(f"This JSON has {quoted(tidy(key))} twice in one object. Delete one.")
        found[key] = value
    return found


def _check_version(version: Any) -> None:
    whole = version.strip().removesuffix(".0") if isinstance(version, str) else ""
    if not (whole.isascii() and whole.isdecimal() and len(whole) < 10 and int(whole)):
        raise UserError(
            f"A JSON roster needs its format's “version”, from 1 to {_VERSION}.", _EXAMPLE
        )
    if int(whole) > _VERSION:
        raise UserError(
            f"This roster is in format version {whole}, from a newer Trailboss; this one reads "
            f"up to version {_VERSION}. Ask the bot's host to update it, or export it as CSV."
        )


def _as_written(
    location: Location, combatant: dict[str, Any], faults: Faults, game: Game
) -> WrittenCombatant:
    cells: dict[Column, tuple[Location, Cell]] = {}
    for at, (key, value) in enumerate(combatant.items()):
        if column := column_named(tidy(key), game):
            here = Location(location.row, at, f"{location.label}, {quoted(tidy(key))}")
            if column in cells:
                faults.add(here, f"This gives {column.option} a second time. Delete one.")
            is_trait = column.option in game.notation.traits and isinstance(value, bool)
            cells.setdefault(
                column, (here, str(value) if is_trait else _cell(column.option, value))
            )
    return WrittenCombatant(location, cells)


def _cell(option: str, value: Any) -> Cell:
    if value is None or value == []:
        return ""
    is_texts = isinstance(value, list) and all(isinstance(one, str) for one in value)
    if option in ("weapons", TRAITS, LASTING, NOTES) and is_texts:
        return (", " if option in (TRAITS, NOTES) else "\n").join(value)
    if isinstance(value, str) or (isinstance(value, bool) and option in FLAGS):
        return str(value)
    return Unreadable("This must be text or a number, as it would be typed in /combatant add.")
