"""What one part of a pasted line says: a name, stats, weapons, or a detail such as a mount."""

import re
from dataclasses import dataclass

from bot import limits
from bot.errors import UserError, quoted
from bot.notation._line import near_word, read_value, trim_name
from bot.notation._text import QUOTED, any_of, lowered, number, split_commas, unquote
from bot.notation._weapon_line import keys_in, scan_weapon
from bot.notation.declared import MOUNT_MELEE, Notation
from bot.notation.draft import LASTING, NOTES, WOUNDS
from bot.notation.editions import check_line
from bot.notation.stats import read_stats, scan_stats
from bot.notation.tracks import read_track
from bot.notation.weapons import has_stats

_KEYWORD = re.compile(
    r"(?:(?P<mount>mount)|(?P<track>(?:damage )?track)|(?P<program>program(?:me|ming)?)"
    r"|(?P<group>group)|(?P<side>side)"
    r"|(?P<weapon>(?:melee |ranged )?weapons?|melee|ranged|guns?)(?= ?[:=]))"
    r"(?: ?[:=] ?| [-—] | |$)"
)
_WOUND = re.compile(
    r"(?:(?P<before>\d++) )?(?:(?:damage|wounds?)[ _]taken|hp lost|"
    r"(?P<boxes>box(?:es)?[ _]marked|marked(?: boxes)?))"
    r"(?(before)|(?: ?[:=] ?| )(?P<after>[-+]?\d.*))"
)
_FREE_TEXT = re.compile(
    rf"(?<![^ ,;]){QUOTED}|(?:^|[;,] ?)"
    r"(?P<keyword>(?:(?P<notes>notes?)|lasting(?:[ _]conditions?)?) ?[:=] ?)"
    rf"(?P<text>(?:(?<![^ ,:=]){QUOTED}(?= ?(?:[,;]|$))|(?!, ?(?:notes?|lasting) ?:)[^;])*)"
)
_FLAG = re.compile(rf"(?<![^ ,(]){QUOTED}|(?<![^\W_])(?P<flag>hidden|ai)(?![^\W_])")
_MORE_NAME = re.compile(
    r"[ -](?!(?:hidden|ai|yes|true|melee|ranged|group|side|mount|track|program|x ?\d+)\b)[^\W\d_]"
)
_ENDS_HIDDEN = re.compile(r"(?<![^\W_])hidden(?:[\W_]++(?:ai|yes|true))?[\W_]*+$")


@dataclass(slots=True)
class Part:
    """`kind` is name, stats, wounds, an option or a group of `_KEYWORD`."""

    kind: str
    text: str  # what follows any keyword
    keyword: str = ""

    @property
    def is_marked(self) -> bool:
        """Whether a colon or the like follows the keyword."""
        return self.kind == "wounds" or lowered(self.keyword).rstrip().endswith((*":=-—",))


def take_free_text(line: str, notation: Notation, *, is_first: bool) -> tuple[str, list[Part]]:
    """The line without its notes and lasting conditions, and those. They may say anything, and
    run to a semicolon that is not in quotes. The first line may be a title that looks like them."""
    parts, kept, at = [], "", 0
    for found in _FREE_TEXT.finditer(lowered(line)):
        kind = NOTES if found["notes"] else LASTING
        word = (found["keyword"] or "").rstrip(":= ")
        is_stat = any(word == lowered(x) for s in notation.combatant.values() for x in s.labels)
        if word and not is_stat and not (is_first and not found.start()):
            keyword, text = (line[slice(*found.span(group))] for group in ("keyword", "text"))
            parts.append(Part(kind, text.strip(), keyword))
            kept, at = kept + line[at : found.start()], found.end()
            is_closed = re.fullmatch(QUOTED, found["text"].strip())
            if not (is_closed or _FREE_TEXT.match(lowered(line), at)):
                _check_what_follows(line[at + 1 :].partition(";")[0], keyword, notation)
    return kept + line[at:], parts


