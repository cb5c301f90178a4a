"""`/combatant add` and `/roster deploy`."""

import re
from dataclasses import dataclass, replace

from bot.encounter._rights import must_see
from bot.encounter.games import GAMES
from bot.encounter.scene import Action, Scene
from bot.encounter.sheets._joining import (
    enlist,
    must_be_free,
    own_group,
    pack,
    rival_groups,
    welcome,
)
from bot.encounter.sheets.drafts import check_options, features_of, given, sheet_from
from bot.encounter.state import Combatant, Sheet
from bot.errors import UserError
from bot.notation.draft import Draft
from bot.notation.names import fold, next_numbers, tidy, unnumbered

_COUNTED = re.compile(r"(.+) [x×] ?([0-9]{1,3})")
_STATS = re.compile(r"\S (AR|HP) ?[0-9]", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Add(Action):
    kind = "combatant add"
    draft: Draft
    player: int | None = None

    def apply(self, scene: Scene) -> None:
        check_options(scene.fight, self.draft)
        scene.open(features_of(self.draft))
        draft = self.draft
        if draft.count is None and (counted := _COUNTED.fullmatch(tidy(draft.name or ""))):
            draft = replace(draft, name=counted[1], count=int(counted[2]))
        welcome(scene, add_draft(scene, draft, self.player or scene.caller.id))
        if _STATS.search(draft.name or ""):
            scene.note("Stats in name are only part of the name. Give them as their own options.")


def add_draft(scene: Scene, draft: Draft, owner: int) -> list[Combatant]:
    sheet = sheet_from(draft, scene.game)
    others = pack(scene, sheet.name)
    if draft.count is None:
        must_be_free(sheet.name, (c.name for c in scene.fight.combatants.values()))
    if others and given(draft).keys() <= {"name", "count"}:
        must_see(scene, others[-1], "add to its group")
        sheet = replace(others[-1], name=sheet.name, group=None)  # more of the same
    elif others and draft.hidden is None:
        sheet = replace(sheet, hidden=any(c.hidden and c.owner == owner for c in others))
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
        check_options(scene.fight, Draft(side=self.side))
        owner = self.player or scene.caller.id
        joined = []
        for combatant in self.figures:
            sheet = sheet_from(
                replace(combatant, side=self.side or combatant.side), game, saved=True
            )
            group = sheet.group or (sheet.name if (combatant.count or 1) > 1 else None)
            sheet = replace(sheet, group=group and own_group(scene, group, owner, sheet.side))
            joined += enlist(
                scene, _renumbered(scene, sheet, combatant.count), combatant.count, owner
            )
        welcome(scene, joined)


def _renumbered(scene: Scene, sheet: Sheet, count: int | None) -> Sheet:
    taken = [*(c.name for c in scene.fight.combatants.values()), *rival_groups(scene)]
    if (count or 1) > 1 or fold(sheet.name) not in map(fold, taken):
        return sheet
    return replace(sheet, name=next_numbers(unnumbered(sheet.name)[0], taken, 1)[0])
