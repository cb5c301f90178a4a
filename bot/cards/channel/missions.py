"""A mission's briefing, the list of ready-made ones, and a fight as a mission file."""

from dataclasses import replace

from bot.cards.card import TEXT_ROOM, Card, File, bold, code, dotted, escape, fitted
from bot.cards.parts import combatants
from bot.cards.parts.buttons import rows_after
from bot.cards.parts.maps import TEXT_MAP_ROOM, Marks, with_map
from bot.errors import UserError
from bot.fight import events as ev
from bot.fight.games import GAMES
from bot.fight.games.game import Game
from bot.fight.missions.file import MissionFile, game_in, missions_for, write_mission
from bot.fight.queries.sides import Sides, side_key
from bot.fight.queries.view import View
from bot.fight.queries.whos_up import who_is_up
from bot.fight.steps.change import no_fight_here
from bot.notation.names import plural, spanned
from bot.notation.programs import program_in


def briefing_card(view: View, lead: ev.Event, *, pictures: bool) -> Card:
    fight = view.fight
    assert fight.mission
    lines = [
        escape(" ".join(part.split())) for part in fight.mission.briefing.split("\n\n") if part
    ]
    sides = Sides(fight)
    for team in sides.teams():
        name, mark = sides.name(team[0]) or team[0].name, combatants.side_mark(sides, team[0])
        goals = [o for o in fight.objectives if side_key(o.side) == side_key(name)]
        wins = f"finish the objective{'s' if goals[1:] else ''}" if goals else "down every enemy"
        if side_key(fight.mission.winner_at_limit) == side_key(name):
            wins += f", or last {plural(fight.mission.rounds, 'round')}"
        lines += ["", f"{mark} {bold(name)} · to win: {wins}"]
        lines += [f"◎ {escape(str(replace(goal, side=None)))}" for goal in goals]
        lines += combatants.roll_call(view, [replace(c, side=None) for c in team], brief=True)
    lines += [escape(event.text) for event in view.events if isinstance(event, ev.Noted)]
    text_map = not (pictures and fight.rules.pictures)
    card = Card(
        above=dotted([view.game.title, f"at most {plural(fight.mission.rounds, 'round')}"]),
        title=fight.name or view.game.title,
        lines=fitted(lines, TEXT_ROOM - TEXT_MAP_ROOM * text_map, "lines"),
        footer="Whoever started this holds the players' combatants until others take them.",
        rows=rows_after(view, who_is_up(fight), lead),
    )
    return with_map(card, fight, Marks(), pictures=pictures) if fight.map else card


def list_card(game: Game) -> Card:
    """By game, with those that this one takes first."""
    missions = missions_for(game)
    by_game: dict[Game, list[str]] = {}
    for name, mission in missions.items():
        line = dotted([name, mission.difficulty, _players(mission)])
        by_game.setdefault(game_in(mission, GAMES), []).append(f"• {line}")
    lines = []
    for own, listed in by_game.items():
        played = f", played here as {escape(game.title)}" * (
            own is not game and game.takes(own.key)
        )
        lines += [bold(own.title) + played, *listed, ""]
    first = next(iter(missions))
    return Card(
        title="Missions", lines=[*lines, code(f"/mission start name:{first}")], private=True
    )


def about(mission: MissionFile) -> str:
    return dotted([game_in(mission, GAMES).title, mission.difficulty, _players(mission)])


def _players(mission: MissionFile) -> str:
    players = [c for c in mission.combatants if not (c.ai or c.program)]
    rivals = len({c.side for c in players})
    return f"{rivals} rivals" if rivals > 1 else f"1 to {plural(len(players), 'player')}"


def mission_file_card(view: View) -> Card:
    """For a reader who sees every sheet. It is private if any is hidden."""
    cast = view.fight.combatants.values()
    if not cast and view.fight.over:
        raise no_fight_here(view.game)
    if not cast:
        add = f"/combatant add {view.game.examples.hero}"
        raise UserError("A mission needs combatants, and this fight has none yet.", add)
    if veiled := next((c for c in cast if c.veil), None):
        raise UserError(f"{veiled.name} is hidden: only its owner or a GM can export the fight.")
    if bare := next((c for c in cast if view.game.lacks(c)), None):
        raise UserError(
            f"{bare.name} has no {view.game.lacks(bare)} yet, which a mission needs.",
            f"/combatant edit combatant:{bare.name} stats:{view.game.examples.target}",
        )
    lines = [f"Everyone starts fresh, where they stand now. {code('/mission start')} takes it."]
    if not view.game.ready_made:
        lines.append(f"It carries {escape(view.game.title)} with it, so it starts on any server.")
    if labelled := [c.name for c in cast if c.program and not program_in(c.program)]:
        lines.append(
            f"Left out, since the bot can't run it: the program of {escape(spanned(labelled))}."
        )
    return Card(
        title="This fight as a mission",
        lines=lines,
        files=[File("mission.toml", write_mission(replace(view.fight, over=False)).encode())],
        private=any(c.hidden for c in cast),
    )
