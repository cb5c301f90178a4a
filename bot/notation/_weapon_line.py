"""The words of a weapon line, and where its name ends."""

import re

from bot import limits
from bot.errors import UserError
from bot.notation._grammar import DICE, Grammar, Token, kept
from bot.notation._line import Line
from bot.notation._text import lowered, resembles, split_commas
from bot.notation.declared import Notation, Stat

_BRACE = Stat(key="count", min=1, max=limits.WEAPONS, title="The number of weapons")
_INCHES = r"""\d++(?:["'′]{1,2}| ?in(?:ches)?\b)?(?![a-z×*])"""
_FURTHER = "|".join(f"(?:{gap}{_INCHES})+" for gap in (" ?/ ?", " ?, ?", " ?- ?", " "))
_REACH = r"""(?:(?:ranges?|rng) ?[:=]? ?\d++(?:["'′]{1,2}| ?in(?:ches)?\b)?|\d++")()"""
_OTHERS = [
    ("melee", r"m(?:êl[eé]|elé)e()"),
    ("count", r"[x×] ?(\d++)"),
    ("count", r"^(\d++) ?[xX×](?= \S)"),
    ("ranges", rf"(?:ranges?|rng) ?[:=]? ?\(?{_INCHES}(?:{_FURTHER})()"),
]
_LIKE_A_STAT = re.compile(rf" (?:\d[a-z]|[a-z]{{1,3}}[-(]?\d[+)]?|[+-]\d|{DICE})$")


@kept
def _grammar(notation: Notation) -> Grammar:
    words = {**notation.weapon_traits, "melee": "melee", "ranged": "ranged"}
    others = _OTHERS + [("ranges", _REACH)] * bool(notation.bands)
    return Grammar(
        {**notation.weapon, "count": _BRACE},
        words,
        others,
        notation.examples.weapons,
        notation.foreign,
    )


def scan_weapon(text: str, notation: Notation) -> list[Token]:
    tokens = list(_grammar(notation).scan(text))
    only_main = all(token.key in ("", *notation.telling) for token in tokens)
    for at, token in enumerate(tokens[1:], start=1):
        previous, folded = tokens[at - 1], lowered(text[token.start - 1 : token.end + 1])
        if folded[0] != "-" or previous.end != token.start - 1:
            continue
        if token.is_word and not previous.key and folded[-1] != "-":
            tokens[at] = token.as_word()  # Semi-auto
        # With other stats on the line, the 1 of 3A-1 is more likely one that lost its label.
        elif token.text.isdigit() and previous.key and previous.text[-1].isalpha() and only_main:
            key = _grammar(notation).by_form.get("+{}", "")
            tokens[at] = token._replace(key=key, digits=f"-{token.text}")
    return tokens


def keys_in(text: str, notation: Notation) -> set[str]:
    """The keys of its stats, with an empty one for a name."""
    return {token.key for token in scan_weapon(text.strip(), notation)}


def split_weapons(line: str, notation: Notation) -> list[str]:
    """Splits a line at each comma that clearly has a weapon on both sides."""
    pieces, main = split_commas(line), notation.main.key if notation.main else ""  # else its name
    keys = [keys_in(piece, notation) for piece in pieces]
    last_armed = max((at for at, found in enumerate(keys) if main in found), default=-1)
    weapons: list[list[str]] = [[]]
    held: set[str] = set()
    for at, (piece, found) in enumerate(zip(pieces, keys, strict=True)):
        is_next = main in held and ("" in found or (main in found and len(found & held) > 1))
        is_unclear = (
            not ("" in held or main in found) if is_next else "" in found & held and weapons[1:]
        )
        if at <= last_armed and is_unclear:
            raise UserError(
                "I can't tell where one weapon ends and the next begins. "
                "Give each its stats, and put a semicolon between them.",
                "; ".join(notation.examples.weapons[:2]),
            )
        if at <= last_armed and is_next:
            weapons.append([])
            held = set()
        weapons[-1].append(piece)
        held |= found
    return [",".join(weapon).strip() for weapon in weapons]


def divide_weapon(text: str, notation: Notation) -> Line:
    guns = {key for key, stat in notation.weapon.items() if stat.guns_only}
    tokens = _keep_model_number(scan_weapon(text, notation), guns)
    mains = [token for token in tokens if token.key in notation.telling]
    words = [token.start for token in tokens if not token.key]
    name_first = bool(mains and words) and mains[-1].start > words[-1]
    models = {token.key for token in tokens if token.is_model} - guns
    # In "M16 A2 Rifle 3A" the stats are written another way than the model number.
    other_style = name_first and not mains[-1].is_model and not models > notation.telling

    def in_name(token: Token) -> bool:
        if (token.is_model and token.key in guns) or token.is_word:
            return name_first or not mains or words[0] < token.start < words[-1]
        return token.is_model and other_style

    line = Line(text, _grammar(notation), tokens, in_name)
    if line.words and (line.stats or not notation.main):
        _check_end_of_name(line, notation)
    if line.words[1:] or not line.stats:
        line.check_for_slips([*notation.weapon_traits.values(), *["melee"] * (not notation.main)])
    return line


def _keep_model_number(tokens: list[Token], guns: set[str]) -> list[Token]:
    """The A2 of "M16 A2 3A 2D" is a word: it follows a number, and 3A gives the same stat."""
    for at, token in enumerate(tokens[1:], start=1):
        if token.key not in ("", "count") and not token.is_model:
            break
        if (
            token.is_model
            and tokens[at - 1].text[-1].isdigit()
            and tokens[at - 1].key in {"", *guns}
        ):
            if any(later.key == token.key and not later.is_model for later in tokens[at:]):
                tokens[at] = token.as_word()
            break
    return tokens


def _check_end_of_name(line: Line, notation: Notation) -> None:
    """Refuses a name whose last word looks like a mistyped stat, if the line lacks that stat."""
    last, ending = line.words[-1], line.words[-2:]
    # With no stat that it must have, nothing else would stop another game's line.
    if not notation.main and line.words[1:] and _LIKE_A_STAT.search(lowered(line.name)):
        raise line.unread(last)
    for stat in notation.weapon.values():
        if stat.key in line.stats or (stat.guns_only and "melee" in line.stats):
            continue
        if "{}x" in stat.written and re.fullmatch(rf"\d+[x×]\w?|{stat.key}", last.text):
            raise line.unread(last)
        if stat.optional or not stat.labels:
            continue
        numbered = any(character.isdigit() for word in ending for character in word.text)
        for word in ending:
            if stat.key[4:] and numbered and resembles(word.text.strip("0123456789"), stat.key):
                raise line.unread(word)
        if re.fullmatch(rf"(\d\.)?\d[a-z]|{DICE}", last.text):
            raise line.unread(last)
    if line.gap == " " and re.fullmatch(
        r"\d [a-wyz][a-z]*[ -]\d+", f"{last.text} {line.after[0].text}"
    ):
        raise line.two_ways()
