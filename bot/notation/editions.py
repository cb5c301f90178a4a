"""Detecting the stats of another edition of a game, which would be misread as its own."""

import re
from collections.abc import Iterable

from bot.errors import UserError
from bot.notation._text import QUOTED, lowered
from bot.notation.declared import Notation
from bot.notation.names import listed


def check_headings(
    words: Iterable[str], notation: Notation, *examples: str, hint: str = ""
) -> None:
    """Refuses if any word is one of the other edition's labels."""
    if not (edition := notation.other_edition):
        return
    labels = {label.lower(): label for label in edition.labels}
    if names := list(dict.fromkeys(labels[w] for w in map(str.lower, words) if w in labels)):
        said = f"{listed(names)} {'are' if names[1:] else 'is'} from {edition.says} {hint}"
        raise UserError(said.strip(), *examples)


def check_line(text: str, notation: Notation, *examples: str) -> None:
    """Refuses the other edition's stats in a tidy line, outside double quotes."""
    labels = _labels(text, notation)
    hint = "" if labels[1:] else "If it is part of a name, put the name in double quotes."
    check_headings(labels, notation, *examples, hint=hint)


def check_name(name: str, notation: Notation, *examples: str) -> None:
    """As `check_line`, where only a name is expected. It may end in a number, or start with one
    label in capitals."""
    if labels := _labels(name, notation):
        follows_name = any(label.isupper() and not name.startswith(label) for label in labels)
        ours = "|".join(
            re.escape(w) for s in notation.combatant.values() for w in s.labels if w[1:]
        )
        if labels[1:] or follows_name or re.search(rf"(?i)\b(?:{ours}) ?[:=]? ?\d", lowered(name)):
            check_headings(labels, notation, *examples)


def _labels(text: str, notation: Notation) -> list[str]:
    """The other edition's labels with a number, as typed, unless the only one may be a name."""
    if not notation.other_edition:
        return []
    label = "|".join(re.escape(label.lower()) for label in notation.other_edition.labels)
    pattern = (
        rf"(?<![^ ,(]){QUOTED}"
        rf"|(?<![^\W\d])(?P<first>{label})(?:\d++| ?[-:=(]? ?\d++(?![\w×]))"
        rf"|(?:(?<=\d)|(?<=\d ))(?P<last>{label})(?![\w'’-])"
    )
    stats = [stat for stat in re.finditer(pattern, lowered(text)) if stat.lastgroup]
    labels = [text[slice(*stat.span(stat.lastgroup or 0))] for stat in stats]
    if len(stats) == 1 and labels[0].istitle():
        opens_line = stats[0].start() == 0 and re.fullmatch(r"\w+ \d+", stats[0][0])
        return [] if opens_line or stats[0]["last"] else labels
    return labels
