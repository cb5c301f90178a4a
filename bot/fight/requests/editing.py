"""`/combatant edit` and `remove`."""

from collections.abc import Sequence
from dataclasses import replace

from bot.errors import UserError
from bot.fight.events import Difference, SheetsChanged
from bot.fight.games import needs
from bot.fight.games.game import Game
from bot.fight.sheets.drafts import draft_of, read_options, revised
from bot.fight.state import Combatant, Fight, Who
from bot.fight.steps import passing
from bot.fight.steps.change import Change, Request
from bot.fight.steps.finding import find_group
from bot.fight.steps.joining import (
    must_be_free,
    must_be_let_in,
    note_labels,
    note_warnings,
    take_out,
    with_its_entry,
)
from bot.fight.steps.rights import must_edit, must_keep_table
from bot.notation.draft import NOTES, Draft
from bot.notation.names import exact, fold, read_name, unnumbered


class Edit(Request):
    kind = "combatant edit"
    combatant: str
    draft: Draft
    player: int | None = None
    mounted: bool | None = None
    stats: str | None = None

    def apply(self, change: Change) -> None:
        if self.draft.options.keys() == {NOTES} and self.given.keys() == {"combatant", "draft"}:
            self._write_notes(change)
            return
        fight = change.running(*needs.of_options(self.given))
        found = find_group(fight, self.combatant)
        if not self.draft.options and self.given.keys() == {"combatant", "draft"}:
            raise UserError("Say what to change.", "hp:10")
        for combatant in found:
            must_edit(change, combatant, "edit it")
        _, draft = read_options(fight, self.draft, self.stats)
        by_group = exact(self.combatant, [found[0].name]) is None and exact(
            self.combatant, [found[0].group or ""]
        )
        edited = [self._edited(change, c, draft) for c in found]
        if self.draft.name is not None:
            edited = self._renamed(fight, edited, bool(by_group))
        _regroup(change, found, list(map(_known_to_its_roster, found, edited)))
        tell_edited(change, found)
        if draft.stats:
            note_warnings(change, edited)
        if draft.program is not None:
            note_labels(change, edited)
        passing.keep_order(change)

    def _write_notes(self, change: Change) -> None:
        found = find_group(change.running_or_ended(), self.combatant)
        for combatant in found:
            must_edit(change, combatant, "edit it")
            change.put(revised(combatant, self.draft, change.game))
        tell_edited(change, found)

    def _edited(self, change: Change, old: Combatant, draft: Draft) -> Combatant:
        new = revised(old, replace(draft, name=None), change.game)
        # A hidden combatant needs someone who can see it.
        owner = self.player or old.owner or (change.caller.id if new.hidden else None)
        new = replace(
            new,
            empty=_still_empty(change.game, old, new),
            owner=owner,
            marks=new.marks if new.track else 0,
        )
        if not new.has_mount or self._is_new_mount(old, new):
            new = replace(new, dismounted=False, marks=0 if new.has_mount else new.marks)
        if self.mounted is None:
            return new
        if not new.has_mount:
            raise UserError(f"{old.name} has no mount.", "mount:Its name")
        if self.mounted and new.track_full:
            example = f"/heal target:{old.name} amount:1 part:mount"
            raise UserError(f"{new.mount_name} is down.", example)
        return replace(new, dismounted=not self.mounted)

    def _is_new_mount(self, old: Combatant, new: Combatant) -> bool:
        """Another name for a mount that is being ridden only renames it, unless it has a track."""
        renamed = old.has_mount and new.mount and fold(new.mount) != fold(old.mount or "")
        return bool(renamed) and (not old.mounted or self.draft.track is not None)

    def _renamed(self, fight: Fight, edited: list[Combatant], by_group: bool) -> list[Combatant]:
        name = read_name(self.draft.name or "")
        ids = {c.id for c in edited}
        taken = [c.name for c in fight.combatants.values() if c.id not in ids]
        if not by_group:
            # A name would win over a group's, and take the edits meant for that.
            groups = {c.group for c in fight.combatants.values()} - {edited[0].group}
            must_be_free(name, [*taken, *filter(None, groups)])
            return [replace(edited[0], name=name)]
        # Members keep their numbers, which are on the miniatures, and any names of their own.
        renamed = []
        for combatant in edited:
            base, number = unnumbered(combatant.name)
            old_group = fight.combatants[combatant.id].group or ""
            numbered = number is not None and fold(old_group).startswith(fold(base))
            taken.append(f"{name} {number}" if numbered else combatant.name)
            must_be_free(taken[-1], taken[:-1])
            group = name if self.draft.group is None else combatant.group
            renamed.append(replace(combatant, name=taken[-1], group=group))
        return renamed


