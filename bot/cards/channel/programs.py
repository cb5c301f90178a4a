"""The card for a run of the AIs: a line for each action, then who was hurt and who is up."""

from dataclasses import replace

from bot.cards.card import TEXT_ROOM, Card, Colour, File, bold, code, dotted, escape, fitted, length
from bot.cards.parts import attacks, combatants
from bot.cards.parts.buttons import has_several_players, rows_after
from bot.cards.parts.maps import TEXT_MAP_ROOM, WIDE, this_turn, with_map
from bot.fight import events as ev
from bot.fight.games.words import signed
from bot.fight.queries.outcome import verdict
from bot.fight.queries.rerolls import ROLLED_AGAIN
from bot.fight.queries.view import View
from bot.fight.queries.whos_up import who_is_up

_HEALTH_ROOM = 700
_MARKS = {ev.Moved: "👣 ", ev.Reloaded: "🔄 ", ev.Passed: "💤 "}


def programs_card(view: View, ran: ev.ProgramsRan, *, attach: bool) -> Card:
    fight, up = view.fight, who_is_up(view.fight)
    attacks = [event for event in view.events if isinstance(event, ev.Attacked)]
    last = view.events[-1]
    told = view.events[:-1]
    if isinstance(last, ev.Decided) and isinstance(told[-1], ev.TurnPassed):
        told = told[:-1]  # time is up, so nobody has that turn
    actions = [line for event in told if (line := event_line(event))]
    hurt = {h.who.id: h for a in attacks for h in a.harms if a.result.damage or h is a.self_harm}
    healths = [combatants.health_line(harm.who.name, harm.after) for harm in hurt.values()]
    head = combatants.passed_over(ran)
    tail = ["", *fitted(healths, _HEALTH_ROOM), *lull_lines(view), event_line(last)]
    room = TEXT_ROOM - 100 - sum(length(line) + 1 for line in (*head, *tail))
    shown = fitted(actions, room - TEXT_MAP_ROOM * (not (attach and fight.rules.pictures)), "lines")
    files = [File("the-ais.txt", _in_full(view).encode())] if shown != actions and attach else []
    if shown != actions:
        shown.append(f"{'The file' if attach else code('/encounter report')} has them all.")
    calls = has_several_players(view) and not isinstance(last, ev.Decided)
    card = Card(
        content=combatants.turn_owners(view) if calls else "",
        title=str(ran),
        lines=[*head, *shown, *tail],
        colour=Colour.HIT if hurt else Colour.TURN,
        rows=rows_after(view, up, ran),
        files=files,
    )
    marks = replace(
        this_turn(fight, up.marked, WIDE),
        trails=[(e.who.id, e.path) for e in view.events if isinstance(e, ev.Moved)],
        shots=[(a.attacker.id, a.line[0], a.line[1], a.result.damage > 0) for a in attacks],
    )
    return with_map(card, fight, marks, pictures=attach) if fight.map else card


def lull_lines(view: View) -> list[str]:
    lull = view.fight.lull and not (view.fight.over or verdict(view.fight))
    return ["The fight is not over: more are coming."] * lull


def event_line(event: ev.Event) -> str:
    """Each action begins with a mark, since on a phone the lines wrap."""
    match event:
        case ev.Attacked(result=result):
            dice = attacks.dice_in_short(result.throws)
            dealt = f"💥 **{result.damage} damage**" if result.damage else "💨 No damage"
            said = [escape(event.title), *dice, "[R]" * result.emptied, *_taken_on_trust(event)]
            effects = [*map(bold, event.effects), _fallen(event.self_harm)]
            return dotted([dealt, _fallen(event.harm), *effects, *said])
        case ev.Harmed():
            return dotted([escape(str(event)), "" if event.healed else _fallen(event.harm)])
        case ev.Acted(throw=throw, objective=goal):
            rolled = [attacks.dice_line(throw), "table dice" * throw.table] if throw else []
            progress = f"{goal.progress}/{goal.needs}" if goal else ""
            return dotted([f"◎ {escape(str(event))}", *rolled, progress])
        case ev.TurnPassed():
            return f"▶ {bold(str(event))}"
        case ev.Decided():
            return f"🏁 {bold(event.outcome)}"
        case ev.SheetsChanged() if event.entrance:
            return f"❗ {bold(str(event))}"
        case ev.ProgramsRan() | ev.Placed(by_hand=False):
            return ""
    return _MARKS.get(type(event), "") + escape(str(event))


def _fallen(harm: ev.Harm | None) -> str:
    if harm and harm.after.down:
        return "**DOWN**"
    return "**the mount is down**" if harm and attacks.fells_mount(harm) else ""


def _taken_on_trust(attack: ev.Attacked) -> list[str]:
    """What its player said of it, and the bot neither rolled nor measured."""
    said = {
        "range": f"{attack.range or 'medium'} range",
        "cover": "cover" if attack.cover else "no cover",
        "charge": "charge" if attack.charge else "no charge",
    }
    typed = attack.typed if attack.inches is not None else [k for k in said if getattr(attack, k)]
    return [
        *(said[key] + " (typed)" * (attack.inches is not None) for key in typed),
        *map(escape, attack.modifiers),
        f"bonus {signed(attack.bonus)}" * bool(attack.bonus),
        "table dice" * any(throw.table for throw in attack.result.throws),
        f"↻ {ROLLED_AGAIN.lower()}" * attack.again,
    ]


def _in_full(view: View) -> str:
    lines = []
    for event in view.events:
        lines.append(str(event))
        throws = event.result.throws if isinstance(event, ev.Attacked) else ()
        for throw in (event.throw,) if isinstance(event, ev.Acted) and event.throw else throws:
            faces = " ".join(attacks.written(die, str(die.face)) for die in throw.dice)
            lines.append(dotted([f"  {throw.label}: {faces or 'hidden'}", throw.arithmetic]))
    return "\n".join(lines) + "\n"
