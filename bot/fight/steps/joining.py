"""Bringing combatants into a fight, with their names, numbers and groups, and taking them out."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, zip_longest

from bot import limits
from bot.errors import UserError, quoted
from bot.fight.events import Left, SheetsChanged
from bot.fight.sheets.drafts import sheet_from, warnings_of, wounded
from bot.fight.state import Combatant, Deployed, Sheet, stats_of
from bot.fight.steps import passing
from bot.fight.steps.change import Change
from bot.fight.steps.rights import may_edit, must_edit, must_see
from bot.notation.draft import Draft
from bot.notation.names import (
    exact,
    fold,
    listed,
    next_numbers,
    unnumbered,
)
from bot.notation.programs import PROGRAMS, program_in


def pack(change: Change, name: str) -> list[Combatant]:
    """The combatants numbered under this name, as `Ripper 1` to `Ripper 4` are under `Ripper`."""
    split = ((c, *unnumbered(c.name)) for c in change.fight.combatants.values())
    return [c for c, base, number in split if number and c.group and fold(base) == fold(name)]


def enlist(
    change: Change,
    sheet: Sheet,
    count: int | None,
    owner: int | None,
    *,
    numbered: bool = False,
    wounds: Draft | None = None,
    deployed: Sequence[Deployed] = (),
) -> list[Combatant]:
    """Add one combatant, or a numbered pack. More of a pack goes on from its last number."""
    cast = change.fight.combatants.values()
    if len(cast) + (count or 1) > limits.COMBATANTS:
        raise UserError(
            f"A fight holds {limits.COMBATANTS} combatants, and this one has {len(cast)}. "
            "/combatant remove makes room."
        )
    if change.fight.mission and sheet.side is None:
        sheet = replace(sheet, side=_side_in_mission(change, sheet, owner))
    taken = [c.name for c in cast]
    names, group = [sheet.name], sheet.group
    if (others := pack(change, sheet.name)) or (count or 1) > 1 or numbered:
        base = unnumbered(others[0].name)[0] if others else sheet.name
        names = next_numbers(base, taken, count or 1)
        group = group or _group_of_pack(change, sheet, others, owner)
    else:
        must_be_free(sheet.name, [*taken, *rival_groups(change)])
    must_be_let_in(change, group)
    joined = []
    for name, own in zip_longest(names, deployed):
        stats = stats_of(replace(sheet, name=name, group=group))
        combatant = Combatant(**stats, id=change.new_id(), owner=owner, deployed=own)
        combatant = wounded(combatant, wounds) if wounds else combatant
        joined.append(with_its_entry(change, combatant, combatant.id))
        change.put(joined[-1])
    return joined


def _side_in_mission(change: Change, sheet: Sheet, owner: int | None) -> str | None:
    """A newcomer joins its owner's combatants, or else the only side of its kind."""
    alike = [c for c in change.fight.combatants.values() if c.ai == sheet.ai]
    sides = {c.side for c in alike if c.owner == owner} or {c.side for c in alike}
    if not (sides or sheet.ai) and change.fight.mission:
        sides = set(change.fight.mission.posts)
    return sides.pop() if len(sides) == 1 else None


def _group_of_pack(change: Change, sheet: Sheet, others: list[Combatant], owner: int | None) -> str:
    """More of a pack join its group if that is their owner's too, and else form their own."""
    for group in dict.fromkeys(c.group for c in reversed(others)):
        members = [c for c in _present(change) if c.group == group]
        if group and all(
            may_edit(change, c) and (owner is None or c.owner in (None, owner)) for c in members
        ):
            return group
    return own_group(change, sheet.name, owner, sheet.side)


def own_group(change: Change, group: str, owner: int | None, side: str | None) -> str:
    """A name for the group that no rival's has, since the two must not share a turn."""
    rivals = {
        fold(c.group)
        for c in _present(change)
        if c.group and ((c.owner, c.side) != (owner, side) or not may_edit(change, c))
    }
    names = (group, *(f"{group[:54]} ({number})" for number in range(2, len(rivals) + 2)))
    free = next(name for name in names if fold(name) not in rivals)
    if free != group:
        change.note(f"There is another group called {group}, so this one is {free}.")
    return free


