"""A mission's briefing."""

from dataclasses import replace

from bot.cards.card import TEXT_ROOM, Card, bold, dotted, escape, fitted
from bot.cards.parts import combatants
from bot.cards.parts.buttons import rows_after
from bot.cards.parts.maps import TEXT_MAP_ROOM, Marks, with_map
from bot.fight import events as ev
from bot.fight.queries.sides import Sides, side_key
from bot.fight.queries.view import View
from bot.fight.queries.whos_up import who_is_up
from bot.notation.names import plural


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
