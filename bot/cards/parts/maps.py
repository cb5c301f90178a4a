"""The map on a card: a picture of the part that matters or, with no pictures, the same in text."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace

from bot.cards.card import Card, File, clip, dotted
from bot.cards.map_plan import Goal, MapPlan, Shot, Token, Trail, Window, labels_of
from bot.fight.games import game_of
from bot.fight.queries.sides import Sides, side_key
from bot.fight.state import DOWN, Combatant, Fight
from bot.rules.board import OPEN, ZONES, Board, Square, column_name, distance

PHONE, WIDE = (16, 12), (24, 18)  # the most squares that read on a phone, and when opened
TEXT_MAP_ROOM = 2_100
_MARGIN = 1
_VAGUE = {"Unhurt": 1.0, "Hurt": 0.75, "Badly hurt": 0.3, DOWN: 0.0}
TERRAIN_KEY = "`#` wall · `+` cover · `~` rough · `_` gap"


@dataclass(frozen=True, slots=True, kw_only=True)
class Marks:
    """What to draw besides the fight, and where to look. `focus` is always in view, and then as
    many of those nearest to it as fit in `most` squares. With no `focus`, all of the map is."""

    focus: Sequence[Square] = ()
    most: tuple[int, int] = PHONE
    up: Combatant | None = None
    trails: Sequence[tuple[int, Sequence[Square]]] = ()  # whose, and the path
    shots: Sequence[tuple[int, Square, Square, bool]] = ()  # whose, from, to, and if it hurt
    reach: Mapping[Square, bool] = field(default_factory=dict)
    seen: Set[Square] | None = None


def with_map(card: Card, fight: Fight, marks: Marks, *, pictures: bool) -> Card:
    if pictures and fight.rules.pictures:
        return replace(card, picture=map_file(fight, marks))
    whole = plan = plan_of(fight, marks)
    if whole.window.width > WIDE[0] or whole.window.height > WIDE[1]:
        x, y = (marks.focus or _around(fight))[-1]
        left, width = _span([x, x], WIDE[0], WIDE[0], whole.board.width)
        top, height = _span([y, y], WIDE[1], WIDE[1], whole.board.height)
        plan = replace(whole, window=Window(left, top, width, height))
    files = [File("map.txt", _text(whole).encode())] if pictures and plan is not whole else []
    block = f"```\n{_text(plan)}\n```\n{_key(plan)}"
    return replace(card, lines=[block, *card.lines], files=[*card.files, *files])


def map_file(fight: Fight, marks: Marks) -> File:
    from bot.cards.pictures import map_picture

    plan = plan_of(fight, marks)
    places = (f"{c.name} at {c.at}" for c in fight.combatants.values() if not c.down)
    alt = ". ".join([f"The map, {plan.board.width} by {plan.board.height}", ", ".join(places)])
    return File("map.png", map_picture(plan), clip(alt, 1_024))


def _around(fight: Fight, combatant: Combatant | None = None) -> list[Square]:
    """A focus: on this combatant, else on the first, else on the middle."""
    if one := combatant or next(iter(fight.combatants.values()), None):
        return [one.square]
    assert fight.map
    return [Square(fight.map.board.width // 2, fight.map.board.height // 2)]


def this_turn(fight: Fight, up: Combatant | None, most: tuple[int, int] = PHONE) -> Marks:
    """The turn under way: who is up, and the moves and the shot made in it."""
    members = fight.members(fight.turn)
    trails = [(c.id, c.trail) for c in members if c.trail[-1:] == (c.at,)]
    actor, shots = fight.combatants.get(fight.acted_last or 0), []
    last = actor.last if actor and "attack" in actor.spent else None
    if actor and last and last.start and (target := fight.combatants.get(last.target)):
        shots.append((actor.id, last.start, target.square, last.hurt))
    first = up or next((c for c in members if not c.down), None)  # of a side that is choosing
    return Marks(focus=_around(fight, first), most=most, up=up, trails=trails, shots=shots)


def plan_of(fight: Fight, marks: Marks) -> MapPlan:
    assert fight.map
    board, cast = fight.map.board, list(fight.combatants.values())
    sides, labels = Sides(fight), labels_of(cast)
    side = sides.numbers
    named = {side_key(sides.name(c)): side[c.id] for c in cast if sides.name(c)}
    goals = [
        Goal(at=o.at, side=named.get(side_key(o.side)), done=o.done)
        for o in fight.objectives
        if o.at
    ]
    things = [*(c.square for c in cast if not c.down), *(goal.at for goal in goals)]
    window = _window(board, marks, things)
    return MapPlan(
        board=board,
        theme=game_of(fight.game).map_theme,
        window=window,
        tokens=[
            Token(
                at=c.square,
                label=labels[c.id],
                side=side[c.id],
                health=_health(c),
                down=c.down,
                empty=bool(c.empty),
                up=marks.up is not None and c.id == marks.up.id,
            )
            for c in cast
            if window.shows(c.square)
        ],
        goals=goals,
        trails=[Trail(path, side.get(id_, 0)) for id_, path in marks.trails],
        shots=[Shot(start, end, side.get(id_, 0), hurt) for id_, start, end, hurt in marks.shots],
        zones=not fight.round and not (marks.reach or marks.trails),
        reach=marks.reach,
        seen=marks.seen,
    )


def _health(combatant: Combatant) -> float | None:
    health = combatant.health
    if health.veil:
        return _VAGUE[health.veil]
    return None if health.left is None else health.left / health.full


def _window(board: Board, marks: Marks, things: Iterable[Square]) -> Window:
    if not marks.focus:
        return Window(0, 0, board.width, board.height)
    xs, ys = ([min(axis), max(axis)] for axis in zip(*marks.focus, strict=True))
    for x, y in sorted(things, key=lambda square: distance(square, marks.focus[-1])):
        wider, taller = [min(xs[0], x), max(xs[1], x)], [min(ys[0], y), max(ys[1], y)]
        if wider[1] - wider[0] < marks.most[0] and taller[1] - taller[0] < marks.most[1]:
            xs, ys = wider, taller
    left, width = _span(xs, PHONE[0], marks.most[0], board.width)
    top, height = _span(ys, PHONE[1], marks.most[1], board.height)
    return Window(left, top, width, height)


def _span(ends: list[int], least: int, most: int, whole: int) -> tuple[int, int]:
    """The start and the length of a stretch that has these ends in its middle."""
    needed = ends[1] - ends[0] + 1
    length = min(whole, max(least, needed, min(most, needed + 2 * _MARGIN)))
    if length > least and whole <= most:
        length = whole
    return max(0, min(whole - length, (sum(ends) + 1 - length) // 2)), length


def _text(plan: MapPlan) -> str:
    left, top, width, height = plan.window
    xs, board = range(left, left + width), plan.board
    labels = {token.at: token.label for token in plan.tokens if not token.down}
    marked = {goal.at: "!" for goal in plan.goals} | labels

    def cell(at: Square) -> str:
        if at in marked or board[at] not in OPEN + ZONES:
            return marked.get(at, board[at])
        if at in plan.reach:
            return "^" if plan.reach[at] else "*"
        if plan.seen is not None and at not in plan.seen:
            return "?"
        return board[at] if plan.zones else OPEN

    # A capital begins each label of letters, so those may touch. That keeps a phone's lines short.
    wide = [column_name(xs[-1]), *(label for label in labels.values() if not label.isalpha())]
    size = min(4, max(map(len, wide)) + 1)
    rows = [("", [column_name(x) for x in xs])]
    rows += [(str(y + 1), [cell(Square(x, y)) for x in xs]) for y in range(top, top + height)]
    lines = (
        f"{number:>2} " + "".join(text.ljust(size) for text in cells) for number, cells in rows
    )
    return "\n".join(map(str.rstrip, lines))


def _key(plan: MapPlan) -> str:
    board, (left, top, width, height) = plan.board, plan.window
    part = f"{Square(left, top)} to {Square(left + width - 1, top + height - 1)}"
    return dotted(
        [
            f"{part} of {board.width}×{board.height}"
            * ((width, height) != (board.width, board.height)),
            TERRAIN_KEY,
            "`*` in reach" * bool(plan.reach),
            "`^` with a run" * any(plan.reach.values()),
            "`?` out of sight" * (plan.seen is not None),
            "`!` objective" * bool(plan.goals),
        ]
    )
