"""`/mission start`, and taking a mission's combatants."""

from dataclasses import replace

from bot.errors import UserError
from bot.fight.events import Noted, Placed, SheetsChanged, Started, Taken
from bot.fight.games import Games, game_named, next_game
from bot.fight.games.game import Game
from bot.fight.missions.file import MissionFile, game_in, missions_for, read_mission
from bot.fight.missions.posse import Posse, bring
from bot.fight.missions.setup import set_up
from bot.fight.requests.encounter import must_be_free_to_start
from bot.fight.state import Combatant, Fight
from bot.fight.steps.change import Change, Request
from bot.fight.steps.finding import find
from bot.fight.steps.placing import tell_placed
from bot.notation.names import pick


class StartMission(Request):
    """A ready-made one by its `name`, or a file's `text`. With neither, the first of its
    game's. It is played by the `game` named, else the channel's if that takes it, else its own."""

    kind = "mission"
    slow = True
    name: str | None = None
    text: str | None = None
    game: str | None = None
    confirmed: bool = False
    author: int | None = None  # of a saved mission, whose text this is
    key: str = ""  # likewise; see `Mission.key`
    posse: Posse | None = None  # to play it with, in place of its own players

    def apply(self, change: Change) -> None:
        games = change.games
        game = game_named(self.game, games) if self.game else next_game(change.fight, games)
        if self.posse and not (self.game or game.takes(self.posse.game)):
            game = games.get(self.posse.game, game)
        file = (
            self._ready_made(game, games) if self.text is None else read_mission(self.text, games)
        )
        own = game_in(file, games)
        if not self.game and (file.game_file or not game.takes(own.key)):
            game = own
        try:
            ready = set_up(file, change.caller.id, change.fight.rules, change.next_id, game)
        except UserError as error:
            if game is own:
                raise
            misfit = f"{file.name} is for {own.title}, and doesn't fit {game.title}."
            raise UserError(f"{misfit} {error.message}", f"game:{own.title}") from None
        ready.games = games
        self.recast(ready, change.before)
        must_be_free_to_start(change, None if self.confirmed else replace(self, confirmed=True))
        change.next_id = ready.next_id
        assert ready.fight.mission
        owner = self.author or (None if self.text is None else change.caller.id)
        key = ready_key(file.name) if self.text is None else self.key
        mission = replace(ready.fight.mission, owner=owner, key=key)
        change.begin(replace(ready.fight, mission=mission))
        if mission.recast:
            tell_anew(ready)
        change.events += [Started(game=change.game.title, name=ready.fight.name), *ready.events]
        if game.key in games and games[game.key].text != game.text:
            change.note(
                f"This mission has its own copy of {game.title}, which differs from the one here."
            )

    def recast(self, ready: Change, last: Fight) -> None:
        """Change the forces that the file has set up. `last` is the channel's fight until now."""
        if self.posse:
            bring(ready, self.posse)

    def _ready_made(self, game: Game, games: Games) -> MissionFile:
        named = missions_for(game)
        if self.name:
            return named[pick(self.name, list(named), "mission", "/mission list")]
        first = next(iter(named.values()))
        if (self.game or self.posse) and not game.takes(game_in(first, games).key):
            raise UserError(
                f"{game.title} has no ready-made mission. Set a fight up on a map, and export it "
                "to make one.",
                f"/encounter start game:{game.title}",
                "/mission list",
            )
        return first


def ready_key(name: str) -> str:
    return f"ready:{name}"


def tell_anew(change: Change) -> None:
    """Make the events that open a fight tell of its combatants as they are now."""
    cast = tuple(change.fight.combatants.values())
    opening = [e for e in change.events if not isinstance(e, SheetsChanged | Placed | Noted)]
    notes = [event for event in change.events if isinstance(event, Noted)]
    change.events = [*opening, SheetsChanged(how="joined", combatants=cast)]
    tell_placed(change, cast)
    change.events += notes


class Take(Request):
    """Take the share of a mission's combatants that this one is in."""

    kind = "take"
    per_combatant = True
    combatant: int

    def apply(self, change: Change) -> None:
        fight = change.running()
        found = (cast for cast in shares(fight).values() if self.combatant in (c.id for c in cast))
        if not (fight.mission and (cast := next(found, None))):
            name = find(fight, self.combatant).name
            raise UserError(
                f"{name} is no longer there to take. Its player can hand it over:",
                f"/combatant edit combatant:{name} player:@you",
            )
        theirs = (c for c in fight.combatants.values() if c.owner == change.caller.id)
        taken = (c for c in theirs if c.id not in fight.mission.unclaimed and not c.ai)
        if rival := next((c for c in taken if c.side != cast[0].side), None):
            raise UserError(f"You have taken {rival.side or rival.name}. That side is its rival.")
        cast = [replace(c, owner=change.caller.id) for c in cast]
        left = tuple(id_ for id_ in fight.mission.unclaimed if id_ not in (c.id for c in cast))
        change.update(replace(fight, mission=replace(fight.mission, unclaimed=left)))
        change.put(*cast)
        change.tell(Taken(who=tuple(c.who for c in cast)))


def shares(fight: Fight) -> dict[str, list[Combatant]]:
    """What there is to take: a side if players are rivals, else a combatant or a group. A hidden
    one stays with its holder. After Begin, so do those that have acted, and the holder's last."""
    if fight.mission is None:
        return {}
    cast = fight.combatants.values()
    rivals = len({c.side for c in cast if not c.ai}) > 1
    found: dict[str, list[Combatant]] = {}
    for combatant in cast:
        if combatant.id in fight.mission.unclaimed and not combatant.hidden:
            name = combatant.side if rivals else combatant.group
            found.setdefault(name or combatant.name, []).append(combatant)
    if not fight.round:
        return found
    return {
        name: share
        for name, share in found.items()
        if not any(c.spent or c.last or c.at != (c.began or c.post) for c in share)
        and any(c.owner == share[0].owner and c not in share for c in cast)
    }
