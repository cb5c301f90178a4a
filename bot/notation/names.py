"""Names as people type them: tidied, compared and matched."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache

from bot import limits
from bot.errors import AmbiguousName, UserError, quoted

# Autocomplete puts this between a name and its details, and clients may send the whole label.
LABEL_BREAK = " · "

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_IGNORED = re.compile("[\\s'`´‘’‛ʼʻ′\\-‐‑–—\u0300-\u036f\u200b-\u200f\ufe0e\ufe0f]")
# Characters that show nothing, though Unicode classes them as letters or symbols.
_FILLERS = "\u115f\u1160\u2800\ufffc\U0001d159"
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_NUMBERED = re.compile(r"(.+) ([0-9]{1,4})")
_WORD = re.compile(r"\d+|[^\W\d_]+|[^\x00-\x7f]")
_LISTED = 12


def tidy(text: str) -> str:
    """One line, single spaces, nothing unprintable."""
    return " ".join(_UNPRINTABLE.sub("", " ".join(text.split())).split())


@lru_cache(maxsize=4096)
def _fold_name(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).casefold().translate(_UNACCENTED)
    return _IGNORED.sub("", plain)


def fold(name: str) -> str:
    """What is compared: no case, accents, spacing, hyphens or apostrophes."""
    short = len(name) <= 2 * limits.NAME
    return _fold_name(name) if short else _fold_name.__wrapped__(name)


def unnumbered(name: str) -> tuple[str, int | None]:
    """`Ripper 4` as `Ripper` and 4."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, None)


def read_name(text: str, what: str = "A name") -> str:
    """A new name, which must have something in it that can be seen."""
    if not any(map(_is_visible, fold(tidy(text)))):
        raise _blank(what)
    return read_saved_name(text, what)


def read_saved_name(text: str, what: str = "A name") -> str:
    """A name that may already be stored. A pack's or a brace's number doesn't count as length."""
    name = tidy(text)
    if not fold(name):
        raise _blank(what)
    if len(unnumbered(name)[0]) > limits.NAME:
        raise UserError(f"{what} can have {limits.NAME} characters; this has {len(name)}.", "Tex")
    return name


def next_numbers(base: str, taken: Iterable[str], count: int) -> list[str]:
    """`count` names that go on from the highest `base N` in use; a plain `base` counts as 1."""
    stem = fold(base)
    tails = [key[len(stem) :] for key in map(fold, taken) if key.startswith(stem)]
    used = [int(tail or 1) for tail in tails if re.fullmatch("[0-9]{0,4}", tail)]
    first = max(used, default=0) + 1
    return [f"{base} {number}" for number in range(first, first + count)]


def exact(typed: str, names: Iterable[str]) -> str | None:
    """The name that was typed in full, or whose autocomplete label was sent."""
    folded = {fold(name): name for name in names}
    while fold(typed) not in folded:
        if LABEL_BREAK in typed and len(typed) <= 100:
            typed = typed.rpartition(LABEL_BREAK)[0]
        elif typed.endswith(" [R]"):
            typed = typed.removesuffix(" [R]")
        else:
            return None
    return folded[fold(typed)]


def pick(typed: str, names: Sequence[str], what: str, *examples: str) -> str:
    """The name that matches `typed` exactly, else by its start, else by the starts of its words.

    No match, or several, is refused with the candidates.
    """
    if (name := exact(typed, names)) is not None:
        return name
    start = fold(typed)
    begun = [name for name in names if start and _begins(fold(name), start)]
    if not begun and any(map(str.isalpha, start)):
        words = sorted(_words(typed), key=len, reverse=True)
        begun = [name for name in names if _has_words(name, words)]
    if len(begun) == 1:
        return begun[0]
    if begun:
        question = f"Which {what} is {quoted(typed)}: {listed(begun, 'or')}?"
        raise AmbiguousName(question, *examples, typed=typed, candidates=begun)
    message = f"There is no {what} called {quoted(typed)}."
    if near := _near(start, names):
        message += f" Did you mean {listed(near, 'or')}?"
        raise AmbiguousName(message, *examples, typed=typed, candidates=near)
    if names:
        message += f" Choose from {listed(names, 'or')}."
    raise UserError(message, *examples)


def listed(names: Sequence[str], last: str = "and") -> str:
    """`Tex, Annie and Doc`, with a long list summed up."""
    if len(names) > _LISTED:
        names = [*names[: _LISTED - 1], f"{len(names) - _LISTED + 1} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def spanned(names: Sequence[str]) -> str:
    """As `listed`, but an unbroken run of a pack is `Ripper 1 to Ripper 4`."""
    base, first = unnumbered(names[0]) if names else ("", None)
    run = first is not None and all(name == f"{base} {n}" for n, name in enumerate(names, first))
    return f"{names[0]} to {names[-1]}" if run and len(names) > 2 else listed(names)


def plural(count: int, word: str) -> str:
    """`1 round`, `2 rounds`, `2 successes`."""
    ending = "" if count == 1 else "es" if word.endswith(("s", "x")) else "s"
    return f"{count} {word}{ending}"


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def _is_visible(character: str) -> bool:
    return character not in _FILLERS and unicodedata.category(character) not in ("Cf", "Mn", "Me")


def _blank(what: str) -> UserError:
    return UserError(f"{what} needs a letter, a digit or an emoji in it.", "Tex")


def _begins(name: str, start: str) -> bool:
    # `Ripper 1` is not the beginning of `Ripper 12`.
    splits_number = start[-1].isdigit() and name[len(start) : len(start) + 1].isdigit()
    return name.startswith(start) and not splits_number


def _words(name: str) -> list[str]:
    return [word for piece in re.split(r"[\s\-‐‑–—]", name) for word in _WORD.findall(fold(piece))]


def _has_words(name: str, typed: list[str]) -> bool:
    """Whether each typed word begins a word of its own in the name, or is its plural."""
    left = _words(name)
    for start in typed:
        word = next((word for word in left if _begins(word, start) or start == f"{word}s"), None)
        if word is None:
            return False
        left.remove(word)
    return True


def _near(start: str, names: Sequence[str]) -> list[str]:
    folded = {fold(name): name for name in names}
    inside = [name for key, name in folded.items() if start and start in key]
    return inside or [folded[key] for key in get_close_matches(start[: limits.NAME], folded)]
