"""The private menus behind the Attack, Fix and `Act with…` controls."""

from bot.cards.card import (
    Button,
    Card,
    Choice,
    Colour,
    Menu,
    Row,
    Style,
    bold,
    code,
    dotted,
    escape,
)
from bot.cards.controls import CANCEL, Lineup, Verb, control_id, paged
from bot.cards.menus.lineups import attack_to_fix, measured_for, modifiers_for, targets_for
from bot.cards.menus.odds import preview_lines
from bot.cards.parts import combatants
from bot.cards.parts.attacks import dice_line
from bot.cards.parts.buttons import action_button, member_menu
from bot.cards.parts.measures import measured_targets, target_label
from bot.errors import UserError
from bot.fight.queries.view import View
from bot.fight.queries.weapons import arsenal
from bot.fight.queries.whos_up import ATTACK, Timing, WhoIsUp, who_is_up
from bot.fight.requests.odds import Forecast, Glimpse
from bot.fight.state import Combatant, handle
from bot.fight.steps.finding import find


def member_card(view: View, id_: int) -> Card:
    """All that one combatant can do, in the round in which it would do it."""
    up, member = who_is_up(view.fight), find(view.fight, id_)
    then = up.when_it_acts(member)
    lines = [
        combatants.state_of(view, then),
        *combatants.effect_lines(view, then),
        *combatants.program_lines([member]),
    ]
    actions = up.options(member)
    if ATTACK in actions and not arsenal(member):
        actions.remove(ATTACK)
        target = targets_for(view, member)[0]
        stats = f" {view.game.examples.target}" if _lacks_stats(view, target) else ""
        weapon = view.game.examples.weapon
        lines += [
            "It has no weapon yet. Type its first attack, and that is remembered:",
            code(f"/attack attacker:{member.name} target:{target.name}{stats} weapon:{weapon}"),
        ]
    elif barred := view.game.turns.bar(then, ATTACK):
        lines.append(escape(barred))
    elif not up.sides.has_foe(member):
        lines.append("No enemy is standing.")
    elif up.field and ATTACK not in actions and up.may(member, ATTACK) and arsenal(member):
        lines.append("No enemy is within reach of a loaded weapon.")
    elif not actions:
        lines.append(escape(up.objection(member, ATTACK) or "Nothing is left to do."))
    return Card(
        above=when_line(view, up, member),
        title=member.name,
        lines=[line for line in lines if line],
        colour=Colour.TURN,
        rows=[[action_button(view, member, action, named=False) for action in actions]],
        private=True,
    )


def members_card(view: View, page: int) -> Card:
    rows = member_menu(view, who_is_up(view.fight), page, least=1)
    return Card(title="Who acts?", colour=Colour.TURN, rows=rows, private=True)


def panel_card(
    view: View, lineup: Lineup, odds: Forecast | Glimpse | UserError | None, *, asks: bool = False
) -> Card:
    """`odds` are the attack's as it is lined up, or why it can't be made. A hidden attacker has
    neither. One who `asks` may not apply a Fix."""
    up, attacker = who_is_up(view.fight), view.fight.combatants.get(lineup.attacker)
    target = view.fight.combatants.get(lineup.target)
    lines = [escape(odds.message)] if isinstance(odds, UserError) else preview_lines(odds)
    if isinstance(odds, UserError) and attacker and target and _lacks_stats(view, target):
        stats = view.game.examples.target
        lines.append(code(f"/attack attacker:{attacker.name} target:{target.name} {stats}"))
    lines += combatants.condition_lines(attacker, target)
    label = "Ask" if asks else "Apply" if lineup.fixing else "Roll"
    go = Button(label, control_id(Verb.ROLL, view, *lineup.args), Style.GO)
    buttons = [] if isinstance(odds, UserError) else [go]
    modifiers = [
        Choice(label, letter, chosen=letter in lineup.modifiers)
        for letter, label in modifiers_for(view, lineup).items()
    ]
    rows: list[Row] = []
    if targets := _target_choices(view, up, lineup, attacker):
        menu = control_id(Verb.TARGET, view, *lineup.args)
        rows.append(Menu(menu, "Target", paged(targets, lineup.page)))
    if lineup.fixing:
        attack = attack_to_fix(view)
        title = f"Fix: {attack.title}"
        kept = "The dice stay as they fell. A bigger pool rolls more; a smaller drops the last."
        lines = [
            dotted([escape(attack.result.headline), *map(dice_line, attack.result.throws)]),
            *["Tick what was different. Whoever attacked, or a GM, can grant it."] * asks,
            kept,
            *lines,
        ]
    else:
        attacker = find(view.fight, lineup.attacker)
        title = f"{attacker.name} → {find(view.fight, lineup.target).name}"
        rows += _weapon_menu(view, lineup, attacker)
        if view.fight.rules.count_actions and (why := up.objection(attacker, ATTACK)):
            lines.append(bold(why))
        if lineup.weapon in map(handle, attacker.empty):
            reload = control_id(Verb.RELOAD, view, attacker.id, lineup.weapon)
            buttons = [Button("Reload", reload, Style.GO)]
    if modifiers:
        menu = control_id(Verb.MODIFIERS, view, *lineup.args)
        rows.append(Menu(menu, "Modifiers", modifiers, several=True))
    rows.append([*buttons, CANCEL])
    above = when_line(view, up, attacker) if attacker and not lineup.fixing else ""
    return Card(above=above, title=title, lines=lines, colour=Colour.TURN, rows=rows, private=True)


def when_line(view: View, up: WhoIsUp, combatant: Combatant, action: str = ATTACK) -> str:
    timing = up.timing(combatant, action)
    if timing is Timing.NEXT_ROUND:
        return f"Acting opens round {view.fight.round + 1}"
    return "Out of turn" if timing is Timing.OUT_OF_TURN else ""


def _lacks_stats(view: View, target: Combatant) -> bool:
    return not target.veil and view.game.lacks(target) is not None


def _weapon_menu(view: View, lineup: Lineup, attacker: Combatant) -> list[Row]:
    choices = {}
    for weapon in arsenal(attacker):
        key = handle(weapon.name)
        label, detail = combatants.weapon_choice(view, attacker, weapon)
        choices[key] = Choice(label, str(key), detail, key == lineup.weapon)
    menu = Menu(control_id(Verb.WEAPON, view, *lineup.args), "Weapon", list(choices.values()))
    return [menu] if len(choices) > 1 else []


def _target_choices(
    view: View, up: WhoIsUp, lineup: Lineup, attacker: Combatant | None
) -> list[Choice]:
    def choice(target: Combatant, label: str) -> Choice:
        friend = "same side" if attacker and up.sides.together(attacker, target) else ""
        detail = dotted([friend, str(target.health), *view.game.turns.borne(target)])
        return Choice(label, str(target.id), detail, target.id == lineup.target)

    targets = targets_for(view, attacker)
    if attacker is None or up.field is None:
        return [choice(c, c.name) for c in targets]
    found = measured_for(view, up, lineup, targets)
    if not lineup.fixing:  # choosing one that this weapon can't hit brings another weapon
        armed = {c.id: m for c, m in found if c.id == lineup.target or not m.barred}
        found = [(c, armed.get(c.id, m)) for c, m in measured_targets(up, attacker, targets)]
    return [choice(c, target_label(view.game, c, measure)) for c, measure in found]
