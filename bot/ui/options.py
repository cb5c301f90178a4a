"""Option types that autocomplete. Whatever comes back in them is still only typed text."""

import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import TypeAlias

from discord import app_commands
from discord.app_commands import Transform

from bot.cards.card import MENU_ROOM
from bot.cards.menus import suggestions as suggest
from bot.cards.menus.suggestions import Suggestion
from bot.cards.replies.archive import day_of
from bot.errors import UserError
from bot.fight.games import GAMES
from bot.fight.games.game import RANGE
from bot.fight.games.turns import slot_name
from bot.fight.maps import ready_made
from bot.fight.missions.file import missions_for
from bot.fight.missions.saving import about
from bot.fight.queries.field import MOVE
from bot.fight.queries.reserves import labelled
from bot.fight.queries.view import View
from bot.fight.queries.weapons import arsenal
from bot.fight.queries.whos_up import ATTACK, who_is_up
from bot.fight.requests.ending import DRAW, winners
from bot.fight.requests.maps import BLANK, RANDOM, TERRAINS
from bot.fight.state import Combatant
from bot.fight.steps.finding import find, find_group, likely_actor, likely_attacker
from bot.notation.programs import PROGRAMS, program_in
from bot.notation.stats import read_stats
from bot.play.archive import name_of
from bot.store.authored import may_delete
from bot.ui.host import Host, Interaction
from bot.ui.reply import call_of

_log = logging.getLogger(__name__)

_Source = Callable[[Interaction, str], Awaitable[list[Suggestion]]]


class _Suggesting(app_commands.Transformer[Host]):
    def __init__(self, source: _Source) -> None:
        self._source = source

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: Interaction, value: float | str, /
    ) -> list[app_commands.Choice[int | float | str]]:
        found: list[Suggestion] = []
        try:
            if interaction.client.responder.may_suggest(interaction.user.id):
                found = await self._source(interaction, str(value)[:100])
        except UserError:
            pass  # half-typed options name nothing yet
        except Exception:
            _log.exception("Autocomplete failed for interaction %s", interaction.id)
        return [app_commands.Choice(name=label, value=name) for label, name in found[:25]]


def _among(typed: str, names: Iterable[str]) -> list[Suggestion]:
    """Those that match. A dict gives each name's detail."""
    details = names if isinstance(names, dict) else {}
    return [suggest.suggestion(n, details.get(n, "")) for n in suggest.matching(typed, names)]


async def _view(interaction: Interaction) -> View:
    call = call_of(interaction)
    return (await interaction.client.responder.referee.look(call.place)).view(call.caller.id)


async def _cast(interaction: Interaction) -> tuple[View, list[Combatant]]:
    view = await _view(interaction)
    name = interaction.command.qualified_name if interaction.command else ""
    afterwards = name.startswith(("condition ", "combatant edit", "combatant show"))
    return view, [] if view.fight.over and not afterwards else list(view.fight.combatants.values())


async def _actors(interaction: Interaction, typed: str) -> list[Suggestion]:
    view, cast = await _cast(interaction)
    up = who_is_up(view.fight)
    mine, due = (None, interaction.user.id), {c.id for c, _ in up.due()}
    cast.sort(key=lambda c: (c.down, c.owner not in mine, c is not up.next_up, c.id not in due))
    return suggest.combatants(up, typed, cast)


async def _targets(interaction: Interaction, typed: str) -> list[Suggestion]:
    """The enemies of the likely attacker come first."""
    view, cast = await _cast(interaction)
    up, user = who_is_up(view.fight), interaction.user.id
    named = (c for c in cast if c.name == interaction.namespace.attacker)
    attacker = next(named, None) or up.default(ATTACK, lambda c: c.owner in (None, user), user)
    cast.sort(
        key=lambda c: (c.down, up.sides.together(c, attacker) if attacker else c.owner == user)
    )
    if attacker and up.field:
        held = (w for w in arsenal(attacker) if w.name == interaction.namespace.weapon)
        found = suggest.targets(up, view.game, typed, attacker, cast, next(held, None))
    else:
        found = suggest.combatants(up, typed, cast)
    # Enter takes the first suggestion, which for `6` must not be Ripper 6.
    if found and any(map(str.isdigit, typed)) and typed not in (name for _, name in found):
        with suppress(UserError):
            if read_stats(typed, view.game.notation).stats:
                return [suggest.suggestion(typed, "as a stat line"), *found]
    return found


async def _destinations(interaction: Interaction, typed: str) -> list[Suggestion]:
    view, cast = await _cast(interaction)
    up, user, options = who_is_up(view.fight), interaction.user.id, interaction.namespace
    if not (cast and up.field):
        return []
    named = (c for c in cast if c.name == options.combatant)
    mover = next(named, None) or up.default(MOVE, lambda c: c.owner in (None, user), user)
    return suggest.destinations(up, typed, mover, run=bool(options.run)) if mover else []


