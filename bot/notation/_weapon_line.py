"""The words of a weapon line, and where its name ends."""

import re
from dataclasses import replace
from functools import cache

from bot.errors import UserError
from bot.notation._line import Line, check_late_name, divide
from bot.notation._text import split_commas
from bot.notation._tokens import Form, Token, Vocabulary
from bot.notation.declared import Notation

_FIXED = {"melee": "m[eê]l[eé]e", "ranged": "ranged", "count": r"[x×] ?(\d++)|^(\d++) ?[x×](?= \S)"}
_INCHES = r"""\d++(?:["'′]{1,2}| ?in(?:ches)?\b)?(?![a-z×*])"""
_RANGES = {"ranges": rf"(?:ranges?|rng) ?[:=]? ?\(?{_INCHES}( ?[/,-] ?| ){_INCHES}(?:\1{_INCHES})*"}


@cache
def _vocabulary(notation: Notation) -> Vocabulary:
    fixed = {key: re.escape(word.lower()) for key, word in notation.weapon_traits.items()}
    for key, stat in notation.weapon.items():
        label = "|".join(map(re.escape, map(str.lower, stat.labels)))
        if suffix := re.fullmatch(r"\{\}x(\d+)", stat.written):
            fixed[key] = (
                rf"(?:(?:{label}) ?[:=-]? ?)?(\d++) ?[x×*] ?{suffix[1]}(?!\d)(?: (?:{label})\w\b)?"
            )
        for word, _ in stat.words:
            fixed[f"{key} {word}"] = rf"(?:(?:{label}) ?[:=-]? ?)?{re.escape(word.lower())}"
    own_range = any("range" in map(str.lower, stat.labels) for stat in notation.weapon.values())
    return Vocabulary(notation.weapon.values(), fixed | _FIXED | ({} if own_range else _RANGES))


def scan(text: str, notation: Notation) -> list[Token]:
    tokens = _vocabulary(notation).scan(text)
    keys = {token.key for token in tokens if token.is_stat}
    signed = next((key for key, stat in notation.weapon.items() if stat.written == "+{}"), "")
    for at, token in enumerate(tokens):
        previous = tokens[at - 1] if at else None
        joined = previous if token.gap == "-" else None
        after_letter = joined and joined.form is Form.NUMBER_FIRST  # A2-3 is a span
        if signed and token.form is Form.NUMBER and token.is_signed:
            tokens[at] = replace(token, form=Form.FIXED, key=signed)
        elif token.form is Form.NUMBER and signed and after_letter and keys == {notation.main.key}:
            # With Damage or Reload on the line, 3A-1 is more likely a stat that lost its letter.
            tokens[at] = replace(token, form=Form.FIXED, key=signed, digits="-" + token.digits)
        elif _is_word(token) and joined and not joined.is_stat:
            hyphenated_line = at + 1 < len(tokens) and tokens[at + 1].gap == "-"
            tokens[at] = token if hyphenated_line else token.as_word()  # Semi-auto
    return tokens


def _is_word(token: Token) -> bool:
    return token.is_stat and not token.digits


def stat_keys(text: str, notation: Notation) -> set[str]:
    return {token.key for token in scan(text, notation) if token.is_stat}


def split_weapons(line: str, notation: Notation) -> list[str]:
    """Splits a line at each comma that clearly has a weapon on both sides."""
    pieces = split_commas(line)
    scans = [scan(piece.strip(), notation) for piece in pieces]
    keys = [{token.key for token in tokens if token.is_stat} for tokens in scans]
    last_armed = max(
        (at for at, found in enumerate(keys) if notation.main.key in found), default=-1
    )
    weapons: list[list[str]] = [[]]
    held: set[str] = set()
    named = False
    for at, piece in enumerate(pieces):
        has_name = not all(token.is_stat for token in scans[at])
        complete = notation.main.key in keys[at] and len(keys[at] & held) > 1
        if notation.main.key in held and at <= last_armed and (has_name or complete):
            if not named and has_name and notation.main.key not in keys[at]:
                raise _unclear_commas(notation)
            weapons.append([])
            held, named = set(), False
        elif named and has_name and len(weapons) > 1 and at <= last_armed:
            raise _unclear_commas(notation)
        weapons[-1].append(piece)
        held |= keys[at]
        named = named or has_name
    return [",".join(weapon).strip() for weapon in weapons]


def _unclear_commas(notation: Notation) -> UserError:
    return UserError(
        "I can't tell where one weapon ends and the next begins. "
        "Give each its stats, and put a semicolon between them.",
        "; ".join(notation.examples.weapons[:2]),
    )


def divide_weapon(text: str, notation: Notation) -> Line:
    tokens = _keep_model_number(scan(text, notation))
    attacks = [token for token in tokens if token.is_stat and token.key == notation.main.key]
    words = [token for token in tokens if not token.is_stat]
    name_first = bool(attacks and words) and attacks[-1].start > words[-1].start
    guns = {key for key, stat in notation.weapon.items() if stat.guns_only}
    models = {token.key for token in tokens if token.is_model}
    # In "M16 A2 Rifle 3A" the stats are written another way than the model number.
    other_style = (
        name_first
        and not attacks[-1].is_model
        and not (notation.main.key in models and len(models - guns) > 1)
    )

    def in_name(token: Token) -> bool:
        if _is_word(token) or (token.is_model and token.key in guns):
            return name_first or not attacks or words[0].start < token.start < words[-1].start
        if token.key == "count":
            return text[token.start] == "X"
        return token.is_model and other_style

    line = divide(text, tokens, in_name, *notation.examples.weapons)
    check_late_name(
        line,
        [
            "melee",
            "ranged",
            *(w.lower() for s in notation.weapon.values() for w in s.labels if w[4:]),
        ],
        *notation.examples.weapons,
    )
    _check_end_of_name(line, notation)
    return line


def _keep_model_number(tokens: list[Token]) -> list[Token]:
    """The A2 of "M16 A2 3A 2D" is a word: it follows a number, and 3A gives the same stat."""
    for at in range(1, len(tokens)):
        token, previous = tokens[at], tokens[at - 1]
        if token.is_stat and not token.is_model:
            break
        numbered = previous.text[-1].isdigit() and (not previous.key or previous.is_model)
        if token.is_model and numbered and token.key != "count":
            again = (later for later in tokens[at + 1 :] if later.key == token.key)
            if any(later.is_stat and not later.is_model for later in again):
                return [*tokens[:at], token.as_word(), *tokens[at + 1 :]]
            break
    return tokens


def _check_end_of_name(line: Line, notation: Notation) -> None:
    """Refuses a name whose last word looks like a mistyped stat, if the line lacks that stat."""
    if not line.words:
        return
    keys = {stat.key for stat in line.stats}
    last = line.words[-1]
    for stat in notation.weapon.values():
        if stat.key in keys or not stat.labels:
            continue
        if "{}x" in stat.written and "melee" not in keys and re.fullmatch(r"\d+[x×]\w?", last.text):
            raise line.unread([last], *notation.examples.weapons)
        if keys and not stat.optional and re.fullmatch(r"(\d\.)?\d[a-z]", last.text):
            raise line.unread([last], *notation.examples.weapons)
    if line.after and last.form is Form.NUMBER and len(last.text) == 1:
        first = line.after[0]
        if first.gap == " " and re.fullmatch(r"[a-z]+[ -]\d+", first.text) and first.key != "count":
            raise UserError(
                f"{line.quote(last, first)} can be read two ways. "
                "Put a comma after the name, or join each number to its letter.",
                *notation.examples.weapons,
            )
