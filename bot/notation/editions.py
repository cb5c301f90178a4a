"""Detecting the stats of later editions of Dinosaur Cowboys, which would be misread as ours."""

import re
from collections.abc import Iterable

from bot.errors import UserError
from bot.notation._text import QUOTED, lowered
from bot.notation.declared import STANDARD, Notation
from bot.notation.names import listed

OUR_EDITION = "Trailboss referees the first combat draft of 2009"
LATER_STATS = ("rmc", "mmc", "brv", "rtn", "ctn", "btn", "spd", "dis")

_LABEL = f"(?:{'|'.join(LATER_STATS)})"
# The 3 of "Dis 3A" is a weapon's, and the 4 of "AR 4 RMC 6" is not the RMC.
_STAT = re.compile(
    rf"(?<![^ ,(]){QUOTED}"
    rf"|(?<![^\W\d])(?P<first>{_LABEL})(?:\d++| ?[-:=(]? ?\d++(?![\w×]))"
    rf"|(?:(?<=\d)|(?<=\d ))(?P<last>{_LABEL})(?![\w'’-])"
)
_OUR_STAT = re.compile(r"\b(?:ar|hp|mv) ?[:=]? ?\d")


def later_edition(labels: Iterable[str], *examples: str, hint: str = "") -> UserError:
    names = list(dict.fromkeys(label.upper() for label in labels))
    return UserError(
        f"{listed(names)} {'are' if names[1:] else 'is'} from a later edition of Dinosaur Cowboys. "
        f"{OUR_EDITION}, where the stats differ and AR is the roll that hits. {hint}".strip(),
        *examples,
    )


def check_line(text: str, notation: Notation, *examples: str) -> None:
    """Refuses a later edition's stats in a tidy line, outside double quotes. A game with stats of
    its own may use the same labels."""
    if notation is STANDARD and (labels := _labels(text)):
        hint = "" if labels[1:] else "If it is part of a name, put the name in double quotes."
        raise later_edition(labels, *examples, hint=hint)


def check_name(name: str, *examples: str) -> None:
    """As `check_line`, where only a name is expected. `Lord Dis 2` and `DIS 2` are names."""
    labels = _labels(name)
    follows_name = any(label.isupper() and not name.startswith(label) for label in labels)
    if labels and (labels[1:] or follows_name or _OUR_STAT.search(lowered(name))):
        raise later_edition(labels, *examples)


def _labels(text: str) -> list[str]:
    """Later editions' labels, as typed. Empty if the only one looks like a name: `Dis 2 AR 6`."""
    stats = [stat for stat in _STAT.finditer(lowered(text)) if stat.lastgroup]
    labels = [text[stat.start() : stat.start() + 3] for stat in stats]
    if len(stats) == 1 and labels[0].istitle():
        opens_line = stats[0].start() == 0 and re.fullmatch(r"\w+ \d+", stats[0][0])
        return [] if opens_line or stats[0]["last"] else labels
    return labels
