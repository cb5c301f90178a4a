"""What to say of a roll that is not in the grammar."""

import re
from collections.abc import Callable

from bot.errors import UserError
from bot.notation._roll_text import WORDS, RollText, TwoReadings, Unparsed

_RULE = r"(?<=[\d%!ehl])\s*"  # what comes between dice, or a rule of theirs, and the next rule
_EXAMPLE = "e.g. "
_BARE_LABEL = r"(?<=\d)\s+(?!adv|dis\b)([a-z]{3,})(?=\s*(?:[-+;]|$))"
_END = r"(?![a-z])"
_FACES = r"\s*((?:[<>]=?|=)?\s*\d+)"

# A pattern, the question, and what each answer would put in the pattern's place.
_TWO_READINGS: list[tuple[str, str, dict[str, str]]] = [
    (
        rf"{_RULE}r\s*(?:1(?!\d)|(?![a-z\d<>=\s])|$)",
        "is a 1 rerolled once, or every time?",
        {"Once": "ro1", "Every time": "rr1"},
    ),
    (
        rf"{_RULE}r\s*(\d+)",
        "bots differ on which faces that rerolls, and how often.",
        {
            "That face, once": r"ro\1",
            "That face, every time": r"rr\1",
            "That or less, once": r"ro<=\1",
        },
    ),
    (
        rf"{_RULE}r{_FACES}",
        "are they rerolled once, or every time?",
        {"Once": r"ro\1", "Every time": r"rr\1"},
    ),
    (
        r"(d\s*\d+)\s+(\d+)\s*\+\s*(?=[\dd(])",
        "this could be a target or part of a sum.",
        {"A target": r"\1 t\2 + ", "A sum": r"\1+\2+"},
    ),
    (
        r"(d\s*\d+!*)\s*d\s*(\d+)",
        "this could drop dice or add a die.",
        {"Drop the lowest": r"\1dl\2", "Add a die": r"\1+d\2"},
    ),
    (
        r"!!([<>=≥≤]=?\s*\d+)",
        "do those faces count, or explode?",
        {"Count them": r"!! \1", "Explode them": r"ie\1!!"},
    ),
    (r"(d(\d+)!!?)\2(?!\d)", "! takes no number.", {"Explode the highest face": r"\1"}),
    (
        r"(?<=\d)!(!?)(\d+)",
        "does only that face explode, or all from it up?",
        {"That face": r"ie=\2\1\1", "That or more": r"ie\2\1\1"},
    ),
    (
        r"(?<=\d)!\s+(?=[^\W\d]{2})",
        "does the ! explode the dice, or begin a comment?",
        {"Explode": "! # ", "A comment": " # "},
    ),
    (
        r"^([^;#x]*[^;#x\s])\s*x\s*(\d+)",
        "this could multiply or repeat.",
        {"Multiply": r"\1*\2", "Repeat": r"\2x \1"},
    ),
    (
        r"^\s*(\d+)\s*\(",
        "this could multiply or repeat.",
        {"Multiply": r"\1*(", "Repeat": r"\1x ("},
    ),
]

