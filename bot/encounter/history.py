"""Carrying out an action whole, and taking one back, doing it again or fixing it."""

from dataclasses import dataclass, replace

from bot.encounter._parties import fill_in
from bot.encounter.actions.attack import Attack
from bot.encounter.events import Decided, Fixed, Rewound, Standing, lead
from bot.encounter.outcome import verdict
from bot.encounter.scene import Action, Caller, Scene
from bot.encounter.state import Fight
from bot.errors import UserError
from bot.rules.pool import Range

_FIX = "the Fix that gave: "


@dataclass(frozen=True, slots=True)
class Replay:
    """What Fix needs: the attack, every die it drew, and the step of history it started from."""

    attack: Attack
    draws: dict[str, list[int]]
    base: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """A fight as one change left it."""

    fight: Fight
    change: int = 0  # its number in the log; 0 for the fight's opening
    token: int = 0  # the revision that last put it in force, which its buttons carry
    author: int | None = None
    gist: str = ""
    replay: Replay | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Correction:
    """The attack's settings as they should have been. Target 0 keeps a stat line."""

    target: int
    range: Range | None
    cover: bool
    charge: bool


def perform(scene: Scene, action: Action) -> None:
    before = scene.fight
    action.apply(scene)
    if scene.fates_changed and (now := verdict(scene.fight, before)) and now != verdict(before):
        scene.tell(Decided(outcome=now))


def gist(scene: Scene) -> str:
    fixed = any(isinstance(event, Fixed) for event in scene.events)
    return f"{_FIX * fixed}{lead(tuple(scene.events))}"


def rewind(now: Fight, then: Fight, change: Step, caller: Caller, *, redo: bool) -> Rewound:
    """Check that the caller may go from `now` to `then` across this change, and say what moves."""
    must_own(now, change, caller, "redo" if redo else "undo")
    standings = tuple(
        Standing(c.who, c.health)
        for id_, c in then.combatants.items()
        if id_ in now.combatants and now.combatants[id_].health != c.health
    )
    return Rewound(change=change.change, gist=change.gist, redo=redo, standings=standings)


def must_own(fight: Fight, change: Step, caller: Caller, verb: str) -> None:
    if caller.id != change.author and caller.id not in fight.gms:
        raise UserError(
            f"That change is somebody else's ({change.gist}). Only they or a GM can {verb} it.",
            "/encounter gm user:@you",
        )


def fix(scene: Scene, change: Step, replay: Replay, correction: Correction) -> None:
    """Do an attack again with other settings. The scene starts before it, and keeps its dice."""
    old = replay.attack
    _, first_target = old.parties(scene)
    same = correction.target in (0, first_target.combatant.id)
    if not same:
        fill_in(scene, first_target)  # stats given on the way are still true
    attack = replace(
        old,
        target=old.target if same else correction.target,
        range=correction.range,
        cover=correction.cover or None,
        charge=correction.charge or None,
    )
    scene.tell(Fixed(change=change.change, gist=change.gist.removeprefix(_FIX)))
    perform(scene, attack)
