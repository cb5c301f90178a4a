"""Combatants in words: their sheets, their state and their tracks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from bot.cards.card import bold, clip, dotted, escape
from bot.cards.map_plan import SIDE_MARKS, labels_of
from bot.fight.events import ProgramsRan, SheetsChanged, TurnPassed
from bot.fight.queries.field import MOVE
from bot.fight.queries.sides import Sides
from bot.fight.queries.view import View
from bot.fight.sheets.drafts import own_weapons
from bot.fight.state import Combatant, Health
from bot.notation.names import spanned
from bot.notation.weapons import Weapon, write_stats
from bot.rules.track import Loss

_LIST_ROOM = 150
_MENTIONS = 20


def health_line(name: str, health: Health) -> str:
    down = "**DOWN**" if health.down and not health.veil else ""
    return dotted([bold(name), str(replace(health, down=False)), down])


def track_lines(health: Health, before: int | None = None) -> list[str]:
    """■ marked before, ▣ marked now, □ free. A diamond is a box with a loss."""
    if (track := health.track) is None:
        return []
    before = health.marks if before is None else before
    lossy = {loss.box for loss in track.losses}
    boxes = "".join(
        ("◆◈◇" if box in lossy else "■▣□")[2 if box > health.marks else int(box > before)]
        for box in range(1, track.boxes + 1)
    )
    lines = [" ".join(boxes[start : start + 5] for start in range(0, len(boxes), 5))]
    if reached := losses_since(before, health):
        lines.append(f"◈ **Loses** {_losses(reached)}")
    if regained := [loss for loss in track.losses if health.marks < loss.box <= before]:
        lines.append(f"◇ **Healed** {_losses(regained)}")
    return lines


def losses_since(before: int, health: Health) -> list[Loss]:
    """Those on the track's boxes that were marked after the first `before`."""
    losses = health.track.losses if health.track else ()
    return [loss for loss in losses if before < loss.box <= health.marks]


def state_of(view: View, combatant: Combatant, *, in_full: bool = False) -> str:
    """Square, health, R, conditions, contacts and actions, as on the tracker."""
    fight = view.fight
    parts = [
        str(combatant.at or ""),
        str(combatant.health),
        _some([f"{escape(gun)} [R]" for gun in combatant.empty]),
    ]
    conditions = [escape(str(condition)) for condition in combatant.conditions]
    parts.append(", ".join(conditions) if in_full else _some(conditions))
    if combatant.contacts:
        parts.append("⚔ " + _some([escape(fight.combatants[i].name) for i in combatant.contacts]))
    if not combatant.down and not fight.over:
        round_ = 0 if view.game.alternates and combatant.entry != fight.turn else fight.round
        parts += map(escape, view.game.turns.status(combatant, round_))
        if round_ and combatant.trail and MOVE in view.game.turns.moves:
            parts.append("moved")
    return dotted(parts)


def state_lines(view: View, combatants: Sequence[Combatant]) -> list[str]:
    """With a run of those in the same state written once."""
    runs = groupby(combatants, lambda c: state_of(view, c))
    return [dotted([bold(spanned([c.name for c in run])), state]) for state, run in runs]


def condition_lines(*combatants: Combatant | None) -> list[str]:
    return [
        escape(c.name)
        + (": " if any(condition.lasting for condition in c.conditions) else " is ")
        + _some([bold(str(condition)) for condition in c.conditions])
        for c in combatants
        if c and c.conditions and not c.down
    ]


def effect_lines(view: View, combatant: Combatant) -> list[str]:
    """What its game says of each of its conditions."""
    turns, own = view.game.turns, view.game.file.conditions
    keys = {name: turns.key_of(name) for name in turns.names_on(combatant)}
    effects = {name: own[key].effect for name, key in keys.items() if key}
    return [f"{bold(name)}: {escape(effect)}" for name, effect in effects.items() if effect]


def turn_owners(view: View) -> str:
    """Whose turn it is, as mentions that ping nobody."""
    members = view.fight.members(view.fight.turn)
    owners = dict.fromkeys(f"<@{c.owner}>" for c in members if c.owner and not c.down)
    return f"Up next: {' '.join(list(owners)[:_MENTIONS])}" if owners else ""


