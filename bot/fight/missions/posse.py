"""Changing a mission's forces before it begins: a posse in its players' place, or the bot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.errors import UserError, quoted
from bot.fight.events import Left, Noted, SheetsChanged
from bot.fight.requests.combatants import Deploy
from bot.fight.sheets.drafts import draft_of, with_wounds
from bot.fight.state import Combatant, Fight, Mission
from bot.fight.steps.change import Change, Request
from bot.fight.steps.finding import find
from bot.fight.steps.placing import free_squares, must_have_map, settle, tell_placed
from bot.fight.steps.rights import must_edit, must_keep_table
from bot.notation.draft import Draft
from bot.notation.names import spanned
from bot.rules.board import Square

_BOTS_PROGRAM = "tactician"


@dataclass(frozen=True, slots=True)
class Posse:
    """A roster, with its name. `game` is a game's key."""

    name: str
    game: str
    figures: tuple[Draft, ...]


class _ForAnyone(Request):
    """Its button serves each player, and a second press adds nothing. So it is never spent."""

    @property
    def done_key(self) -> str:
        return ""


class BringPosse(_ForAnyone):
    kind = "posse"
    slow = True
    posse: Posse

    @property
    def names_a_game(self) -> bool:
        return True

    def apply(self, change: Change) -> None:
        _before_it_begins(change)
        must_keep_table(change, "change the mission's forces")
        before = change.fight
        joined = bring(change, self.posse)
        change.tell(SheetsChanged(how="joined", combatants=tuple(joined), briefs=True))
        tell_placed(change, joined)
        if gone := [
            c.who for c in before.combatants.values() if c.id not in change.fight.combatants
        ]:
            change.tell(Left(who=tuple(gone)))


class GiveToBot(Request):
    """The side that this combatant is on."""

    kind = "give"
    per_combatant = True
    combatant: int

    def apply(self, change: Change) -> None:
        _before_it_begins(change)
        side = find(change.fight, self.combatant).side or ""
        if not (team := spare_sides(change.fight).get(side)):
            raise UserError(
                f"The bot can't have {side}: a player has taken it, or it is the last one left "
                "for players.",
                "/encounter show",
            )
        for one in team:
            must_edit(change, one, "give its side to the bot")
        give_to_bot(change, side)
        given = tuple(change[c.id] for c in team)
        change.tell(SheetsChanged(how="edited", combatants=given, briefs=True))


class Rest(_ForAnyone):
    """The caller's combatants lose their damage. A condition that lasts stays."""

    kind = "rest"

    def apply(self, change: Change) -> None:
        fight = change.running()
        if fight.begun:
            raise UserError("The fight has begun, so it is too late to rest.", "/heal")
        if not (hurt := [c for c in the_hurt(fight) if c.owner == change.caller.id]):
            raise UserError("None of your own combatants is hurt.", "/encounter show")
        rested = tuple(replace(c, wounds=0, marks=0, arrived_down=False) for c in hurt)
        change.put(*rested)
        change.tell(SheetsChanged(how="edited", combatants=rested, briefs=True))
        change.note(f"Rested, and healed in full: {spanned([c.name for c in hurt])}.")


def the_hurt(fight: Fight) -> list[Combatant]:
    return [c for c in fight.combatants.values() if c.owner and is_hurt(c)]


def is_hurt(one: Combatant) -> bool:
    """In a view too."""
    return bool(one.wounds or one.marks) or one.veil not in (None, "Unhurt")


def players_sides(fight: Fight) -> dict[str, list[Combatant]]:
    """A mission's sides for players, with their members. One left to a roster has none yet."""
    sides: dict[str, list[Combatant]] = {
        s: [] for s in (fight.mission.posts if fight.mission else ())
    }
    for one in fight.combatants.values():
        if one.side and not one.ai:
            sides.setdefault(one.side, []).append(one)
    return sides


def spare_sides(fight: Fight) -> dict[str, list[Combatant]]:
    """Where players are rivals, the sides that nobody has taken."""
    sides = {side: team for side, team in players_sides(fight).items() if team}
    unclaimed = fight.mission.unclaimed if fight.mission and len(sides) > 1 else ()
    return {side: team for side, team in sides.items() if all(c.id in unclaimed for c in team)}


def give_to_bot(change: Change, side: str) -> None:
    team, mission = players_sides(change.fight)[side], _mission(change)
    change.put(*(replace(c, ai=True, program=_BOTS_PROGRAM, owner=None) for c in team))
    mission = replace(
        mission,
        recast=True,
        posts={name: squares for name, squares in mission.posts.items() if name != side},
        unclaimed=tuple(id_ for id_ in mission.unclaimed if id_ not in (c.id for c in team)),
    )
    change.update(replace(change.fight, mission=mission))
    change.note(f"The bot plays {side}.")


