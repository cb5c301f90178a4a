"""`/ambush`, and an ambusher that is named in an action."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot import limits
from bot.errors import UserError, mending
from bot.fight.queries.outcome import verdict
from bot.fight.queries.reserves import is_there, known_to, labelled, spotter
from bot.fight.queries.sides import Sides
from bot.fight.requests.maps import open_square
from bot.fight.sheets.drafts import read_options, revised, sheet_from
from bot.fight.state import Fight, Reserve
from bot.fight.steps.arriving import bring_on
from bot.fight.steps.change import Change, NeedsSquare, Question, Request
from bot.fight.steps.rights import is_gm
from bot.notation.draft import Draft
from bot.notation.maps import read_squares
from bot.notation.names import exact, fold, pick, plural
from bot.rules.board import Square

# By the kind of an action, its option that names who does it.
_ACTOR = {"attack": "attacker", "move": "combatant", "act": "combatant"}


class Secret(Request):
    """A GM's change to the reserves. It tells no event, so it is in no log and no step of undo."""

    def apply(self, change: Change) -> None:
        fight = change.running()
        if not (is_gm(change) and fight.settled):
            raise UserError(
                "Only a GM of this fight can lay or change an ambush. Whoever starts a fight is "
                "its GM.",
                "/encounter gm user:@you" if fight.settled else "/encounter start",
            )
        change.update(fight.with_reserves(tuple(self.reserves(change))))

    @abstractmethod
    def reserves(self, change: Change) -> Sequence[Reserve]:
        """All the fight's, as they are to be."""


class AddReserve(Secret):
    kind = "ambush add"
    draft: Draft
    stats: str | None = None
    at: str | None = None
    arrives: int | None = None
    ambush: bool | None = None  # unless given, it is one if it has no round

    def reserves(self, change: Change) -> Sequence[Reserve]:
        fight = change.fight
        if outcome := verdict(fight):
            raise UserError(f"The fight is decided. {outcome} Add it openly:", "/combatant add")
        _, draft = read_options(fight, self.draft, self.stats)
        sheet = sheet_from(draft, change.game)
        first = Reserve(
            number=0,
            sheet=replace(sheet, side=sheet.side or _enemies_side(change)),
            owner=change.caller.id,
            arrives=self.arrives,
            ambush=self.arrives is None if self.ambush is None else self.ambush,
        )
        count, here = draft.count or 1, len(fight.combatants)
        if (size := here + len(known_to(fight, change.caller.id))) + count > limits.COMBATANTS:
            raise UserError(
                f"A fight holds {limits.COMBATANTS} combatants, and with those who wait this one "
                f"has {size}."
            )
        added = numbered(fight, first, _squares(change, self.at, count))
        return _checked(fight, [*fight.reserves, *added], added)


class EditReserve(Secret):
    kind = "ambush edit"
    combatant: str
    draft: Draft
    stats: str | None = None
    at: str | None = None
    arrives: int | None = None  # 0 takes its round away
    ambush: bool | None = None

    def reserves(self, change: Change) -> Sequence[Reserve]:
        fight, found = change.fight, _named(change, self.combatant)
        if not self.draft.options and self.given.keys() == {"combatant", "draft"}:
            raise UserError("Say what to change.", "at:F7" if fight.map else "hp:10")
        _, draft = read_options(fight, self.draft, self.stats)
        edited = {
            one.number: replace(
                one,
                sheet=revised(one.sheet, draft, change.game),
                at=at or one.at,
                arrives=one.arrives if self.arrives is None else self.arrives or None,
                ambush=one.ambush if self.ambush is None else self.ambush,
            )
            for one, at in zip(found, _squares(change, self.at, len(found)), strict=True)
        }
        reserves = [edited.get(one.number, one) for one in fight.reserves]
        return _checked(fight, reserves, list(edited.values()))


class RemoveReserve(Secret):
    kind = "ambush remove"
    combatant: str

    def reserves(self, change: Change) -> Sequence[Reserve]:
        found = _named(change, self.combatant)
        return [one for one in change.fight.reserves if one not in found]


class Spring(Request):
    kind = "ambush spring"
    combatant: str

    def apply(self, change: Change) -> None:
        change.running()
        found = _named(change, self.combatant)
        _must_be_ready(change, found)
        bring_on(change, found)


