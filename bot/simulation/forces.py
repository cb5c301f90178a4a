"""Setting a playtest up: from a mission, from two rosters, or from a fight as it stands.

Each takes the `games` to play by: one, or two to compare.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import median_low

from bot import limits
from bot.errors import UserError
from bot.fight.games import game_of
from bot.fight.games.game import Game
from bot.fight.history import perform
from bot.fight.missions.file import MissionFile
from bot.fight.missions.setup import set_up
from bot.fight.programs.playout import with_programs
from bot.fight.queries.outcome import verdict
from bot.fight.queries.sides import Sides, side_key
from bot.fight.queries.view import View
from bot.fight.queries.weapons import arsenal
from bot.fight.requests.combatants import Deploy
from bot.fight.sheets.drafts import armed, sheet_from
from bot.fight.state import DOWN, Combatant, Fight, HouseRules, Map
from bot.fight.steps.change import Caller, Change
from bot.fight.steps.placing import settle
from bot.notation.names import listed, spanned
from bot.notation.weapons import read_weapons
from bot.roster import Roster
from bot.rules.dice import RandomDice
from bot.rules.random_maps import random_board
from bot.simulation.fitting import each_fitted, held_back, ready, refitted
from bot.simulation.trial import Trial, Version

_OTHERS = (
    "/playtest mission:Showdown on Main Street",
    "/playtest roster:Sample posse versus:Sample raptors",
)
NO_SURPRISES = "If the mission has surprises, they are left out."
_USUAL_HP = 10
_WOUNDED = {"Hurt": 0.25, "Badly hurt": 0.75, DOWN: 1}  # a stand-in's share of its Hitpoints
_CROWD = 24  # combatants, past which rosters meet on the larger map
# Which roster joins first, and which has the map's first zone. Any two in a row even both out.
_LAYOUTS = ((0, 0), (1, 1), (0, 1), (1, 0))


def opening(
    mission: MissionFile, rules: HouseRules | None = None, own: Game | None = None
) -> Fight:
    """Ready for programs to play. `own` is its game, if that is not one that every place has."""
    return with_programs(set_up(mission, 1, rules or HouseRules(), game=own).fight)


def of_mission(fight: Fight, games: Sequence[Game]) -> Trial:
    """From its `opening`."""
    return Trial(tuple(Version(game, (refitted(fight, game),)) for game in games))


def unspoiled(fight: Fight, games: Sequence[Game]) -> Trial:
    """As `of_mission`, for one who may be about to play it. It says the same of every mission."""
    trial = of_mission(fight.with_reserves(()), games)
    return replace(trial, notes=(NO_SURPRISES,))


def of_rosters(
    rosters: Sequence[tuple[str, Roster]], rules: HouseRules, games: Sequence[Game]
) -> Trial:
    """Two, each with its name. They bring any wounds that they were saved with."""
    if (size := sum(roster.size for _, roster in rosters)) > limits.COMBATANTS:
        raise UserError(f"A fight holds {limits.COMBATANTS} combatants, and these two have {size}.")
    board = random_board(*((24, 18) if size > _CROWD else (16, 12)), seed=1)
    versions = []
    for game in games:
        fight = _deployed(rosters, rules, game)
        if len({c.side for c in fight.combatants.values() if not c.down}) < 2:
            raise UserError("Everyone in one of these rosters is down.", "/roster list")
        layouts = (_laid_out(fight, Map(board, "Even ground"), *layout) for layout in _LAYOUTS)
        versions.append(Version(game, tuple(layouts)))
    notes = ["They meet on a symmetrical map, and change ends for half the games."]
    notes += [f"{name} has its saved wounds." for name, r in dict(rosters).items() if r.wounded]
    hidden = any(figure.hidden for _, roster in rosters for figure in roster.figures)
    return Trial(tuple(versions), tuple(notes), private=hidden)


def _deployed(rosters: Sequence[tuple[str, Roster]], rules: HouseRules, game: Game) -> Fight:
    sides = [name for name, _ in rosters]
    if side_key(sides[0]) == side_key(sides[1]):
        sides = [f"{sides[0][: limits.NAME - 2]} {letter}" for letter in "AB"]
    fight = Fight(game=game.id, rules=rules, name=" against ".join(sides), declared=True)
    next_id = 1
    for owner, (name, roster) in enumerate(rosters, 1):
        each_fitted(
            roster.figures,
            lambda figure: sheet_from(ready(figure, game), game, saved=True),
            f"{name} doesn't fit a playtest of {game.title}.",
            "/roster list",
        )
        change = Change(fight, Caller(owner), RandomDice(), next_id=next_id)
        # A roster's name need not do for a side's, so that is given afterwards.
        perform(
            change, Deploy(roster=name, game=game.key, figures=roster.figures, side=f"S{owner}")
        )
        fight, next_id = change.fight, change.next_id
    cast = fight.combatants.values()
    return _open_handed(fight, [replace(c, side=sides[c.owner == 2]) for c in cast])


def _laid_out(fight: Fight, map_: Map, first: int, west: int) -> Fight:
    teams = Sides(fight).teams()
    cast = {c.id: replace(c, zone=int(n != west)) for n in (first, 1 - first) for c in teams[n]}
    unplaced = replace(fight, combatants=cast)
    change = Change(replace(unplaced, map=map_), Caller(1), RandomDice())
    settle(change, unplaced)
    return change.fight


def of_fight(view: View, games: Sequence[Game]) -> Trial:
    """It reads nothing but the view, so it can tell its reader nothing that is hidden from them."""
    fight, own = view.fight, view.game
    if fight.over or not fight.combatants:
        raise UserError(
            "There is no fight here to playtest. Name a mission, or two rosters:", *_OTHERS
        )
    if outcome := verdict(fight):
        raise UserError(
            f"The fight is decided. {outcome}", "/encounter start rematch:True", *_OTHERS
        )
    if verdict(replace(fight, lull=False)):
        raise UserError("With no enemy in sight, there is nothing to playtest yet.", *_OTHERS)
    fight, notes = _with_named_sides(replace(fight.all_on(), lull=False)), []
    cast = list(fight.combatants.values())
    if veiled := [c.name for c in cast if c.veil]:
        notes.append(f"Ordinary stand-ins play for the hidden: {spanned(veiled)}.")
    private = bool(view.fight.waiting) or any(c.hidden and not c.veil for c in cast)
    hp = median_low([c.health.full for c in cast if c.health.full] or [_USUAL_HP])
    cast = [_stand_in(c, own, hp) if c.veil else c for c in cast]
    heading, edits = "The bot needs more stats to play this fight.", _edits(cast, own)
    each_fitted((c for c in cast if not c.down), lambda c: ready(c, own), heading, *edits)
    fight = held_back(_open_handed(fight, cast), view.fight)
    if fight.round and any(_turns(game) != _turns(own) for game in games):
        notes.append(
            "The games' turns differ, so the order starts over from where everyone stands."
        )
        fight = _started_over(fight)
    if fight.map is None:
        goals = ", and at every objective" * bool(fight.objectives)
        notes.append(f"With no map, everyone is in reach, in the open and at medium range{goals}.")
    if unarmed := [c.name for c in cast if not (c.down or arsenal(c))]:
        notes.append(f"With no weapon: {spanned(unarmed)}.")
    versions = (Version(game, _in_every_order(refitted(fight, game))) for game in games)
    return Trial(tuple(versions), tuple(notes), private)


def _in_every_order(fight: Fight) -> tuple[Fight, ...]:
    """With no map, a program picks the first of like targets. So each is first in turn."""
    cast = list(fight.combatants.items())
    firsts = [0] if fight.map else range(len(cast))
    return tuple(replace(fight, combatants=dict(cast[n:] + cast[:n])) for n in firsts)


def _edits(cast: Sequence[Combatant], game: Game) -> list[str]:
    """Commands that give the first few the stats that they lack."""
    edits = []
    for one in cast:
        keys = [*game.needed["target"], *game.needed["attacker"], *["hp"] * (not one.track)]
        lacking = (game.stats[key] for key in dict.fromkeys(keys) if key not in one.stats)
        if stats := " ".join(stat.write(stat.sample) for stat in lacking):
            edits.append(f"/combatant edit combatant:{one.name} stats:{stats}")
    return edits[:3]


def _with_named_sides(fight: Fight) -> Fight:
    """With a side for each combatant, and for each objective that is plainly one side's."""
    sides = Sides(fight)
    teams = sides.teams()
    if len(teams) < 2 and not fight.objectives:
        raise UserError(
            "A playtest needs two sides, or an objective. Add an enemy:",
            f"/combatant add {game_of(fight.game).examples.enemy} side:Enemies",
            *_OTHERS,
        )

    def label(team: list[Combatant]) -> str:
        roster, *others = {c.deployed and c.deployed.roster for c in team}
        return sides.name(team[0]) or (not others and roster) or sides.label(team[0])

    uses = Counter(side_key(label(team)) for team in teams)
    names = {}
    for number, team in enumerate(teams, 1):
        name = label(team)
        if uses[side_key(name)] > 1:
            name = f"{listed(list(dict.fromkeys(c.group or c.name for c in team)))} ({number})"
        names[sides.keys[team[0].id]] = name
    cast = {id_: replace(c, side=names[sides.keys[id_]]) for id_, c in fight.combatants.items()}
    players = {c.side for c in cast.values() if not c.ai}
    theirs = players.pop() if len(players) == 1 else None
    if not theirs and (loose := next((o for o in fight.objectives if not o.side), None)):
        raise UserError(
            f"Whose objective is {loose.name}? A playtest needs to know.",
            f"/objective set name:{loose.name} side:{next(iter(names.values()))}",
        )
    objectives = tuple(replace(one, side=one.side or theirs) for one in fight.objectives)
    return replace(fight, combatants=cast, objectives=objectives)