# Other bots' notation: a pattern, its name, and the nearest that we take to put in its place.
# Where nothing could keep the roll's meaning, an example follows `e.g. ` and gets no button.
_FOREIGN: list[tuple[str, str, str]] = [
    (r"^\s*[!/.]?r(?:oll)?\s+", "another bot's command", ""),
    (r"^\s*(?:s|nr|ul)\s+", "a flag for how the dice are shown", ""),
    (r"^\s*(adv|dis)\w*\s+([^#;]*)", "adv or dis before the dice", r"\2 \1"),
    (r"^\s*[(\[]([^\W\d]{2}[^)\]]*)[)\]]\s*(.*d.*)", "a label before the dice", r"\2 # \1"),
    (r"\s+(?:with|at)(?=\s+(?:adv|dis))", "a rule in words", ""),
    (r"\s*(d|k)(?:rop|eep)\s+(?:the\s+)?(l|h)[a-z]*\s*", "a rule in words", r"\1\2"),
    (r"\s*keep\s*(?=\d)", "a rule in words", "k"),
    (r"\s*explod\w+", "a rule in words", "!"),
    (r"(?<=\d)\s+(?:nr|ul)\s*$", "a flag for how the dice are shown", ""),
    (r"(?<=\d)\s+p\s*$", "a flag for a private roll (ours is hidden:True)", "e.g. 2d6"),
    (r"dndstats", "a game's shortcut", "6x 4d6kh3"),
    (r"(\d+)\s*cod(8|9)", "a game's shortcut", r"\1d10 ie\2 t8"),
    (r"(\d+)\s*codr?", "a game's shortcut", r"\1d10! t8"),
    (r"(\d+)\s*wod(\d+)c?", "a game's shortcut", r"\1d10 t\2 f1"),
    (r"^\s*sr(\d+)", "a game's shortcut", r"\1d6 t5"),
    (r"^\s*ex(\d+)", "a game's shortcut", r"\1d10 t7 ds10"),
    (r"^\s*sw(\d+)([-+\d\s]*)", "a game's shortcut", r"d\1!!\2; d6!!\2"),
    (r"^\s*(?:fitd|ww|sil|bnw)(\d+)\w*", "a game's shortcut", r"\1d6kh1"),
    (r"^\s*(?:attack|skill|save|a5e|mnm|gbs?)\b", "a game's shortcut", "d20"),
    (r"^\s*(?:cpr|wit)\b", "a game's shortcut", "d10e"),
    (r"^\s*wng.*?(\d+d6).*", "a game's shortcut", r"\1 t4 ds6"),
    (
        r"(?:^[-+\d\s]*(?:lf|ess|ol|mm|cs|cd|dh|age|yz|sp|ed|ms|wh|ex|sw|sr|a5e)|alien|vtm|conan|cpr|"
        r"hs[nkh]|dheart|(?<=d6)l)(?![a-z])",
        "a game's shortcut",
        "e.g. 5d6 t5",
    ),
    (r"(!+)p", "penetrating dice", r"\1"),
    (rf"{_RULE}ra\s*(\d+)", "reroll-and-add", r"e=\1"),
    (rf"{_RULE}ra[lh]?{_FACES}", "reroll-and-add", "e.g. 4d6e=1"),
    (rf"{_RULE}irg\s*(\d+)", "another bot's reroll", r"rr>=\1"),
    (rf"{_RULE}ir\s*(\d+)", "another bot's reroll", r"rr<=\1"),
    (rf"{_RULE}rg\s*(\d+)", "another bot's reroll", r"ro>=\1"),
    (
        rf"{_RULE}(r[or])(?:[lh]\d+|(?!\s*[\d<>=≥≤]){_END})",
        "a reroll that names no face",
        r"\11",
    ),
    (rf"{_RULE}p([lh]\d+)", "another bot's way to drop dice", r"d\1"),
    (
        rf"{_RULE}(?:p{_FACES}|[kd][hl]?\s*[<>]=?\s*\d+)",
        "keeping or dropping dice by their faces",
        "",
    ),
    (rf"{_RULE}km\s*\d+", "keeping the middle dice", "e.g. 4d6dl1"),
    (rf"{_RULE}i\s*\d*(?!\s*[a-z])", "imploding dice", ""),
    (rf"{_RULE}b\s*\d*{_END}", "counting botches", "=1"),
    (rf"{_RULE}c[sf](?:{_FACES}|{_END})", "marking criticals", ""),
    (rf"{_RULE}c{_END}", "cancelling 1s against 10s", ""),
    (rf"{_RULE}uo?(?:{_FACES}|{_END})", "unique dice", ""),
    (rf"{_RULE}s[ad]?{_END}", "sorting the dice", ""),
    (rf"{_RULE}mt?\d*{_END}", "matching dice", ""),
    (r"(adv|dis)\s*\d+", "levels of advantage", "e.g. 3d6dl1"),
    (rf"(?<=\d)a{_END}", "a short form of advantage", " adv"),
    (r"(?<![a-z])w(?=\d)", "the German letter for a die", "d"),
    (r"df\.\d", "a kind of Fudge die", "dF"),
    (r"d\s*[\[{][^\]}]*[\]}]", "a die with its own faces", "e.g. d3*2"),
    (r"\([^()]*\)\s*d\s*(?=[\d(%f])", "a number of dice that is worked out", "e.g. d4*d6"),
    (r"d\s*\([^()]*\)", "a number of sides that is worked out", "e.g. 2d12"),
    (r"\{([^{},]*)\}", "a group in curly brackets", r"(\1)"),
    (r"[({]([^(){},]*),\s*\1[)}]kh?1?(?![\dl])", "a set of rolls", r"(\1) adv"),
    (r"[({]([^(){},]*),\s*\1[)}]kl1?(?!\d)", "a set of rolls", r"(\1) dis"),
    (r"[({][^(){}]*,", "a set of rolls", "e.g. 4d6; 3d8"),
    (r"(?:floor|ceil|round|abs|sqrt|min|max|pow|sign)(?=\s*\()", "a function", ""),
    (r"(?:\^|\*\*)\s*\d+", "a power", ""),
    (r"(?<!d)%\s*\d+", "a remainder", ""),
    (r"\*\s*1[.,]5(?!\d)", "a decimal", "*3/2"),
    (r"\*\s*0?[.,]5(?!\d)", "a decimal", "/2"),
    (r"(?<=\d)\.\d+", "a decimal", "e.g. 2d6*5/2"),
    (r"(?<=\d),(?=\d{3}(?!\d))", "a comma in a number", ""),
    (r"=>", "=> for >=", ">="),
    (r"=<", "=< for <=", "<="),
    (r"^([^;#]*\S)\s+(?:dc|vs\.?|ac|tn)\s*(\d+)", "a difficulty in words", r"(\1)>=\2"),
    (r"==", "a doubled equals sign", "="),
    (r"(?:!=|<>)\s*\d+", "a test for unequal", ""),
    (r",\s*(?=\d*d)", "a comma between rolls", "; "),
    (r"(?://|/\*)\s*(?=[^\W\d]{2})", "another bot's comment", "# "),
]


