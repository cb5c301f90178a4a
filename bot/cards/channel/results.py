"""The card for whatever a command did."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import TEXT_ROOM, Card, Colour, bold, clip, code, dotted, escape, fitted, length
from bot.cards.channel.missions import briefing_card, is_briefing
from bot.cards.channel.programs import event_line, lull_lines, programs_card
from bot.cards.channel.rolls import roll_line
from bot.cards.parts import attacks, combatants
from bot.cards.parts.buttons import rows_after
from bot.cards.parts.maps import TEXT_MAP_ROOM, WIDE, Marks, this_turn, with_map
from bot.cards.parts.measures import nearest_lines
from bot.fight import events as ev
from bot.fight.queries.view import View
from bot.fight.queries.whos_up import ATTACK, WhoIsUp, who_is_up
from bot.rules.paths import inches

_TURN_ROOM = 800
# When a card is too long, the lines of these are cut first.
_BULKY = ev.Attacked | ev.SheetsChanged | ev.Ordered | ev.ConditionChanged


def result_card(view: View, *, pictures: bool) -> Card:
    """Whoever plays on after a change at their cost may not have seen it, so the card names it."""
    card = _whole_card(view, pictures=pictures)
    if not view.accepted:
        return card
    said = f"Before this, and yours to undo once you undo this: {'; '.join(view.accepted)}"
    return replace(card, footer=dotted([card.footer, clip(said, 300)]))


def _whole_card(view: View, *, pictures: bool) -> Card:
    """The lead event gives the title and the body; the others follow in a line or two each."""
    if ev.is_late_fix(view.events):
        view = replace(view, events=ev.news(view.events))
    lead = ev.lead(view.events)
    if isinstance(lead, ev.ProgramsRan):
        return programs_card(view, lead, attach=pictures)
    if is_briefing(view):
        return briefing_card(view, lead, pictures=pictures)
    others = [e for e in view.events if e is not lead and not isinstance(e, ev.Harmed)]
    made = [event for event in view.events if isinstance(event, ev.Attacked)]
    made = [lead] if isinstance(lead, ev.Attacked) else made
    card, up = _card(view, lead), who_is_up(view.fight)
    body = [*card.lines, *(n for e in others if isinstance(e, _BULKY) for n in _beside(view, e))]
    tail = [line for e in others if not isinstance(e, _BULKY) for line in _beside(view, e)]
    tail += lull_lines(view)
    tail = fitted(
        [*_reminders(view, up, lead), *tail, *_turn_lines(view, up, lead)], TEXT_ROOM // 2
    )
    room = TEXT_ROOM - TEXT_MAP_ROOM * bool(view.fight.map)
    body = fitted(body, room - sum(length(line) + 1 for line in tail), "lines")
    card = replace(card, lines=body + tail, rows=rows_after(view, up, lead))
    drawn = pictures and view.fight.rules.pictures
    if view.fight.map and (marks := _on_the_map(view, up, lead, drawn)):
        return with_map(card, view.fight, marks, pictures=pictures)
    return replace(card, picture=attacks.attack_picture(made)) if made and drawn else card


def _on_the_map(view: View, up: WhoIsUp, lead: ev.Event, pictures: bool) -> Marks | None:
    """What the card's map shows, if it has one. In text, a move's own words are enough."""
    fight = view.fight
    came = [c.at for event in _entrances(view) for c in event.combatants]
    if came and not isinstance(lead, ev.Attacked):
        moves = [e for e in view.events if isinstance(e, ev.Moved)]
        focus = [*filter(None, came), *(e.path[-1] for e in moves)]
        trails = [(e.who.id, e.path) for e in moves]
        return Marks(focus=focus, most=WIDE, up=up.marked, trails=trails)
    match lead:
        case ev.Moved() if pictures:
            snaps = (e for e in view.events if isinstance(e, ev.Attacked))
            shots = [(e.attacker.id, e.line[0], e.line[1], e.result.damage > 0) for e in snaps]
            return Marks(
                focus=lead.path, up=up.marked, trails=[(lead.who.id, lead.path)], shots=shots
            )
        case ev.MapChanged():
            return Marks(focus=lead.squares, most=WIDE, up=up.marked)
        case ev.Placed():
            return Marks(focus=[lead.spots[0].at], up=up.marked)
        case ev.ObjectiveChanged(objective=objective) if objective.at:
            return Marks(focus=[objective.at], up=up.marked)
        case ev.TurnPassed() | ev.Ordered(how="rolled") | ev.Started():
            return this_turn(fight, up.marked)
        case ev.Rewound() | ev.SheetsChanged(how="joined") if pictures:
            return this_turn(fight, up.marked)
    return None


def _entrances(view: View) -> list[ev.SheetsChanged]:
    return [e for e in view.events if isinstance(e, ev.SheetsChanged) and e.entrance]


def _card(view: View, lead: ev.Event) -> Card:
    card = Card(title=str(lead), lines=_body(view, lead))
    match lead:
        case ev.Attacked(result=result):
            hit = Colour.CRITICAL if result.criticals else Colour.HIT
            colour = hit if result.damage else Colour.MISS
            return replace(card, above=lead.title, title=result.headline, colour=colour)
        case ev.TurnPassed():
            return replace(card, colour=Colour.TURN, content=combatants.turn_owners(view))
        case ev.Harmed():
            return _harm_card([event for event in view.events if isinstance(event, ev.Harmed)])
        case ev.FixAsked():
            return replace(card, footer="To say no, leave it.")
        case ev.Started():
            gm = f"GM: <@{lead.gm}>" if lead.gm else ""
            return replace(card, content=gm, footer=view.game.byline)
        case ev.Taken():
            return replace(card, content=f"Run by <@{lead.who[0].owner}>")
        case ev.GMNamed():
            return replace(card, content=f"GM: <@{lead.gm}>")
        case ev.SheetsChanged():
            return replace(card, footer=view.game.title)
        case ev.Ordered():
            return replace(card, colour=Colour.TURN, footer="table dice" * lead.table)
    return card


def _harm_card(events: list[ev.Harmed]) -> Card:
    first = events[0]
    dice = [roll_line(first.roll)] if first.roll else []
    alone = first.harm if len(events) == 1 else None
    lines = [line for event in events for line in attacks.harm_lines(event.harm, alone)]
    if alone and first.change not in (None, first.amount):
        verb = "heal" if first.healed else "lose"
        lines.append(f"Not {first.amount}: there was no more to {verb}.")
    return Card(title=ev.harm_title(events), lines=[*dice, *lines])


def _body(view: View, event: ev.Event) -> list[str]:
    match event:
        case ev.Attacked():
            return attacks.attack_lines(view.game, event, event)
        case ev.TurnPassed():
            return combatants.passed_over(event)
        case ev.FixAsked():
            grants = f"<@{event.attacker.owner}> or a GM" if event.attacker.owner else "A GM"
            return [escape(event.gist), f"{grants} can grant it, here or on Catch up."]
        case ev.Claimed():
            return ["The fight ends when a rival agrees. To say no, play on."]
        case ev.Started():
            return [*changed_rules(view), *_getting_started(view)]
        case ev.GMNamed():
            return ["A GM keeps the table, runs any combatant, and sees hidden ones."]
        case ev.Reloaded():
            who = view.fight.combatants.get(event.who.id)
            return [f"{escape(gun)} [R] is still empty" for gun in who.empty] if who else []
        case ev.Acted():
            rolled = attacks.throw_lines(event.throw) if event.throw else []
            progress = f"◎ {bold(str(event.objective))}" if event.objective else ""
            return [*rolled, *filter(None, (escape(event.detail), escape(event.effect), progress))]
        case ev.Moved() if event.cost:
            return [dotted([bold(inches(event.cost)), escape(event.effect)])]
        case ev.MapChanged(painted=None) if event.map:
            return combatants.side_lines(view) or _getting_started(view)
        case ev.SheetsChanged():
            return [
                *combatants.difference_lines(event),
                *combatants.roll_call(view, event.combatants),
            ]
        case ev.Ordered():
            return list(map(_place, event.places))
        case ev.RulesSet():
            return _rule_lines(view, event)
        case ev.Rewound():
            return [
                *_restored_lines(event.restored),
                *(combatants.health_line(s.who.name, s.health) for s in event.standings),
            ]
        case ev.Ended():
            cast = view.fight.combatants.values()
            standings = [combatants.health_line(c.name, c.health) for c in cast]
            return [bold(event.outcome), *standings]
        case ev.GunsListed():
            guns = [f"{bold(owner)} · {escape(gun)} [R]" for owner, gun in event.guns]
            return guns or ["No gun in this channel's fight is empty."]
    return []


def _beside(view: View, event: ev.Event) -> list[str]:
    """An event that came with the lead."""
    match event:
        case ev.Attacked():
            made = [e for e in view.events if isinstance(e, ev.Attacked) and e.snap]
            first = made[0] if event is made[-1] else None
            lines = attacks.attack_lines(view.game, event, first)
            return ["", bold(event.title), bold(event.result.headline), *lines]
        case ev.SheetsChanged(how="learned"):
            sheets = combatants.roll_call(view, event.combatants, brief=True)
            return [f"Remembered: {line}" for line in sheets]
        case ev.SheetsChanged() if event.entrance:
            return [
                "",
                event_line(event),
                *combatants.roll_call(view, event.combatants, brief=True),
            ]
        case ev.SheetsChanged() if not any(c.weapons or c.hp or c.track for c in event.combatants):
            return [escape(str(event))]
        case ev.SheetsChanged():
            return _body(view, event)
        case ev.Placed() if _entrances(view):
            return []
        case ev.Ordered():
            return [
                f"{'A new' if event.how == 'rerolled' else 'Into the'} order:",
                *_body(view, event),
                *["table dice"] * event.table,
            ]
        case ev.TurnPassed() | ev.Decided():
            return [*_body(view, event), event_line(event)]
        case ev.Moved():
            return [dotted([escape(str(event)), inches(event.cost)])]
        case ev.Fixed() if spared := view.fight.combatants.get(event.spared):
            return [escape(str(event)), combatants.health_line(spared.name, spared.health)]
    return [escape(str(event))]


def _restored_lines(events: Sequence[ev.Restorable]) -> list[str]:
    """The title names a lone action, so only its dice are wanted."""
    if len(actions := [e for e in events if not isinstance(e, ev.Decided)]) == 1:
        throws = actions[0].result.throws if isinstance(actions[0], ev.Attacked) else ()
        return [line for throw in throws for line in attacks.throw_lines(throw)]
    return [line for event in events if (line := event_line(event))]


def _reminders(view: View, up: WhoIsUp, lead: ev.Event) -> list[str]:
    """What the table may have to act on: conditions, a mover's nearest enemies, or the sides."""
    cast = view.fight.combatants
    match lead:
        case ev.Attacked():
            lines = combatants.condition_lines(cast.get(lead.attacker.id), cast.get(lead.target.id))
            for harm in lead.harms if ev.is_late_fix(view.events) else ():
                if (now := cast.get(harm.who.id)) and now.health != harm.after:
                    lines.append(f"Now: {combatants.health_line(now.name, now.health)}")
            return lines
        case ev.Acted() | ev.Reloaded() | ev.Disengaged():
            return combatants.condition_lines(cast.get(lead.who.id))
        case ev.Moved() if (mover := cast.get(lead.who.id)) and not mover.down and up.field:
            near = nearest_lines(up, mover) if up.may(mover, ATTACK) else []
            return [*near, *combatants.condition_lines(mover)]
        case ev.SheetsChanged():
            return combatants.side_lines(view)
    return []


