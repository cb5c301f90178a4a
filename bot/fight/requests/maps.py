"""`/map`: laying one out, changing it, and placing combatants on it."""

from collections.abc import Collection
from dataclasses import replace
from math import dist

from bot.errors import UserError, mending
from bot.fight.events import MapChanged, ObjectiveChanged
from bot.fight.games import GAMES, next_game
from bot.fight.maps import ready_made
from bot.fight.state import Combatant, Map, Objective
from bot.fight.steps.change import Change, Question, Request
from bot.fight.steps.finding import find_group
from bot.fight.steps.placing import free_squares, must_have_map, tell_placed
from bot.fight.steps.rights import must_keep_table, must_run
from bot.limits import within
from bot.notation.map_text import read_map
from bot.notation.maps import read_size, read_square, read_squares
from bot.notation.names import listed, pick
from bot.rules.board import IMPASSABLE, KINDS, ZONES, Board, Square
from bot.rules.random_maps import blank_board, random_board

RANDOM, BLANK = "random", "blank"
TERRAINS = KINDS | {f"zone {letter}": letter for letter in ZONES}

_USUAL_SIZE = (16, 12)
_SEEDS = 999_999


class NewMap(Request):
    kind = "map new"
    name: str | None = None
    size: str | None = None
    seed: int | None = None

    def apply(self, change: Change) -> None:
        name = pick(self.name or RANDOM, [RANDOM, BLANK, *ready_made()], "map", "name:random")
        if self.seed is not None and name != RANDOM:
            raise UserError("Only a random map has a seed.", "seed:")
        with mending("size"):
            size = _USUAL_SIZE if self.size is None else read_size(self.size)
        if made := ready_made().get(name):
            if self.size is not None and size != (made.board.width, made.board.height):
                raise UserError(f"{name} is {made.board.width}×{made.board.height}.", "size:")
            ours = next_game(change.fight, change.games).reads_like(GAMES[made.game])
            change.open(game=GAMES[made.game] if ours and not change.fight.settled else None)
            _lay_out(change, Map(made.board, name))
        elif name == BLANK:
            _lay_out(change, Map(blank_board(*size), "Blank"))
        else:
            seed = change.dice.roll(_SEEDS) if self.seed is None else self.seed
            within("seed", seed, 0, 10**15, "seed:7")
            _lay_out(change, Map(random_board(*size, seed), f"Random (seed {seed})"))


class PasteMap(Request):
    """A text from the box is kept for a refusal's button. A file's is not."""

    kind = "map paste"
    text: str
    from_file: bool = False

    def apply(self, change: Change) -> None:
        try:
            board = read_map(self.text)
        except UserError as error:
            choices = [] if self.from_file else [("Edit the text", self)]
            raise Question(error.message, *error.examples, choices=choices) from None
        _lay_out(change, Map(board, "Your own"))


class RemoveMap(Request):
    kind = "map remove"

    def apply(self, change: Change) -> None:
        must_have_map(change.fight)
        _lay_out(change, None)


class SetTerrain(Request):
    kind = "map terrain"
    squares: str
    terrain: str

    def apply(self, change: Change) -> None:
        map_ = must_have_map(fight := change.fight)
        must_keep_table(change, "change the map")
        name = pick(self.terrain, list(TERRAINS), "kind of terrain", "kind:wall")
        with mending("squares"):
            squares = dict.fromkeys(read_squares(self.squares, map_.board))
        things: list[Combatant | Objective] = [*fight.combatants.values(), *fight.objectives]
        under = [f"{thing.name} at {thing.at}" for thing in things if thing.at in squares]
        if under and TERRAINS[name] in IMPASSABLE:
            raise UserError(
                f"A {name} can't go under {listed(under)}. Move them first, with /map place or "
                "/objective set, or leave those squares out."
            )
        board = map_.board.painted(squares, TERRAINS[name])
        if not any(map(board.can_stand, board.squares())):
            raise UserError("That would leave no square to stand on.", "squares:C3-E5")
        change.update(replace(fight, map=replace(map_, board=board)))
        change.tell(MapChanged(map=change.fight.map, painted=name, squares=tuple(squares)))


