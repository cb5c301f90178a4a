"""A slash command written on one line, as in the docs, read against the command tree."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from bot.errors import UserError, quoted
from bot.fight.games import GAMES
from bot.notation.names import exact, listed, pick

_SUBCOMMAND, _INTEGER, _BOOLEAN, _USER, _ATTACHMENT = 1, 4, 5, 6, 11
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

Spec = Mapping[str, Any]
_WORD = r"[^\W\d_][\w-]*"
_LABEL = re.compile(rf"(?<![^\s,;])({_WORD})\s*([:=])(?!//|\\)\s*")
_COMMENT = re.compile(r"(?<!\S)#(?!\S)")
_QUOTED = re.compile(
    rf"""(?:"([^"]*)"|“([^”]*)”|'([^']*)'|‘([^’]*)’)(?=\s*$|\s+#|[\s,;]+{_WORD}\s*[:=])"""
)
_UNCLOSED = re.compile(r'["“][^"”]*')
_STAT_LINES = ("weapon", "weapons", "target", "attacker")
_TITLES = ("name", "names", "game", "group", "side", "mount", "combatant", "objective", "file")
_PLAYTESTS = ("mission", "roster", "versus", "against")


def read_line(
    line: str, tree: Sequence[Spec], users: Mapping[str, object]
) -> tuple[str, dict[str, Any]]:
    """The command's full name, and its options as Discord would send them."""
    name, spec, rest = _command(line.strip().removeprefix("/"), tree)
    known = {option["name"]: option for option in spec.get("options", ())}
    texts = _split_options(name, rest, list(known))
    options = {key: _value(known[key], text, users) for key, text in texts.items()}
    if missing := [
        key for key, option in known.items() if option.get("required") and key not in options
    ]:
        raise UserError(f"/{name} needs {listed(missing)}.")
    return name, options


def _command(text: str, choices: Sequence[Spec], path: str = "") -> tuple[str, Spec, str]:
    word, rest = [*text.split(maxsplit=1), "", ""][:2]
    named = {spec["name"]: spec for spec in choices}
    if (spec := named.get(word.lower())) is None:
        others = listed([f"/{path}{name}" for name in _similar(word, named) or sorted(named)], "or")
        raise UserError(f"There is no command {quoted(f'/{path}{word}')}. Try {others}.")
    inner = [option for option in spec.get("options", ()) if option["type"] == _SUBCOMMAND]
    if inner:
        return _command(rest, inner, f"{spec['name']} ")
    return path + spec["name"], spec, rest


def _value(option: Spec, text: str, users: Mapping[str, object]) -> Any:
    name, kind = option["name"], option["type"]
    if not text:
        raise UserError(f"The option {name} has no value.")
    if kind == _INTEGER:
        if not re.fullmatch(r"[-+−]?[0-9]{1,15}", text):
            raise UserError(f"{name} takes a whole number, not {quoted(text)}.", f"{name}:3")
        return int(text.replace("−", "-"))
    if kind == _BOOLEAN:
        if text.lower() not in _TRUTHS:
            raise UserError(f"{name} takes True or False, not {quoted(text)}.", f"{name}:True")
        return _TRUTHS[text.lower()]
    if kind == _USER:
        return users[pick(text.removeprefix("@"), list(users), "seat", f"{name}:@Player 2")]
    if kind == _ATTACHMENT:
        try:
            return Path(text).name, Path(text).read_bytes()
        except OSError as error:
            raise UserError(f"{text} can't be read ({error.strerror}).") from None
        except ValueError:
            raise UserError(f"{quoted(text)} can't be read: it is not a file's name.") from None
    if choices := [choice["value"] for choice in option.get("choices", ())]:
        if (choice := exact(text, choices)) is None:
            raise UserError(f"{name} takes {listed(choices, 'or')}, not {quoted(text)}.")
        return choice
    return text


def _split_options(command: str, text: str, known: Sequence[str]) -> dict[str, str]:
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


def _similar(word: str, words: Iterable[str]) -> list[str]:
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
    stats = (
        s for game in GAMES.values() for s in (*game.stats.values(), *game.weapon_stats.values())
    )
    if inside in _STAT_LINES and any(exact(name, stat.labels) for stat in stats):
        return False
    titles = (game.title.casefold() for game in GAMES.values())
    if inside in ("game", "against") and any(f"{name}:" in title for title in titles):
        return False
    meant = _similar(name, known)
    # `Showdown: High Noon` is prose. `rnage: short`, `Health: 10` and `colour:red` are typos.
    spaced = label[0][-1].isspace()
    titled = inside in (*_TITLES, *_PLAYTESTS, *_STAT_LINES) and spaced and label[1][0].isupper()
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
