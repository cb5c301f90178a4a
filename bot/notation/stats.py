"""Stat lines of targets and shooters: `Rippers 1 HP 5 Move 4`."""

import re
from dataclasses import dataclass
from itertools import pairwise

from bot.notation._grammar import Grammar, Token, kept
from bot.notation._line import Line, read_value
from bot.notation._text import any_of, lowered, one_line, resembles, squeezed
from bot.notation.declared import COUNT, Notation
from bot.notation.draft import FLAGS
from bot.notation.editions import check_line

_COUNTS = [("count", r"[x×] ?(\d++)"), ("count", r"(\d++) ?[xX×](?! ?\d)")]


@dataclass(frozen=True, slots=True)
class StatLine:
    """`name` is what is left over, if anything. `stats` has each value under its stat's key,
    and a trait as 1 or, after `no`, as 0."""

    name: str
    stats: dict[str, int]


@kept
def combatant_grammar(notation: Notation) -> Grammar:
    stats, flags = {**notation.combatant, "count": COUNT}, {flag: flag for flag in FLAGS}
    removed = [(key, f"not? (?:{any_of([word])})()") for key, word in notation.traits.items()]
    words = {**notation.traits, **flags}
    return Grammar(stats, words, _COUNTS + removed, [notation.examples.target], notation.foreign)


def scan_stats(text: str, notation: Notation) -> list[Token]:
    tokens = list(combatant_grammar(notation).scan(text))
    for at, token in enumerate(tokens):
        if token.key in notation.traits:
            before = lowered(text[max(0, token.start - 2) : token.start])
            if before.strip() == "-" == before[-1] or squeezed(token.text) != squeezed(
                notation.traits[token.key]
            ):
                tokens[at] = token._replace(meaning=0)
            elif before.endswith("-") and not tokens[at - 1].key:
                tokens[at] = token.as_word()  # Anti-hero
    for at, token in enumerate(tokens):
        if token.key in notation.combatant:
            is_name = token.is_model and re.fullmatch(r".-?\d\d+", token.text)  # T-800
            if not is_name or len(token.digits) <= len(str(notation.combatant[token.key].max)):
                break
            tokens[at] = token.as_word()
    return tokens


def read_stats(
    text: str, notation: Notation, *, pasted: bool = False, named: bool = False
) -> StatLine:
    """A name, stats, or both. A number on its own is the one stat that is required, if any is.
    A `pasted` line may add a count, and flags, which are read as 1. A `named` one opens with a
    name, which may hold a trait's word, as `Orc Hero HP 5` does."""
    text, example = one_line(text), notation.examples.target
    required = [stat for stat in notation.combatant.values() if stat.required]
    meant = [stat for stat in required if stat.key not in notation.foreign] or required
    if len(meant) == 1 and not pasted and re.fullmatch(r"[-+]?\d+", digits := lowered(text)):
        return StatLine("", {meant[0].key: read_value(meant[0], digits, example)})
    check_line(text, notation, example)
    tokens = scan_stats(text, notation)
    tokens = [t if pasted or t.key not in ("count", *FLAGS) else t.as_word() for t in tokens]
    size = _name_before_numbers(text, tokens, notation) if named else 0
    tokens[:size] = [token.as_word() for token in tokens[:size]]
    firm = [t.start for t in tokens if t.key in notation.combatant and t.digits and not t.is_model]
    line = Line(text, combatant_grammar(notation), tokens, lambda t: not firm or t.start < firm[0])
    _check_number_after_name(line, {stat.key for stat in required})
    _check_lost_stat(line)
    if not size:
        line.check_for_slips(notation.traits.values())
    return StatLine(line.name, line.values)


def _name_before_numbers(text: str, tokens: list[Token], notation: Notation) -> int:
    """How many words and traits run on, with only spaces between them, up to a numbered stat."""
    size = next((at for at, t in enumerate(tokens) if t.key not in ("", *notation.traits)), 0)
    gaps = {text[one.end : other.start] for one, other in pairwise(tokens[:size])}
    return size if size and tokens[size].digits and gaps <= {" "} else 0


def _check_number_after_name(line: Line, required: set[str]) -> None:
    """In "Rippers 1 HP", the 1 may end the name, with the stat's own number left out."""
    if line.after and len(line.words) == 1 and line.words[0].digits:
        raise line.unread(*line.words)
    loose = [stat for stat in line.after if re.match(r"\d\S* .", stat.text) and stat.key != "count"]
    if line.gap == " " and line.after[0] in loose and not line.words[-1].digits:
        is_low = loose[0].key in required and loose[0].digits in ("0", "1", "2", "3")
        if len(loose) == 1 or is_low:
            raise line.two_ways()


def _check_lost_stat(line: Line) -> None:
    """Refuses a name that seems to hold a mistyped stat, if the line lacks that stat."""
    lacking = [label for label, key in line.grammar.labels.items() if key not in line.stats]
    for at, word in enumerate(line.words):
        rest = line.words[at + 1 : at + 3]
        letters = re.sub(r"\d.*", "", squeezed(word.text))
        at_end = rest[0].text[0].isdigit() if rest else line.stats or not at
        if letters in lacking and letters[1:] and (at_end or not letters[2:]):
            raise line.unread(word)
        numbered = len(rest) == 1 and rest[0].digits if letters == word.text else not rest
        alike = (label for label in lacking if label[4:] or len(label) == len(letters) == 2)
        is_typo = at and numbered and any(resembles(letters, label) for label in alike)
        if is_typo and not word.key and line.stats.keys() - {"count"}:
            raise line.unread(word, *rest)
