"""The words of a combatant's stat line, and where its name ends."""

import re
from functools import cache

from bot.errors import UserError
from bot.notation._line import QUOTE_IT, Line, by_key, check_late_name, divide
from bot.notation._text import number, resembles
from bot.notation._tokens import Form, Token, Vocabulary
from bot.notation.declared import COUNT, Notation, Stat
from bot.notation.editions import check_line

_FLAGS = {"count": r"[x×] ?(\d++)|(\d++) ?[x×](?! ?\d)", "ai": "ai", "hidden": "hidden"}
_LOWEST_LIKELY = 4


def titles(notation: Notation) -> dict[str, str]:
    """How a refusal names each thing that a line can give."""
    stats = (*notation.combatant.values(), COUNT)
    return {stat.key: stat.name for stat in stats} | {
        "ai": "The word ai",
        "hidden": "The word hidden",
        "damage_taken": "The damage taken",
        "boxes_marked": "The number of boxes marked",
    }


@cache
def _vocabulary(notation: Notation, *, pasted: bool) -> Vocabulary:
    return Vocabulary(notation.combatant.values(), _FLAGS if pasted else {})


def scan(text: str, notation: Notation, *, pasted: bool = True) -> list[Token]:
    tokens = _vocabulary(notation, pasted=pasted).scan(text)
    for at, token in enumerate(tokens):
        if token.is_stat and not re.fullmatch(r"t-?\d{2,}", token.text):
            break
        if token.is_stat:
            tokens[at] = token.as_word()  # T-800
    return tokens


def read_combatant(text: str, notation: Notation, *, pasted: bool) -> tuple[str, dict[str, int]]:
    """The name and stats of a tidy line. A `pasted` line may add a count, and flags (read as 1)."""
    examples = notation.examples.targets
    labels = {
        w.lower().replace(" ", ""): k for k, s in notation.combatant.items() for w in s.labels
    }
    check_line(text, notation, *examples)
    tokens = scan(text, notation, pasted=pasted)
    firm = next((token for token in tokens if token.is_stat and not _may_be_word(token)), None)

    def in_name(token: Token) -> bool:
        if token.key == "count":
            return text[token.start] == "X"
        return _may_be_word(token) and (not firm or firm.key == "count" or token.start < firm.start)

    line = divide(text, tokens, in_name, *examples)
    stats = by_key(line, titles(notation), *examples)
    check_late_name(line, [w for w in labels if w[4:]], *examples)
    _check_number_after_name(line, notation, *examples)
    _check_lost_stat(line, set(stats), labels, *examples)
    declared = {**notation.combatant, "count": COUNT}
    return line.name, {
        key: read_value(declared[key], token.digits, *examples) if token.digits else 1
        for key, token in stats.items()
    }


def read_value(stat: Stat, digits: str, *examples: str) -> int:
    return number(stat.name, digits, stat.low, stat.high, *examples)


def _may_be_word(token: Token) -> bool:
    return (token.is_model and token.key != "count") or not token.digits


def _check_number_after_name(line: Line, notation: Notation, *examples: str) -> None:
    """The 1 of "Rippers 1 AR" is the Armor, or the end of the name with the Armor left out."""
    if not line.words or not line.after:
        return
    stat, last = line.after[0], line.words[-1]
    loose = [s for s in line.after if s.form is Form.NUMBER_FIRST and " " in s.text]
    if len(line.words) == 1 and last.form is Form.NUMBER:
        raise line.unread([last], *examples)
    if stat not in loose or stat.gap != " " or stat.is_signed or last.form is Form.NUMBER:
        return
    low = notation.combatant[stat.key].required and stat.digits in map(str, range(_LOWEST_LIKELY))
    if len(loose) == 1 or low:
        raise UserError(
            f"{line.quote(last, stat)} can be read two ways: the number may belong to the name "
            "or to the stat. Put each stat's number after its label.",
            *examples,
        )


def _check_lost_stat(line: Line, given: set[str], labels: dict[str, str], *examples: str) -> None:
    """Refuses a name that seems to hold a mistyped stat, if the line lacks that stat."""
    for at, word in enumerate(line.words):
        rest = line.words[at + 1 :]
        if word.form is Form.LABEL and word.key not in given and len(word.text) > 1:
            at_end = not rest or rest[0].text[0].isdigit()
            if len(word.text) == 2 or (at_end and (given or rest or not at)):
                raise UserError(f"{line.quote(word)} needs a whole number. {QUOTE_IT}", *examples)
        if word.form is not Form.WORD:
            continue
        if (
            word.text[2:3].isdigit()
            and word.text[:2] in labels
            and labels[word.text[:2]] not in given
        ):
            raise line.unread([word], *examples)
        letters = word.text.rstrip("0123456789")
        numbered = not rest if letters != word.text else [w.form for w in rest] == [Form.NUMBER]
        meant = {
            key
            for label, key in labels.items()
            if resembles(letters, label) and (label[4:] or len(label) == len(letters) == 2)
        }
        if at and numbered and given - {"count"} and meant - given:
            raise line.unread([word, *rest], *examples)
