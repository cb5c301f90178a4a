"""From a typed name, or none at all, to the combatant that is meant."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.errors import AmbiguousName, UserError, mending
from bot.fight.queries.sides import Sides
from bot.fight.queries.whos_up import ATTACK, Timing, who_is_up
from bot.fight.state import Combatant, Fight, Objective, handle
from bot.fight.steps.change import Change, Question, Ref, Request
from bot.fight.steps.rights import is_gm, is_theirs, must_run
from bot.notation.lists import read_names
from bot.notation.names import exact, fold, listed, pick

_AND = re.compile(r" (?:and|&) ", re.IGNORECASE)


def find(fight: Fight, ref: Ref) -> Combatant:
    if isinstance(ref, int):
        if ref not in fight.combatants:
            raise UserError("That combatant has left the fight.", "/initiative show")
        return fight.combatants[ref]
    named = {c.name: c for c in fight.combatants.values()}
    riders = {c.mount: c.name for c in named.values() if c.mount and not c.hidden}
    if riders and not exact(ref, named) and (mount := exact(ref, riders)):
        raise UserError(
            f"{mount} is the mount of {riders[mount]}, and the two are one combatant. "
            f"It attacks as attacker:{riders[mount]} weapon:{mount}, and /damage and /heal reach "
            f"it as target:{riders[mount]} part:mount."
        )
    return named[pick(ref, list(named), "combatant", "/initiative show")]


def find_group(fight: Fight, ref: Ref) -> list[Combatant]:
    """One combatant or, for a group's name, all its members."""
    cast = fight.combatants.values()
    if isinstance(ref, str) and exact(ref, (c.name for c in cast)) is None:
        groups = [c.group for c in cast if c.group]
        group, singular = exact(ref, groups), exact(re.sub(r"(?i)s\s*$", "", ref), groups)
        if group is None and singular is not None and not _names_one(fight, ref):
            group = singular
        if group is not None:
            return [c for c in cast if c.group == group]
    return [find(fight, ref)]


def find_several(fight: Fight, typed: str, option: str) -> list[Combatant]:
    """Combatants and groups with commas between, each combatant once."""
    cast = fight.combatants.values()
    known = [name for c in cast for name in (c.name, c.group) if name]
    start = fold(typed)
    if exact(typed, known) or any(fold(name).startswith(start) for name in known):
        return find_group(fight, typed)
    if not any(_AND.search(name) for name in known):
        typed = _AND.sub(", ", typed)
    with mending(option, ", ".join(c.name for c in list(cast)[:2])):
        names = read_names(typed)
    found: dict[int, Combatant] = {}
    for name, count in names:
        members = find_group(fight, name)
        if count is not None:
            raise UserError(
                f"A count doesn't say which of {name} are meant. Name each one.",
                f"{option}:{', '.join(c.name for c in members[:count])}",
            )
        found |= {c.id: c for c in members}
    return list(found.values())


def _names_one(fight: Fight, typed: str) -> bool:
    """Whether it is short for one combatant, which wins over reading it as a group's plural."""
    with suppress(UserError):
        return bool(find(fight, typed))
    return False


def find_objective(fight: Fight, ref: Ref) -> Objective:
    named = {objective.name: objective for objective in fight.objectives}
    if isinstance(ref, str):
        return named[pick(ref, list(named), "objective", "/initiative show")]
    for name, objective in named.items():
        if handle(name) == ref:
            return objective
    raise UserError("That objective has been removed.", "/initiative show")


def likely_actor(
    change: Change, action: str, fits: Callable[[Combatant], bool] = lambda _: True
) -> Combatant | None:
    """The caller's combatant that an action with no name goes to."""
    fight, caller = change.fight, change.caller.id

    def is_meant(c: Combatant) -> bool:
        by_itself = fight.plays_itself(c) and c.owner != caller
        return is_theirs(change, c) and not by_itself and fits(c)

    return who_is_up(fight).default(action, is_meant, caller)


def likely_attacker(change: Change, target: Combatant | None) -> Combatant | None:
    """As `likely_actor`, but never one on the target's side."""
    sides = Sides(change.fight)
    return likely_actor(change, ATTACK, lambda c: not (target and sides.together(c, target)))


def who_acts(
    change: Change, question: str, request: Request, option: str, fits: Callable[[Combatant], bool]
) -> UserError:
    """The refusal when no actor is obvious, with a button for each that the caller could name."""
    standing = [c for c in change.fight.combatants.values() if not c.down and fits(c)]
    theirs = [c for c in standing if is_theirs(change, c)] or [c for c in standing if is_gm(change)]
    if not theirs:
        return UserError(f"{question} You have no combatant of your own to do it with.")
    if change.game.alternates and change.fight.round:
        up = who_is_up(change.fight)
        due = {c.id for c, when in up.due() if up.choosing or when is not Timing.NOW}
        theirs = [c for c in theirs if c in up.choice] or [c for c in theirs if c.id in due]
        if not theirs:
            return UserError(
                f"None of yours can do that now. It is {up.awaited}.", "/initiative show"
            )
    return Question(
        f"{question} Name {listed([c.name for c in theirs], 'or')}.",
        f"{option}:{theirs[0].name}",
        choices=[(c.name, with_option(request, option, c.id)) for c in theirs],
    )


def or_another(
    change: Change, refusal: Question, request: Request, actor: Combatant, action: str, verb: str
) -> Question:
    """The refusal of an action with no name, and a button for the caller's next who could."""
    up = who_is_up(change.before)
    others = (c for c in up.could_act() if c.id != actor.id and is_theirs(change, c))
    if (other := next((c for c in others if action in up.options(c)), None)) is None:
        return refusal
    instead = f"{other.name} {verb}", with_option(request, "combatant", other.id)
    return Question(refusal.message, f"combatant:{other.name}", choices=[instead, *refusal.choices])


def with_option(request: Request, option: str, value: Any) -> Request:
    return replace(request, **{option: value})


def which_one(request: Request, unclear: AmbiguousName) -> UserError:
    """The refusal of a name that fits several, with a button for each."""
    texts = {name: value for name, value in request.given.items() if isinstance(value, str)}
    holding = [option for option, text in texts.items() if unclear.typed in text]
    if not holding:
        return unclear
    option = min(holding, key=lambda option: len(texts[option]))
    mended = {name: _with_name(texts[option], unclear.typed, name) for name in unclear.candidates}
    return Question(
        unclear.message,
        f"{option}:{mended[unclear.candidates[0]]}",
        choices=[(name, with_option(request, option, text)) for name, text in mended.items()],
    )


def _with_name(text: str, typed: str, name: str) -> str:
    """In a list, the whole item is replaced, and not the same letters in an earlier one."""
    item = re.search(rf"(?:^|[,;])\s*({re.escape(typed)})\s*(?:$|[,;])", text)
    start = item.start(1) if item else text.index(typed)
    return text[:start] + name + text[start + len(typed) :]


def require_controlled(change: Change, ref: Ref) -> Combatant:
    """A combatant that the caller may run."""
    combatant = find(change.fight, ref)
    must_run(change, combatant)
    return combatant
