"""Choosing the reader or the writer for a file."""

from typing import Literal

from bot import limits
from bot.encounter.games import GAMES, game_named
from bot.errors import UserError, quoted
from bot.notation.names import tidy
from bot.roster._csv import read_csv, write_csv
from bot.roster._json import read_json, to_json
from bot.roster._roster import Reading, Roster
from bot.roster._samples import SAMPLES
from bot.roster._xlsx import read_xlsx, write_xlsx

Format = Literal["csv", "xlsx", "json"]

_FORMATS: dict[str, Format] = {
    "csv": "csv",
    "tsv": "csv",
    "txt": "csv",
    "xlsx": "xlsx",
    "xlsm": "xlsx",
    "json": "json",
}
_SAVE_AS = "Use File, Save As, and choose .xlsx or CSV UTF-8."
_OTHER_FORMATS = {
    "xls": f"is in Excel's old format. {_SAVE_AS}",
    "xlsb": f"is in Excel's binary format. {_SAVE_AS}",
    "ods": f"is an OpenDocument spreadsheet. {_SAVE_AS}",
    "numbers": "is a Numbers document. Use File, Export To, and choose Excel or CSV.",
    "gsheet": "is only a link to a Google Sheet. Use File, Download, and choose .xlsx or .csv.",
}


def check_size(size: int) -> None:
    if size > limits.ROSTER_BYTES:
        raise UserError(
            f"A roster file can have {limits.megabytes(limits.ROSTER_BYTES)}, and this one has "
            f"{size:,} bytes. Remove pictures and other sheets, or save it as CSV UTF-8."
        )


def read_file(filename: str, data: bytes, game: str | None = None) -> Reading:
    """`game` is used only if neither the file nor its stats name one. Uploads use `read_capped`."""
    check_size(len(data))
    ending = filename.strip().rpartition(".")[2].lower()
    if ending not in _FORMATS:
        why = _OTHER_FORMATS.get(ending, f"does not end in .csv, .xlsx or .json. {_SAVE_AS}")
        raise UserError(f"I can't read {quoted(tidy(filename))}, which {why}")
    if not data:
        raise UserError("This file is empty. Export with no name for a template.", "/roster export")
    tie = game_named(game or next(iter(GAMES)))
    if _FORMATS[ending] == "xlsx":
        return read_xlsx(data, tie)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise _not_utf8(_FORMATS[ending]) from error
    if "\0" in text:
        raise _not_utf8(_FORMATS[ending])
    return read_json(text, tie) if _FORMATS[ending] == "json" else read_csv(text, tie)


def _not_utf8(format: Format) -> UserError:
    remedy = "Save it again with UTF-8 as its encoding." if format == "json" else _SAVE_AS
    return UserError(f"This file is not UTF-8 text, so its letters would be garbled. {remedy}")


def write_file(roster: Roster, format: Format) -> bytes:
    if format == "json":
        return to_json(roster).encode()
    return write_xlsx(roster) if format == "xlsx" else write_csv(roster)


def template(game: str, format: Format) -> bytes:
    """The game's columns, with two combatants from each of its samples to write over."""
    samples = [sample for sample in SAMPLES.values() if sample.game == game]
    combatants = tuple(combatant for sample in samples for combatant in sample.figures[:2])
    return write_file(Roster(game, combatants), format)