def _known_to_its_roster(old: Combatant, new: Combatant) -> Combatant:
    """A name, group or side that its player gives it is its own, and so is saved with it."""
    names = {key: getattr(new, key) for key in ("name", "group", "side")}
    given_ = {key: name for key, name in names.items() if name != getattr(old, key)}
    return replace(new, deployed=new.deployed and replace(new.deployed, **given_))


def _regroup(change: Change, found: list[Combatant], edited: list[Combatant]) -> None:
    """Write the edited sheets, each in the entry that it now belongs to."""
    # A whole entry that stays together keeps its place; one that breaks away needs a new one.
    together = len(change.fight.members(found[0].entry)) == len(found)
    rolled = {entry.id for entry in change.fight.order if entry.rolls}
    change.put(*(replace(c, group=None) for c in found))
    for old, new in zip(found, edited, strict=True):
        if fold(new.group or "") != fold(old.group or ""):
            must_be_let_in(change, new.group)
        same_phase = change.game.phase(old) == change.game.phase(new)
        keeps = same_phase and together and old.entry == found[0].entry
        keeps = keeps and (new.group is not None or old is found[0])
        alone = old.entry if keeps or change.game.alternates else change.new_id()
        new = with_its_entry(change, new, alone)
        change.put(replace(new, contacts=change[old.id].contacts))
        if new.entry != old.entry and new.entry in rolled:
            must_keep_table(change, "move a combatant to another group's place in the order")
        elif new.entry == alone != old.entry and old.entry in rolled:
            passing.split_off(change, alone, old.entry)


def _still_empty(game: Game, old: Combatant, new: Combatant) -> tuple[str, ...]:
    """By name. A gun that became a brace, or the reverse, passes its R to the first of them."""
    guns = {fold(weapon.name): weapon.name for weapon in new.weapons if game.can_empty(weapon)}
    names = ((name, f"{name} 1", name.removesuffix(" 1")) for name in old.empty)
    found = (next((guns[fold(n)] for n in forms if fold(n) in guns), None) for forms in names)
    return tuple(dict.fromkeys(filter(None, found)))


class Remove(Request):
    kind = "combatant remove"
    combatant: str

    def apply(self, change: Change) -> None:
        leaving = find_group(change.running(), self.combatant)
        for combatant in leaving:
            must_edit(change, combatant, "remove it")
        take_out(change, leaving)


def tell_edited(change: Change, old: Sequence[Combatant]) -> None:
    """How these have changed, with one difference for all who changed alike."""
    new = tuple(change[c.id] for c in old)
    alike: dict[tuple[str, bool], list[Who]] = {}
    for was, now in zip(old, new, strict=True):
        if text := "; ".join(_changes(change.game, was, now)):
            who = replace(now.who, hidden=was.hidden or now.hidden)
            alike.setdefault((text, who.hidden), []).append(who)
    differences = tuple(Difference(tuple(cast), text) for (text, _), cast in alike.items())
    change.tell(SheetsChanged(how="edited", combatants=new, differences=differences))


def _changes(game: Game, was: Combatant, now: Combatant) -> list[str]:
    old, new = (draft_of(c, game.notation).options | {"mounted": c.mounted} for c in (was, now))
    changes = []
    for key in old | new:
        if word := game.notation.traits.get(key):
            changes += [word if key in new else f"no longer {word}"] * (
                (key in old) != (key in new)
            )
            continue
        stat, values = game.notation.combatant.get(key), (old.get(key), new.get(key))
        label = (
            stat.labels[0] if stat and stat.labels and not stat.written else key.replace("_", " ")
        )
        if any(isinstance(value, bool) for value in values):
            changes += [label if values[1] else f"no longer {label}"] * (values[0] != values[1])
        elif values[0] != values[1]:
            unset = stat.default if stat and stat.default is not None else "none"
            changes.append(f"{label} {' → '.join(str(unset if v is None else v) for v in values)}")
    return changes + ["another player runs it"] * (was.owner != now.owner)