def apply_from_hiding(change: Change, request: Request) -> None:
    """Carry out a request. If it is the action of one that waits, that comes on first."""
    fight, option = change.fight, _ACTOR.get(request.kind, "")
    typed, known = request.given.get(option), labelled(known_to(fight, change.caller.id))
    in_play = (name for c in fight.combatants.values() for name in (c.name, c.group) if name)
    if not isinstance(typed, str) or exact(typed, in_play) or not (label := exact(typed, known)):
        request.apply(change)
        return
    _must_be_ready(change, [known[label]])
    (actor,) = bring_on(change, [known[label]])
    named: dict[str, Any] = {option: actor.id}
    try:
        replace(request, **named).apply(change)
    except (Question, NeedsSquare) as refusal:  # their buttons are for one that is not on yet
        spring = Spring(combatant=label)
        raise Question(refusal.message, choices=[(f"Bring {label} on", spring)]) from None


def numbered(fight: Fight, reserve: Reserve, squares: Sequence[Square | None]) -> list[Reserve]:
    """One like it for each square."""
    first = max((one.number for one in fight.reserves), default=0) + 1
    return [replace(reserve, number=n, at=at) for n, at in enumerate(squares, first)]


def _enemies_side(change: Change) -> str | None:
    """The side of those whom the players are against, if they have just one. On any other, an
    ambusher would be found by its own friends."""
    fight, gm = change.fight, change.caller.id
    characters = [c for c in fight.combatants.values() if not c.ai]
    players = [c for c in characters if c.owner != gm] or characters
    cast = (*fight.combatants.values(), *(one.combatant for one in known_to(fight, gm)))
    name = Sides(fight).name
    sides = {name(c) for c in cast if c not in players} - set(filter(None, map(name, players)))
    return sides.pop() if len(sides) == 1 else None


def _named(change: Change, typed: str) -> list[Reserve]:
    """One by its label, or all who share a name. Of any others it says nothing."""
    if not (known := labelled(known_to(change.fight, change.caller.id))):
        raise UserError("Nobody that you know of is waiting to come on.", "/ambush list")
    names = dict.fromkeys([*(one.sheet.name for one in known.values()), *known])
    shared = (name for name in names if name not in known and fold(name).startswith(fold(typed)))
    name = exact(typed, names) or pick(typed, list(shared) or list(names), "waiting combatant")
    if name in known:
        return [known[name]]
    return [one for one in known.values() if fold(one.sheet.name) == fold(name)]


def _must_be_ready(change: Change, reserves: Sequence[Reserve]) -> None:
    fight = change.fight
    if len(fight.combatants) + len(reserves) > limits.COMBATANTS:
        raise UserError(f"A fight holds {limits.COMBATANTS} combatants.", "/combatant remove")
    for one in reserves:
        if not (is_gm(change) or is_there(fight, one)):
            raise UserError(f"{one.sheet.name} is not there until round {one.arrives}.")


def _squares(change: Change, typed: str | None, count: int) -> Sequence[Square | None]:
    """One for each. If they share one, they come on around it."""
    if typed is None:
        return [None] * count
    if change.fight.map is None:
        raise UserError("There is no map in this fight, so leave the square out.", "at:")
    with mending("at", "F7"):
        listed = read_squares(typed, change.fight.map.board)
        if len(listed) not in (1, count):
            each = f", or {plural(count, 'square')} with one for each" * (count > 1)
            raise UserError(f"Give one square{each}.")
    squares = [open_square(change, str(square)) for square in listed]
    return squares if squares[1:] else squares * count


def _checked(fight: Fight, reserves: list[Reserve], changed: list[Reserve]) -> list[Reserve]:
    """A secret can't bring anybody on, so none of these may be due already."""
    fight, openly = fight.with_reserves(tuple(reserves)), "To bring one on now, add it openly."
    last = fight.mission.rounds if fight.mission else limits.MISSION_ROUNDS
    for one in changed:
        name, soonest = one.sheet.name, f"arrives:{fight.round + 1}"
        if one.arrives is not None:
            limits.within("arrives", one.arrives, 1, last, soonest)
        if not one.ambush and is_there(fight, one):
            raise UserError(
                f"{name} needs a round that is still to come, or to lie in ambush. {openly}",
                soonest,
                "ambush:True",
            )
        if one.ambush and fight.map and one.at is None:
            raise UserError(f"{name} needs a square to hide on.", "at:F7")
        if one.ambush and fight.begun and is_there(fight, one) and (foe := spotter(fight, one)):
            raise UserError(
                f"{foe.name} has sight of {one.at}, so {name} can't hide there. {openly}",
                f"/map show combatant:{foe.name}",
            )
    return reserves
