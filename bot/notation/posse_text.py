"""Combatants written as the lines that `read_posse` reads."""

from collections.abc import Sequence
from contextlib import suppress

from bot.errors import UserError
from bot.notation._text import quote
from bot.notation.declared import Notation
from bot.notation.draft import Draft
from bot.notation.posse import read_posse

_TITLE = "Posse:"
_NAMES = ("name", "mount", "group", "side", "program")
_PARTS = {
    "weapons": "{}",
    "mount": "mount: {}",
    "track": "track: {}",
    "group": "group: {}",
    "side": "side: {}",
    "program": "program: {}",
    "damage_taken": "damage taken: {}",
    "boxes_marked": "boxes marked: {}",
    "ai": "ai",
    "hidden": "hidden",
}


def write_posse(drafts: Sequence[Draft], notation: Notation) -> str:
    # A bare name on the first line would be taken for a title.
    title = [_TITLE] if drafts[0].options.keys() == {"name"} else []
    return "\n".join([*title, *(_line(draft, notation) for draft in drafts)])


def _line(draft: Draft, notation: Notation) -> str:
    """Names go in quotes only where they would be misread without."""
    options = draft.options
    plain = _written(options, notation)
    with suppress(UserError):
        if read_posse(f"{_TITLE}\nFirst HP 1\n{plain}", notation)[1:] == [draft]:
            return plain
    return _written(options | {k: quote(options[k]) for k in _NAMES if k in options}, notation)


def _written(options: dict[str, object], notation: Notation) -> str:
    count = [f"x{options['count']}"] if "count" in options else []
    stats = [f"{s.labels[0]} {options[k]}" for k, s in notation.combatant.items() if k in options]
    parts = [part.format(options[key]) for key, part in _PARTS.items() if key in options]
    return "; ".join([" ".join([str(options["name"]), *count, *stats]), *parts])