def bring(change: Change, posse: Posse) -> list[Combatant]:
    """In place of the caller's side. What another player has taken there stays."""
    fight, mission, caller = change.fight, _mission(change), change.caller.id
    if not change.game.takes(posse.game):
        its = change.games[posse.game].title if posse.game in change.games else posse.game
        raise UserError(
            f"{posse.name} is for {its}, and {fight.name} is played as {change.game.title}.",
            "/roster list",
            "/mission list",
        )
    side = _side_for(fight, caller)
    team = [c for c in fight.combatants.values() if c.side == side]
    gone = [c for c in team if c.owner == caller or (c.id in mission.unclaimed and not c.hidden)]
    posts = mission.posts.get(side) or tuple(c.square for c in team)
    mission = replace(
        mission,
        recast=True,
        posts=mission.posts | {side: posts},
        unclaimed=tuple(id_ for id_ in mission.unclaimed if id_ not in (c.id for c in gone)),
    )
    staying = {id_: c for id_, c in fight.combatants.items() if c not in gone}
    joined = _deployed(change, replace(fight, combatants=staying, mission=mission), posse, side)
    if all(c.down for c in joined):
        joined = back_up(change, joined)
    change.put(*_on_their_squares(change.fight, joined, posts))
    # They take the place in the list too, which gives a side its colour.
    cast, ids = change.fight.combatants, [*fight.combatants]
    place = ids.index(team[0].id) if team else 0
    order = (*ids[:place], *(c.id for c in joined), *ids[place:])
    change.update(replace(change.fight, combatants={n: cast[n] for n in order if n in cast}))
    settle(change, replace(fight, combatants={}))
    return [change[c.id] for c in joined]


def bring_along(change: Change, cast: Sequence[Combatant]) -> None:
    """Those of the last fight, who keep their owners and the rosters that they came from."""
    game = change.game
    own = (replace(c, name=c.deployed.name) if c.deployed and not c.group else c for c in cast)
    figures = tuple(with_wounds(draft_of(c, game.notation), c) for c in own)
    joined = bring(change, Posse("Your posse", game.key, figures))
    pairs = zip(joined, cast, strict=True)
    change.put(*(replace(new, owner=was.owner, deployed=was.deployed) for new, was in pairs))


def back_up(change: Change, fallen: Sequence[Combatant]) -> list[Combatant]:
    """A side that was wiped out gets up again, so that there is a fight to be had."""
    change.note(f"All were down, and are barely back up: {spanned([c.name for c in fallen])}.")
    return [replace(_barely_up(c), arrived_down=False) for c in fallen]


def _barely_up(one: Combatant) -> Combatant:
    if one.hp:
        return replace(one, wounds=one.hp - 1)
    return replace(one, marks=one.track.boxes - 1) if one.track else one


def _side_for(fight: Fight, caller: int) -> str:
    """The side that they have taken, else the first that nobody has, else the only one."""
    sides = players_sides(fight)
    unclaimed = fight.mission.unclaimed if fight.mission else ()
    takers = {s: {c.owner for c in team if c.id not in unclaimed} for s, team in sides.items()}
    own = [side for side in sides if caller in takers[side]]
    if found := own or [side for side in sides if not takers[side]]:
        return found[0]
    if len(sides) == 1:
        return next(iter(sides))
    raise UserError(f"{fight.name} has no side left for a posse of yours.", "/mission list")


def _deployed(change: Change, fight: Fight, posse: Posse, side: str) -> list[Combatant]:
    """A roster of nothing but AIs is the player's to run."""
    figures = posse.figures
    if all(figure.ai or figure.program for figure in figures):
        figures = tuple(replace(figure, ai=None, program=None) for figure in figures)
    scratch = Change(fight, change.caller, change.dice, next_id=change.next_id, games=change.games)
    Deploy(roster=posse.name, game=posse.game, figures=figures, side=side).apply(scratch)
    joined = [c for c in scratch.fight.combatants.values() if c.id >= change.next_id]
    for one in joined:
        if lacking := change.game.lacks_to_fight(one):
            raise UserError(
                f"{one.name} has no {quoted(lacking)}, which a mission needs.",
                f"/roster edit name:{posse.name}",
            )
    change.events += [event for event in scratch.events if isinstance(event, Noted)]
    change.next_id = scratch.next_id
    change.update(scratch.fight)
    return [replace(c, side=side) for c in joined]


def _on_their_squares(
    fight: Fight, joined: Sequence[Combatant], posts: Sequence[Square]
) -> list[Combatant]:
    """Those who are up get the mission's squares first, and any more get the nearest free ones."""
    board = must_have_map(fight).board
    taken = {c.at for c in fight.combatants.values() if c.at}
    near = list(filter(board.can_stand, posts))
    if not near:  # the map has been changed, so they line up as in any fight
        return list(joined)
    squares = zip(
        sorted(joined, key=lambda c: c.down), free_squares(board, near, taken), strict=False
    )
    return [replace(c, at=square, post=square, pinned=True) for c, square in squares]


def _mission(change: Change) -> Mission:
    if change.fight.mission is None:
        raise UserError("This fight is no mission.", "/mission start")
    return change.fight.mission


def _before_it_begins(change: Change) -> None:
    if change.running().begun:
        raise UserError(
            "The mission has begun, so its forces stay as they are. This starts it anew:",
            f"/mission start name:{change.fight.name}",
        )