def _check_what_follows(text: str, keyword: str, notation: Notation) -> None:
    """Refuses what may be more of the free text, which could pass for a weapon with no stats."""
    for part in read_parts(text, notation, may_name=False)[:1]:
        is_bare = part.kind == "weapon" and keys_in(part.text, notation) <= {"", "count"}
        if part.keyword or not (is_bare or part.kind == "name"):
            return
        raise UserError(
            f"A semicolon ends what follows {quoted(keyword.strip())}, and I can't read "
            f"{quoted(text.strip())} by itself. Use a comma, or put the text in double quotes.",
            f"{notation.examples.posse[0]}; lasting: Limp, One eye; notes: 12 XP, $40",
        )


def read_parts(text: str, notation: Notation, *, may_name: bool) -> list[Part]:
    """The parts of what lies between two semicolons, where commas may stand for more."""
    parts: list[Part] = []
    for piece in filter(None, map(str.strip, split_commas(text))):
        if may_name and not parts and (name_end := _name_end(piece, notation)):
            parts.append(Part("name", trim_name(piece[:name_end])))
            piece = piece[name_end:]
        part = _classify(piece, notation, opens=may_name and not parts)
        if parts and _continues(parts[-1], part, piece, notation):
            parts[-1].kind = "weapon" if parts[-1].kind == "name" else parts[-1].kind
            parts[-1].text += f", {piece}"
        else:
            parts.append(part)
    return parts


def _name_end(piece: str, notation: Notation) -> int:
    """Where the weapon starts in "Tex HP6: Revolver 3A", else 0."""
    folded, place, own = lowered(piece), 0, _places(piece, notation)[0]
    for token in () if _KEYWORD.match(folded) else scan_weapon(piece, notation)[1:]:
        if token.key in notation.telling and (place or token.start not in own):
            return place if _classify(piece[place:], notation).kind == "weapon" else 0
        if not (token.key or token.digits) and folded.endswith(
            (": ", " - ", "— ", "—"), 0, token.start
        ):
            place = token.start
    return 0


def _places(piece: str, notation: Notation) -> tuple[set[int], set[int]]:
    """Where a combatant's stats start in it, and where a weapon's do."""
    own = {token.start for token in scan_stats(piece, notation) if token.key in notation.keys}
    return own, {t.start for t in scan_weapon(piece, notation) if t.key not in ("", "count")}


def _classify(piece: str, notation: Notation, *, opens: bool = False) -> Part:
    """`opens` says that it stands where a combatant's name may."""
    has_own = has_combatant_stats(piece, notation)
    if _WOUND.fullmatch(lowered(piece)) and not has_own:
        return Part("wounds", piece)
    if (stats := scan_stats(piece, notation)) and all(token.key for token in stats):
        is_named = opens and stats[0].key in notation.traits and any(t.digits for t in stats)
        return Part("name" if is_named else "stats", piece)
    tokens = scan_weapon(piece, notation)
    is_armed = any(token.key in notation.telling for token in tokens)
    absent = {"mount": MOUNT_MELEE.key not in notation.combatant, "track": not notation.tracks}
    if (word := _KEYWORD.match(lowered(piece))) and not absent.get(kind := word.lastgroup or ""):
        part = Part(kind, piece[word.end() :], piece[: word.end()])
        is_sidearm = is_armed and kind in ("side", "group", "track") and " " in part.text
        if part.is_marked or not is_sidearm:
            return part
    # Where the two share labels, it is whichever has every stat on it.
    own, arms = _places(piece, notation)
    if arms and (arms < own or (opens and arms == own)):
        return Part("name", piece)
    is_plain = is_armed and any(token.key and token.text[0].isdigit() for token in tokens)
    if has_own and not is_plain and not _is_full_weapon(piece, notation):
        return Part("name", piece)
    is_bare = not (notation.main or opens or any(t.digits for t in stats if t.start in own))
    return Part("weapon" if is_bare or has_stats(piece, notation) else "name", piece)


