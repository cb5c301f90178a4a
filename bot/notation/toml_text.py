"""A TOML file as people save it, read into a model or refused by its line or its key."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from difflib import get_close_matches
from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, model_validator

from bot import limits
from bot.errors import UserError, quoted
from bot.notation.names import listed, tidy

_FAULTS_SHOWN = 5
_LARGEST = 10**15

_QUOTE = '["“”„«»]'
_VALUE_ENDS = r"""(?=\s*(?:$|[#\]}=]|,\s*(?:$|["“”„«'‘’\]#]|\w+\s*=)))"""
# What is TOML already comes first, and is kept as it is.
_PIECES = re.compile(
    rf"""
    (?P<kept> "{{3}}(?s:\\.|[^\\])*?"{{3,5}} | '{{3}}(?s:.*?)'{{3,5}}
        | "(?!{_QUOTE}{{2}})(?:\\.|[^"\\\n])*" | '[^'\n]*' | \#.* )
    | {_QUOTE}{{3}}(?P<lines>(?s:.*?)){_QUOTE}{{3}}(?!{_QUOTE})
    | {_QUOTE}(?P<text>.*?){_QUOTE}{_VALUE_ENDS}
    | ['‘’](?P<single>.*?)['‘’]{_VALUE_ENDS}
    | ^[^\S\n]*(?P<key>\w+(?:[^\S\n]\w+)+)(?=[^\S\n]*=)
    | (?P<flag>\b(?i:true|false)\b)
    | (?P<blank>```(?:\w+$)?|[^\S\n]|[\u200b\u2060\ufeff])
    """,
    re.MULTILINE | re.VERBOSE,
)
_DEEP_KEY = re.compile(r"(?:\.[^.=\]\n]*+){20}[=\]]")
_FIRST_KEY = re.compile(r"""^ *(?:\[|[\w"'][\w"' .-]*=)""", re.MULTILINE)

_UNCLOSED = "a quote is not closed. Text of several lines goes between three double quotes."
# By the words of tomllib's messages.
_CAUSES = {
    "Invalid value|date": "a value is a whole number, true, false, or text in double quotes.",
    "Cannot declare": "this heading is given twice. Put its lines under the first one, unless "
    "it is of a list, such as examples, and has [ ] in place of [[ ]].",
    "Cannot": "this is given twice, or a heading that repeats has [ ] in place of [[ ]].",
    "Duplicate": "a key is given twice.",
    r"Unescaped|hex|Escaped": "a backslash in text must be doubled.",
    r"""Unterminated|character '\\n'|Expected "'""": _UNCLOSED,
    "character": "there is a character in it that can't be seen. Type the line again.",
    "Unclosed|declaration": "a bracket is not closed, or a comma is missing.",
    "Expected newline": "there is more after the value. Text goes in one pair of double quotes.",
    "": "a line is a key, then =, then its value.",
}
# By the types of pydantic's errors.
_FAULTS = {
    "missing": "it is missing.",
    "int_type": "it must be a whole number, with no quotes.",
    "string_type": "it must be text, in double quotes.",
    "bool_type": "it must be true or false.",
    "list_type": "it must be a list: values in [ ], or tables that each have a heading in [[ ]].",
    "model_type": "it must be a table, with keys under a heading.",
    "dict_type": "it must be a table, with keys under a heading.",
    "literal_error": "it must be {expected}.",
    "greater_than_equal": "it must be at least {ge:,}.",
    "less_than_equal": "it must be at most {le:,}.",
    "string_too_long": "it can have {max_length:,} characters.",
    "string_too_short": "it can't be empty.",
    "too_short": "it needs at least {min_length:,}.",
    "too_long": "it can have {max_length:,} at most.",
}


class BadKey(ValueError):
    def __init__(self, key: str, why: str) -> None:
        self.key, self.why = key, why


class Table(BaseModel):
    """Its keys may be in any case, with spaces or hyphens for underscores."""

    what: ClassVar[str]  # its name in a refusal, such as "a mission"
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)

    @classmethod
    def known(cls, table: dict[str, Any], context: Any) -> dict[str, Any]:
        """The table under the model's own keys. Raises `BadKey` for any other."""
        for key in table:
            if key not in cls.model_fields:
                raise BadKey(key, f"{cls.what} has no such key. {nearest(key, cls.model_fields)}")
        return table

    @model_validator(mode="before")
    @classmethod
    def _with_plain_keys(cls, table: Any, info: ValidationInfo) -> Any:
        return cls.known(_plain(table), info.context) if isinstance(table, dict) else table


_T = TypeVar("_T", bound=Table)


def read_toml(text: str, keys: Collection[str]) -> dict[str, Any]:
    """A line above the first key is a title, unless it is a try at one of these `keys`."""
    typed = re.sub(r"\r\n?", "\n", text)
    if _DEEP_KEY.search(_PIECES.sub("", typed)):  # tomllib's work grows with the square of it
        raise UserError("It has a key with far too many dots in it.")
    try:
        with suppress(tomllib.TOMLDecodeError):
            return _plain(tomllib.loads(typed))
        return _plain(tomllib.loads(_untitled(_PIECES.sub(_mended, typed), keys)))
    except tomllib.TOMLDecodeError as error:
        cause = next(cause for words, cause in _CAUSES.items() if re.search(words, str(error)))
        where = "the end of the file"
        if line := re.search(r"at line (\d+), column \d+\)$", str(error)):
            shown = typed.split("\n")[int(line[1]) - 1]
            where = f"line {line[1]}, {quoted(tidy(shown))}"
        raise UserError(f"At {where}: {cause}") from None
    except BadKey as bad:
        raise UserError(f"{key_name(bad.key)}: {bad.why}") from None
    except (ValueError, RecursionError):
        raise UserError("It has a number far too long, or brackets far too deep.") from None


def checked(
    model: type[_T],
    document: dict[str, Any],
    context: Any = None,
    place: Callable[..., str] | None = None,
) -> _T:
    """`place` says where a path of keys is, for a refusal."""
    place = place or key_name
    try:
        return model.model_validate(document, context=context)
    except ValidationError as error:
        lines = []
        for fault in error.errors()[:_FAULTS_SHOWN]:
            path, facts = fault["loc"], fault.get("ctx", {})
            if isinstance(bad := facts.get("error"), BadKey):
                lines.append(f"{place(*path, bad.key)}: {bad.why}")
            else:
                why = _FAULTS.get(fault["type"], "it can't have this value.").format(**facts)
                lines.append(f"{place(*path)}: {why}")
        raise UserError("\n".join(lines)) from None


def key_name(*path: str | int) -> str:
    """`The key “hp” in combatants 2`, counted from 1 as people do."""
    table = " ".join(str(part + 1 if isinstance(part, int) else part) for part in path[:2])
    if len(path) == 1:
        return f"The key {quoted(tidy(table))}"
    if len(path) == 2:
        return table.capitalize()
    return f"The key {quoted(tidy(str(path[2])))} in {table}"


def nearest(typed: str, names: Iterable[str]) -> str:
    """A sentence with the nearest name or, if none is near, with them all."""
    names = list(names)
    near = get_close_matches(typed[: limits.NAME].casefold(), names, n=1, cutoff=0.7)
    return f"Did you mean {near[0]}?" if near else f"Choose from {listed(names, 'or')}."


def _plain(table: dict[str, Any]) -> dict[str, Any]:
    plain: dict[str, Any] = {}
    for typed, value in table.items():
        if (key := re.sub(r"[ -]", "_", tidy(typed).lower())) in plain:
            raise BadKey(key, "it is given twice, in two spellings.")
        if isinstance(value, int) and abs(value) > _LARGEST:
            raise BadKey(key, "it is far too large.")
        plain[key] = value
    return plain


def _untitled(text: str, keys: Collection[str]) -> str:
    start = first.start() if (first := _FIRST_KEY.search(text)) else 0
    title = rf"""(?im)^(?!\s*(?:{"|".join(keys)})\s*[:"'\d]).+"""
    return re.sub(title, "", text[:start]) + text[start:]


def _mended(piece: re.Match[str]) -> str:
    """The piece in TOML, on as many lines as it was."""
    kind = piece.lastgroup or ""
    if kind == "kept":
        return piece[0]
    if kind == "flag":
        return piece[0].lower()
    if kind == "blank":
        return " "
    quote = '"""' if kind == "lines" else '"'
    return quote + re.sub(r'(\\.)|"', lambda found: found[1] or r"\"", piece[kind]) + quote
