"""Making a mission to keep: from a fight, or from a file that has been checked."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import tomli_w

from bot import limits
from bot.errors import UserError, mending, quoted
from bot.fight.games import GAMES, Games, game_of, key_of
from bot.fight.missions.file import (
    CARRIES_A_GAME,
    USUAL_ROUNDS,
    CombatantTable,
    MissionFile,
    game_in,
    read_mission,
    write_mission,
)
from bot.fight.missions.posse import players_sides
from bot.fight.missions.reserves import reserve_keys
from bot.fight.missions.setup import set_up
from bot.fight.queries.sides import Sides
from bot.fight.queries.view import View, view_of
from bot.fight.state import Combatant, Fight, HouseRules, Mission, Sheet
from bot.fight.steps.change import no_fight_here
from bot.fight.steps.placing import must_have_map
from bot.notation.names import LABEL_BREAK, exact, fold, pick, read_name, tidy
from bot.notation.programs import program_in

_UNPLAYED = (
    "but has no program that the bot runs. Whoever started the mission would have to play it, and "
    "so would see it. Give it a program, such as guard."
)


class Heading(NamedTuple):
    """What is typed in the box."""

    name: str = ""
    briefing: str = ""
    rounds: str = ""
    winner: str = ""
    difficulty: str = ""


class Kept(NamedTuple):
    name: str
    about: str
    game: str  # its key
    text: str


def as_it_stands(view: View) -> Fight:
    """The fight, if it can be written as a mission by this view's reader."""
    cast = view.fight.all_on().combatants.values()
    if not cast and view.fight.over:
        raise no_fight_here(view.game)
    if not cast:
        add = f"/combatant add {view.game.examples.hero}"
        raise UserError("A mission needs combatants, and this fight has none yet.", add)
    if veiled := next((c for c in cast if c.veil), None):
        raise UserError(
            f"{veiled.name} is hidden: only its owner or a GM can export or save the fight."
        )
    if bare := next((c for c in cast if view.game.lacks(c)), None):
        raise UserError(
            f"{bare.name} has no {view.game.lacks(bare)} yet, which a mission needs.",
            f"/combatant edit combatant:{bare.name} stats:{view.game.examples.target}",
        )
    mission = view.fight.mission
    if mission and mission.winner_at_limit not in {*mission.posts, *(c.side for c in cast)}:
        mission = replace(mission, winner_at_limit=None)  # a side that has gone, or is a secret
    return replace(view.fight, over=False, mission=mission)


def as_set_up(fight: Fight, reader: int) -> Fight:
    """Likewise, but as it began: with any that have conceded, and with those that came on later
    waiting again, if the reader knew of them then."""
    fight = fight.before_arrivals()
    cast = {c.id: c for c in sorted(fight.whole_cast, key=lambda c: c.id)}
    fight = as_it_stands(view_of(replace(fight, combatants=cast), reader))
    board = must_have_map(fight).board

    def at_first(one: Combatant) -> Combatant:
        at = one.began or one.post
        return replace(one, at=at) if fight.round and at and board.can_stand(at) else one

    _must_keep_its_secrets(fight, lambda one: f"/combatant edit combatant:{one.name} program:guard")
    cast = {c.id: at_first(c) for c in fight.combatants.values()}
    sides = Sides(fight.all_on())
    unnamed = [team for team in sides.teams() if not sides.name(team[0])]
    if len(unnamed) == 1 and all(c.id in cast and not c.ai for c in unnamed[0]):
        cast |= {c.id: replace(cast[c.id], side="The players") for c in unnamed[0]}
    return replace(fight, combatants=cast)


def heading_of(fight: Fight) -> Heading:
    mission = fight.mission or Mission(rounds=USUAL_ROUNDS)
    rounds, winner = str(mission.rounds), mission.winner_at_limit or ""
    difficulty = "" if mission.recast else mission.difficulty
    return Heading(fight.name or "", mission.briefing, rounds, winner, difficulty)