def _is_full_weapon(piece: str, notation: Notation) -> bool:
    usual = {key for key, stat in notation.weapon.items() if stat.labels and not stat.optional}
    keys = keys_in(piece, notation) & usual
    return len(keys) > 1 and not keys.isdisjoint(notation.telling)


def _continues(last: Part, part: Part, piece: str, notation: Notation) -> bool:
    """Whether the comma before this piece lies inside the last part."""
    keys, folded = keys_in(piece, notation), lowered(piece)
    match last.kind:
        case "program" if part.kind == "stats" or part.is_marked or keys & notation.telling:
            raise UserError(
                f"I can't tell whether {quoted(piece)} is part of the program. "
                "End the program with a semicolon."
            )
        case "track" if notation.tracks:
            more = rf"(?:{any_of(notation.tracks.kinds)}|(?:box )?\d+\W*[a-z ]+- ?\d+)\.?"
            return bool(re.fullmatch(more, folded))
        case "mount":
            return bool(re.match(_mount_dice(notation), folded))
        case "weapon" if keys == {"count"}:
            raise UserError(
                f"{quoted(piece)} may count the weapon or the combatant. Put it after the name."
            )
        case "weapon":
            is_shared = part.kind == "stats" and "" not in keys
            return (part.kind in ("weapon", "name") or is_shared) and not part.keyword
    # "Revolver, 3A" is one weapon, but "Annie, Revolver 3A" may be a combatant and its gun.
    return last.kind == "program" or (
        (last.kind, part.kind) == ("name", "weapon") and "" not in keys
    )


def has_combatant_stats(text: str, notation: Notation) -> bool:
    """A label that weapons have too proves nothing, and nor does a famous rifle's name."""
    shared = _places(text, notation)[1]
    return any(
        (stat := notation.combatant.get(token.key))
        and token.digits
        and token.start not in shared
        and not (token.is_model or (stat.required and token.text[2:] == "-15"))
        for token in scan_stats(text, notation)
    )


def read_name(text: str, notation: Notation) -> dict[str, str | int]:
    line = read_stats(text, notation, pasted=True, named=True)
    if "hidden" not in line.stats and '"' not in lowered(text):
        _check_flags(line.name, hidden_only=True)
    if not line.name:
        raise UserError(f"{quoted(text)} has no combatant's name.")
    return {"name": line.name, **line.stats}


def read_fields(part: Part, notation: Notation) -> dict[str, str | int]:
    """The options of a `Draft` that a part other than the combatant's name gives."""
    if part.keyword and not part.text:
        raise UserError(f"Nothing follows {quoted(part.keyword)}.")
    if wound := part.kind == "wounds" and _WOUND.fullmatch(lowered(part.text)):
        option, digits = WOUNDS[bool(wound["boxes"])], wound["before"] or wound["after"]
        if not digits.isdecimal():
            raise UserError(f"{quoted(part.text)} needs a whole number.")
        return {option: number(option, digits, 0, limits.DAMAGE_KEPT)}
    if part.kind in ("program", NOTES, LASTING):
        _check_ending(part.text)
        return {part.kind: part.text if part.kind == LASTING else unquote(part.text)}
    check_line(part.text, notation)
    if part.kind not in ("stats", "name"):
        _check_flags(part.text)
    match part.kind:
        case "stats":
            return dict(read_stats(part.text, notation, pasted=True).stats)
        case "weapon" if has_combatant_stats(part.text, notation):
            raise UserError(
                f"{quoted(part.text)} has both a combatant's stats and a weapon's. "
                "Put a semicolon before each weapon, and each combatant on its own line."
            )
        case "weapon":
            _check_traits(part.text, notation)
            return {"weapons": part.text}
        case "track" if notation.tracks:
            read_track(part.text, notation.tracks)
            return {"track": part.text}
        case "mount":
            return _read_mount(part.text, notation)
        case "group" | "side":
            return {part.kind: _plain_name(part.text, part.kind, notation)}
    _check_traits(part.text, notation)
    weapon = f"a weapon with its {notation.main.noun}" if notation.main else "a weapon"
    raise UserError(
        f"I can't read {quoted(part.text)} as stats, {weapon}, or a detail such as a group or a "
        "side. Each combatant needs its own line."
    )


