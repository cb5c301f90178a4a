"""From a mission file to a fight that is ready to begin."""

from dataclasses import replace

import tomli_w

from bot import limits
from bot.errors import UserError, quoted
from bot.fight.events import MapChanged, SheetsChanged
from bot.fight.games import GAMES, Games
from bot.fight.games.game import Game
from bot.fight.maps import ready_made
from bot.fight.missions.file import (
    EXAMPLE,
    CombatantTable,
    MissionFile,
    at_key,
    game_in,
    read_upload,
)
from bot.fight.missions.reserves import hold_back, reserve_keys
from bot.fight.queries.sides import side_key
from bot.fight.requests.maps import open_square
from bot.fight.requests.objectives import AddObjective
from bot.fight.sheets.drafts import sheet_from
from bot.fight.state import Combatant, Fight, HouseRules, Map, Mission
from bot.fight.steps.change import Caller, Change
from bot.fight.steps.joining import enlist, note_labels
from bot.fight.steps.placing import settle, tell_placed
from bot.notation.draft import Draft
from bot.notation.files import text_of
from bot.notation.map_text import read_map
from bot.notation.names import listed, pick, plural, read_name, tidy
from bot.notation.programs import PROGRAMS, program_in
from bot.notation.toml_text import nearest
from bot.rules.board import Square
from bot.rules.dice import RandomDice

_PLAYERS = "The players"


def plain_mission(data: bytes, games: Games = GAMES, game: str | None = None) -> str:
    """A file that sets up, written again with nothing but its values."""
    file = read_upload(text_of(data), games, game)
    set_up(file, 0, HouseRules(), game=game_in(file, games))
    return tomli_w.dumps(file.model_dump(exclude_none=True))


def set_up(
    file: MissionFile, holder: int, rules: HouseRules, next_id: int = 1, game: Game | None = None
) -> Change:
    """A scratch change with the fight and the events behind it. `holder` owns all but the AIs."""
    game = game or game_in(file, GAMES)
    with at_key("name"):
        name = read_name(file.name)
    with at_key("map"):
        map_ = _map(file.map)
    empty = Fight(game=game.id, rules=rules, name=name, declared=True, map=map_)
    change = Change(empty, Caller(holder), RandomDice(), next_id=next_id)
    for index, table in enumerate(file.combatants):
        _add(change, index, table, file.rounds)
    everyone = list(change.fight.all_on().combatants.values())
    if len(everyone) > limits.COMBATANTS:
        raise UserError(f"A fight holds {limits.COMBATANTS} combatants, with any to come.", EXAMPLE)
    if not (change.fight.combatants or file.players):
        raise UserError("Somebody has to be there from the start, and in the open.", EXAMPLE)
    cast = tuple(change.fight.combatants.values())
    change.tell(MapChanged(map=map_))
    change.tell(SheetsChanged(how="joined", combatants=cast))
    note_labels(change, cast)
    tell_placed(change, cast)
    with at_key("map"):
        settle(change, replace(empty, map=None))
    sides = {side_key(c.side): c.side for c in reversed(everyone) if c.side}
    posts = _posts(change, file, sides)
    sides |= {side_key(side): side for side in posts}
    players = set(map(side_key, posts))
    for index, objective in enumerate(file.objectives):
        with at_key("objectives", index, "side"):
            if objective.side is None and len(players) != 1:
                raise UserError("It is needed, unless the players are all on one side.")
            side = _side(sides, objective.side or next(iter(players)))
        with at_key("objectives", index):
            AddObjective(**objective.model_dump(exclude={"side"})).apply(change)
        *others, added = change.fight.objectives
        change.update(replace(change.fight, objectives=(*others, replace(added, side=side))))
    with at_key("winner_at_limit"):
        draw = side_key(file.winner_at_limit) in {"", "draw", "none"} - sides.keys()
        winner = None if draw else _side(sides, file.winner_at_limit or "")
    if len(sides) < 2 and not file.objectives:
        raise UserError("A mission needs two sides, or an objective.", EXAMPLE)
    mission = Mission(
        briefing=file.briefing.strip(),
        difficulty=tidy(file.difficulty),
        rounds=file.rounds,
        winner_at_limit=winner,
        contested=len(sides) > 1,
        unclaimed=tuple(c.id for c in cast if not c.ai),
        posts=posts,
    )
    change.update(replace(change.fight, mission=mission))
    return change


