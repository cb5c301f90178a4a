"""The fight as it stands: the tracker, the overview and one combatant's sheet."""

from dataclasses import replace

from bot.cards.card import Button, Card, Colour, bold, code, dotted, escape, fitted, length
from bot.cards.channel.by_post import catch_up_button
from bot.cards.channel.programs import lull_lines
from bot.cards.channel.results import changed_rules
from bot.cards.controls import Verb, control_id
from bot.cards.map_plan import labels_of
from bot.cards.parts import attacks, combatants
from bot.cards.parts.buttons import tracker_rows, turn_rows
from bot.cards.parts.maps import WIDE, this_turn, with_map
from bot.errors import UserError
from bot.fight import events as ev
from bot.fight.queries.outcome import verdict
from bot.fight.queries.sides import Sides
from bot.fight.queries.view import View
from bot.fight.queries.whos_up import who_is_up
from bot.fight.state import Combatant, Entry
from bot.fight.steps.change import Ref, no_fight_here
from bot.fight.steps.finding import find_group

_PAGE_LINES = 25
_PAGE_ROOM = 2_600
_OBJECTIVES_ROOM = 1_400
_LATEST_ROOM = 1_400


def tracker_card(view: View, page: int | None = None, *, pictures: bool = False) -> Card:
    """With no page, the one that has the current turn."""
    fight = view.fight
    if not view.fight_id:
        raise no_fight_here(view.game)
    up = who_is_up(fight)
    pages, current = _pages(view, None if fight.over else up.marked or up.next_up)
    if page is not None and not 1 <= page <= len(pages):
        raise UserError(f"The tracker's last page is {len(pages)}.", "/initiative show page:1")
    page = page or current
    objectives = [f"{'✓' if o.done else '◎'} {escape(str(o))}" for o in fight.objectives]
    turning = [
        Button(f"Page {other}", control_id(Verb.PAGE, view, other))
        for other in (page - 1, page + 1)
        if 1 <= other <= len(pages)
    ]
    if (fight.mission or not fight.over) and (outcome := verdict(fight)):
        objectives.insert(0, f"🏁 {bold(outcome)}")
    notes = fitted([*combatants.side_lines(view), *objectives], _OBJECTIVES_ROOM, "objectives")
    notes += lull_lines(view)
    card = Card(
        above=dotted([fight.name or "", view.game.title]),
        title=_heading(view),
        lines=[*pages[page - 1], *notes],
        footer=f"Page {page} of {len(pages)}" if len(pages) > 1 else "",
        colour=Colour.MISS if fight.over else Colour.TURN,
        rows=[] if fight.over else tracker_rows(view, up, turning),
    )
    if fight.map:
        return with_map(card, fight, this_turn(fight, up.marked, WIDE), pictures=pictures)
    return card


def overview_card(view: View, *, pictures: bool = False, acted: int = 0) -> Card:
    """The tracker, the latest events and the turn's buttons. The caller last played in the log
    entry `acted`."""
    card = tracker_card(view, pictures=pictures)
    latest: list[str] = []
    for entry in reversed(view.log):
        if entry.number == acted and latest:
            latest.append("⬆ __Since your last turn__")
        latest += _recap(entry)
    latest = fitted(latest, _LATEST_ROOM, "lines")
    missed = bool(acted and view.log and view.log[-1].number > acted)
    gms = " ".join(f"<@{gm}>" for gm in view.fight.gms[:20])
    above = fitted([*card.lines, *changed_rules(view)], _PAGE_ROOM, "lines")
    return replace(
        card,
        content=f"GM: {gms}" if gms else "",
        lines=[*above, "", "**Latest first**", *latest],
        rows=turn_rows(view, who_is_up(view.fight), *[catch_up_button(view)] * missed),
    )


