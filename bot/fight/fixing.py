"""A Fix after play has moved on, and a Fix that the target's owner asks for."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from bot.errors import UserError
from bot.fight import events as ev
from bot.fight.games import game_of
from bot.fight.games.game import Game
from bot.fight.history import Snapshot
from bot.fight.queries.view import sees
from bot.fight.state import Combatant, Fight, Who
from bot.fight.steps.change import Caller, Change
from bot.fight.steps.finding import find

# What the menus remember of an attack. A later attack's memory simply stays.
_MEMORY = ("last", "last_melee")


def carry_forward(new: Change, old: Fight, now: Fight, later: Sequence[Sequence[ev.Event]]) -> None:
    """Leave the change with the fight as it stands `now`, and the difference that a Fix makes.

    `old` and `new` are the fight just after the attack, as it was made and as it is fixed.
    `later` has the events of each change since. It is refused if one of those depends on it.
    """
    if old.arrived != new.fight.arrived:
        raise _too_late("that would change how the attack ended")
    pairs = [(was, new[id_]) for id_, was in old.combatants.items()]
    for was, fixed in pairs:
        _must_stay_as_it_is(was, fixed)
    cast = dict(now.combatants)
    if any(isinstance(events[0], ev.Fixed) for events in later):
        # That Fix may have marked a track before this attack was made, and the snapshot can't say.
        hurt = (h.who.id for e in new.events if isinstance(e, ev.Attacked) for h in e.harms)
        for id_ in cast.keys() & hurt:
            if cast[id_].marks != old.combatants[id_].marks:
                raise _too_late(f"{cast[id_].name} has changed since")
    for was, fixed in (pair for pair in pairs if pair[0] != pair[1]):
        for events in later:
            if any(_depends(new.game, event, was, fixed) for event in events):
                raise _too_late(f"a later change depends on it ({ev.gist(events)})")
        if was.flags != fixed.flags and _turn_of(old, was) != _turn_of(now, was):
            raise _too_late(f"the turn has passed for {was.name}, whose conditions would change")
        current, changes = cast.get(was.id), _differences(was, fixed)
        clashes = changes.keys() & _differences(was, current) if current else set(changes)
        if clashes.difference(_MEMORY):
            raise _too_late(f"{was.name} has changed since")
        if current:
            cast[was.id] = replace(current, **{k: changes[k] for k in changes.keys() - clashes})
            _must_stay_as_it_is(current, cast[was.id])
    new.update(replace(now, combatants=cast))
    new.events = [replace(e, late=True) if isinstance(e, ev.Fixed) else e for e in new.events]


def with_todays_gms(then: Fight, now: Fight) -> Fight:
    """A GM named since may fix it, but never had the consent of a hidden one that has left."""
    left = any(c.hidden and c.id not in now.combatants for c in then.combatants.values())
    return replace(then, gms=tuple(gm for gm in now.gms if gm in then.gms or not left))


def is_theirs(fight: Fight, who: Who, caller: Caller) -> bool:
    return who.id in fight.combatants and fight.combatants[who.id].owner == caller.id


def request(
    fight: Fight, change: Snapshot, attack: ev.Attacked, correction: ev.Correction, caller: Caller
) -> ev.FixAsked:
    game = game_of(fight.game)
    if attack.inches is not None and not sees(fight, caller.id, attack.attacker):
        # They were not shown the range, so leaving it unticked asks for nothing.
        correction = replace(correction, range=correction.range or attack.range)
    wanted = []
    if correction.target not in (0, attack.target.id):
        wanted.append(f"the target was {find(fight, correction.target).name}")
    if (band := correction.range or "medium") != (attack.range or "medium"):
        wanted.append(f"{game.short_word if band == 'short' else band} range")
    if correction.cover != attack.cover:
        wanted.append("in cover" if correction.cover else "not in cover")
    if correction.charge != attack.charge:
        wanted.append("a charge" if correction.charge else "no charge")
    for modifier in game.modifiers:
        if (on := modifier.key in correction.modifiers) != (modifier.key in attack.modifiers):
            wanted.append(modifier.label if on else f"without {modifier.label}")
    if not wanted:
        raise UserError("That is how the attack was made. Tick what was different, then press Ask.")
    return ev.FixAsked(
        change=change.change,
        token=change.token,
        gist=str(attack),
        attacker=replace(attack.attacker, owner=attack.attacker.owner or change.author),
        target=attack.target,
        correction=correction,
        wanted=", ".join(wanted),
    )


def _differences(one: Combatant, other: Combatant) -> dict[str, Any]:
    values = ((field.name, getattr(other, field.name)) for field in fields(Combatant))
    return {name: value for name, value in values if value != getattr(one, name)}


def _turn_of(fight: Fight, combatant: Combatant) -> object:
    """How far its turn has got, which decides when a condition ends."""
    now = fight.combatants.get(combatant.id, combatant)
    return fight.round, now.entry == fight.turn, now.entry in fight.done, now.spent


def _depends(game: Game, event: ev.Event, was: Combatant, fixed: Combatant) -> bool:
    """Whether this later event might have gone otherwise, had the combatant been as fixed."""
    health = was.health != fixed.health
    losses = any(
        was.lost(x.stat) != fixed.lost(x.stat) for x in (was.track.losses if was.track else ())
    )
    guns = set(was.empty) ^ set(fixed.empty)
    contacts = set(was.contacts) ^ set(fixed.contacts)
    match event:
        case ev.Attacked(melee=True) if event.attacker.id == was.id and event.target.id in contacts:
            return True
        case ev.Attacked() if event.target.id == was.id:
            read = game.reads_differently("target", was, fixed)
            borne = (was.flags, was.conditions) != (fixed.flags, fixed.conditions)
            given = bool(event.result.gives) and borne
            return read or losses or given or (health and event.result.damage > 0)
        case ev.Attacked() if event.attacker.id == was.id:
            read = game.reads_differently("attacker", was, fixed)
            hurt = health and event.result.self_damage > 0
            return read or hurt or event.weapon in guns or (losses and event.melee)
        case ev.Harmed() if event.harm.who.id == was.id:
            return health
        case ev.Reloaded() if event.who.id == was.id:
            return event.weapon in guns
        case ev.Moved() if event.who.id == was.id:
            return losses
    return False


def _must_stay_as_it_is(was: Combatant, fixed: Combatant) -> None:
    if was.down != fixed.down:
        raise _too_late(f"that would change whether {was.name} is down")
    if was.track_full != fixed.track_full:
        raise _too_late(f"that would change whether {was.name}'s mount is down")


def _too_late(why: str) -> UserError:
    return UserError(
        f"Play has moved on, and {why}. Undo back to the attack and fix it there, or settle it "
        "with /damage or /heal.",
        "/undo",
    )
