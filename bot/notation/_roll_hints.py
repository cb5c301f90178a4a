"""Where other bots read a roll differently, how to get their reading."""

from collections.abc import Callable, Iterator

from bot.notation._roll_text import RollText
from bot.rules.expression import Hint

_START = r"(^\s*|;\s*)"
_END = r"(?=\s*(?:$|[;#¡]))"
_FACES = r"\s*((?:[<>]\s*=?|[=≥≤])\s*\d+)"
_ONE_DIE = r"(d\d+)\b(?!\s*(?:adv|dis))"

# A pattern, what to say, and what to put in the pattern's place.
_HINTS = [
    (rf"{_START}\+\s*{_ONE_DIE}", "That is one die. For the better of two:", r"\1\2 adv"),
    (rf"{_START}-\s*{_ONE_DIE}", "That is one die. For the worse of two:", r"\1\2 dis"),
    (rf"{_START}\+\s*d%", "That is one die. For the lower of two:", r"\1d% dis"),
    (rf"{_START}-\s*d%", "That is one die. For the higher of two:", r"\1d% adv"),
    (r"^\s*(\d+)\s+\+(d\d+|d%)", "That is a sum. For so many rolls with advantage:", r"\1x \2 adv"),
    (r"^\s*(\d+)\s+-(d\d+|d%)", "That is a sum. For so many with disadvantage:", r"\1x \2 dis"),
    (r"^\s*(?!1\s)(\d+)\s+(?=d[\d%])", "That is one roll. For so many separate ones:", r"\1x "),
    (rf"(?<!!)!{_FACES}", "That counts those faces. To explode them:", r"ie\1"),
    (r"(?<=\s)!(?=\s*[a-z§])", "That ! explodes the dice. For a comment:", "#"),
    (rf"k\s*[hl]?{_FACES}", "That keeps one die, then counts. To count every such die:", r"\1"),
    (r"(?<=[\d\s])e", "Each die explodes once at most. To let them go on:", "ie"),
    (rf"{_START}1?d66{_END}", "That die has 66 sides. For a d6 as each digit:", r"\1d6*10+d6"),
    (rf"(?<!\d)1?d66\b(?!{_END})", "That die has 66 sides. For a d6 as each digit:", "(d6*10+d6)"),
    (r"(?<!\d)1?d666\b", "That die has 666 sides. For a d6 as each digit:", "(d6*100+d6*10+d6)"),
    (
        rf"{_START}(\d+\s*x\s*)?([^;()*/x]*[^;()*/x\s][-+\s]*[-+][^-+;()*/x]+)(?=[*/])",
        "Multiplying and dividing come before adding. To work from the left:",
        r"\1\2(\3)",
    ),
    (
        r"(?<!\d)2d20(?=[-+\d\s]*(?:adv|dis))",
        "That rolls 2d20 twice. For the better or worse of two d20s:",
        "d20",
    ),
]
# Only for a roll that counts successes.
_TOTALS = [
    rf"{_START}(\d+\s*x\s*)?(?!1?d\d+{_FACES})([^;<>=≥≤]*[\d%!]){_FACES}{_END}",
    rf"{_START}(\d+\s*x\s*)?()(\d*d\d+){_FACES}\s*[-+][^;#]*",
]


def hints_for(text: RollText, *, counting: bool, works: Callable[[str], bool]) -> Iterator[Hint]:
    totals = [(p, "That compares each die. To compare the total:", r"\1\2(\4)\5") for p in _TOTALS]
    for pattern, words, new in (*_HINTS, *totals * counting):
        if text.find(pattern) and works(roll := text.rewritten(pattern, new)):
            yield words, roll
    count, times, rest = text.typed.partition("×")
    if times and count.strip().isdecimal() and works(roll := f"{count.strip()}*({rest.strip()})"):
        yield "That is so many separate rolls. To multiply:", roll