def passed_over(event: TurnPassed | ProgramsRan) -> list[str]:
    return [f"Passed over: {escape(spanned(event.passed_over))}"] if event.passed_over else []


def difference_lines(event: SheetsChanged) -> list[str]:
    return [
        f"{bold(spanned([who.name for who in one.who]))}: {clip(one.text, 600, escaped=True)}"
        for one in event.differences
    ]


def side_mark(sides: Sides, combatant: Combatant) -> str:
    return SIDE_MARKS[sides.numbers[combatant.id] % len(SIDE_MARKS)]


def side_lines(view: View) -> list[str]:
    """Who is against whom, on a map, or where a sheet names a side: those that name none may not
    be on it."""
    fight = view.fight
    if not any(c.side or fight.map for c in fight.combatants.values()):
        return []
    sides, said = Sides(fight), []
    for team in sides.teams():
        names = _some(list(dict.fromkeys(escape(c.group or c.name) for c in team)), 100)
        name, mark = sides.name(team[0]), side_mark(sides, team[0])
        said.append(f"{mark} " * bool(fight.map) + (f"{bold(name)} ({names})" if name else names))
    return [f"Sides: {_some(said, 4 * _LIST_ROOM, ' against ')}"]


def label_lines(view: View) -> list[str]:
    """Whose each token is."""
    cast = view.fight.combatants.values()
    labels = labels_of(cast)
    return [f"`{labels[c.id]}` {escape(c.name)} · {c.at}" + " · DOWN" * c.down for c in cast]


def weapon_choice(view: View, combatant: Combatant, weapon: Weapon) -> tuple[str, str]:
    """Its label and its detail in a menu or in autocomplete, as plain text."""
    label = weapon.name + " [R]" * (weapon.name in combatant.empty)
    return label, "the mount alone" if weapon.mount else write_stats(weapon, view.game.notation)


def program_lines(combatants: Iterable[Combatant]) -> list[str]:
    programs = dict.fromkeys(c.program for c in combatants if c.program)
    return [f"Program: {escape(program)}" for program in programs]


def sheet_lines(view: View, combatant: Combatant, bullet: str = "• ") -> list[str]:
    """Stats, then each weapon as it was read."""
    if combatant.veil:
        return ["Hidden"]
    lines = [escape(dotted(view.game.sheet_words(combatant)))]
    for weapon in own_weapons(combatant):
        name = escape(weapon.name) + " [R]" * (weapon.name in combatant.empty)
        lines.append(dotted([bullet + name, escape(write_stats(weapon, view.game.notation))]))
    if combatant.track and combatant.track.losses:
        lines.append(f"Track: {_losses(combatant.track.losses)}")
    lines += effect_lines(view, combatant)
    if combatant.notes:
        lines.append(f"Notes: {escape(combatant.notes)}")
    return [line for line in (*lines, *program_lines([combatant])) if line]


def roll_call(view: View, combatants: Sequence[Combatant], *, brief: bool = False) -> list[str]:
    """Several sheets, with a run of identical ones written once. If `brief`, one to a line."""

    def said(c: Combatant) -> tuple[str, str | None, list[str]]:
        most = f"HP {c.health.hp}" if c.health.hp else ""
        lasting = _some([escape(str(one)) for one in c.conditions if one.lasting])
        health = dotted([most if brief else str(c.health), lasting])
        return health, c.side, sheet_lines(view, c, "" if brief else "• ")

    lines = []
    for (health, side, sheet), run in groupby(combatants, said):
        name = bold(spanned([c.name for c in run]))
        whole = [dotted([name, health, escape(f"side {side}" if side else "")]), *sheet]
        lines += [_some(whole, 6 * _LIST_ROOM, "; ")] if brief else whole
    return lines


def _losses(losses: Sequence[Loss]) -> str:
    return _some([escape(f"{loss} at box {loss.box}") for loss in losses], 2 * _LIST_ROOM)


def _some(parts: Sequence[str], room: int = _LIST_ROOM, between: str = ", ") -> str:
    """The first always, then as many as leave the line readable."""
    shown = list(parts[:1])
    for part in parts[1:]:
        if sum(map(len, shown)) + len(part) > room:
            return f"{between.join(shown)} +{len(parts) - len(shown)} more"
        shown.append(part)
    return between.join(shown)
