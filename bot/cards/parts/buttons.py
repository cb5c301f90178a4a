"""What a card offers next. `WhoIsUp` says who and what; this gives the labels and the rows."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import (
    Button,
    Choice,
    Menu,
    Row,
    Style,
    clip,
    dotted,
)
from bot.cards.controls import Lineup, Verb, control_id, lineup_of, paged
from bot.cards.parts.onward import briefing_rows, last_rows, rest_button
from bot.fight import events as ev
from bot.fight.events import SheetsChanged
from bot.fight.missions.start import shares
from bot.fight.queries.field import MOVE
from bot.fight.queries.outcome import verdict
from bot.fight.queries.repeating import could_repeat
from bot.fight.queries.view import View
from bot.fight.queries.weapons import suited_weapon
from bot.fight.queries.whos_up import ATTACK, DISENGAGE, RELOAD, Timing, WhoIsUp
from bot.fight.requests.combatants import chance_ally
from bot.fight.state import Combatant, handle
from bot.notation.names import possessive

_SetUp = ev.SheetsChanged | ev.MapChanged | ev.Placed | ev.Taken
_NAME_ROOM = 56
_TAKES = 12
_THREE_ROWS = 15  # buttons, which leaves two rows for a briefing's
_ROOM = 4  # buttons of one kind, before a menu takes their place


def action_button(view: View, combatant: Combatant, action: str, *, named: bool) -> Button:
    word, verb = action.title(), f"{action}s"
    if action == ATTACK:
        word, verb = view.game.turns.attack_word, f"{view.game.turns.attack_word.lower()}s"
        id_ = control_id(Verb.OPEN, view, combatant.id)
    elif action == RELOAD:
        id_ = control_id(Verb.RELOAD, view, combatant.id, 0)
    elif action == MOVE and view.fight.map:
        id_ = control_id(Verb.MOVE, view, combatant.id)
    elif action == DISENGAGE:
        id_ = control_id(Verb.DISENGAGE, view, combatant.id)
    else:
        word, verb = view.game.actions[action].label, view.game.actions[action].verb
        id_ = control_id(Verb.ACT, view, combatant.id, action)
    label = _doing(combatant, verb) if named else word
    return Button(label, id_, Style.MAIN if action in (ATTACK, MOVE) else Style.PLAIN)


def _actions(
    view: View, combatant: Combatant, actions: Sequence[str], *, named: bool, room: int = _ROOM
) -> list[Button]:
    """If they are too many, the first few and a button for its menu."""
    shown = actions if len(actions) <= room else actions[: room - 1]
    buttons = [action_button(view, combatant, action, named=named) for action in shown]
    more = f"More for {clip(combatant.name, 66)}…" if named else "More…"
    return buttons + [_menu_button(view, combatant, more)] * (len(shown) < len(actions))


def _menu_button(view: View, combatant: Combatant, label: str) -> Button:
    return Button(label, control_id(Verb.MEMBER, view, 0, combatant.id))


def member_menu(view: View, up: WhoIsUp, page: int = 0, *, least: int = 2) -> list[Row]:
    """Everyone who is due and has something to do, if there are at `least` so many."""
    choices = []
    for combatant in (c for c in up.could_act() if not view.fight.plays_itself(c)):
        status = view.game.turns.status(up.when_it_acts(combatant), view.fight.round)
        detail = dotted([str(combatant.health), *map(str, combatant.conditions), *status])
        choices.append(Choice(combatant.name, str(combatant.id), detail))
    if len(choices) < least:
        return []
    return [Menu(control_id(Verb.MEMBER, view, page), "Act with…", paged(choices, page))]


def tracker_rows(view: View, up: WhoIsUp, more: Sequence[Button]) -> list[Row]:
    """What opens a menu. A button that acted would be renewed by the tracker's edit between the
    two halves of a double tap, so there is one only where there is no other way on."""
    if end := _end_fight(view):
        return [[*end, *more]]
    if view.fight.side_of(view.fight.turn):
        rows = _choice_rows(view, up, up.could_act() if up.next_up else [], acts=False)
        return [*rows, [*(_run_ais(view, up) if rows else _end_activation(view, up)), *more]]
    buttons = []
    if (combatant := _person_up(up)) and (options := up.options(combatant)):
        button = action_button(view, combatant, ATTACK, named=True)
        if ATTACK in options:
            buttons = [button]
        elif options != [MOVE]:
            buttons = [replace(button, label=_doing(combatant, "acts"))]
    movers = {
        c.id: c for c in (up.marked, up.next_up) if c and view.fight.map and MOVE in up.options(c)
    }
    people = (mover for mover in movers.values() if not view.fight.plays_itself(mover))
    buttons += [action_button(view, mover, MOVE, named=True) for mover in people]
    buttons += [] if _person_up(up) else _run_ais(view, up)
    actions = view.game.actions.values()
    has_actions = any(view.fight.objectives or action.objective != "needed" for action in actions)
    menu = member_menu(view, up, least=1 if has_actions else 2)
    if not (buttons or menu):
        buttons = _next(view, up) or _begin(view)
    return [[*buttons, *more], *menu]


def turn_rows(view: View, up: WhoIsUp, *more: Button) -> list[Row]:
    """All that can be done as the fight stands."""
    if view.fight.over:
        return last_rows(view, [*more])
    more = (*_end_fight(view), *_agree(view), *more)
    if view.fight.mission and verdict(view.fight):
        return [more]
    if view.fight.mission and not view.fight.begun:
        return [[*_begin(view)[: _THREE_ROWS - len(more)], *more], *briefing_rows(view)]
    if view.fight.turn is None:
        return [[*_begin(view), *more]]
    if view.game.alternates:
        return _activation_rows(view, up, more)
    menu, first = member_menu(view, up), _person_up(up)
    if first and first is up.marked and up.timing(first, ATTACK) is Timing.NOW:
        own = _actions(view, first, options := up.options(first), named=False, room=_ROOM + 1)
        if menu and ATTACK in options:
            own[options.index(ATTACK)] = action_button(view, first, ATTACK, named=True)
        end = _end_turn(view, up, shared=bool(menu))
    else:
        own = _due(view, up, up.marked, (RELOAD, DISENGAGE, MOVE))
        end = _next(view, up)
    return [own, *menu, [*end, *more]] if menu or len(own) > 3 else [[*own, *end, *more]]


def own_rows(view: View, up: WhoIsUp, theirs: Sequence[Combatant]) -> list[Row]:
    """As `turn_rows`, for one whose combatants are due, and without the last player's buttons."""
    if not theirs and view.fight.claim:
        return [_agree(view)]
    if not theirs or (up.next_up in theirs and up.marked in theirs):
        return turn_rows(view, up)
    if view.game.alternates:
        return [*_choice_rows(view, up, theirs), _end_activation(view, up)]
    first = up.next_up if up.next_up and up.next_up in theirs else theirs[0]
    actions = _actions(view, first, up.options(first), named=True, room=_ROOM + 1)
    return [actions, *member_menu(view, up), _next(view, up) if first is up.next_up else []]