def rival_groups(change: Change) -> list[str]:
    """Names that the caller's combatant can't have, or it would take the edits meant for them."""
    return [c.group for c in _present(change) if c.group and not may_edit(change, c)]


def must_be_let_in(change: Change, group: str | None) -> None:
    """A group shares its turn and its edits, so the caller must control all who are in it."""
    for member in _present(change):
        if group and member.group and fold(member.group) == fold(group):
            must_edit(change, member, "add to its group", f"group:New {member.group}"[:60])


def _present(change: Change) -> list[Combatant]:
    """The combatants that were in the fight before this request."""
    return [] if change.before.over else list(change.before.combatants.values())


def must_be_free(name: str, taken: Iterable[str]) -> None:
    if clash := next((other for other in taken if fold(other) == fold(name)), None):
        raise UserError(
            f"{clash} is already in the fight. Pick another name, or use /combatant edit.",
            f"name:New {clash}"[: len("name:") + limits.NAME],
        )


def with_its_entry(change: Change, combatant: Combatant, alone: int) -> Combatant:
    """In its group's place in the order if it has one, else in the entry `alone`."""
    others = [c for c in change.fight.combatants.values() if c.id != combatant.id and c.group]
    group = combatant.group and exact(combatant.group, (c.group or "" for c in others))
    phase = change.game.phase(combatant)
    mates = [c for c in others if c.group == group and not change.game.alternates]
    entry = next((c.entry for c in mates if change.game.phase(c) == phase), alone)
    return replace(combatant, group=group or combatant.group, entry=entry)


def welcome(change: Change, joined: Sequence[Combatant]) -> None:
    change.tell(SheetsChanged(how="joined", combatants=tuple(joined)))
    note_warnings(change, joined)
    note_labels(change, joined)
    passing.keep_order(change)


def take_out(change: Change, leaving: Sequence[Combatant], *, conceded: bool = False) -> None:
    for combatant in leaving:
        change.separate(combatant.id, change[combatant.id].contacts)
    gone = {c.id for c in leaving}
    staying = {id_: c for id_, c in change.fight.combatants.items() if id_ not in gone}
    removed = (
        *change.fight.removed,
        *(change[c.id] for c in leaving if c.deployed and not conceded),
    )
    change.update(replace(change.fight, combatants=staying, removed=removed[-limits.COMBATANTS :]))
    change.tell(Left(who=tuple(c.who for c in leaving), conceded=conceded))
    passing.keep_order(change)


def add_draft(change: Change, draft: Draft, owner: int) -> list[Combatant]:
    """Add what a command or a pasted line describes. A pack's bare name copies its last member."""
    sheet = sheet_from(draft, change.game)
    others = pack(change, sheet.name)
    if draft.count is None:
        must_be_free(sheet.name, (c.name for c in change.fight.combatants.values()))
    if others and draft.options.keys() <= {"name", "count"}:
        must_see(change, others[-1], "add to its group")
        sheet = replace(others[-1], name=sheet.name, group=None)  # more of the same
    elif others and draft.hidden is None:
        sheet = replace(sheet, hidden=any(c.hidden and c.owner == owner for c in others))
    return enlist(change, sheet, draft.count, owner, wounds=draft)


def note_warnings(change: Change, combatants: Iterable[Combatant]) -> None:
    """Once for each combatant or pack, and kept from those who can't see its numbers."""
    for _, run in groupby(combatants, lambda c: (unnumbered(c.name)[0], c.hidden)):
        for text in warnings_of(change.game, pack := list(run)):
            change.note(text, about=pack[0])


def note_labels(change: Change, combatants: Iterable[Combatant]) -> None:
    """Say which programs the bot won't run, and on a map what it takes the others for."""
    for text, one in {c.program: c for c in combatants if c.program}.items():
        if (program := program_in(text)) is None:
            runs = listed(list(PROGRAMS), "or")
            change.note(
                f"{quoted(text)} is a label for a person to follow. The bot runs {runs}.", about=one
            )
        elif program != text and change.fight.map:
            change.note(f"The bot runs {quoted(text)} as {program}.", about=one)
