"""`/combatant add`, `paste`, `edit` and `remove`, and `/roster deploy`."""

import re
from dataclasses import dataclass, replace

from bot.encounter import turns
from bot.encounter._joining import enlist, must_be_free, pack, seated, welcome
from bot.encounter._rights import must_run, must_see
from bot.encounter.events import Left, Written
from bot.encounter.finding import find_group
from bot.encounter.games import GAMES
from bot.encounter.scene import Action, Question, Scene
from bot.encounter.sheets import features_of, given, revised, sheet_from
from bot.encounter.state import Combatant, Fight, Sheet
from bot.errors import UserError, quoted
from bot.notation.draft import Draft
from bot.notation.names import exact, fold, next_numbers, read_name, tidy, unnumbered
from bot.notation.posse import read_posse

_COUNTED = re.compile(r"(.+) [x×] ?([0-9]{1,3})")
_STATS = re.compile(r"\S (AR|HP) ?[0-9]", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Add(Action):
    kind = "combatant add"
    draft: Draft
    player: int | None = None

    def apply(self, scene: Scene) -> None:
        scene.open(features_of(self.draft))
        draft = self.draft
        if draft.count is None and (counted := _COUNTED.fullmatch(tidy(draft.name or ""))):
            draft = replace(draft, name=counted[1], count=int(counted[2]))
        welcome(scene, _added(scene, draft, self.player or scene.caller.id))
        if _STATS.search(draft.name or ""):
            scene.note("Stats in name are only part of the name. Give them as their own options.")


@dataclass(frozen=True, kw_only=True)
class Paste(Action):
    kind = "combatant paste"
    text: str

    def apply(self, scene: Scene) -> None:
        try:
            self._add_all(scene)
        except UserError as error:
            # Closing the box threw the text away, so the refusal keeps it.
            choices = [("Edit the text", self)]
            raise Question(error.message, *error.examples, choices=choices) from None

    def _add_all(self, scene: Scene) -> None:
        drafts = read_posse(self.text)
        scene.open(feature for draft in drafts for feature in features_of(draft))
        joined = []
        for draft in drafts:
            try:
                joined += _added(scene, draft, scene.caller.id)
            except UserError as error:
                message = f"{quoted(draft.name or '')}: {error.message}"
                raise UserError(message, *error.examples) from None
        welcome(scene, joined)


def _added(scene: Scene, draft: Draft, owner: int) -> list[Combatant]:
    sheet = sheet_from(draft, scene.game)
    others = pack(scene, sheet.name)
    if draft.count is None:
        must_be_free(sheet.name, (c.name for c in scene.fight.combatants.values()))
    if others and given(draft).keys() <= {"name", "count"}:
        must_see(scene, others[-1], "add to its group")
        sheet = replace(others[-1], name=sheet.name, group=None)  # more of the same
    elif others and draft.hidden is None:
        sheet = replace(sheet, hidden=any(c.hidden and c.owner == owner for c in others))
    if others and sheet.group is None:
        theirs = [c.group for c in others if c.owner in (None, owner)]
        group = theirs[-1] if theirs else _own_group(scene.fight, sheet.name, owner, sheet.side)
        sheet = replace(sheet, group=group)
    return enlist(scene, sheet, draft.count, owner)


@dataclass(frozen=True, kw_only=True)
class Deploy(Action):
    kind = "roster deploy"
    roster: str
    game: str
    figures: tuple[Draft, ...]
    side: str | None = None
    player: int | None = None

    def apply(self, scene: Scene) -> None:
        game = GAMES[self.game]
        if scene.fight.settled and scene.game is not game:
            raise UserError(
                f"{self.roster} is for {game.title}, and this fight is {scene.game.title}.",
                f"/encounter start game:{game.title}",
            )
        scene.open(sorted(game.features))
        owner = self.player or scene.caller.id
        present = scene.fight
        joined = []
        for figure in self.figures:
            sheet = sheet_from(replace(figure, side=self.side or figure.side), game)
            group = sheet.group or (sheet.name if (figure.count or 1) > 1 else None)
            sheet = replace(sheet, group=group and _own_group(present, group, owner, sheet.side))
            joined += enlist(scene, _renumbered(scene, sheet, figure.count), figure.count, owner)
        welcome(scene, joined)


def _own_group(fight: Fight, group: str, owner: int, side: str | None) -> str:
    """A rival's pack of the same name must not share a turn with this one."""
    cast = fight.combatants.values()
    rivals = {fold(c.group) for c in cast if c.group and (c.owner, c.side) != (owner, side)}
    names = (group, *(f"{group[:54]} ({number})" for number in range(2, len(rivals) + 2)))
    return next(name for name in names if fold(name) not in rivals)


def _renumbered(scene: Scene, sheet: Sheet, count: int | None) -> Sheet:
    taken = [c.name for c in scene.fight.combatants.values()]
    if (count or 1) > 1 or fold(sheet.name) not in map(fold, taken):
        return sheet
    return replace(sheet, name=next_numbers(unnumbered(sheet.name)[0], taken, 1)[0])


@dataclass(frozen=True, kw_only=True)
class Edit(Action):
    kind = "combatant edit"
    combatant: str
    draft: Draft
    player: int | None = None
    mounted: bool | None = None

    def apply(self, scene: Scene) -> None:
        fight = scene.running(*given(self))
        found = find_group(fight, self.combatant)
        if not given(self.draft) and self.player is None and self.mounted is None:
            raise UserError(
                "Say what to change.", f"/combatant edit combatant:{found[0].name} hp:10"
            )
        for combatant in found:
            must_run(scene, combatant, "edit")
        by_group = exact(self.combatant, [found[0].name]) is None and exact(
            self.combatant, [found[0].group or ""]
        )
        edited = [self._edited(scene, c) for c in found]
        if self.draft.name is not None:
            edited = self._renamed(fight, edited, bool(by_group))
        # A whole entry that stays together keeps its place; one that breaks away needs a new one.
        together = len(fight.members(found[0].entry)) == len(found)
        scene.put(*(replace(c, group=None) for c in found))
        for old, new in zip(found, edited, strict=True):
            same_phase = scene.game.phase(old) == scene.game.phase(new)
            keeps = same_phase and together and old.entry == found[0].entry
            keeps = keeps and (new.group is not None or old is found[0])
            new = seated(scene, new, old.entry if keeps else scene.new_id())
            scene.put(replace(new, contacts=scene[old.id].contacts))
        scene.fates_changed = True
        scene.tell(Written(how="edited", combatants=tuple(scene[c.id] for c in found)))
        turns.keep_order(scene)

    def _edited(self, scene: Scene, old: Combatant) -> Combatant:
        new = revised(old, replace(self.draft, name=None), scene.game)
        # A hidden combatant needs someone who can see it.
        owner = self.player or old.owner or (scene.caller.id if new.hidden else None)
        new = replace(
            new, empty=_still_empty(old, new), owner=owner, marks=new.marks if new.track else 0
        )
        if self.mounted is None:
            return new
        if not new.has_mount:
            example = f"/combatant edit combatant:{old.name} mount:King mount_melee:4"
            raise UserError(f"{old.name} has no mount.", example)
        if self.mounted and new.track_full:
            example = f"/heal target:{old.name} amount:1 part:mount"
            raise UserError(f"{new.mount_name} is down.", example)
        return replace(new, dismounted=not self.mounted)

    def _renamed(self, fight: Fight, edited: list[Combatant], by_group: bool) -> list[Combatant]:
        name = read_name(self.draft.name or "")
        ids = {c.id for c in edited}
        taken = [c.name for c in fight.combatants.values() if c.id not in ids]
        if not by_group:
            must_be_free(name, taken)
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


def _still_empty(old: Combatant, new: Combatant) -> tuple[str, ...]:
    """By name. A gun that became a brace, or the reverse, passes its R to the first of them."""
    guns = {fold(weapon.name): weapon.name for weapon in new.weapons if weapon.reload is not None}
    names = ((name, f"{name} 1", name.removesuffix(" 1")) for name in old.empty)
    found = (next((guns[fold(n)] for n in forms if fold(n) in guns), None) for forms in names)
    return tuple(dict.fromkeys(filter(None, found)))


@dataclass(frozen=True, kw_only=True)
class Remove(Action):
    kind = "combatant remove"
    combatant: str

    def apply(self, scene: Scene) -> None:
        leaving = find_group(scene.running(), self.combatant)
        for combatant in leaving:
            must_run(scene, combatant, "remove")
            scene.separate(combatant.id, scene[combatant.id].contacts)
        gone = {c.id for c in leaving}
        staying = {id_: c for id_, c in scene.fight.combatants.items() if id_ not in gone}
        scene.update(replace(scene.fight, combatants=staying))
        scene.fates_changed = True
        scene.tell(Left(who=tuple(c.who for c in leaving)))
        turns.keep_order(scene)
