"""The cards for planning a move: the Move menu, and `/map show` and `export`."""

from dataclasses import replace

from bot.cards._combatants import label_lines, side_lines
from bot.cards._measures import nearest_lines
from bot.cards.card import (
    MENU_ROOM,
    Button,
    Card,
    Choice,
    Colour,
    File,
    Menu,
    Row,
    bold,
    dotted,
    escape,
    fitted,
)
from bot.cards.controls import Verb, control_id
from bot.cards.maps import WIDE, Marks, this_turn, with_map
from bot.cards.panels import when_line
from bot.encounter.actions.move import Move
from bot.encounter.events import MapChanged
from bot.encounter.finding import find
from bot.encounter.maps.advice import Advice, advice_for, reach_of
from bot.encounter.maps.field import MOVE, Field, allowance, walk_and_run
from bot.encounter.maps.placing import must_have_map
from bot.encounter.scene import Ref
from bot.encounter.state import Combatant
from bot.encounter.turns.whos_up import WhoIsUp
from bot.encounter.view import View
from bot.notation.map_text import write_map
from bot.notation.names import plural
from bot.rules.board import Square
from bot.rules.paths import inches
from bot.rules.sight import Sight, sight

NAME_A_SQUARE = "square"

_MESSAGE_ROOM = 2_000
_LIST_ROOM = 1_500


def move_card(view: View, id_: int, *, run: bool, pictures: bool) -> Card:
    up, mover = WhoIsUp(view.fight), find(view.fight, id_)
    must_have_map(view.fight)
    field = up.field
    assert field
    cancel = Button("Cancel", control_id(Verb.CANCEL, None))
    rows: list[Row] = [[cancel]]
    why = f"{mover.name} is down." if mover.down else up.objection(mover, MOVE)
    lines = [_allowances(up, mover), *nearest_lines(up, mover)]
    reach = {}
    if why and (mover.down or view.fight.rules.count_actions):
        lines = [bold(why)]
    else:
        reach, advice = reach_of(up, field, mover), advice_for(up, field, mover, run=run)
        choices = [_choice(field, mover, *one) for one in enumerate(advice[: MENU_ROOM - 1])]
        choices.append(Choice("Name a square…", NAME_A_SQUARE, "Any that the map shows in reach"))
        # A menu sends nothing when its choice is picked again, as after closing the box.
        box = Button("Name a square", control_id(Verb.BOX, view, id_, int(run)))
        rows = [Menu(control_id(Verb.GO, view, id_, int(run)), "Move", choices), [box, cancel]]
    card = Card(
        above=when_line(view, up, mover, MOVE),
        title=f"{mover.name} {'runs' if run else 'moves'} from {mover.at}",
        lines=lines,
        colour=Colour.TURN,
        rows=rows,
        private=True,
    )
    marks = Marks(focus=[*reach, mover.square], up=mover, reach=reach)
    return with_map(card, view.fight, marks, pictures=pictures)


def chosen_move(mover: int, value: str) -> Move:
    """The move behind a choice in the Move menu."""
    _, run, *to = map(int, value.split(":"))
    return Move(combatant=mover, to=Square(*to) if len(to) > 1 else to[0], run=bool(run))


def map_card(view: View, combatant: Ref | None, *, pictures: bool) -> Card:
    """With a combatant it is private, and a hidden one's reach is only for those who see it."""
    fight, map_ = view.fight, must_have_map(view.fight)
    up = WhoIsUp(fight)
    if combatant is None:
        goals = [f"◎ {escape(str(objective))}" for objective in fight.objectives if objective.at]
        lines = fitted([*side_lines(view), *label_lines(view), *goals], _LIST_ROOM, "lines")
        marks = replace(this_turn(fight, up.marked), focus=())
        return with_map(
            Card(title=str(MapChanged(map=map_)), lines=lines), fight, marks, pictures=pictures
        )
    assert up.field
    one = find(fight, combatant)
    knows = not (one.veil or one.down)
    lines = [_allowances(up, one)] * knows + nearest_lines(up, one, len(fight.combatants))
    card = Card(
        title=f"{one.name} at {one.at}", lines=fitted(lines, _LIST_ROOM, "enemies"), private=True
    )
    squares = map_.board.squares()
    seen = {at for at in squares if sight(map_.board, one.square, at) is not Sight.NONE}
    reach = reach_of(up, up.field, one) if knows else {}
    marks = Marks(focus=[*reach, one.square], most=WIDE, up=one, reach=reach, seen=seen)
    return with_map(card, fight, marks, pictures=pictures)


def export_card(view: View, *, attach: bool) -> Card:
    """Outside the embed where it fits, since a phone copies only a message's own text."""
    text = write_map(must_have_map(view.fight).board)
    block = f"```\n{text.strip()}\n```"
    card = Card(title="The map as text", lines=["`/map paste` reads it back."])
    if len(block) <= _MESSAGE_ROOM:
        return replace(card, content=block)
    if attach:
        return replace(card, files=[File("map.txt", text.encode())])
    return replace(card, lines=[block, *card.lines])


def _choice(field: Field, mover: Combatant, index: int, advice: Advice) -> Choice:
    to = [advice.charges.id] if advice.charges else advice.way.square
    value = ":".join(map(str, (index, int(advice.run), *to)))
    snaps = len(field.snapping(mover, advice.way))
    draws = f"draws {plural(snaps, 'Snap Attack')}" if snaps else ""
    detail = dotted([str(advice.way.square), inches(advice.way.cost), draws])
    return Choice("Run: " * advice.run + advice.what, value, detail)


def _allowances(up: WhoIsUp, mover: Combatant) -> str:
    left = (
        f"{name.title()} {inches(allowance(mover, deed))}"
        for name, deed in walk_and_run(up.game)
        if up.may(mover, name)
    )
    return dotted(left) or "It has no move left this round."