def _turn_lines(view: View, up: WhoIsUp, lead: ev.Event) -> list[str]:
    """On a turn card, who is up; after an action, the program of an AI that is up next."""
    fight = view.fight
    if fight.over or fight.turn is None or any(isinstance(e, ev.Decided) for e in view.events):
        return []
    if isinstance(lead, ev.Attacked | ev.Acted | ev.Reloaded | ev.Moved):
        if (next_up := up.next_up) is None:
            return ["Everyone has acted. The next round has a new order."] * up.rerolls
        if up.choice and next_up is not up.marked:
            return [f"Next: {bold(up.awaited)}"]
        if fight.plays_itself(next_up):
            return []
        return [f"{bold(next_up.name)} is up. {n}" for n in combatants.program_lines([next_up])]
    if isinstance(lead, ev.Rewound) and up.at_turn:
        turn = ev.TurnPassed(round=fight.round, name=fight.entry_name(fight.turn))
        others = up.choice and up.next_up is not up.marked
        return [*_beside(view, turn), *[f"Next: {bold(up.awaited)}"] * bool(others)]
    passed = any(isinstance(event, ev.TurnPassed) for event in view.events)
    if not passed or isinstance(lead, ev.Disengaged):
        return []
    members = up.at_turn
    states = fitted(combatants.state_lines(view, members), _TURN_ROOM, "lines")
    return [*combatants.program_lines([] if up.choosing else members), *states]