def _stand_in(veiled: Combatant, game: Game, hp: int) -> Combatant:
    """With its game's example stats and weapon, and as hurt as everyone can see that it is."""
    usual = {stat.key: stat.sample for stat in game.stats.values() if stat.required}
    return replace(
        veiled,
        stats=usual | {"hp": hp},
        weapons=armed((), read_weapons(game.examples.weapon, game.notation), game, "gun"),
        wounds=int(hp * _WOUNDED.get(veiled.veil or "", 0)),
        empty=(),
        veil=None,
        programmed=None,
    )


def _open_handed(fight: Fight, cast: Sequence[Combatant]) -> Fight:
    """For programs alone: with nothing hidden, and no trace of any user."""
    combatants = {c.id: replace(c, hidden=False, owner=None, deployed=None) for c in cast}
    mission = fight.mission and replace(fight.mission, owner=None)
    fight = replace(fight, consents=(), conceded=(), removed=(), claim=None, undoers=(), costs=())
    return with_programs(replace(fight, combatants=combatants, mission=mission))


def _turns(game: Game) -> object:
    """What a round that is under way relies on."""
    file = game.file
    return game.phases, game.alternates, file.turns.slots, {*game.actions}, {*file.conditions}


def _started_over(fight: Fight) -> Fight:
    cast = {id_: replace(c, spent=(), flags={}) for id_, c in fight.combatants.items()}
    mission = fight.mission and replace(
        fight.mission, rounds=fight.mission.rounds - fight.round + 1
    )
    unordered = replace(
        fight, round=0, order=(), turn=None, done=(), surprise=None, acted_last=None
    )
    reserves = tuple(
        replace(one, arrives=one.arrives and max(1, one.arrives - fight.round + 1))
        for one in fight.reserves
    )
    return replace(unordered, combatants=cast, mission=mission, reserves=reserves)