def rows_after(view: View, up: WhoIsUp, lead: ev.Event) -> list[Row]:
    """The buttons of a result card. A redo gets those of the change that it brings back."""
    if isinstance(lead, ev.FixAsked):
        return [[Button("Grant", control_id(Verb.GRANT, view), Style.GO)]]
    if not view.undoable:
        if isinstance(lead, ev.Rewound):
            attack = replace(view, revision=lead.fixable or 0)
            fix = [Button("Fix", control_id(Verb.FIX, attack))] if lead.fixable else []
            redo = Button("Redo", control_id(Verb.REDO, view))
            return turn_rows(view, up, *fix, redo, *undo_for_rival(view))
        rest = [] if view.fight.mission else rest_button(view)  # a briefing has its own
        return [_begin(view) + rest] if isinstance(lead, ev.Started) else []
    events = view.events
    if isinstance(lead, ev.Rewound) and lead.restored:
        events = lead.restored
        lead = ev.lead(events)
    closing = [*rival_buttons(view), Button("Undo", control_id(Verb.UNDO, view))]
    if isinstance(lead, ev.Attacked):
        closing.insert(0, Button("Fix", control_id(Verb.FIX, view)))
    if _veiled(view, lead, events):
        closing.append(Button("Full card", control_id(Verb.FULL, view)))
    if view.fight.over:
        return last_rows(view, closing)
    if view.fight.claim:
        return [_agree(view) + closing]
    if ev.is_late_fix(events):
        return turn_rows(view, up, *closing)
    if any(isinstance(event, ev.Decided) for event in events):
        return [_end_fight(view, decided=True) + closing]
    if isinstance(lead, ev.ActionEvent) and view.fight.side_of(view.fight.turn):
        strikes = _strike_home(view, up, up.marked) if up.marked else []
        return _activation_rows(view, up, _end_fight(view) + closing, strikes)
    if isinstance(lead, ev.ActionEvent):
        onward, closing = _onward(view, up, lead), _end_fight(view) + closing
        return [onward, closing] if len(onward) + len(closing) > 4 else [onward + closing]
    if any(isinstance(event, ev.TurnPassed | ev.Rewound | ev.ProgramsRan) for event in events):
        return turn_rows(view, up, *closing)
    return [_begin(view) + closing if isinstance(lead, _SetUp | ev.Started) else closing]


