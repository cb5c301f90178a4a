"""An attack in words and as a picture."""

from collections.abc import Sequence
from itertools import zip_longest

from bot.cards.card import File, bold, clip, dotted, escape
from bot.cards.parts.combatants import health_line, track_lines
from bot.cards.parts.measures import measure_line
from bot.fight.events import Attacked, Die, Harm, Throw
from bot.fight.games.game import Game
from bot.fight.queries.rerolls import ROLLED_AGAIN

_DRAWN = 100
_FEW = 12
_WRITTEN = 200  # on one card
_FACES = {"hit": "**[{}]**", "save": "**[{}]**", "critical": "**[{}!]**"}


def attack_lines(game: Game, attack: Attacked, first: Attacked | None) -> list[str]:
    """With the `first` attack of its card, the track shows all that was marked from that on."""
    result = attack.result
    throws = (
        line
        for throw in result.throws
        for line in throw_lines(throw, _WRITTEN // len(result.throws))
    )
    again = f"↻ **{ROLLED_AGAIN}**" * attack.again
    lines = [again, escape(measure_line(game, attack)), *throws, escape(result.sums)]
    if result.emptied:
        lines.append(f"**RELOAD** · {escape(attack.weapon)} [R]")
    if attack.harm:
        lines += harm_lines(attack.harm, first.harm if first else None)
    told = zip_longest(attack.effects, attack.meanings, fillvalue="")
    lines += [dotted([bold(effect), escape(meaning)]) for effect, meaning in told]
    if attack.self_harm:
        lines += harm_lines(attack.self_harm, attack.self_harm)
    return [line for line in (*lines, *map(escape, result.notes)) if line]


def throw_lines(throw: Throw, most: int = _DRAWN) -> list[str]:
    lines = dice_line(throw, most), dotted([escape(throw.arithmetic), "table dice" * throw.table])
    bare = throw.made_of and ":" not in throw.made_of and not throw.needs
    return [dotted(lines)] if bare else list(filter(None, lines))


def dice_line(throw: Throw, most: int = _DRAWN) -> str:
    """`[8]` hits or saves, `[12!]` is a critical, and `(1)` is a fumble. `1→4` was rolled again,
    and `+3` was added."""
    dice, more = throw.dice[:most], len(throw.dice[most:])
    faces = " ".join([*map(_face, dice), *[f"and {more} more"] * bool(more)])
    named = throw.by_target or throw.follows or throw.named
    return f"{escape(throw.label)}: {faces or 'hidden'}" if named else faces


def _face(die: Die) -> str:
    face = _FACES.get(die.mark, "{}").format(f"__({die.face})__" if die.one else die.face)
    return written(die, face, "~~")


def written(die: Die, face: str, strike: str = "") -> str:
    """With what it was rerolled from, and whether it was added."""
    return "+" * die.added + f"{strike}{die.was}{strike}→" * bool(die.was) + face


def dice_in_short(throws: Sequence[Throw]) -> list[str]:
    """For a card with many attacks. Several big rolls would bury it, so they are only counted."""
    if len(throws) <= 2 or sum(len(throw.dice) for throw in throws) <= _FEW:
        return list(map(dice_line, throws))
    return [
        f"{escape(throw.label)}: {sum(d.mark != 'miss' for d in throw.dice)} of {len(throw.dice)}"
        if any(die.mark in ("hit", "save", "miss") for die in throw.dice)
        else dice_line(throw, _FEW)
        for throw in throws
    ]


def harm_lines(harm: Harm, first: Harm | None) -> list[str]:
    before, after = harm.before, harm.after
    lines = [health_line(harm.who.name, after)]
    if after.track and (before.marks != after.marks or before.wounds == after.wounds):
        lines += track_lines(after, first.before.marks)[:1] if first else []
        lines += track_lines(after, before.marks)[1:]
        if fells_mount(harm):
            lines.append("**The mount is down.** The rider fights on, on foot.")
        elif after.hp is not None and after.marks < after.track.boxes <= before.marks:
            lines.append("**The mount is back up.**")
    return lines


def fells_mount(harm: Harm) -> bool:
    after = harm.after
    return bool(after.hp and after.track and harm.before.marks < after.track.boxes <= after.marks)


def attack_picture(attacks: list[Attacked]) -> File:
    """The dice of one attack, or of all the Snap Attacks, over the target's track."""
    from bot.cards.pictures import DieFace, TrackMarks, attack_strip, labelled_strip

    alt = "; ".join(
        f"{f'{attack.attacker.name}: ' * (len(attacks) > 1)}{throw.label} dice: "
        + spoken(throw.dice)
        for attack in attacks
        for throw in attack.result.throws
        if throw.dice
    )
    first, last, marks = attacks[0].harm, attacks[-1].harm, None
    if first and last and last.after.track and first.before.marks < last.after.track.boxes:
        marks = TrackMarks(last.after.track, first.before.marks, last.after.marks)
        alt += f". Damage Track: {marks.after} of {marks.track.boxes} boxes marked"
    thrown = [(attack, t) for attack in attacks for t in attack.result.throws if t.dice]
    badge = "R" if attacks[0].reloads else "!"
    pools = [
        (
            attack.attacker.name + f": {t.label}" * t.named if len(attacks) > 1 else t.label,
            [
                DieFace(t.sides, d.face, d.mark, d.one, d.was, d.added, badge)
                for d in t.dice[:_DRAWN]
            ],
        )
        for attack, t in thrown
    ]
    if len(attacks) > 1 or len(thrown) > 2 or any(t.follows and not t.by_target for _, t in thrown):
        strip = labelled_strip(pools, marks)
    else:
        strip = attack_strip([dice for _, dice in pools], marks)
    return File("dice.png", strip, clip(alt, 1_024))


def spoken(dice: tuple[Die, ...]) -> str:
    """For a screen reader."""
    return ", ".join(
        "added " * die.added
        + f"{die.was} rerolled to " * bool(die.was)
        + (str(die.face) if die.mark == "plain" else f"{die.face} {die.mark}")
        for die in dice
    )
