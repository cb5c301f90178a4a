"""Whom `/roster save` takes from a fight, and under which names."""

from dataclasses import replace

from bot.errors import UserError
from bot.fight.queries.sides import Sides, side_key
from bot.fight.state import Combatant, Fight
from bot.notation.names import fold, next_numbers, pick, possessive, spanned, unnumbered
from bot.roster import SAMPLES


def owned(fight: Fight, owner: int | None) -> list[Combatant]:
    """With those who have left, in the order of joining. No owner means anyone's. One who has
    brought a roster on a mission only holds the mission's own until they are taken."""
    cast = sorted((*fight.whole_cast, *fight.removed), key=lambda c: c.id)
    theirs = [c for c in cast if owner in (None, c.owner)]
    if owner and fight.mission and fight.mission.recast and any(c.deployed for c in theirs):
        return [c for c in theirs if c.id not in fight.mission.unclaimed]
    return theirs


def name_for(theirs: list[Combatant]) -> str:
    """A name to offer for their roster, which stays the same from one fight to the next."""
    first = _leader(theirs)
    if first.deployed and first.deployed.roster not in SAMPLES:
        return first.deployed.roster
    first = _as_in_roster(first)
    return f"{possessive((first.group or first.name)[:50])} posse"


def posse(
    fight: Fight, owner: int | None, roster: str, side: str | None
) -> tuple[list[Combatant], list[str]]:
    """Those to save under this name, and notes on the rest. `fight` is the saver's view of it."""
    cast, sides = owned(fight, owner), Sides(fight, owned(fight, None))
    members = {c.id for c in cast if c.deployed and fold(c.deployed.roster) == fold(roster)}
    if side is not None:
        leaders = [_on_side(cast, sides, side)]
    else:
        leaders = [c for c in cast if c.id in members] or [_leader(cast)]
    wanted = {_side(sides, c) for c in leaders}
    chosen = [c for c in cast if _side(sides, c) in wanted]
    if members and side is None:
        chosen = [c for c in chosen if c.id in members or not c.deployed]
    notes = []
    if side is None and (rest := [c for c in cast if c not in chosen and c not in fight.removed]):
        other = sides.name(rest[0]) or rest[0].name
        notes.append(f"Left out, being on another side or from another roster: {_names(rest)}.")
        notes.append(f"To save their side instead, add side:{other}.")
    if hidden := [c for c in chosen if c.veil]:
        notes.append(f"Left out, as hidden from you: {_names(hidden)}.")
    chosen = _once_each(fight, [c for c in chosen if not c.veil])
    gone = [c for c in chosen if c in fight.removed]
    if kept := [c for c in gone if c.id in members]:
        notes.append(f"Left the fight, and kept in the roster: {_names(kept)}.")
    if dropped := [c for c in gone if c.id not in members]:
        notes.append(f"Left out, as no longer in the fight: {_names(dropped)}.")
    if not (chosen := [c for c in chosen if c not in dropped]):
        raise UserError(" ".join(["That leaves nobody to save.", *notes]), "/encounter show")
    members_first = sorted(chosen, key=lambda c: c.id not in members)
    saved = _told_apart([_beside(c, members_first) for c in members_first])
    return sorted(saved, key=lambda c: c.id), notes


def _leader(cast: list[Combatant]) -> Combatant:
    return min(cast, key=lambda c: c.ai)


def _side(sides: Sides, combatant: Combatant) -> str | int | None:
    """Unlike `Sides.keys`, this keeps together a posse that has nobody else to fight."""
    return side_key(sides.name(combatant)) or combatant.owner


def _on_side(cast: list[Combatant], sides: Sides, typed: str) -> Combatant:
    """A member of the side with this name, or the combatant or group with it."""
    named = {name: c for c in cast if (name := sides.name(c))}
    alike = (c for name, c in named.items() if side_key(name) == side_key(typed))
    names = {name: c for c in cast for name in (c.group, c.name) if name} | named
    return next(alike, None) or names[pick(typed, list(names), "side or combatant", "side:")]


def _once_each(fight: Fight, chosen: list[Combatant]) -> list[Combatant]:
    """Without one that left and has since been brought in anew."""
    ranked = sorted(chosen, key=lambda c: c.id in fight.combatants)
    latest = {fold(_as_in_roster(c).name): c for c in ranked}
    return [c for c in chosen if c.id in fight.combatants or c in latest.values()]


def _as_in_roster(combatant: Combatant) -> Combatant:
    own = combatant.deployed
    return replace(combatant, name=own.name, group=own.group, side=own.side) if own else combatant


def _beside(combatant: Combatant, chosen: list[Combatant]) -> Combatant:
    """A recruit's side and group get the names that its mates' roster has for them."""
    own = _as_in_roster(combatant)
    mates = [(c, c.deployed) for c in chosen if c.deployed]
    if not mates or (combatant.deployed and combatant.deployed.roster == mates[0][1].roster):
        return own
    sides = (was.side for c, was in mates if side_key(c.side) == side_key(combatant.side))
    groups = (was.group for c, was in mates if c.group == combatant.group)
    return replace(own, side=next(sides, own.side), group=next(groups, own.group))


def _told_apart(chosen: list[Combatant]) -> list[Combatant]:
    """Of two with one name, the later gets a number."""
    named: dict[str, Combatant] = {}
    for combatant in chosen:
        if fold(name := combatant.name) in named:
            taken = (c.name for c in (*chosen, *named.values()))
            (name,) = next_numbers(unnumbered(name)[0], taken, 1)
        named[fold(name)] = replace(combatant, name=name)
    return list(named.values())


def _names(cast: list[Combatant]) -> str:
    return spanned([c.name for c in cast])