def undo_for_rival(view: View) -> list[Button]:
    """For one who has an earlier change to take back, which cost them something."""
    if not view.latest:
        return []
    token, gist = view.latest
    return [Button(f"Undo: {gist}", control_id(Verb.UNDO, replace(view, revision=token)))]


def has_several_players(view: View) -> bool:
    return len({c.owner for c in view.fight.combatants.values()} - {None}) > 1


def _agree(view: View) -> list[Button]:
    if not (claim := view.fight.claim):
        return []
    return [Button("Agree", control_id(Verb.END, view, claim.member), Style.DANGER)]


def _begin(view: View) -> list[Button]:
    fight = view.fight
    if fight.round or fight.vacant or (len(fight.combatants) < 2 and not fight.mission):
        return []
    label = "Begin" if view.game.phases or fight.mission else "Roll initiative"
    takes = [
        Button(f"Take {name}", control_id(Verb.TAKE, view, cast[0].id))
        for name, cast in shares(fight).items()
    ]
    return [Button(label, control_id(Verb.ORDER, view), Style.MAIN), *takes[:_TAKES]]


def _person_up(up: WhoIsUp) -> Combatant | None:
    return up.next_up if up.next_up and not up.fight.plays_itself(up.next_up) else None


def _run_ais(view: View, up: WhoIsUp) -> list[Button]:
    if not up.programs_due or verdict(view.fight):
        return []
    style = Style.PLAIN if _person_up(up) else Style.GO
    return [Button("Run the AIs", control_id(Verb.AUTO, view), style)]


def _end_fight(view: View, *, decided: bool = False) -> list[Button]:
    end = Button("End the fight", control_id(Verb.END, view), Style.GO)
    return [end] if decided or verdict(view.fight) else []


def _end_turn(view: View, up: WhoIsUp, *, shared: bool) -> list[Button]:
    whose = f": {_turn_name(view)}" if shared or has_several_players(view) else ""
    return [Button(f"End turn{whose}", control_id(Verb.NEXT, view)), *_run_ais(view, up)]


def _activation_rows(
    view: View, up: WhoIsUp, more: Sequence[Button], first: Sequence[Button] = ()
) -> list[Row]:
    """Where sides alternate: what the active one has left and then, once it has used its main
    action, the next side's choice."""
    active = up.marked if up.marked and not view.fight.plays_itself(up.marked) else None
    choice = [] if active and active is up.next_up else _choice_rows(view, up, up.choice)
    own = list(first)
    if active:
        left = [a for a in up.options(active) if up.timing(active, a) is Timing.NOW]
        named = bool(choice) or has_several_players(view)
        own += _actions(view, active, left, named=named, room=_ROOM - len(own))
    return [row for row in (own, *choice, [*_end_activation(view, up), *more]) if row]


