"""What a card offers next."""

from bot.cards.card import Button, Choice, Menu, Row, Style, clip, dotted
from bot.cards.controls import Lineup, Verb, control_id, letters, paged
from bot.encounter import arms, turns
from bot.encounter import events as ev
from bot.encounter.state import Combatant, handle
from bot.encounter.view import View


def own_buttons(view: View, combatant: Combatant, *, named: bool = False) -> list[Button]:
    """All that one combatant can do now."""
    buttons = (
        [attack_button(view, combatant, named=named)] if _may(view, combatant, "attack") else []
    )
    if combatant.empty and _may(view, combatant, "reload"):
        buttons.append(Button("Reload", control_id(Verb.RELOAD, view, combatant.id, 0)))
    if combatant.contacts:
        buttons.append(Button("Disengage", control_id(Verb.DISENGAGE, view, combatant.id)))
    deeds = (deed for deed in view.game.deeds if _may(view, combatant, deed))
    return buttons + [Button(d.title(), control_id(Verb.ACT, view, combatant.id, d)) for d in deeds]


def member_menu(view: View, page: int = 0) -> list[Row]:
    """Everyone else who may act in this turn: a group's members, or a phase's."""
    members = turns.on_turn(view.fight)
    if len(members) < 2:
        return []
    status = view.game.status
    choices = [Choice(c.name, str(c.id), dotted([str(c.health), *status(c, 1)])) for c in members]
    return [Menu(control_id(Verb.MEMBER, view, page), "Act with…", paged(choices, page))]


def turn_rows(view: View, *more: Button) -> list[Row]:
    if view.fight.over or view.fight.turn is None:
        return [[*([] if view.fight.over else _begin(view)), *more]]
    members = [c for c in turns.on_turn(view.fight) if c.entry == view.fight.turn]
    menu = member_menu(view)
    first = next((c for c in members if not view.game.has_acted(c)), None) or next(
        iter(members), None
    )
    end = Button("End turn", control_id(Verb.NEXT, view))
    own = own_buttons(view, first, named=bool(menu)) if first else []
    return [own, *menu, [end, *more]] if menu or len(own) > 3 else [[*own, end, *more]]


def rows_after(view: View, lead: ev.Event) -> list[Row]:
    """The buttons of a result card."""
    fight = view.fight
    if not view.undoable:
        if isinstance(lead, ev.Rewound):
            return turn_rows(view, Button("Redo", control_id(Verb.REDO, view)))
        return [_begin(view)] if isinstance(lead, ev.Started) else []
    closing = [Button("Undo", control_id(Verb.UNDO, view))]
    if isinstance(lead, ev.Attacked):
        closing.insert(0, Button("Fix", control_id(Verb.FIX, view)))
    if _veiled(view, lead):
        closing.append(Button("Full card", control_id(Verb.FULL, view)))
    if fight.over:
        return [closing]
    if any(isinstance(event, ev.Decided) for event in view.events):
        return [[Button("End the fight", control_id(Verb.END, view), Style.GO), *closing]]
    if isinstance(lead, ev.Attacked | ev.Acted | ev.Reloaded | ev.Disengaged):
        onward = _onward(view, lead)
        return [onward, closing] if len(onward) + len(closing) > 4 else [onward + closing]
    if any(isinstance(event, ev.TurnPassed | ev.Rewound) for event in view.events):
        return turn_rows(view, *closing)
    return [_begin(view) + closing if isinstance(lead, ev.Written) else closing]


def _begin(view: View) -> list[Button]:
    if view.fight.round or len(view.fight.combatants) < 2:
        return []
    label = "Begin" if view.game.phases else "Roll initiative"
    return [Button(label, control_id(Verb.ORDER, view), Style.MAIN)]


def _onward(view: View, lead: ev.Attacked | ev.Acted | ev.Reloaded | ev.Disengaged) -> list[Button]:
    """Who attacks next, and what the actor has left. Each says whose it is."""
    fight, game = view.fight, view.game
    actor = fight.combatants.get((lead.attacker if isinstance(lead, ev.Attacked) else lead.who).id)
    buttons = []
    if actor and isinstance(lead, ev.Attacked) and (again := _same_attack(view, actor, lead)):
        buttons.append(again)
    elif due := turns.due(fight, "attack"):
        buttons.append(attack_button(view, due[0], named=True))
    if actor and not actor.down:
        if isinstance(lead, ev.Attacked) and lead.result.emptied:
            label = "Reload" if _may(view, actor, "reload") else "Reload (next turn)"
            buttons.append(
                Button(label, control_id(Verb.RELOAD, view, actor.id, handle(lead.weapon)))
            )
        buttons += [
            Button(_doing(actor, deed.verb), control_id(Verb.ACT, view, actor.id, name))
            for name, deed in game.deeds.items()
            if fight.round and game.ready(actor, name)
            if not deed.prepares_attack or game.ready(actor, "attack")
        ]
    if fight.turn is not None:
        buttons.append(Button("Next", control_id(Verb.NEXT, view)))
    return buttons


def _same_attack(view: View, attacker: Combatant, attack: ev.Attacked) -> Button | None:
    target = view.fight.combatants.get(attack.target.id)
    if attack.snap or attacker.group is None or target is None or target.down:
        return None
    for mate in view.fight.members(attacker.entry):
        fresh = view.game.ready(mate, "attack") if view.fight.round else mate.id > attacker.id
        armed = mate.veil or attack.weapon in (weapon.name for weapon in arms.arsenal(mate))
        if fresh and armed and not mate.down and mate.id not in (attacker.id, target.id):
            lineup = Lineup(
                attacker=mate.id,
                target=target.id,
                weapon=handle(attack.weapon),
                modifiers=letters(attack.range, cover=attack.cover, charge=attack.charge),
            )
            label = _doing(mate, "does the same")
            return Button(label, control_id(Verb.ROLL, view, *lineup.args), Style.MAIN)
    return None


def attack_button(view: View, combatant: Combatant, *, named: bool) -> Button:
    word = view.game.attack_word
    label = _doing(combatant, f"{word.lower()}s") if named else word
    return Button(label, control_id(Verb.OPEN, view, combatant.id), Style.MAIN)


def _doing(combatant: Combatant, verb: str) -> str:
    return f"{clip(combatant.name, 66)} {verb}"


def _may(view: View, combatant: Combatant, deed: str) -> bool:
    return not view.fight.rules.count_actions or view.game.objection(combatant, deed) is None


def _veiled(view: View, lead: ev.Event) -> bool:
    if isinstance(lead, ev.TurnPassed):
        return any(c.veil for c in view.fight.members(view.fight.turn))
    return any(isinstance(e, ev.Attacked) and e.expected is None for e in view.events)
