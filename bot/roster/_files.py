"""Choosing the reader or the writer for a file."""

import re
from typing import Literal

from bot import limits
from bot.errors import UserError, quoted
from bot.fight.games import GAMES, Games, default_game
from bot.fight.games.game import Game
from bot.notation.files import text_of
from bot.notation.names import tidy
from bot.notation.posse import read_posse
from bot.roster._csv import read_csv, write_csv
from bot.roster._json import read_json, to_json
from bot.roster._roster import SAMPLES, Reading, Roster
from bot.roster._workbook import read_workbook, write_xlsx

Format = Literal["csv", "xlsx", "json"]

_WORKBOOKS = ("xlsx", "xlsm", "xls", "ods")
_TABLES = ("csv", "tsv", "txt")
_FENCE = re.compile(r"^```\w*(?=[\r\n]|\Z)", re.MULTILINE)  # around text copied from a chat
_SAVE_AS = "Use File, Save As, and choose .xlsx or CSV UTF-8."
_OTHER_FORMATS = {
    "xlsb": f"is in Excel's binary format. {_SAVE_AS}",
    "numbers": "is a Numbers document. Use File, Export To, and choose Excel or CSV.",
    "gsheet": "is only a link to a Google Sheet. Use File, Download, and choose .xlsx or .csv.",
}


def check_size(size: int) -> None:
    if size > limits.ROSTER_BYTES:
        raise UserError(
            f"A roster file can have {limits.megabytes(limits.ROSTER_BYTES)}, and this one has "
            f"{size:,} bytes. Remove pictures and other sheets, or save it as CSV UTF-8."
        )


def read_file(filename: str, data: bytes, game: str | None = None, games: Games = GAMES) -> Reading:
    """`game` is a key of `games`, used only if neither the file nor its stats name one."""
    check_size(len(data))
    ending = filename.strip().rpartition(".")[2].lower()
    if ending not in (*_WORKBOOKS, *_TABLES, "json"):
        why = _OTHER_FORMATS.get(
            ending, f"does not end in .csv, .xlsx, .xls, .ods or .json. {_SAVE_AS}"
        )
        raise UserError(f"I can't read {quoted(tidy(filename))}, which {why}")
    if not data:
        raise UserError("This file is empty. Export with no name for a template.", "/roster export")
    tie = games[game] if game else default_game()
    if ending in _WORKBOOKS:
        return read_workbook(data, tie, games)
    if ending == "json":
        return read_json(_FENCE.sub("", text_of(data)), tie, games)
    return read_csv(_FENCE.sub("", text_of(data, _SAVE_AS)), tie, games)


def write_file(roster: Roster, format: Format, games: Games = GAMES) -> bytes:
    if format == "json":
        return to_json(roster).encode()
    return (write_xlsx if format == "xlsx" else write_csv)(roster, games.get(roster.game))


def template(game: Game, format: Format) -> bytes:
    """The game's columns, with two combatants from each of its samples to write over."""
    samples = [sample for sample in SAMPLES.values() if sample.game == game.key]
    combatants = tuple(combatant for sample in samples for combatant in sample.figures[:2])
    combatants = combatants or tuple(read_posse("\n".join(game.examples.posse), game.notation))
    return write_file(Roster(game.key, combatants), format, {game.key: game})
