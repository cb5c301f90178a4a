"""Where each option of a written command begins and ends. Discord's own box needs no such rules."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches

from bot.errors import UserError, quoted

_WORD = r"[^\W\d_][\w-]*"
_LABEL = re.compile(rf"(?<![^\s,;])({_WORD})\s*([:=])(?!//|\\)\s*")
_COMMENT = re.compile(r"(?<!\S)#(?!\S)")
_QUOTED = re.compile(
    rf"""(?:"([^"]*)"|“([^”]*)”|'([^']*)'|‘([^’]*)’)(?=\s*$|\s+#|[\s,;]+{_WORD}\s*[:=])"""
)
_UNCLOSED = re.compile(r'["“][^"”]*')
_STAT = re.compile(
    r"a|d|r|t|attacks?|damage|dmg|reload|ar|armou?r|hp|def|defen[cs]e|toughness|bal|ballistic"
)
_STAT_LINES = ("weapon", "weapons", "target", "attacker")
_TITLES = ("name", "names", "game", "group", "side", "mount", "combatant", "objective", "file")


def split_options(command: str, text: str, known: Sequence[str]) -> dict[str, str]:
    """The text of each option that was given. Refuses anything that might be a typo."""
    options: dict[str, str] = {}
    for option, value in _pieces(command, text, known):
        if option in options:
            raise UserError(f"The option {option} is given twice.")
        if option:
            options[option] = value
        elif value:
            raise UserError(
                f"{quoted(value)} needs an option's name and a colon first. {_usage(known)}"
            )
    return options


def similar(word: str, words: Iterable[str]) -> list[str]:
    return get_close_matches(word.lower()[:40], list(words), n=1, cutoff=0.75)


def _pieces(command: str, text: str, known: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each option and its text. Any text before the first option comes first, with no name."""
    option, start = "", 0
    while True:
        if option and (enclosed := _QUOTED.match(text, start)):
            yield option, "".join(filter(None, enclosed.groups())).strip()
            option, start = "", enclosed.end()
        # In /roll, the comment is the roll's own.
        comment = None if (command, option) == ("roll", "dice") else _COMMENT.search(text, start)
        end = comment.start() if comment else len(text)
        labels = _LABEL.finditer(text, start, end)
        label = next((m for m in labels if _is_option(command, option, m, known)), None)
        value = text[start : label.start()].rstrip().rstrip(",;") if label else text[start:end]
        yield option, _checked(option, value.strip(), known)
        if label is None:
            return
        option, start = _name(label), label.end()


def _is_option(command: str, inside: str, label: re.Match[str], known: Sequence[str]) -> bool:
    """False for a word and a colon that belong to the option they are inside."""
    name, following = _name(label), label.string[label.end() :]
    if name in known:
        return True
    if (command, inside, label[2]) == ("roll", "dice", "="):
        return False
    if (inside in _STAT_LINES and _STAT.fullmatch(name)) or (inside, name) == ("game", "law"):
        return False
    meant = similar(name, known)
    # `Showdown: High Noon` is prose. `rnage: short`, `Health: 10` and `colour:red` are typos.
    spaced = label[0][-1].isspace()
    titled = inside in (*_TITLES, *_STAT_LINES) and spaced and label[1][0].isupper()
    sentence = spaced and (inside == "program" or (inside == "dice" and "#" in label.string))
    if not meant and (sentence or (titled and not following[:1].isdigit())):
        return False
    remedy = f"Did you mean {meant[0]}?" if meant else _usage(known)
    if inside and not meant:
        remedy += f" If it is part of {inside}, put that in quotes."
    raise UserError(f"/{command} has no option {quoted(label[1])}. {remedy}")


def _checked(option: str, value: str, known: Sequence[str]) -> str:
    if option and _UNCLOSED.fullmatch(value):
        raise UserError(f"The quotes around {option} are not closed.")
    # A name can be any text, so nothing later would notice an option that lost its colon.
    for word, number in re.findall(r"\s(\w+)\s+(\d+)\b", value if option == "name" else ""):
        if word in known:
            raise UserError(f"{word} needs a colon, or put the name in quotes.", f"{word}:{number}")
    return value


def _name(label: re.Match[str]) -> str:
    return label[1].lower().replace("-", "_")


def _usage(known: Sequence[str]) -> str:
    return f"It takes: {', '.join(known)}." if known else "It takes no options."
