"""A slash command written on one line, as in the docs, read against the command tree."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from bot.errors import UserError, quoted
from bot.notation.names import exact, listed, pick
from bot.practice._options import similar, split_options

_SUBCOMMAND, _INTEGER, _BOOLEAN, _USER, _ATTACHMENT = 1, 4, 5, 6, 11
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

Spec = Mapping[str, Any]


def read_line(
    line: str, tree: Sequence[Spec], users: Mapping[str, object]
) -> tuple[str, dict[str, Any]]:
    """The command's full name, and its options as Discord would send them."""
    name, spec, rest = _command(line.strip().removeprefix("/"), tree)
    known = {option["name"]: option for option in spec.get("options", ())}
    texts = split_options(name, rest, list(known))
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
        others = listed([f"/{path}{name}" for name in similar(word, named) or sorted(named)], "or")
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