def _posts(
    change: Change, file: MissionFile, sides: dict[str, str]
) -> dict[str, tuple[Square, ...]]:
    """The squares of each side of players."""
    cast = change.fight.combatants.values()
    players = [c for c in cast if not c.ai]
    if file.players is None:
        named = dict.fromkeys(c.side for c in players if c.side)
        return {side: tuple(c.square for c in players if c.side == side) for side in named}
    with at_key("players"):
        if players:
            raise UserError(
                f"It leaves the players to a roster, so {players[0].name} needs a program. Or "
                "leave [players] out: a roster can take any mission's players' place."
            )
        if loose := next((c for c in cast if not c.pinned), None):
            raise UserError(f"With it, every combatant needs the key “at”. {loose.name} has none.")
    with at_key("players", "side"):
        usual = change.game.side(Combatant(name="")) or _PLAYERS
        side = read_name(file.players.side or usual)
        sheet_from(Draft(name="Doc", side=side), change.game)
    with at_key("players", "at"):
        squares = tuple(dict.fromkeys(open_square(change, typed) for typed in file.players.at))
        if taken := next((c.at for c in cast if c.at in squares), None):
            raise UserError(f"Somebody else is at {taken}.")
    return {sides.get(side_key(side), side): squares}


def _map(text: str) -> Map:
    if len(text.strip().splitlines()) > 1 or "/" in text:
        return Map(read_map(text), "The mission's")
    name = pick(text, list(ready_made()), "ready-made map")
    return Map(ready_made()[name].board, name)


def _add(change: Change, index: int, table: CombatantTable, rounds: int) -> None:
    game, options = change.game, table.model_dump(exclude={"at"}, exclude_none=True)
    terms = {key: options.pop(key) for key in reserve_keys(game) if key in options}
    with at_key("combatants", index, "arrives"):
        if terms.get("arrives", 0) > rounds:
            raise UserError(f"The mission's last round is {rounds}, so it would never arrive.")
    for key, value in options.items():
        with at_key("combatants", index, key):
            program = sheet_from(Draft.of(**{"name": "Doc", key: value}), game).program
            if program and not program_in(program):  # a label, which takes an owner to follow it
                hint = nearest(program, PROGRAMS)
                raise UserError(f"The bot has no program {quoted(program)}. {hint}")
    with at_key("combatants", index):
        draft = Draft.of(**options)
        sheet = sheet_from(draft, game)
        if lacking := game.lacks_to_fight(sheet):
            raise UserError(f"{sheet.name} needs the key {quoted(lacking)}.")
        side = sheet.side or game.side(Combatant(name="", ai=sheet.ai)) or _PLAYERS
        in_use = (c.side for c in change.fight.all_on().combatants.values() if c.side)
        side = next((name for name in in_use if side_key(name) == side_key(side)), side)
    if any(terms.values()):
        with at_key("combatants", index, "at"):
            hold_back(change, replace(sheet, side=side), draft.count or 1, table.at, terms)
        return
    with at_key("combatants", index):
        owner = None if sheet.ai else change.caller.id
        joined = enlist(change, replace(sheet, side=side), draft.count, owner)
    with at_key("combatants", index, "at"):
        if table.at and len(table.at) != len(joined):
            raise UserError(f"It needs {plural(len(joined), 'square')}, one for each.")
        for combatant, typed in zip(joined, table.at, strict=False):
            square = open_square(change, typed)
            if any(c.at == square for c in change.fight.combatants.values()):
                raise UserError(f"Somebody else is at {square}.")
            change.put(replace(combatant, at=square, post=square, pinned=True))


def _side(sides: dict[str, str], typed: str) -> str:
    if (side := sides.get(side_key(typed))) is None:
        raise UserError(
            f"Nobody is on the side {quoted(typed)}. There are {listed([*sides.values()])}."
        )
    return side