def _place(place: ev.OrderSlot) -> str:
    first, *ties = place.rolls or [None]
    tie = f"tie broken by {', '.join(map(str, ties))}" if ties else ""
    name = bold(place.name) if first is None else f"`{first:>2}` {bold(place.name)}"
    return dotted([name, escape(place.phase), tie, "Surprise" if place.surprise else ""])


def changed_rules(view: View) -> list[str]:
    """The house rules in force that are not the default."""
    rules = view.fight.rules
    changed = [rule.key for rule in view.game.changed_rules(rules)]
    changed += ["remind"] * bool(rules.remind)
    return [escape(str(ev.RulesSet(rules=rules, changed=tuple(changed))))] if changed else []


def _rule_lines(view: View, event: ev.RulesSet) -> list[str]:
    lines = [
        f"{code(rule.key)} **{'on' if rule.is_on(event.rules) else 'off'}** · "
        + escape(rule.meaning)
        for rule in view.game.all_rules
    ]
    return [
        *lines,
        f"{code('remind')} **{event.setting('remind')}** · One reminder of a waiting turn",
    ]


def _getting_started(view: View) -> list[str]:
    if view.fight.combatants:
        return []
    add = code(f"/combatant add {view.game.examples.hero}")
    return [f"Add combatants, or {code('/roster deploy')}, then {code('/initiative roll')}.", add]
