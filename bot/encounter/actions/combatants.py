"""`/combatant add` and `/roster deploy`."""

import re
from dataclasses import dataclass, replace

from bot.encounter.actions.paste import Paste as Paste
from bot.encounter.games import GAMES
from bot.encounter.scene import Action, Scene
from bot.encounter.sheets._joining import (
    add_draft,
    enlist,
    own_group,
    rival_groups,
    welcome,
)
from bot.encounter.sheets.drafts import read_options, sheet_from
from bot.encounter.state import Sheet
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
    stats: str | None = None

    def apply(self, scene: Scene) -> None:
        game, draft = read_options(scene.fight, self.draft, self.stats)
        scene.open(game=game)
        if draft.count is None and (counted := _COUNTED.fullmatch(tidy(draft.name or ""))):
            draft = replace(draft, name=counted[1], count=int(counted[2]))
        welcome(scene, add_draft(scene, draft, self.player or scene.caller.id))
        if _STATS.search(draft.name or ""):
            scene.note("Stats in name are only part of the name. Give them in stats.")


@dataclass(frozen=True, kw_only=True)
class Deploy(Action):
    kind = "roster deploy"
    roster: str
    game: str
    figures: tuple[Draft, ...]
    side: str | None = None
    player: int | None = None
    fresh: bool = False  # without the wounds that it was saved with

    def apply(self, scene: Scene) -> None:
        game = GAMES[self.game]
        if scene.fight.settled and scene.game is not game:
            raise UserError(
                f"{self.roster} is for {game.title}, and this fight is {scene.game.title}.",
                f"/encounter start game:{game.title}",
            )
        scene.open(game=game)
        read_options(scene.fight, Draft(side=self.side))
        owner = self.player or scene.caller.id
        joined = []
        for combatant in self.figures:
            sheet = sheet_from(
                replace(combatant, side=self.side or combatant.side), game, saved=True
            )
            group = sheet.group or (sheet.name if (combatant.count or 1) > 1 else None)
            sheet = replace(sheet, group=group and own_group(scene, group, owner, sheet.side))
            sheet = _renumbered(scene, sheet, combatant.count)
            wounds = None if self.fresh else combatant
            joined += enlist(scene, sheet, combatant.count, owner, wounds=wounds)
        welcome(scene, joined)


def _renumbered(scene: Scene, sheet: Sheet, count: int | None) -> Sheet:
    taken = [*(c.name for c in scene.fight.combatants.values()), *rival_groups(scene)]
    if (count or 1) > 1 or fold(sheet.name) not in map(fold, taken):
        return sheet
    return replace(sheet, name=next_numbers(unnumbered(sheet.name)[0], taken, 1)[0])