def advice(text: RollText, stuck: Unparsed, works: Callable[[str], bool]) -> UserError:
    """`works` tells whether some text is a roll, so that no suggestion is refused in its turn."""
    if private := re.match(r"\s*p\s+(?=\d*d)", text.plain):  # no button, which would roll in public
        hidden = f"/roll dice:{text.typed[private.end() :]} hidden:True"
        return text.refuse(0, "that is another bot's flag for a private roll. Here it is:", hidden)
    for pattern, question, answers in _TWO_READINGS:
        if match := _is_there(pattern, text, stuck):
            readings = {label: text.rewritten(pattern, new) for label, new in answers.items()}
            if readings := {label: roll for label, roll in readings.items() if works(roll)}:
                return TwoReadings(text.refuse(match.start(), question).message, readings)
    for pattern, name, nearest in _FOREIGN:
        if match := _is_there(pattern, text, stuck):
            at = match.end() - len(match[0].lstrip())
            cause = f"that is {name}, which /roll doesn't take."
            if nearest.startswith(_EXAMPLE):
                return text.refuse(at, f"{cause} This is near:", nearest.removeprefix(_EXAMPLE))
            if works(roll := text.rewritten(pattern, nearest)):
                message = text.refuse(at, f"{cause} The nearest that it does is:").message
                return TwoReadings(message, {f"Roll {roll}": roll})
            return text.refuse(at, f"{cause} These are near:", "4d6kh3", "d20 adv", "(2d6+1)*2")
    return _plainly(text, stuck, works)


def _is_there(pattern: str, text: RollText, stuck: Unparsed) -> re.Match[str] | None:
    """Its first match that reaches to near where the reading stopped."""
    return next((m for m in text.find(pattern) if m.start() <= stuck.place <= m.end() + 2), None)


def _plainly(text: RollText, stuck: Unparsed, works: Callable[[str], bool]) -> UserError:
    place, plain, expected = stuck.place, text.plain, stuck.expected
    words = (m for m in re.finditer(r"[^\W\d]+", plain) if m.start() <= place <= m.end())
    word = next((m for m in words if WORDS.search(m[0]) or m[0] == "i"), None)
    if word:  # "fire" begins like a rule for failures, but the whole word is the mistake
        place = word.start()
    rest = plain[place:]
    if word or re.match(r"[^\x00-\x7f≥≤]|\([^\W\d]{3}", rest):
        refusal = text.refuse(
            place, "that is not dice notation. A comment goes after #.", "2d6+3 # damage", "3x 2d6"
        )
        if re.search(r"[-+;*/∗]\s*\d*d?\d|\b\d*d\d", rest):  # a comment would swallow these
            label, roll = "They are labels", text.rewritten(_BARE_LABEL, r"[\1]")
        else:
            label, roll = "It is a comment", f"{text.typed[:place].rstrip()} # {text.typed[place:]}"
        return TwoReadings(refusal.message, {label: roll}) if works(roll) else refusal
    if ({"OPEN", "D"} <= expected and "PLUS" not in expected) or not plain[:place].strip():
        return text.refuse(place, "dice or a number should come here.", "2d6+3", "5d6 4+")
    if expected <= {"NUMBER", "COMPARE"}:
        what = "the number of sides" if plain[:place].rstrip().endswith("d") else "the face"
        return text.refuse(place, f"{what} is missing.", "2d6+3", "5d6 t5")
    if expected == {"PLUS"}:
        number = len(plain[:place].rstrip().rstrip("0123456789"))
        cause = "this number needs a sign before it, or a t if it is a target."
        return text.refuse(number, cause, "2d6+3", "2d6+1d8", "5d6 t4")
    for start, cause, examples in _CAUSES:
        if re.match(start, rest):
            return text.refuse(place, cause, *examples)
    return text.refuse(place, "that is not dice notation.", "2d6+3 # damage", "3x 2d6")


# By how the text goes on from where the reading stopped.
_CAUSES = [
    (r"\s*$|[;#]", "a bracket is not closed, or something is missing.", ("(2d6+1)*2",)),
    (r"\)", "this bracket was never opened.", ("(2d6+1)*2",)),
    (r"\[", "a label goes after dice or a number, and ends with ].", ("1d8[fire]+2",)),
    (r"x", "a repeat goes first, and only once. To multiply, use *.", ("3x 2d6", "2d6*3")),
    (r"[\d(]|d\s*[\d%f]", "this needs a +, a - or a * before it.", ("2d6+3+1d4", "3x 2d6")),
    (
        r"[kdrtfe!<>=≥≤]|ie|m[ia]|-\s*[lh]",
        "this applies to each die, not to a total, so it goes right after the dice.",
        ("5d6 t5 + 1", "2d20kh1 + 5"),
    ),
    (r"[.,]", "a roll has only whole numbers, and a ; between rolls.", ("1d6*3/2", "d20; 2d6")),
]
