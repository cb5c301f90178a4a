"""Those who wait to come on, for one who may know of them."""

from bot.cards.card import TEXT_ROOM, Card, bold, code, dotted, escape, fitted
from bot.cards.parts.combatants import sheet_lines
from bot.fight.queries.reserves import is_there, labelled, spotter, square_of
from bot.fight.queries.view import View
from bot.fight.state import Fight, Reserve

_FOOTER = "Only you can see this. /undo passes it by: /ambush edit and /ambush remove change it."


def reserves_card(view: View) -> Card:
    fight, lines = view.fight, []
    for label, one in labelled([] if fight.over else fight.waiting).items():
        combatant = one.combatant
        side = escape(f"side {combatant.side}") if combatant.side else ""
        lines.append(dotted([bold(label), terms(fight, one), str(combatant.health), side]))
        lines += sheet_lines(view, combatant)
        if one.ambush and is_there(fight, one) and (foe := spotter(fight, one)):
            lines.append(f"⚠ {escape(foe.name)} has sight of it there.")
    if lines:
        lines = fitted(lines, TEXT_ROOM, "lines")
        return Card(title="Waiting to come on", lines=lines, footer=_FOOTER, private=True)
    add = f"/ambush add {view.game.examples.enemy} {'at:F7' if fight.map else 'arrives:3'}"
    return Card(
        title="Nobody that you know of is waiting",
        lines=["A GM can hide one until it is seen, or until its round:", code(add)],
        private=True,
    )


def terms(fight: Fight, reserve: Reserve) -> str:
    """When and where it comes on."""
    at = square_of(fight, reserve)
    where = f" at {at}" if at else " until it acts" * reserve.ambush
    if not reserve.ambush:
        return f"arrives in round {reserve.arrives}{where}"
    return f"in ambush{where}" + f", from round {reserve.arrives}" * (not is_there(fight, reserve))