def _choice_rows(
    view: View, up: WhoIsUp, among: Sequence[Combatant], *, acts: bool = True
) -> list[Row]:
    """A button for each that a person could activate, or a menu for many. A lone one gets its
    actions at once, if the buttons are allowed to act."""
    people = [c for c in among if not view.fight.plays_itself(c) and up.options(c)]
    if len(people) > _ROOM + 1:
        return member_menu(view, up)
    if len(people) == 1 and acts:
        return [_actions(view, people[0], up.options(people[0]), named=True)]
    buttons = []
    for one in people:
        label = _doing(one, "acts") if one is up.marked else f"Activate {clip(one.name, 66)}"
        if up.options(one) in ([ATTACK], [MOVE]):
            buttons.append(action_button(view, one, up.options(one)[0], named=True))
        else:
            buttons.append(replace(_menu_button(view, one, label), style=Style.MAIN))
    return [buttons] if buttons else []


def _end_activation(view: View, up: WhoIsUp) -> list[Button]:
    """Running the AIs ends an activation too, so with no GM to do that, it is the one button."""
    if not up.standing:
        return []
    run, by_itself = _run_ais(view, up), view.fight.plays_itself
    if run and up.choice and all(map(by_itself, up.choice)) and (up.choosing or not view.fight.gms):
        return run
    if up.choosing and up.at_turn:
        label = "Pass…" if up.at_turn[1:] else _doing(up.at_turn[0], "passes")
    else:
        label = f"End turn: {_turn_name(view)}"
    style = Style.PLAIN if up.next_up else Style.MAIN
    return [Button(label, control_id(Verb.NEXT, view), style), *run]


def _onward(view: View, up: WhoIsUp, lead: ev.ActionEvent) -> list[Button]:
    """Who is next, and what the actor has left. Each says whose it is."""
    actor = view.fight.combatants.get(ev.doer(lead).id)
    again = _same_attack(view, up, lead) if isinstance(lead, ev.Attacked) else []
    if isinstance(lead, ev.Moved) and actor:
        again = _strike_home(view, up, actor)
    if actor and view.fight.map and view.fight.round:
        if up.keeps_turn(actor):
            return [*again, *_rest_of_turn(view, up, actor)]
        # A member that attacked earlier in its group's turn may have its move left.
        movers = [c for c in up.members([actor.entry]) if c.spent and up.keeps_turn(c)]
        again += [action_button(view, mover, MOVE, named=True) for mover in movers[:1]]
    return [*dict.fromkeys([*again, *_due(view, up, actor, (RELOAD,))]), *_next(view, up)]


def _rest_of_turn(view: View, up: WhoIsUp, actor: Combatant) -> list[Button]:
    """It has a move left, so only those who share its turn or phase are offered beside that."""
    beside = up.next_up is not None and up.timing(up.next_up, ATTACK) is Timing.NOW
    move = action_button(view, actor, MOVE, named=has_several_players(view))
    others = [button for button in _next_up(view, up) if beside and button.id != move.id]
    if actor is not up.next_up:
        others[:0] = _actions(view, actor, _stances(view, up, actor), named=True, room=1)
    mates = any(c.id != actor.id for c in up.waiting([actor.entry]))
    return [move, *others, *_end_turn(view, up, shared=mates)]


def _strike_home(view: View, up: WhoIsUp, mover: Combatant) -> list[Button]:
    """After a charge, its attack in one tap."""
    foes = [view.fight.combatants[id_] for id_ in mover.charged if id_ in mover.contacts]
    if not (up.field and up.may(mover, ATTACK)) or up.timing(mover, ATTACK) is Timing.NEXT_ROUND:
        return []
    buttons = []
    for foe in foes[:2]:
        weapon, _ = suited_weapon(up.field, mover, foe)
        # A hidden one's weapons are not known here, and 0 leaves the choice to the attack.
        if mover.veil or (
            weapon and weapon.kind == "melee" and (foe.veil or not view.game.lacks(foe))
        ):
            lineup = Lineup(
                attacker=mover.id, target=foe.id, weapon=handle(weapon.name) if weapon else 0
            )
            label = f"Strike {clip(foe.name, 66)}"
            buttons.append(Button(label, control_id(Verb.ROLL, view, *lineup.args), Style.GO))
    return buttons


