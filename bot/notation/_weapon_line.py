"""The words of a weapon line, and where its name ends."""

import re
from dataclasses import replace
from functools import cache

from bot.errors import UserError
from bot.notation._line import Line, check_late_name, divide
from bot.notation._text import resembles, split_commas
from bot.notation._tokens import Form, Token, Vocabulary
from bot.notation.declared import Notation

EXAMPLES = ("Revolver 3A 2D 2x1", "Scorchlance 1A 3D melee", "Pistol 2A")
KIND_WORDS = ("auto", "melee", "ranged")

_RELOAD = "(?:reload|rld|r)"
_RELOADING = {
    "reload": rf"(?:{_RELOAD} ?[:=-]? ?)?(\d++) ?[x×*] ?1(?!\d)(?: reload\b)?",
    "auto": r"(?:reload ?[:=-]? ?)?auto(?:[ -]reload\b)?",
}
_FIXED = {"melee": "m[eê]l[eé]e", "ranged": "ranged", "count": r"[x×] ?(\d++)|^(\d++) ?[x×](?= \S)"}
_INCHES = r"""\d++(?:["'′]{1,2}| ?in(?:ches)?\b)?(?![a-z×*])"""
_RANGES = {"ranges": rf"(?:ranges?|rng) ?[:=]? ?\(?{_INCHES}( ?[/,-] ?| ){_INCHES}(?:\1{_INCHES})*"}
_LONG_LABELS = ("attack", "attacks", "damage", "reload", *KIND_WORDS)


@cache
def _vocabulary(notation: Notation) -> Vocabulary:
    reloading = _RELOADING if "reload" in notation.weapon else {}
    own_range = any("range" in map(str.lower, stat.labels) for stat in notation.weapon.values())
    return Vocabulary(notation.weapon.values(), reloading | _FIXED | ({} if own_range else _RANGES))


def scan(text: str, notation: Notation) -> list[Token]:
    tokens = _vocabulary(notation).scan(text)
    keys = {token.key for token in tokens if token.is_stat}
    for at, token in enumerate(tokens):
        previous = tokens[at - 1] if at else None
        joined = previous if token.gap == "-" else None
        after_letter = joined and joined.form is Form.NUMBER_FIRST  # A2-3 is a span
        if token.form is Form.NUMBER and token.is_signed:
            tokens[at] = replace(token, form=Form.FIXED, key="bonus")
        elif token.form is Form.NUMBER and after_letter and keys == {"attacks"}:
            # With Damage or Reload on the line, 3A-1 is more likely a stat that lost its letter.
            tokens[at] = replace(token, form=Form.FIXED, key="bonus", digits="-" + token.digits)
        elif token.key in KIND_WORDS and joined and not joined.is_stat:
            hyphenated_line = at + 1 < len(tokens) and tokens[at + 1].gap == "-"
            tokens[at] = token if hyphenated_line else token.as_word()  # Semi-auto
    return tokens


def stat_keys(text: str, notation: Notation) -> set[str]:
    return {token.key for token in scan(text, notation) if token.is_stat}


def split_weapons(line: str, notation: Notation) -> list[str]:
    """Splits a line at each comma that clearly has a weapon on both sides."""
    pieces = split_commas(line)
    scans = [scan(piece.strip(), notation) for piece in pieces]
    keys = [{token.key for token in tokens if token.is_stat} for tokens in scans]
    last_armed = max((at for at, found in enumerate(keys) if "attacks" in found), default=-1)
    weapons: list[list[str]] = [[]]
    held: set[str] = set()
    named = False
    for at, piece in enumerate(pieces):
        has_name = not all(token.is_stat for token in scans[at])
        complete = {"attacks", "damage"} <= keys[at] & held
        if "attacks" in held and at <= last_armed and (has_name or complete):
            if not named and has_name and "attacks" not in keys[at]:
                raise _unclear_commas()
            weapons.append([])
            held, named = set(), False
        elif named and has_name and len(weapons) > 1 and at <= last_armed:
            raise _unclear_commas()
        weapons[-1].append(piece)
        held |= keys[at]
        named = named or has_name
    return [",".join(weapon).strip() for weapon in weapons]


def _unclear_commas() -> UserError:
    return UserError(
        "I can't tell where one weapon ends and the next begins. "
        "Give each its stats, and put a semicolon between them.",
        "Revolver 3A 2D 2x1; Knife 1A 1D melee",
    )


def divide_weapon(text: str, notation: Notation) -> Line:
    tokens = _keep_model_number(scan(text, notation))
    attacks = [token for token in tokens if token.is_stat and token.key == "attacks"]
    words = [token for token in tokens if not token.is_stat]
    name_first = bool(attacks and words) and attacks[-1].start > words[-1].start
    models = {token.key for token in tokens if token.is_model}
    # In "M16 A2 Rifle 3A" the stats are written another way than the model number.
    other_style = name_first and not attacks[-1].is_model and not {"attacks", "damage"} <= models

    def in_name(token: Token) -> bool:
        if token.key in KIND_WORDS or (token.is_model and token.key == "reload"):
            return name_first or not attacks or words[0].start < token.start < words[-1].start
        if token.key == "count":
            return text[token.start] == "X"
        return token.is_model and other_style

    line = divide(text, tokens, in_name, *EXAMPLES)
    check_late_name(line, _LONG_LABELS, *EXAMPLES)
    _check_end_of_name(line)
    return line


def _keep_model_number(tokens: list[Token]) -> list[Token]:
    """The A2 of "M16 A2 3A 2D" is a word: it follows a number, and 3A gives the same stat."""
    for at in range(1, len(tokens)):
        token, previous = tokens[at], tokens[at - 1]
        if token.is_stat and not token.is_model:
            break
        numbered = previous.text[-1].isdigit() and previous.key in ("", "reload")
        if token.is_model and numbered and token.key != "count":
            again = (later for later in tokens[at + 1 :] if later.key == token.key)
            if any(later.is_stat and not later.is_model for later in again):
                return [*tokens[:at], token.as_word(), *tokens[at + 1 :]]
            break
    return tokens


def _check_end_of_name(line: Line) -> None:
    """Refuses a name whose last word looks like a mistyped stat, if the line lacks that stat."""
    if not line.words:
        return
    keys = {stat.key for stat in line.stats}
    last = line.words[-1]
    if not keys & {"reload", "auto", "melee"} and re.fullmatch(r"\d+[x×]\w?|reload", last.text):
        raise UserError(
            f"{line.quote(last)} is not a Reload value. That is a number of 1s, such as 2x1. "
            "If it is part of the name, put the name in double quotes.",
            *EXAMPLES,
        )
    if keys and not {"attacks", "damage"} <= keys and re.fullmatch(r"(\d\.)?\d[a-z]", last.text):
        raise line.unread([last], *EXAMPLES)
    ending = line.words[-2:]
    numbered = any(character.isdigit() for word in ending for character in word.text)
    for word in ending:
        letters = word.text.strip("0123456789")
        if "damage" not in keys and numbered and resembles(letters, "damage"):
            raise line.unread([word], *EXAMPLES)
    if line.after and last.form is Form.NUMBER and len(last.text) == 1:
        stat = line.after[0]
        if stat.gap == " " and re.fullmatch(r"[a-z]+[ -]\d+", stat.text) and stat.key != "count":
            raise UserError(
                f"{line.quote(last, stat)} can be read two ways. "
                "Put a comma after the name, or join each number to its letter.",
                "Gun 2, Attacks 3, Damage 2",
                "Gun 2 3A 2D",
            )