async def _maps(interaction: Interaction, typed: str) -> list[Suggestion]:
    """This game's come before the other's."""
    game = (await _view(interaction)).fight.game
    details = {RANDOM: ["a new one each time"], BLANK: ["open ground, to paint"]}
    for made in sorted(ready_made().values(), key=lambda made: made.game != game):
        details[made.name] = [f"{made.board.width}×{made.board.height}", made.about]
    return [suggest.suggestion(name, *details[name]) for name in suggest.matching(typed, details)]


async def _programs(_: Interaction, typed: str) -> list[Suggestion]:
    found = suggest.matching(typed, PROGRAMS) or filter(None, [program_in(typed)])
    return [suggest.suggestion(name, PROGRAMS[name]) for name in found]


async def _missions(interaction: Interaction, typed: str) -> list[Suggestion]:
    """The server's come first, but leave room for the ready-made."""
    call, responder = call_of(interaction), interaction.client.responder
    ready = {
        name: about(one) for name, one in missions_for(await responder.referee.game(call)).items()
    }
    saved = {one.title: one.about for one in await responder.missions.listings(call)}
    found = _among(typed, {name: text for name, text in ready.items() if name not in saved})
    return [*_among(typed, saved)[: MENU_ROOM - len(found)], *found]


async def _own_missions(
    interaction: Interaction, typed: str, *, to_delete: bool
) -> list[Suggestion]:
    call = call_of(interaction)
    listed = await interaction.client.responder.missions.listings(call)
    own = (m for m in listed if m.author == call.caller.id or (to_delete and may_delete(call, m)))
    return _among(typed, {one.title: one.about for one in own})


async def _waiting(interaction: Interaction, typed: str) -> list[Suggestion]:
    return _among(typed, list(labelled((await _view(interaction)).fight.waiting)))


async def _terrains(_: Interaction, typed: str) -> list[Suggestion]:
    return _among(typed, list(TERRAINS))


async def _anyone(interaction: Interaction, typed: str, groups: bool = False) -> list[Suggestion]:
    view, cast = await _cast(interaction)
    return suggest.combatants(who_is_up(view.fight), typed, cast, groups=groups)


def _listing(source: _Source) -> _Source:
    """A source that completes the last name of a list."""

    async def suggestions(interaction: Interaction, typed: str) -> list[Suggestion]:
        before, comma, last = typed.rpartition(",")
        found = await source(interaction, last)
        lists = (f"{before}, {name}" for _, name in found)
        return [(text, text) for text in lists if len(text) <= 100] if comma else found

    return suggestions


async def _modifiers(interaction: Interaction, typed: str) -> list[Suggestion]:
    game = (await _view(interaction)).game
    words = (
        w for m in game.modifiers for w in ((game.short_word, "long") if m == RANGE else [m.key])
    )
    return _among(typed, words)


async def _rules(interaction: Interaction, typed: str) -> list[Suggestion]:
    return _among(typed, {r.key: r.meaning for r in (await _view(interaction)).game.all_rules})


async def _weapons(
    interaction: Interaction, typed: str, action: str = "attack"
) -> list[Suggestion]:
    options, reloading = interaction.namespace, action == "reload"
    if not (await _cast(interaction))[1]:
        return []
    change = await interaction.client.responder.referee.scratch(call_of(interaction))
    if named := options.attacker or options.combatant:
        actor: Combatant | None = find(change.fight, named)
    elif reloading:
        actor = likely_actor(change, action, lambda c: bool(c.empty))
    else:
        targets = (c for c in change.fight.combatants.values() if c.name == options.target)
        actor = likely_attacker(change, next(targets, None))
    if actor is None:
        return []
    view = await _view(interaction)
    return suggest.weapons(view, find(view.fight, actor.id), typed, empty=reloading)


async def _objectives(interaction: Interaction, typed: str) -> list[Suggestion]:
    objectives = (await _view(interaction)).fight.objectives
    return _among(typed, {o.name: f"{o.progress}/{o.needs}" for o in objectives})


async def _conditions(interaction: Interaction, typed: str) -> list[Suggestion]:
    view, cast = await _cast(interaction)
    turns, removing = view.game.turns, interaction.command and interaction.command.name == "remove"
    if removing and (named := interaction.namespace.combatant):
        cast = find_group(view.fight, named)
    own = {turns.label(key): one.effect for key, one in view.game.file.conditions.items()}
    borne = {name: own.get(name, "") for c in cast for name in turns.names_on(c)}
    return _among(typed, borne if removing else own | borne)


