"""`/combatant add` and `/roster deploy`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from bot.errors import UserError, mending
from bot.fight.games import next_game
from bot.fight.games.game import Game
from bot.fight.queries.sides import Sides, side_key
from bot.fight.requests.editing import tell_edited
from bot.fight.sheets.carrying import mark_of
from bot.fight.sheets.drafts import read_options, revised, sheet_from, unhurt
from bot.fight.state import Combatant, Deployed, Fight, Sheet
from bot.fight.steps.change import Change, Request
from bot.fight.steps.finding import find
from bot.fight.steps.joining import add_draft, enlist, own_group, rival_groups, welcome
from bot.fight.steps.rights import must_edit
from bot.notation.declared import HP
from bot.notation.draft import WOUNDS, Draft
from bot.notation.names import fold, next_numbers, tidy, unnumbered

_COUNTED = re.compile(r"(.+) [x×] ?([0-9]{1,3})")
_TIED = ("name", *WOUNDS)
_MISFITS_SHOWN = 8


class Add(Request):
    kind = "combatant add"
    draft: Draft
    player: int | None = None
    stats: str | None = None

    def apply(self, change: Change) -> None:
        game, draft = read_options(change.fight, self.draft, self.stats, change.games)
        change.open(game=game)
        if draft.count is None and (counted := _COUNTED.fullmatch(tidy(draft.name or ""))):
            draft = replace(draft, name=counted[1], count=int(counted[2]))
        welcome(change, add_draft(change, draft, self.player or change.caller.id))
        if _has_stats(draft.name or "", game):
            change.note("Stats in name are only part of the name. Give them in stats.")


class Deploy(Request):
    kind = "roster deploy"
    slow = True
    roster: str
    game: str
    figures: tuple[Draft, ...]
    side: str | None = None
    player: int | None = None
    fresh: bool = False  # without the damage that it was saved with

    def apply(self, change: Change) -> None:
        change.open(game=(game := self._game(change)))
        self._must_fit(game, change.games.get(self.game))
        with mending("side", "Outlaws"):
            revised(Sheet(name=""), Draft(side=self.side), game)
        owner = self.player or change.caller.id
        joined, mark = [], mark_of(self.figures)
        for combatant in self.figures:
            sheet = sheet_from(combatant, game, saved=True)
            size = combatant.count or 1
            group = sheet.group or (sheet.name if size > 1 else None)
            names = next_numbers(sheet.name, (), size) if size > 1 else [sheet.name]
            own = [Deployed(self.roster, name, group, sheet.side, mark) for name in names]
            sheet = revised(sheet, Draft(side=self.side or None), game, saved=True)
            sheet = replace(sheet, group=group and own_group(change, group, owner, sheet.side))
            sheet = _renumbered(change, sheet, size)
            wounds = unhurt(combatant) if self.fresh else combatant
            joined += enlist(change, sheet, size, owner, wounds=wounds, deployed=own)
        welcome(change, joined)
        if ally := chance_ally(change.fight, joined):
            change.note(
                f"They were saved with the side {ally.side}, which another player is on here. "
                "So the two are allies."
            )

    def _game(self, change: Change) -> Game:
        """The channel's if that takes the roster, and else its own."""
        game = change.game if change.fight.settled else next_game(change.fight, change.games)
        if game.takes(self.game):
            return game
        if (own := change.games.get(self.game)) is None:
            raise game_has_gone(self.roster, self.game)
        if change.fight.settled and not (own.ready_made or game.ready_made):
            return game  # it may be this one under a new name, so its stats decide
        if change.fight.settled:
            raise UserError(
                f"{self.roster} is for {own.title}, and this fight is {game.title}.",
                f"/encounter start game:{own.title}",
            )
        return own

    def _must_fit(self, game: Game, own: Game | None) -> None:
        faults = []
        for figure in self.figures:
            try:
                sheet_from(figure, game, saved=True)
            except UserError:
                faults += [f"{figure.name}: {why}" for why in _misfits(figure, game)]
        if not faults:
            return
        if more := faults[_MISFITS_SHOWN:]:
            faults[_MISFITS_SHOWN:] = [f"And {len(more)} more."]
        if own is game or own is None:
            head, remedy = f"no longer fits {game.title}", f"/roster edit name:{self.roster}"
        else:
            head = f"doesn't fit {game.title} as it is played in this channel"
            remedy = f"/encounter start game:{own.title}"
        raise UserError("\n".join([f"{self.roster} {head}.", *faults]), remedy)


def game_has_gone(roster: str, game: str) -> UserError:
    return UserError(
        f"{roster} is for {game}, a game that this server no longer has. It is kept, and works "
        "again once a game of that name is imported.",
        "/game list",
        f"/roster export name:{roster}",
    )


def _misfits(figure: Draft, game: Game) -> list[str]:
    """What is wrong with each of its options or, if they are sound alone, with them together."""
    found: list[str] = []
    alone = (Draft.of(**{k: v}) for k, v in figure.options.items() if k not in _TIED)
    for draft in (*alone, figure):
        try:
            if draft is not figure or not found:
                sheet_from(replace(draft, name=figure.name), game, saved=True)
        except UserError as error:
            found.append(error.message)
    return found


class MakeRivals(Request):
    """One player's combatants leave the side that this one is on, for a side of their own."""

    kind = "rivals"
    per_combatant = True
    combatant: int
    deployed_in: int | None = None  # the round in which the caller deployed them, if they did

    def apply(self, change: Change) -> None:
        fight = change.running()
        one, sides = find(fight, self.combatant), Sides(fight)
        team = [c for c in fight.combatants.values() if sides.together(c, one)]
        leaving = [c for c in team if c.owner == one.owner]
        if not one.side or leaving == team:
            raise UserError(f"{one.name} no longer shares that side.", "/encounter show")
        if self.deployed_in != fight.round:
            for combatant in leaving:
                must_edit(change, combatant, "change its side")
        names = (f"{one.side[:54]} ({number})" for number in count(2))
        side = next(name for name in names if side_key(name) not in sides.keys.values())
        change.put(*(replace(c, side=side) for c in leaving))
        tell_edited(change, leaving)


def chance_ally(fight: Fight, joined: Sequence[Combatant]) -> Combatant | None:
    """A newcomer whose roster's side is one that only other players were on."""
    new = {c.id for c in joined}
    earlier = [c for c in fight.combatants.values() if c.id not in new and c.owner and not c.ai]
    for one in joined:
        if one.side and one.deployed and one.deployed.side == one.side and not one.ai:
            owners = {c.owner for c in earlier if side_key(c.side) == side_key(one.side)}
            if owners and one.owner not in owners:
                return one
    return None


def _has_stats(name: str, game: Game) -> bool:
    labels = "|".join(re.escape(s.labels[0]) for s in game.stats.values() if s.required or s is HP)
    return bool(re.search(rf"(?i)\S ({labels}) ?[0-9]", name))


def _renumbered(change: Change, sheet: Sheet, size: int) -> Sheet:
    taken = [*(c.name for c in change.fight.combatants.values()), *rival_groups(change)]
    if size > 1 or fold(sheet.name) not in map(fold, taken):
        return sheet
    return replace(sheet, name=next_numbers(unnumbered(sheet.name)[0], taken, 1)[0])
