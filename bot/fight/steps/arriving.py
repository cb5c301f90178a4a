"""Bringing reserves on: in their round, when they are seen, or when their side has fallen."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from bot import limits
from bot.errors import UserError
from bot.fight.events import SheetsChanged
from bot.fight.queries.outcome import is_lull, verdict
from bot.fight.queries.reserves import is_there, players_of, spotter, square_of
from bot.fight.queries.sides import Sides
from bot.fight.state import Combatant, Fight, Reserve
from bot.fight.steps import passing
from bot.fight.steps.change import Change
from bot.fight.steps.joining import pack, with_its_entry
from bot.fight.steps.placing import free_squares, settle, tell_placed
from bot.notation.names import fold, next_numbers, unnumbered


def bring_on_due(change: Change, before: Fight) -> None:
    """After anything has happened since `before`. One that comes on may have sight of another."""
    while coming := due(change.fight, before):
        bring_on(change, coming)


def due(fight: Fight, before: Fight) -> list[Reserve]:
    if fight.over or not (waiting := fight.waiting):
        return []
    there = [one for one in waiting if is_there(fight, one)]
    coming = [one for one in there if not one.ambush or spotter(fight, one, before)]
    if not coming and is_lull(fight, before):
        coming = _last_of_their_side(fight, before, there)
    room = max(0, limits.COMBATANTS - len(fight.combatants))
    return coming[:room] if coming and not verdict(fight, before) else []


def _last_of_their_side(fight: Fight, before: Fight, there: list[Reserve]) -> list[Reserve]:
    """The fight would be decided but for those who wait, so ambushers break cover. A side that has
    shown nobody yet keeps hidden for round 1. With nobody standing, no round could pass."""
    if all(c.down for c in fight.combatants.values()):
        return fight.waiting
    cast = before.combatants | fight.all_on().combatants
    keys = Sides(fight, cast.values()).keys
    shown = {key for id_, key in keys.items() if id_ > 0}
    standing = {keys[c.id] for c in fight.combatants.values() if not c.down}
    alone = (one for one in there if keys[-one.number] not in standing)
    return [one for one in alone if fight.round > 1 or keys[-one.number] in shown]


def bring_on(change: Change, reserves: Sequence[Reserve]) -> list[Combatant]:
    """They join the order as any newcomer does, but one that arrives in a round acts in it."""
    before, everyone = change.fight, []
    for ambush, alike in groupby(reserves, lambda one: one.ambush):
        joined = []
        for _, run in groupby(alike, lambda one: (one.sheet.name, one.sheet.side, one.owner)):
            together = list(run)
            joined += [_join(change, one, in_a_pack=len(together) > 1) for one in together]
        change.tell(
            SheetsChanged(
                how="joined", combatants=tuple(joined), entrance="ambush" if ambush else "arrival"
            )
        )
        tell_placed(change, joined)
        everyone += joined
    settle(change, before)
    passing.keep_order(change)
    owed = {c.entry for c, one in zip(everyone, reserves, strict=True) if _is_on_time(before, one)}
    done = tuple(entry for entry in change.fight.done if entry not in owed)
    change.update(replace(change.fight, done=done))
    return [change[c.id] for c in everyone]


def _is_on_time(fight: Fight, reserve: Reserve) -> bool:
    return reserve.arrives == fight.round and not reserve.ambush


def _join(change: Change, reserve: Reserve, *, in_a_pack: bool) -> Combatant:
    """It asks for no rights, since whoever sets it off may have none, and it is never refused."""
    fight, one = change.fight, reserve.combatant
    cast, name, group = fight.combatants.values(), one.name, one.group
    owner = one.owner or next(iter(players_of(fight, reserve)), None)
    mates = [c for c in cast if c.side and c.side == one.side]
    if fight.mission and not (owner or one.ai) and mates and all(c.program for c in mates):
        one = replace(one, ai=True, program="tactician")  # its side has been given to the bot
    taken, others = [c.name for c in cast], pack(change, name)
    if others or in_a_pack:
        group = group or (others[-1].group if others else name)
        (name,) = next_numbers(name, taken, 1)
    elif fold(name) in map(fold, taken):
        (name,) = next_numbers(unnumbered(name)[0], taken, 1)
    strangers = (c for c in cast if (c.owner, c.side) != (owner, one.side))
    if group and any(fold(c.group or "") == fold(group) for c in strangers):
        group = None
    at = None
    if fight.map and (wanted := square_of(fight, reserve)):
        held = {c.square for c in cast if c.at and not c.down}
        with suppress(UserError):  # then it comes on in its side's zone
            at = next(free_squares(fight.map.board, [wanted], held))
    id_ = change.new_id()
    one = replace(one, id=id_, name=name, group=group, owner=owner, at=at, post=at, pinned=bool(at))
    change.update(replace(fight, arrived=fight.arrived | {reserve.number: id_}))
    change.put(with_its_entry(change, one, id_))
    return change[id_]