def _check_traits(text: str, notation: Notation) -> None:
    """Refuses a combatant's mistyped trait, which might pass for a weapon's name."""
    for piece in map(str.strip, split_commas(text)):
        if word := near_word(piece, {lowered(word): word for word in notation.traits.values()}):
            raise UserError(
                f"I can't read {quoted(piece)}. Did you mean {word}? "
                "If it is a weapon, put its name in double quotes."
            )


def _mount_dice(notation: Notation) -> str:
    dice = any_of(notation.main.labels if notation.main else ())
    label = rf"(?:(?:mount )?melee(?: (?:{dice}))?|(?:{dice})(?: melee)?)"
    return (
        rf"(?:(?<![^ ,(\[])(?![a-z]\b|[a-z]\d){label} ?[:=]? ?\+?(\d++)|\+ ?(\d++)(?: ?{label})?"
        rf"|(?<![^ ,(\[])(\d++) ?{label})[)\].]?$"
    )


def _read_mount(text: str, notation: Notation) -> dict[str, str | int]:
    fields: dict[str, str | int] = {}
    if dice := re.search(_mount_dice(notation), lowered(text)):
        fields[MOUNT_MELEE.key] = read_value(MOUNT_MELEE, dice[dice.lastindex or 0])
        text = trim_name(text[: dice.start()])
    numbered = re.search(r"(?<!\S)[-(]?\d+\)?$|\+ ?\d|\btrack\W*\d", lowered(text))
    if numbered and unquote(text) == text:
        raise UserError(
            f"I can't read the number in the mount {quoted(text)}. Write its melee dice as +4, "
            "then a semicolon. If the number is part of the name, put the name in double quotes.",
            f"{notation.examples.posse[0]}; mount King +4",
        )
    return fields | ({"mount": _plain_name(text, "mount", notation)} if text else {})


def _plain_name(text: str, what: str, notation: Notation) -> str:
    if has_combatant_stats(text, notation) or _is_full_weapon(text, notation):
        raise UserError(
            f"The {what} {quoted(text)} has stats in its name. Put a semicolon before them."
        )
    return unquote(text)


def _check_flags(name: str, *, hidden_only: bool = False) -> None:
    """Refuses a `hidden` or `ai` that a name would swallow. `Hidden Valley`, `Rogue AI Core` and
    `AI` are names. `Wild hidden` may not be."""
    folded = lowered(name)
    for word in _FLAG.finditer(folded):
        if not word["flag"] or (word["flag"] == "ai" and (hidden_only or not word.start())):
            continue
        capital = name[word.start()].isupper()
        all_small = not word.start() and name[word.end() :][:2].islower()
        if not (_MORE_NAME.match(folded, word.end()) and (capital or all_small)):
            raise _unclear(word["flag"], name)


def _check_ending(text: str) -> None:
    """Refuses free text that ends in `hidden`, which would be left showing if it was the flag."""
    if _ENDS_HIDDEN.search(folded := lowered(text)) and not re.search(f"{QUOTED}$", folded):
        raise _unclear("hidden", text)


def _unclear(flag: str, text: str) -> UserError:
    return UserError(
        f"I can't tell whether {flag} in {quoted(text)} is said of the combatant. If it is, put it "
        "last, after a semicolon. If not, put that text in double quotes.",
        f"Boss HP37; side Wild; {flag}",
    )