async def _actions(interaction: Interaction, typed: str) -> list[Suggestion]:
    view = await _view(interaction)
    twins = () if view.fight.settled else filter(view.game.reads_like, GAMES.values())
    actions = max((game.actions for game in (view.game, *twins)), key=len)
    found = suggest.matching(typed, actions)
    return [suggest.suggestion(key, slot_name(actions[key]), actions[key].effect) for key in found]


async def _games(interaction: Interaction, typed: str, own: bool = False) -> list[Suggestion]:
    """The caller's come first, and then the server's. With `own`, only those they may delete."""
    call = call_of(interaction)
    listed, user = await interaction.client.responder.games.listings(call), call.caller.id
    if own:
        listed = [one for one in listed if may_delete(call, one)]
    listed.sort(key=lambda one: (one.author != user, not one.author))
    return _among(typed, {one.title: "yours" * (one.author == user) for one in listed})


async def _rosters(interaction: Interaction, typed: str) -> list[Suggestion]:
    rosters = interaction.client.responder.rosters
    return _among(typed, await rosters.offered(call_of(interaction), typed))


async def _save_names(interaction: Interaction, typed: str) -> list[Suggestion]:
    """Whatever is typed stays first, since it may be a new name."""
    names = await interaction.client.responder.rosters.to_save_as(call_of(interaction))
    return _among(typed, [typed, *names] if typed.strip() and typed not in names else names)


async def _winners(interaction: Interaction, typed: str) -> list[Suggestion]:
    view, cast = await _cast(interaction)
    sides = (winners(view.fight) if cast else {}) | {DRAW: "nobody wins"}
    return _among(typed, {name: who if who != name else "" for name, who in sides.items()})


async def _sides(interaction: Interaction, typed: str) -> list[Suggestion]:
    """Those of an ended fight too."""
    sides = winners((await _view(interaction)).fight)
    return _among(typed, {name: who if who != name else "" for name, who in sides.items()})


async def _kept_fights(interaction: Interaction, typed: str) -> list[Suggestion]:
    kept = await interaction.client.responder.archive.kept(call_of(interaction).place)
    labels = dict(suggest.suggestion(str(k.number), name_of(k), day_of(k)) for k in kept)
    return [(label, labels[label]) for label in suggest.matching(typed, labels)]


Actor: TypeAlias = Transform[str, _Suggesting(_actors)]
Target: TypeAlias = Transform[str, _Suggesting(_targets)]
Anyone: TypeAlias = Transform[str, _Suggesting(_anyone)]
AnyoneOrGroup: TypeAlias = Transform[str, _Suggesting(partial(_anyone, groups=True))]
Several: TypeAlias = Transform[str, _Suggesting(_listing(partial(_anyone, groups=True)))]
Modifiers: TypeAlias = Transform[str, _Suggesting(_listing(_modifiers))]
RuleNames: TypeAlias = Transform[str, _Suggesting(_listing(_rules))]
WeaponName: TypeAlias = Transform[str, _Suggesting(_weapons)]
EmptyGun: TypeAlias = Transform[str, _Suggesting(partial(_weapons, action="reload"))]
ObjectiveName: TypeAlias = Transform[str, _Suggesting(_objectives)]
ConditionName: TypeAlias = Transform[str, _Suggesting(_conditions)]
ActionName: TypeAlias = Transform[str, _Suggesting(_actions)]
GameName: TypeAlias = Transform[str, _Suggesting(_games)]
OwnGame: TypeAlias = Transform[str, _Suggesting(partial(_games, own=True))]
RosterName: TypeAlias = Transform[str, _Suggesting(_rosters)]
SaveName: TypeAlias = Transform[str, _Suggesting(_save_names)]
Destination: TypeAlias = Transform[str, _Suggesting(_destinations)]
MapName: TypeAlias = Transform[str, _Suggesting(_maps)]
Terrain: TypeAlias = Transform[str, _Suggesting(_terrains)]
Program: TypeAlias = Transform[str, _Suggesting(_programs)]
MissionName: TypeAlias = Transform[str, _Suggesting(_missions)]
OwnMission: TypeAlias = Transform[str, _Suggesting(partial(_own_missions, to_delete=False))]
MissionToDelete: TypeAlias = Transform[str, _Suggesting(partial(_own_missions, to_delete=True))]
Waiting: TypeAlias = Transform[str, _Suggesting(_waiting)]
Winner: TypeAlias = Transform[str, _Suggesting(_winners)]
SideName: TypeAlias = Transform[str, _Suggesting(_sides)]
KeptFight: TypeAlias = Transform[str, _Suggesting(_kept_fights)]
