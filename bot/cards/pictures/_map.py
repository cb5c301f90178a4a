"""The map's picture, stamped together from sprites that all maps share."""

from itertools import product
from math import atan2, ceil, dist, tau

from PIL import Image, ImageChops, ImageDraw

from bot.cards.map_plan import MapPlan, Shot, Token, Trail
from bot.cards.pictures import _map_marks as marks
from bot.cards.pictures._map_colours import (
    ASH,
    DIMMED,
    FRONTIER,
    GOLD,
    INK,
    RAN,
    RED,
    RUN,
    SIDES,
    STATION,
    WALK,
    WALKED,
    WHITE,
)
from bot.cards.pictures._map_ground import ground
from bot.cards.pictures._map_sprites import MARGIN, Sprite, Style, text
from bot.cards.pictures._paint import Colour, Point, mix, png
from bot.rules.board import SLOW, Square, column_name


def map_picture(plan: MapPlan) -> bytes:
    """Drawn from the ground up. Labels come last, so that nothing hides who is who."""
    canvas = _Canvas(plan)
    if plan.reach or plan.seen is not None:
        _tint(canvas, plan)
    _frame(canvas, plan)
    tokens = [token for token in plan.tokens if canvas.window.shows(token.at)]
    standing = [token for token in tokens if not token.down]
    goals = [goal for goal in plan.goals if canvas.window.shows(goal.at)]
    busy = {token.at for token in standing} | plan.reach.keys()

    for token in standing:
        if token.up:
            canvas.stamp(marks.halo(canvas.style), token.at)
    for trail in plan.trails:
        _trail(canvas, trail)
    for shot in plan.shots:
        _line_of_fire(canvas, shot)
    _coordinates(canvas, plan)
    for token in tokens:
        if token.down:
            _fallen(canvas, token, token.at in busy or any(goal.at == token.at for goal in goals))
    _reach(canvas, plan)
    for token in standing:
        canvas.stamp(marks.body(canvas.style, _side(token.side)), token.at)
    for goal in goals:
        side = None if goal.side is None else _side(goal.side)
        canvas.stamp(marks.flag(canvas.style, side, goal.done, goal.at in busy), goal.at)
    for shot in plan.shots:
        if canvas.window.shows(shot.end):
            sprite = marks.impact(canvas.style, _side(shot.side), shot.hurt)
            canvas.stamp(sprite, _towards(shot.end, shot.start, 0.52))
    for token in standing:
        _token_details(canvas, token)
    return png(canvas.image, canvas.style.theme.palette, None)


class _Canvas:
    """Points are in the board's squares, where whole numbers are their centres."""

    def __init__(self, plan: MapPlan) -> None:
        self.window = plan.window
        size = 40 if max(plan.window.width, plan.window.height) <= 24 else 30
        self.style = Style(STATION if plan.theme == "station" else FRONTIER, size)
        self._margin = self.style.margin
        self.image = ground(plan.board, plan.window, self.style, plan.zones)

    def pixel(self, point: Point) -> Point:
        size, margin = self.style.size, self._margin
        x, y = point[0] - self.window.left, point[1] - self.window.top
        return margin + (x + 0.5) * size, margin + (y + 0.5) * size

    def stamp(self, sprite: Sprite, *points: Point) -> None:
        for point in points:
            sprite.stamp(self.image, *self.pixel(point))

    def tint(self, tints: Image.Image, x: int, y: int) -> None:
        """Only for bare terrain. Here `x` and `y` are pixels."""
        box = (x, y, x + tints.width, y + tints.height)
        self.image.paste(ImageChops.add_modulo(self.image.crop(box), tints), box)

    def index(self, colour: Colour) -> int:
        return self.style.theme.colours.index(colour)

    def line(self, points: list[Point], width: float, colour: Colour) -> None:
        pixels, thickness = [self.pixel(point) for point in points], round(width * self.style.size)
        ImageDraw.Draw(self.image).line(pixels, self.index(colour), thickness, "curve")


def _side(side: int) -> int:
    return side % len(SIDES)


