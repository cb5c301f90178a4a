"""One whole game, with no Discord and no database: counted, or told."""

from collections import Counter
from dataclasses import replace
from typing import Literal, NamedTuple

from bot.fight import events as ev
from bot.fight.games import game_of
from bot.fight.programs.choosing import Judge
from bot.fight.programs.playout import Playout, last_round, play_out
from bot.fight.queries.outcome import victory
from bot.fight.queries.reserves import labelled
from bot.fight.queries.sides import Sides, side_key
from bot.fight.queries.view import View
from bot.fight.state import Combatant, Ending, Fight
from bot.rules.dice import RandomDice

# A game is won in play, or `on time` by the side that its mission names. In the last two, which are
# stalemates, time ran out with no winner.
How = Literal["won", "on time", "draw", "still fighting", "standoff"]

QUIET_ROUNDS = 3  # a stalemate is a standoff if nobody was hurt in so many at its end


class Played(NamedTuple):
    """Combatants go by name, and weapons by their combatant's name and their own."""

    winner: str | None
    how: How
    rounds: int
    first: str  # the side that had the first turn
    damage: Counter[tuple[str, str]]
    attacks: Counter[tuple[str, str]]
    struck_back: Counter[str]  # the damage that its dice did to those who attacked it
    standing: tuple[str, ...]
    long_shots: int
    refusals: int  # requests that a program asked for and the rules refused


def cast_of(fight: Fight) -> list[Combatant]:
    """With those to come, under names that hold in every game, whenever they come on."""
    taken = {c.name for c in fight.combatants.values()}
    waiting = (
        replace(one.combatant, name=f"{label} (later)" if label in taken else label)
        for label, one in labelled(fight.waiting).items()
    )
    return [*fight.combatants.values(), *waiting]


def play(fight: Fight, seed: int, judge: Judge) -> Played:
    """Everyone in the fight has a side and a program."""
    out = play_out(fight, RandomDice(seed), judge)
    damage, attacks = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    struck_back, strikes_back = Counter[str](), game_of(fight.game).strikes_back
    names = {id_: c.name for id_, c in fight.combatants.items()}
    if came := out.fight.arrived:
        names |= {came[-c.id]: c.name for c in cast_of(fight) if -c.id in came}
    long_shots = refusals = hurt_in = 0
    for round_, events in out.turns:
        for event in events:
            if isinstance(event, ev.Attacked):
                weapon, result = (names[event.attacker.id], event.weapon), event.result
                damage[weapon] += result.damage
                attacks[weapon] += 1
                long_shots += event.range == "long"
                if strikes_back:
                    struck_back[names[event.target.id]] += result.self_damage
                if result.damage or result.self_damage:
                    hurt_in = round_
            elif isinstance(event, ev.Passed):
                refusals += event.refused
    last, winner = last_round(fight), _winner(out)
    how: How = "won" if winner else "draw"
    if out.fight.round > last:
        fighting = hurt_in > max(0, last - QUIET_ROUNDS)
        how = "on time" if winner else "still fighting" if fighting else "standoff"
    first = out.fight.combatants.get(out.first)
    return Played(
        winner=winner,
        how=how,
        rounds=min(out.fight.round, last),
        first=(first and first.side) or "",
        damage=damage,
        attacks=attacks,
        struck_back=struck_back,
        standing=(
            *(names[c.id] for c in out.fight.combatants.values() if not c.down),
            *(c.name for c in (cast_of(fight) if fight.reserves else ()) if _waits(out.fight, c)),
        ),
        long_shots=long_shots,
        refusals=refusals,
    )


def _waits(fight: Fight, one: Combatant) -> bool:
    return one.id < 0 and -one.id not in fight.arrived


def _winner(out: Playout) -> str | None:
    """Outside a mission, failed objectives name no winner. It is whoever stood in their way."""
    if out.ending is None:
        return None
    cast = out.fight.combatants.values()
    if named := out.ending.winner:
        return next((c.side for c in cast if side_key(c.side) == side_key(named)), named)
    if out.fight.mission:
        return None
    sides = Sides(out.fight)
    failed = {c.side for c in cast if sides.open_objectives(c)}
    others = {c.side for c in cast if not c.down} - failed
    return others.pop() if len(others) == 1 else None


def retell(fight: Fight, seed: int, at: float) -> View:
    """The game that `play` counts, with a log for its report."""
    out, cast = play_out(fight, RandomDice(seed), Judge(fight), worded=True), fight.combatants
    opening: list[ev.Event] = [ev.Started(game=game_of(fight.game).title, name=fight.name)]
    opening += [ev.MapChanged(map=fight.map)] if fight.map else []
    opening.append(ev.SheetsChanged(how="joined", combatants=tuple(cast.values())))
    if spots := tuple(ev.Spot(c.who, c.at) for c in cast.values() if c.at):
        opening.append(ev.Placed(by_hand=False, spots=spots))
    opening += [ev.ObjectiveChanged(how="added", objective=one) for one in fight.objectives]
    parts = [(0, opening)]
    for round_, events in out.turns:
        # A new round's order is rolled after the last turn of the old one.
        orders = (n for n, e in enumerate(events) if isinstance(e, ev.Ordered) and e.how != "late")
        cut = next(orders, len(events)) if len(parts) > 1 else len(events)
        parts += [(round_, events[:cut]), (round_ + 1, events[cut:])]
    told = ((round_, events) for round_, events in parts if events and round_ <= last_round(fight))
    log = (ev.LogEntry(n, round_, at, tuple(events)) for n, (round_, events) in enumerate(told, 1))
    last, winner = last_round(fight), _winner(out)
    ending = out.ending if fight.mission or not winner else victory(winner)
    ending = ending or Ending(f"A stalemate: round {last} is over.")
    return View(replace(out.fight, round=min(out.fight.round, last), ending=ending), log=tuple(log))
