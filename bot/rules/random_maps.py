"""Boards made from a seed: rocks, ruins, thickets and water, the same after a half turn."""

from itertools import product
from random import Random

from bot.rules.board import COVER, GAP, IMPASSABLE, OPEN, ROUGH, WALL, Board

_Spot = tuple[int, int]

# Clockwise from north, so that the even ones share a side with the middle.
_RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def blank_board(width: int, height: int) -> Board:
    return Board((OPEN * width,) * height)


def random_board(width: int, height: int, seed: int) -> Board:
    """Connected, with zone a on the left, zone b on the right, and two lanes or more between."""
    chance = Random(seed)
    while True:
        land = _Land(width, height, chance)
        if land.fill():
            rows = ("".join(land.kinds[x, y] for x in range(width)) for y in range(height))
            return Board(tuple(rows))


def _apart(one: _Spot, other: _Spot) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


class _Land:
    """A board in the making. Whatever is put on a square is also put on the one opposite."""

    def __init__(self, width: int, height: int, chance: Random) -> None:
        self.width, self.height, self.chance = width, height, chance
        self.kinds = dict.fromkeys(product(range(width), range(height)), OPEN)
        self.counts = dict.fromkeys((WALL, GAP, COVER, ROUGH), 0)
        self.lanes: set[_Spot] = set()
        self.clump = 4 + min(width, height) // 4

    def fill(self) -> bool:
        """Whether there was room for everything."""
        zone = self.lay_zones()
        self.lay_lanes()
        water = self.roll(0, 4)
        if water == 1 and self.width >= 12:
            self.lay_river()
        elif water and not self.scatter(GAP, 3):
            return False
        walls = self.roll(19, 21) if self.width >= 24 else self.roll(13, 17)
        self.screen(zone)
        # On a small board, water can leave nowhere to build.
        if self.screen(zone) > len(zone) // 4:
            return False
        middle = self.width // 2 - self.roll(1, 2), self.height // 2
        self.lay_clump(min(self.open_spots(), key=lambda spot: _apart(spot, middle)), COVER)
        return self.scatter(WALL, walls) and self.scatter(COVER, 9) and self.scatter(ROUGH, 7)

    def roll(self, low: int, high: int) -> int:
        # Of Random's methods, only random() is promised to repeat on every version of Python.
        return low + int(self.chance.random() * (high - low + 1))

    def open_spots(self) -> list[_Spot]:
        return [spot for spot, kind in self.kinds.items() if kind == OPEN]

    def opposite(self, spot: _Spot) -> _Spot:
        return self.width - 1 - spot[0], self.height - 1 - spot[1]

    def lay_zones(self) -> list[_Spot]:
        deep, tall = 2 + self.width // 24, 1 + self.height // 3
        top = self.roll(self.height // 6, self.height - tall - self.height // 6)
        zone = list(product(range(deep), range(top, top + tall)))
        for spot in zone:
            self.kinds[spot], self.kinds[self.opposite(spot)] = "a", "b"
        # Nothing may wall a side in where it starts.
        self.lanes.update(product([deep], range(top, top + tall)))
        return zone

    def lay_lanes(self) -> None:
        """One wanders through the upper half, and its opposite through the lower. The left and
        right edges join them to the zones."""
        lowest = self.height // 2 - 2
        y = self.roll(0, lowest)
        self.lanes.update((0, row) for row in range(self.height))
        for x in range(self.width):
            self.lanes.add((x, y))
            y = min(max(y + self.roll(-1, 1) * (x % 2), 0), lowest)
            self.lanes.add((x, y))
        self.lanes.update([self.opposite(spot) for spot in self.lanes])

    def lay_river(self) -> None:
        """From the middle to the top edge, with a ford at the middle and at each lane."""
        x, broad = (self.width - 1) // 2, 2 + self.width // 40
        for y in reversed(range((self.height + 1) // 2)):
            for spot in product(range(x, x + broad), [y]):
                if y % 8 == (self.height - 1) // 2 % 8 or not self.put(spot, GAP):
                    self.put(spot, ROUGH)
            x = min(max(x + self.roll(-1, 1), self.width // 3), 2 * self.width // 3 - broad)

    def screen(self, zone: list[_Spot]) -> int:
        """Builds across open lines between the zones, and returns how many it found."""
        found = 0
        for _ in range(min(5 * len(zone), 80)):
            x0, y0 = zone[self.roll(0, len(zone) - 1)]
            x1, y1 = self.opposite(zone[self.roll(0, len(zone) - 1)])
            run = x1 - x0
            line = [(x0 + x, y0 + (2 * x * (y1 - y0) + run) // (2 * run)) for x in range(run)]
            if all(self.kinds[spot] != WALL for spot in line):
                self.build(line[self.roll(run // 4, 3 * run // 4)], WALL)
                found += 1
        return found

    def scatter(self, kind: str, percent: int) -> bool:
        for _ in range(len(self.kinds)):
            if 100 * self.counts[kind] >= percent * len(self.kinds):
                return True
            # The best of three spots is the one with the most room, which spreads things evenly.
            spots = [
                (self.roll(1, self.width - 2), self.roll(0, self.height - 1)) for _ in range(3)
            ]
            self.build(max(spots, key=self.room), kind)
        return False

    def room(self, spot: _Spot) -> int:
        x, y = spot
        return sum(self.kinds.get((x + 2 * dx, y + 2 * dy), OPEN) == OPEN for dx, dy in _RING)

    def build(self, spot: _Spot, kind: str) -> None:
        if kind == WALL and min(self.width, self.height) >= 10 and not self.roll(0, 2):
            self.lay_ruin(spot)
        else:
            self.lay_clump(spot, kind)

    def lay_clump(self, spot: _Spot, kind: str) -> None:
        """Grows from its oldest edges first, which keeps it round."""
        edges, left = [spot], self.roll(self.clump // 2, self.clump)
        if kind == COVER:
            left = 1 + left // 2
        while edges and left:
            x, y = edges.pop(self.roll(0, min(len(edges) - 1, 3)))
            if self.put((x, y), kind):
                left -= 1
                edges += [(x + dx, y + dy) for dx, dy in _RING[::2]]

    def lay_ruin(self, corner: _Spot) -> None:
        """Two to four sides of a room, with rubble where the wall has fallen."""
        x, y = corner
        first, sides = 2 * self.roll(0, 3), self.roll(2, 4)
        lengths = [self.roll(2, 2 + self.clump // 4) for _ in range(2)]
        for side in range(sides):
            dx, dy = _RING[(first + 2 * side) % 8]
            for step in range(lengths[side % 2]):
                is_fallen = side > 1 and step == 1
                self.put((x, y), COVER if is_fallen else WALL)
                x, y = x + dx, y + dy

    def put(self, spot: _Spot, kind: str) -> bool:
        """Only on open ground, and never so as to block a lane or cut anything off."""
        if self.kinds.get(spot) != OPEN or (kind in IMPASSABLE and spot in self.lanes):
            return False
        pair = {spot, self.opposite(spot)}
        for one in pair:
            if kind in IMPASSABLE and self.is_passage(one):
                self.kinds.update(dict.fromkeys(pair, OPEN))
                return False
            self.kinds[one] = kind
        self.counts[kind] += len(pair)
        return True

    def is_passage(self, spot: _Spot) -> bool:
        """Whether the squares at its sides can't all reach each other by going round it."""
        x, y = spot
        free = [self.kinds.get((x + dx, y + dy), WALL) not in IMPASSABLE for dx, dy in _RING]
        return sum(free[at] and not (free[at - 1] and free[at - 2]) for at in (0, 2, 4, 6)) > 1