def _towards(start: Point, end: Point, length: float) -> Point:
    share = length / (dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _tint(canvas: _Canvas, plan: MapPlan) -> None:
    """Tints the squares in reach, and dims those out of sight."""
    left, top, width, height = plan.window

    def tint(square: Square) -> int:
        if plan.seen is not None and square not in plan.seen:
            return DIMMED
        return {None: 0, False: WALKED, True: RAN}[plan.reach.get(square)]

    squares = (Square(left + x, top + y) for y in range(height) for x in range(width))
    tints = Image.frombytes("L", (width, height), bytes(map(tint, squares)))
    size, margin = canvas.style.size, canvas.style.margin
    tints = tints.resize((width * size, height * size), Image.Resampling.NEAREST)
    canvas.tint(tints, margin, margin)


def _frame(canvas: _Canvas, plan: MapPlan) -> None:
    """A solid bar where the board ends. Where it goes on, it shows through dimly, with arrows."""
    (left, top, width, height), board = plan.window, plan.board
    margin, (across, down) = canvas.style.margin, canvas.image.size
    right, bottom, out = left + width - 1, top + height - 1, 0.5 + MARGIN / 2
    columns = [x + 0.5 for x in range(left + 1, right, 4)]
    rows = [y + 0.5 for y in range(top + 1, bottom, 4)]
    for y in (0, down - margin):
        canvas.tint(Image.new("L", (across, margin), DIMMED), 0, y)
    for x in (0, across - margin):
        canvas.tint(Image.new("L", (margin, down - 2 * margin), DIMMED), x, margin)
    edges = (  # clockwise from the top
        (top == 0, (0, 0, across, margin), columns, [top - out]),
        (right == board.width - 1, (across - margin, 0, across, down), [right + out], rows),
        (bottom == board.height - 1, (0, down - margin, across, down), columns, [bottom + out]),
        (left == 0, (0, 0, margin, down), [left - out], rows),
    )
    for edge, (ends, bar, xs, ys) in enumerate(edges):
        if ends:
            canvas.image.paste(canvas.index(canvas.style.theme.frame), bar)
        else:
            canvas.stamp(marks.arrowhead(canvas.style, GOLD, edge / 4, 0.15), *product(xs, ys))
    draw = ImageDraw.Draw(canvas.image)
    inner = (margin - 2, margin - 2, across - margin + 1, down - margin + 1)
    draw.rectangle(inner, outline=canvas.index(INK), width=2)
    # Without a lighter rim, the frame would melt into Discord's dark background.
    draw.rectangle((0, 0, across - 1, down - 1), outline=canvas.index(mix(INK, WHITE, 3 / 9)))


def _coordinates(canvas: _Canvas, plan: MapPlan) -> None:
    left, top, width, height = plan.window
    out = 0.52 + MARGIN / 2
    for x in range(left, left + width):
        name = text(canvas.style, column_name(x), 0.38, 0.72, WHITE)
        canvas.stamp(name, (x, top - out), (x, top + height - 1 + out))
    for y in range(top, top + height):
        name = text(canvas.style, str(y + 1), 0.38, 0.52, WHITE)
        canvas.stamp(name, (left - out, y), (left + width - 1 + out, y))


def _reach(canvas: _Canvas, plan: MapPlan) -> None:
    for square in filter(canvas.window.shows, plan.reach):
        colour = RUN if plan.reach[square] else WALK
        letters, edge = INK, mix(colour, WHITE, 0.4)
        # Where the tint is faint, or the square is dimmed, dark letters would be lost.
        if plan.board[square] in SLOW or (plan.seen is not None and square not in plan.seen):
            canvas.stamp(marks.square_frame(canvas.style, colour), square)
            letters, edge = WHITE, INK
        canvas.stamp(text(canvas.style, str(square), 0.38, 0.84, letters, edge), square)


def _trail(canvas: _Canvas, trail: Trail) -> None:
    if len(trail.path) < 2:
        return
    side, (before, end) = _side(trail.side), trail.path[-2:]
    colour = mix(SIDES[side], WHITE, 0.25)
    # The arrowhead stops short of the last square's centre, where the token stands.
    head = _towards(end, before, 0.5 * dist(end, before) + 0.14)
    points = [_towards(trail.path[0], trail.path[1], 0.28), *trail.path[1:-1], head]
    canvas.line(points, 0.22, INK)
    canvas.line(points, 0.13, colour)
    if canvas.window.shows(trail.path[0]):
        canvas.stamp(marks.ghost(canvas.style, side), trail.path[0])
    turn = atan2(end.x - before.x, before.y - end.y) / tau
    canvas.stamp(marks.arrowhead(canvas.style, colour, turn, 0.28), head)


def _line_of_fire(canvas: _Canvas, shot: Shot) -> None:
    """Solid if it hurt, and dotted if not."""
    colour = SIDES[_side(shot.side)]
    if shot.hurt:
        for width, layer in ((0.21, INK), (0.15, colour), (0.06, WHITE)):
            canvas.line([shot.start, shot.end], width, layer)
        return
    dot = marks.disc(canvas.style, 0.055, mix(colour, WHITE, 0.5))
    steps = range(1, int(dist(shot.start, shot.end) / 0.3))
    canvas.stamp(dot, *(_towards(shot.start, shot.end, step * 0.3) for step in steps))


def _fallen(canvas: _Canvas, token: Token, aside: bool) -> None:
    """`aside` moves it to a corner, where it shows from under what shares its square."""
    at = (token.at.x + 0.32, token.at.y + 0.3) if aside else token.at
    canvas.stamp(marks.fallen(canvas.style, _side(token.side)), at)
    if not aside:
        canvas.stamp(text(canvas.style, token.label, 0.28, 0.56, INK, ASH), at)


def _token_details(canvas: _Canvas, token: Token) -> None:
    style, (x, y) = canvas.style, token.at
    if token.health is not None:
        # The bar is empty only at nothing, and full only when unhurt.
        most = marks.HEALTH_STEPS - (token.health < 1)
        steps = max(0, min(most, ceil(token.health * marks.HEALTH_STEPS)))
        canvas.stamp(marks.health_bar(style, steps), token.at)
    canvas.stamp(marks.label(style, token.label, _side(token.side)), (x, y - 0.02))
    if token.empty:
        corner = (x + 0.37, y - 0.39)
        canvas.stamp(marks.disc(style, 0.19, WHITE), corner)
        canvas.stamp(text(style, "R", 0.26, 0.3, mix(RED, INK, 0.3), WHITE), corner)
