"""An attack in words and as a picture."""

from bot.cards.card import File, clip, dotted, escape
from bot.cards.parts.combatants import health_line, track_lines
from bot.cards.parts.measures import measure_line
from bot.fight.events import Attacked, Die, Harm, Throw
from bot.fight.games.game import Game
from bot.fight.queries.rerolls import ROLLED_AGAIN

_DRAWN = 100
_FACES = {"hit": "**[{}]**", "save": "**[{}]**", "critical": "**[{}!]**"}


def attack_lines(game: Game, attack: Attacked, first: Attacked | None) -> list[str]:
    """With the `first` attack of its card, the track shows all that was marked from that on."""
    result = attack.result
    throws = (line for throw in result.throws for line in throw_lines(throw))
    again = f"↻ **{ROLLED_AGAIN}**" * attack.again
    lines = [again, escape(measure_line(game, attack)), *throws, escape(result.sums)]
    if result.emptied:
        lines.append(f"**RELOAD** · {escape(attack.weapon)} [R]")
    if attack.harm:
        lines += harm_lines(attack.harm, first.harm if first else None)
    return [line for line in (*lines, *map(escape, result.notes)) if line]


def throw_lines(throw: Throw) -> list[str]:
    arithmetic = dotted([escape(throw.arithmetic), "table dice" if throw.table else ""])
    return [line for line in (dice_line(throw), arithmetic) if line]


def dice_line(throw: Throw) -> str:
    """`[8]` hits or saves, `[12!]` is a critical, and `(1)` is a fumble."""
    faces = " ".join(
        _FACES.get(die.mark, "{}").format(f"__({die.face})__" if die.one else die.face)
        for die in throw.dice
    )
    return f"{throw.label}: {faces or 'hidden'}" if throw.by_target or throw.follows else faces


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
    pools = [
        (
            attack.attacker.name if len(attacks) > 1 else t.label,
            [DieFace(t.sides, d.face, d.mark, d.one) for d in t.dice][:_DRAWN],
        )
        for attack, t in thrown
    ]
    if len(attacks) > 1 or any(t.follows and not t.by_target for _, t in thrown):
        strip = labelled_strip(pools, marks)
    else:
        strip = attack_strip([dice for _, dice in pools], marks)
    return File("dice.png", strip, clip(alt, 1_024))


def spoken(dice: tuple[Die, ...]) -> str:
    """For a screen reader."""
    return ", ".join(str(d.face) if d.mark == "plain" else f"{d.face} {d.mark}" for d in dice)
