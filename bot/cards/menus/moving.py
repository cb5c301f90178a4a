"""The cards for planning a move: the Move menu, and `/map show` and `export`."""

from dataclasses import replace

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
from bot.cards.controls import CANCEL, Verb, control_id
from bot.cards.menus.panels import when_line
from bot.cards.parts.combatants import label_lines, side_lines
from bot.cards.parts.maps import WIDE, Marks, this_turn, with_map
from bot.cards.parts.measures import nearest_lines
from bot.fight.events import MapChanged
from bot.fight.queries.field import MOVE, allowance, walk_and_run
from bot.fight.queries.likely_moves import Advice, advice_for, goals_of, reach_of
from bot.fight.queries.view import View
from bot.fight.queries.whos_up import WhoIsUp, who_is_up
from bot.fight.requests.move import Move
from bot.fight.state import Combatant, Fight, handle
from bot.fight.steps.change import Ref
from bot.fight.steps.finding import find
from bot.fight.steps.placing import must_have_map
from bot.notation.map_text import write_map
from bot.notation.names import plural
from bot.rules.board import Square
from bot.rules.paths import inches
from bot.rules.sight import Sight, sight

NAME_A_SQUARE = "square"

_MESSAGE_ROOM = 2_000
_LIST_ROOM = 1_500


def move_card(view: View, id_: int, *, run: bool, pictures: bool) -> Card:
    up, mover = who_is_up(view.fight), find(view.fight, id_)
    must_have_map(view.fight)
    field = up.field
    assert field
    rows: list[Row] = [[CANCEL]]
    why = f"{mover.name} is down." if mover.down else up.objection(mover, MOVE)
    lines = [_allowances(up, mover), *nearest_lines(up, mover)]
    reach = {}
    if why and (mover.down or view.fight.rules.count_actions):
        lines = [bold(why)]
    else:
        reach, advice = reach_of(up, field, mover), advice_for(up, field, mover, run=run)
        hindrances = (field.hindrance(mover, goal) for goal in goals_of(field, mover))
        lines += map(escape, filter(None, hindrances))
        choices = [_choice(*one) for one in enumerate(advice[: MENU_ROOM - 1])]
        choices.append(Choice("Name a square…", NAME_A_SQUARE, "Any that the map shows in reach"))
        # A menu sends nothing when its choice is picked again, as after closing the box.
        box = Button("Name a square", control_id(Verb.BOX, view, id_, int(run)))
        rows = [Menu(control_id(Verb.GO, view, id_, int(run)), "Move", choices), [box, CANCEL]]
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
    fight = view.fight
    map_ = fight.map or must_have_map(fight)  # a fight that is over can still be looked at
    up = who_is_up(fight)
    if combatant is None:
        goals = [f"◎ {escape(str(objective))}" for objective in fight.objectives if objective.at]
        lines = fitted([*side_lines(view), *label_lines(view), *goals], _LIST_ROOM, "lines")
        marks = replace(this_turn(fight, None if fight.over else up.marked), focus=())
        card = Card(title=str(MapChanged(map=map_)), lines=[*_if_over(fight), *lines])
        return with_map(card, fight, marks, pictures=pictures)
    assert up.field
    one = find(fight, combatant)
    knows = not (one.veil or one.down or fight.over)
    lines = _if_over(fight) + [_allowances(up, one)] * knows
    lines += nearest_lines(up, one, len(fight.combatants))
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
    text = write_map((view.fight.map or must_have_map(view.fight)).board)
    block = f"```\n{text.strip()}\n```"
    card = Card(
        title="The map as text", lines=[*_if_over(view.fight), "`/map paste` reads it back."]
    )
    if len(block) <= _MESSAGE_ROOM:
        return replace(card, content=block)
    if attach:
        return replace(card, files=[File("map.txt", text.encode())])
    return replace(card, lines=[block, *card.lines])


def _if_over(fight: Fight) -> list[str]:
    return ["This is the last fight's map."] * fight.over


def _choice(index: int, advice: Advice) -> Choice:
    route, foe, goal = advice.route, advice.charges, advice.goal
    to = [foe.id] if foe else [handle(goal.name)] if goal else route.square
    value = ":".join(map(str, (index, int(advice.run), *to)))
    draws = f"draws {plural(route.snaps, 'Snap Attack')}" if route.snaps else ""
    detail = dotted([str(route.square), inches(route.cost), draws, advice.drawback])
    return Choice("Run: " * advice.run + advice.what, value, detail)


def _allowances(up: WhoIsUp, mover: Combatant) -> str:
    left = (
        f"{name.title()} {inches(allowance(mover, action))}"
        for name, action in walk_and_run(up.game)
        if up.may(mover, name)
    )
    return dotted(left) or "It has no move left this round."
