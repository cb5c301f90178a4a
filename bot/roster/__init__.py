"""Roster files in and out."""

from bot.roster._files import Format, check_size, read_file, template, write_file
from bot.roster._json import from_json, to_json
from bot.roster._roster import SAMPLES, Reading, Roster, describe
from bot.roster._saving import from_paste, roster_of, to_paste

__all__ = [
    "SAMPLES",
    "Format",
    "Reading",
    "Roster",
    "check_size",
    "describe",
    "from_json",
    "from_paste",
    "read_file",
    "roster_of",
    "template",
    "to_json",
    "to_paste",
    "write_file",
]