class PlaceCombatant(Request):
    """A group's first member goes on the square, and the others around it."""

    kind = "map place"
    combatant: str
    at: str

    def apply(self, change: Change) -> None:
        board = must_have_map(fight := change.fight).board
        members = find_group(fight, self.combatant)
        for member in members:
            must_run(change, member)
        if fight.round:
            must_keep_table(change, "place a combatant once initiative is rolled")
        square, ids = open_square(change, self.at), {c.id for c in members}
        others = {c.square: c for c in fight.combatants.values() if not (c.down or c.id in ids)}
        if square in others:
            raise UserError(
                f"{others[square].name} is at {square}. Pick a free square.", "/map show"
            )
        squares = free_squares(board, [square], set(others))
        placed = [
            replace(c, at=at, post=at, charged=(), pinned=True)
            for c, at in zip(members, squares, strict=False)
        ]
        change.put(*placed)
        tell_placed(change, placed, by_hand=True)


def open_square(change: Change, typed: str) -> Square:
    """The option `at`: a square that can be stood on."""
    board = must_have_map(change.fight).board
    with mending("at"):
        square = read_square(typed, board)
    if not board.can_stand(square):
        raise UserError(
            f"{square} is a wall or a gap. Pick a square that can be stood on.", "/map show"
        )
    return square


def _lay_out(change: Change, map_: Map | None) -> None:
    """Objectives stay where they are, and so do combatants, unless the bot has only lined them up
    for a fight that has not begun. The others are placed when the request has ended."""
    change.open()
    must_keep_table(change, "change the map")
    fight = change.fight
    in_melee = change.game.snap_attacks
    cast = {
        c.id: replace(
            c,
            at=None,
            post=None,
            pinned=False,
            trail=(),
            charged=(),
            contacts=c.contacts if in_melee else (),
        )
        for c in fight.combatants.values()
    }
    objectives = tuple(replace(objective, at=None) for objective in fight.objectives)
    change.update(replace(fight, map=map_, combatants=cast, objectives=objectives))
    change.tell(MapChanged(map=map_))
    if map_:
        staying = [c for c in fight.combatants.values() if c.at and (fight.round or c.pinned)]
        _put_back(change, map_.board, staying)
        _put_back_objectives(change, map_.board, fight.objectives)


def _put_back(change: Change, board: Board, staying: list[Combatant]) -> None:
    taken = {c.square for c in staying if not c.down}
    placed = []
    for one in staying:
        if at := _nearest(board, one.square, taken):
            taken.add(at)
            post = one.post and _nearest(board, one.post)
            # Its path may now cross a wall, but it has still had its move.
            placed.append(replace(one, at=at, post=post, trail=one.trail[-1:]))
            _note_if_moved(change, one, at)
    change.put(*placed)
    tell_placed(change, placed)


def _put_back_objectives(change: Change, board: Board, before: tuple[Objective, ...]) -> None:
    objectives = tuple(replace(o, at=o.at and _nearest(board, o.at)) for o in before)
    change.update(replace(change.fight, objectives=objectives))
    for was, objective in zip(before, objectives, strict=True):
        if objective.at:
            change.tell(ObjectiveChanged(how="set", objective=objective))
            _note_if_moved(change, was, objective.at)
        else:
            change.note(
                "An objective has no place on this map yet: /objective set at: gives it one."
            )


def _nearest(board: Board, square: Square, taken: Collection[Square] = ()) -> Square | None:
    """The square itself if it can still be stood on, and else the nearest free one."""
    if board.can_stand(square):
        return square
    free = (at for at in board.squares() if at not in taken and board.can_stand(at))
    return min(free, key=lambda at: dist(at, square), default=None)


def _note_if_moved(change: Change, thing: Combatant | Objective, at: Square) -> None:
    if at != thing.at:
        change.note(f"Nobody can stand at {thing.at} on this map, so {thing.name} is now at {at}.")
