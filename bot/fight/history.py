"""Carrying out a request whole, and taking one back, doing it again or fixing it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.errors import AmbiguousName, UserError
from bot.fight import events as ev
from bot.fight.events import Correction as Correction
from bot.fight.queries.outcome import verdict
from bot.fight.requests.attack import Attack
from bot.fight.requests.reserves import Secret, apply_from_hiding
from bot.fight.state import Fight
from bot.fight.steps.arriving import bring_on_due
from bot.fight.steps.attack_setup import AttackSetup
from bot.fight.steps.change import Caller, Change, Postponed, Question, Request
from bot.fight.steps.finding import which_one
from bot.fight.steps.parties import fill_in
from bot.fight.steps.placing import settle


@dataclass(frozen=True, slots=True)
class Replay:
    """What Fix needs: the attack, every die it drew, and the snapshot that it started from."""

    attack: Attack
    draws: dict[str, list[int]]
    base: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Snapshot:
    """A fight as one change left it."""

    fight: Fight
    change: int = 0  # its number in the log; 0 for the fight's opening
    token: int = 0  # the revision at which it last became current, which its buttons carry
    author: int | None = None
    gist: str = ""
    replay: Replay | None = None


def perform(change: Change, request: Request) -> None:
    before = change.fight
    try:
        with suppress(Postponed):
            if before.reserves:
                apply_from_hiding(change, request)
            else:
                request.apply(change)
    except AmbiguousName as unclear:
        if isinstance(request, Secret):  # a button's answer would be public
            raise UserError(unclear.message, "/ambush list") from None
        raise which_one(request, unclear) from None
    if isinstance(request, Secret):
        return
    if before.claim and change.changed and change.fight.claim is before.claim:
        change.update(replace(change.fight, claim=None))
    settle(change, before)
    decided = any(isinstance(event, ev.Decided | ev.Ended) for event in change.events)
    if change.opening or change.fight is before or change.fight.over or decided:
        return
    if change.fight.reserves:
        bring_on_due(change, before)
    if (now := verdict(change.fight, before)) and now != verdict(before):
        change.tell(ev.Decided(outcome=now))


def done_keys(events: Sequence[ev.Event]) -> Iterator[str]:
    """The done keys of the buttons that these events spend. See `Request.done_key`."""
    for event in () if ev.is_late_fix(events) else events:
        match event:
            case ev.Attacked() if event.attacker.id and event is ev.lead(events):
                yield f"attack:{event.attacker.id}"
                if event.aim:
                    yield f"aim:{event.attacker.id}"
            case ev.Acted():
                yield f"{event.action}:{event.who.id}"
            case ev.Moved():
                yield f"move:{event.who.id}"
            case ev.Reloaded():
                yield f"reload:{event.who.id}"
            case ev.Disengaged():
                yield f"disengage:{event.who.id}"
            case ev.Taken():
                yield from (f"take:{who.id}" for who in event.who)
            case ev.Ordered(how="rolled" | "late"):
                yield "order"
            case ev.Ended() | ev.Fixed() | ev.Rewound():  # the last two may reopen the fight
                yield "end"


def replay_of(request: Request, change: Change, base: int) -> Replay | None:
    """How to make an attack again, with the attacker and the weapon that it turned out to have."""
    if not isinstance(request, Attack) or not isinstance(
        made := ev.lead(change.events), ev.Attacked
    ):
        return None
    if made.attacker.id in {*change.fight.arrived.values()} - change.before.combatants.keys():
        return None  # it came out of hiding to attack, so the fight before has no such attacker
    attacker = (made.attacker.id or None) if request.attacker is None else request.attacker
    weapon = made.weapon if request.weapon is None else request.weapon
    moved_to = next(
        (event.path[-1] for event in change.events if isinstance(event, ev.Moved)), None
    )
    again = replace(request, attacker=attacker, weapon=weapon, refit=True, moved_to=moved_to)
    return Replay(again, change.draws, base)


def rewind(
    now: Fight,
    then: Fight,
    change: Snapshot,
    caller: Caller,
    *,
    redone: tuple[ev.Event, ...],
    undid: bool,
) -> ev.Rewound:
    """Check that the caller may go from `now` to `then` across this change, and say what moves.

    A redo is given the events of its change, and whether it was a rival who `undid` it.
    """
    if caller.id not in change.fight.undoers or (redone and not undid):
        must_own(now, change, caller, "redo" if redone else "undo")
    standings = tuple(
        ev.Standing(c.who, c.health)
        for id_, c in then.combatants.items()
        if id_ in now.combatants and now.combatants[id_].health != c.health
    )
    return ev.Rewound(
        change=change.change,
        gist=change.gist,
        redo=bool(redone),
        standings=standings,
        restored=tuple(event for event in redone if isinstance(event, ev.Restorable)),
    )


def owns(fight: Fight, change: Snapshot, caller: Caller) -> bool:
    return caller.id == change.author or caller.id in fight.gms


def must_own(fight: Fight, change: Snapshot, caller: Caller, verb: str) -> None:
    if not owns(fight, change, caller):
        raise UserError(
            f"That change is somebody else's ({change.gist}). Only they or a GM can {verb} it."
        )


def fix(
    change: Change, number: int, events: Sequence[ev.Event], old: Attack, correction: Correction
) -> Attack:
    """Do an attack again with other settings. The change starts before it, and keeps its dice."""
    attack = corrected(change, old, correction)
    made = ev.lead(events)
    first = made.target.id if isinstance(made, ev.Attacked) else 0
    spared = 0 if correction.target in (0, first) else first
    change.tell(ev.Fixed(change=number, gist=str(made), spared=spared))
    try:
        perform(change, attack)
    except Question as refusal:  # its button would make a second attack
        raise UserError(refusal.why) from None
    if isinstance(made, ev.Attacked) and made.again:
        change.events = [
            replace(e, again=True) if isinstance(e, ev.Attacked) else e for e in change.events
        ]
    return attack


def repeat(change: Change, attack: Attack, made: ev.Attacked) -> None:
    """Do an attack again as it was `made`. The change starts before it, and keeps its dice."""
    if made.inches is not None:  # what the map measured is in none of its options
        cover, charge = made.cover or None, made.charge or None
        attack = replace(attack, range=made.range, cover=cover, charge=charge)
    perform(change, attack)
    again = ev.lead(change.events)
    if not isinstance(again, ev.Attacked) or _outcome(again) != _outcome(made):
        raise UserError(
            "That attack was made before the bot was upgraded, and would now go otherwise. "
            "Settle it with /damage or /heal."
        )


def _outcome(made: ev.Attacked) -> object:
    """Without its words, which another release may put otherwise."""
    result = made.result
    effects = result.damage, result.emptied, result.self_damage, result.gives
    return [throw.dice for throw in result.throws], effects


def corrected(change: Change, old: Attack, correction: Correction) -> Attack:
    """The attack that a Fix would make, on a change that starts before the old one."""
    setup = AttackSetup(change, old)
    old, first_target = setup.attack, setup.target
    same = correction.target in (0, first_target.combatant.id)
    if not same:
        fill_in(change, first_target)  # stats given on the way are still true
    return replace(
        old,
        target=old.target if same else correction.target,
        range=correction.range,
        cover=correction.cover or None,
        charge=correction.charge or None,
        modifiers=", ".join(correction.modifiers) or None,
        weapon_kind=old.likely_kind,
    )