def _due(view: View, up: WhoIsUp, last: Combatant | None, also: Sequence[str]) -> list[Button]:
    """The next one's buttons, and what the last can still do in this round, of its game's actions
    and `also`. Once each: they may be the same one."""
    buttons = _next_up(view, up)
    if last and not view.fight.plays_itself(last):
        wanted = {*also, *view.game.actions} if view.fight.round else set(also)
        wanted -= set(_stances(view, up, last) if last is up.next_up else ())
        left = (action for action in up.options(last) if action in wanted)
        now = [action for action in left if up.timing(last, action) is not Timing.NEXT_ROUND]
        buttons += _actions(view, last, now, named=True, room=_ROOM + 1)
    return list(dict.fromkeys(buttons))


def _next_up(view: View, up: WhoIsUp) -> list[Button]:
    """The next one's main actions. If it can attack, its game's other actions get one button."""
    if (combatant := _person_up(up)) is None:
        return []
    actions = up.options(combatant)
    if ATTACK not in actions:
        return _actions(view, combatant, actions, named=True, room=_ROOM + 1)
    works = [
        name
        for name, action in view.game.actions.items()
        if action.objective and (view.fight.map or action.objective == "needed")
    ]
    main = [action for action in actions if action in (MOVE, ATTACK, RELOAD, *works)]
    return [
        *(action_button(view, combatant, action, named=True) for action in main),
        *_actions(view, combatant, _stances(view, up, combatant), named=True, room=1),
    ]


def _stances(view: View, up: WhoIsUp, combatant: Combatant) -> list[str]:
    """Its options that are no move, no work on an objective, and not in the attack's menu."""
    own = ((name, view.game.actions.get(name)) for name in up.options(combatant))
    return [n for n, a in own if a and not (a.distance or a.objective or n == view.game.aim)]


def _next(view: View, up: WhoIsUp) -> list[Button]:
    if view.fight.turn is None or not up.standing:
        return []
    if (run := _run_ais(view, up)) and not _person_up(up):
        return run
    label = f"Next: end {possessive(_turn_name(view))} turn"
    style = Style.PLAIN if up.next_up else Style.MAIN
    return [Button(label, control_id(Verb.NEXT, view), style), *run]


def _turn_name(view: View) -> str:
    return clip(view.fight.entry_name(view.fight.turn), _NAME_ROOM)


def _same_attack(view: View, up: WhoIsUp, attack: ev.Attacked) -> list[Button]:
    if (mate := could_repeat(up, attack)) is None:
        return []
    if attack.inches is not None:  # the next attacker stands elsewhere, so the map measures again
        attack = replace(attack, range=None, cover=False, charge=False)
    lineup = replace(lineup_of(view.game, attack), attacker=mate.id, bonus=attack.bonus)
    label = _doing(mate, "does the same")
    return [Button(label, control_id(Verb.ROLL, view, *lineup.args), Style.MAIN)]


def _doing(combatant: Combatant, verb: str) -> str:
    return f"{clip(combatant.name, 66)} {verb}"


def _veiled(view: View, lead: ev.Event, events: Sequence[ev.Event]) -> bool:
    if isinstance(lead, ev.TurnPassed):
        return any(c.veil for c in view.fight.members(view.fight.turn))
    return any(isinstance(e, ev.Attacked) and e.result.criticals is None for e in events)


def rival_buttons(view: View) -> list[Button]:
    """For the public card of a deploy that has put two players on one side."""
    joined = (e for e in view.events if isinstance(e, SheetsChanged) and e.how == "joined")
    ally = chance_ally(view.fight, [c for event in joined for c in event.combatants])
    return [Button("Make them rivals", control_id(Verb.RIVALS, view, ally.id))] if ally else []