def sheet_card(view: View, name: Ref) -> Card:
    """Private if it is hidden."""
    if not view.fight_id:
        raise no_fight_here(view.game)
    found = find_group(view.fight, name)
    first, private = found[0], any(c.hidden for c in found)
    if len(found) > 1:
        lines = [*combatants.roll_call(view, found), *combatants.condition_lines(*found)]
        return Card(title=first.group or first.name, lines=lines, private=private)
    belongs = {"group": first.group, "side": Sides(view.fight).name(first)}
    lines = [
        combatants.state_of(view, first, in_full=True),
        *combatants.track_lines(first.health),
    ]
    return Card(
        title=first.name,
        content=f"Run by <@{first.owner}>" if first.owner else "",
        lines=[line for line in (*lines, *combatants.sheet_lines(view, first)) if line],
        footer=dotted([view.game.title, *(f"{k}: {v}" for k, v in belongs.items() if v)]),
        private=private,
    )


def _heading(view: View) -> str:
    fight = view.fight
    if fight.over:
        return "The fight is over"
    if not fight.round:
        return "Before initiative"
    heading = f"Round {fight.round}"
    if fight.mission and fight.round <= fight.mission.rounds:
        heading += f" of {fight.mission.rounds}"
    if view.game.alternates and not verdict(fight):
        return dotted([heading, who_is_up(fight).awaited])
    return dotted([heading, *(e.phase for e in fight.order if e.id == fight.turn)])


def _pages(view: View, up: Combatant | None) -> tuple[list[list[str]], int]:
    pages: list[list[str]] = [[]]
    used, current = 0, 0
    for line, is_current in _lines(view, up):
        size = length(line) + 1
        if pages[-1] and (len(pages[-1]) >= _PAGE_LINES or used + size > _PAGE_ROOM):
            pages.append([])
            used = 0
        pages[-1].append(line)
        used += size
        current = len(pages) if is_current else current
    pages[0] = pages[0] or [f"Nobody has joined. {code('/combatant add')} brings someone in."]
    return pages, current or 1


def _lines(view: View, up: Combatant | None) -> list[tuple[str, bool]]:
    """One for each combatant, in order, and whether it is the current one."""
    fight = view.fight
    entries = dict.fromkeys(c.entry for c in fight.combatants.values())
    lines, phase = [], ""
    sided = fight.side_of(fight.turn) is not None
    labels = labels_of(fight.combatants.values()) if fight.map else {}
    for entry in fight.order or map(Entry, entries):
        cast = [c for c in fight.combatants.values() if c.entry in (entry.id, *entry.inside)]
        for combatant in cast:
            name = f"~~{escape(combatant.name)}~~" if combatant.down else bold(combatant.name)
            if sided and combatant.entry in fight.done and not (combatant.down or fight.over):
                name = f"✓ {escape(combatant.name)}"
            if labels and not labels[combatant.id].isdigit():  # a number is in the name already
                name += f" `{labels[combatant.id]}`"
            if marked := combatant is up and not (sided and combatant.entry != fight.turn):
                name = f"▶ {name}"
            roll = f"`{entry.rolls[0]:>2}` " if entry.rolls else ""
            surprise = "Surprise" if entry.id == fight.surprise and combatant is cast[0] else ""
            state = combatants.state_of(view, combatant)
            line = dotted([name, state] if sided else [roll + name, surprise, state])
            if marked:
                line = "\n".join([line, *combatants.program_lines([combatant])])
            if sided and combatant is cast[0]:
                mark = "▶ " * (entry.id == fight.turn and not fight.over)
                line = f"{dotted([f'{roll}{mark}__{escape(entry.side)}__', surprise])}\n{line}"
            if entry.phase != phase:
                phase, line = entry.phase, f"__{escape(entry.phase)}__\n{line}"
            lines.append((line, combatant is up))
    return lines


def _recap(entry: ev.LogEntry) -> list[str]:
    lead = ev.lead(entry.events)
    lines = [] if isinstance(lead, ev.Attacked | ev.Harmed) else [escape(str(lead))]
    lines += [escape(str(event)) for event in entry.events if isinstance(event, ev.Harmed)]
    for attack in entry.events:
        if isinstance(attack, ev.Attacked):
            dice = attacks.dice_in_short(attack.result.throws)
            lines.append(dotted([escape(str(attack)), *dice, "RELOAD" * attack.result.emptied]))
    marks = (event.kind for event in entry.events if isinstance(event, ev.Forced | ev.Fixed))
    return [dotted([lines[0], *dict.fromkeys(marks)]), *lines[1:]]