def from_fight(fight: Fight, typed: Heading) -> Kept:
    name = read_name(typed.name)
    for what, text, most in (
        ("A briefing", typed.briefing, limits.BRIEFING),
        ("A difficulty", typed.difficulty, limits.NAME),
    ):
        if len(text) > most:
            raise UserError(f"{what} can have {most:,} characters; this has {len(text):,}.")
    mission = replace(
        fight.mission or Mission(rounds=USUAL_ROUNDS),
        briefing=typed.briefing.strip(),
        rounds=_rounds(tidy(typed.rounds)),
        winner_at_limit=_winner(tidy(typed.winner), fight),
        difficulty=tidy(typed.difficulty),
        recast=False,
    )
    if late := next((one for one in fight.waiting if (one.arrives or 0) > mission.rounds), None):
        raise UserError(f"{late.sheet.name} arrives in round {late.arrives}. Give it more rounds.")
    return _kept(write_mission(replace(fight, name=name, mission=mission)))


def from_file(plain: str, games: Games, name: str | None) -> Kept:
    """From what `plain_mission` wrote. It takes its game along, and so outlasts that."""
    file, document = read_mission(plain, games), tomllib.loads(plain)
    game = game_in(file, games)
    with mending("name", "The Well"):
        document |= {"name": read_name(name or file.name), "game": game.title}
    if not game.ready_made:
        document["version"] = max(file.version, CARRIES_A_GAME)
        document["game_file"] = {"text": game.text}
    return _kept(tomli_w.dumps(document, multiline_strings="\r" not in game.text))


def about(mission: MissionFile) -> str:
    """A line that tells nothing of its AIs, or of any that come on later."""
    players = [c for c in _there_at_first(mission) if not (c.ai or c.program)]
    rivals = len({c.side for c in players})
    who = f"{rivals} rivals" if rivals > 1 else f"1 to {len(players)} players"
    if len(players) < 2:
        who = "1 player" if players else ""
    if mission.players:
        who = "bring a roster"
    return LABEL_BREAK.join(
        filter(None, [game_in(mission, GAMES).title, tidy(mission.difficulty), who])
    )


def _there_at_first(mission: MissionFile) -> list[CombatantTable]:
    keys = reserve_keys(game_in(mission, GAMES))
    return [c for c in mission.combatants if not any(map(c.model_dump().get, keys))]


def _kept(text: str) -> Kept:
    file = read_mission(text)
    fight = set_up(file, 0, HouseRules()).fight
    _must_keep_its_secrets(fight, lambda _: 'program = "guard"')
    for one in (reserve.sheet for reserve in fight.waiting):
        if one.side not in players_sides(fight) and not program_in(one.program):
            raise UserError(f"{one.name} comes against the players, {_UNPLAYED}")
    if not players_sides(fight):
        raise UserError(
            "Everyone in it is an AI. Add a combatant with no program where the players start. "
            "Any roster can then take its place.",
            f"/combatant add {game_of(fight.game).examples.hero}",
        )
    return Kept(fight.name or file.name, about(file), key_of(fight.game), text)


def _must_keep_its_secrets(fight: Fight, remedy: Callable[[Sheet], str]) -> None:
    """Whoever starts a mission holds all that the bot doesn't play, and so would see them."""
    for one in fight.combatants.values():
        if one.hidden and not program_in(one.program):
            raise UserError(f"{one.name} is hidden, {_UNPLAYED}", remedy(one))
    for reserve in fight.waiting:
        if (reserve.ambush or reserve.sheet.hidden) and not program_in(reserve.sheet.program):
            raise UserError(f"{reserve.sheet.name} lies in wait, {_UNPLAYED}")


def _rounds(typed: str) -> int:
    if not typed:
        return USUAL_ROUNDS
    if not (number := re.fullmatch(r"(\d{1,9}) ?(?:rounds?)?\.?", typed, re.IGNORECASE)):
        raise UserError(f"The rounds are a number, such as 8, and not {quoted(typed)}.")
    return limits.within("The number of rounds", int(number[1]), 1, limits.MISSION_ROUNDS)


def _winner(typed: str, fight: Fight) -> str | None:
    """A side as the file will call it, by that name or by one of its combatants'."""
    written = tomllib.loads(write_mission(fight))
    tables = [*written["combatants"], *filter(None, [written.get("players")])]
    sides = list(dict.fromkeys(one["side"] for one in tables))
    if side := exact(typed, sides):
        return side
    if fold(typed) in ("", "draw", "adraw", "none", "nobody"):
        return None
    members = (one for one in written["combatants"] if exact(typed, [one["name"]]))
    return next((str(one["side"]) for one in members), None) or pick(typed, sides, "side")
