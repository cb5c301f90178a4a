"""A mission's briefing."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import TEXT_ROOM, Card, bold, code, dotted, escape, fitted
from bot.cards.controls import CANCEL
from bot.cards.parts import combatants
from bot.cards.parts.buttons import rows_after
from bot.cards.parts.maps import TEXT_MAP_ROOM, Marks, with_map
from bot.cards.parts.onward import briefing_rows, own_menu
from bot.errors import UserError
from bot.fight import events as ev
from bot.fight.missions.posse import is_hurt, players_sides
from bot.fight.queries.sides import Sides, side_key
from bot.fight.queries.view import View
from bot.fight.queries.whos_up import who_is_up
from bot.notation.names import plural
from bot.simulation.figures import Figures
from bot.store.rosters import Listing

_RATING = "⚖ A quick playtest is finding out how hard this is. There is no need to wait."
_RATING_ROOM = 700
_EASY, _HARD = 75, 50  # easy from this share of wins, and hard under that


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
        if hurt := [c for c in team if is_hurt(c)]:
            lines.append("🩹 " + "; ".join(combatants.health_line(c.name, c.health) for c in hurt))
        lines += combatants.condition_lines(*team)
    if fight.vacant:
        lines += ["", f"{bold(next(iter(fight.mission.posts)))} · choose a posse below, to begin."]
    lines += [escape(event.text) for event in view.events if isinstance(event, ev.Noted)]
    text_map = not (pictures and fight.rules.pictures)
    room = TEXT_ROOM - TEXT_MAP_ROOM * text_map - _RATING_ROOM * bool(to_rate(view))
    held = "Whoever started this holds the players' combatants until others take them."
    card = Card(
        above=dotted([view.game.title, f"at most {plural(fight.mission.rounds, 'round')}"]),
        title=fight.name or view.game.title,
        lines=fitted(lines, room, "lines") + ["", _RATING] * bool(to_rate(view)),
        footer=held * bool(fight.mission.unclaimed),
        rows=[*rows_after(view, who_is_up(fight), lead), *briefing_rows(view)],
    )
    return with_map(card, fight, Marks(), pictures=pictures) if fight.map else card


def is_briefing(view: View) -> bool:
    lead = ev.lead(view.events)
    briefs = isinstance(lead, ev.Started) or (isinstance(lead, ev.SheetsChanged) and lead.briefs)
    return briefs and view.fight.mission is not None


def to_rate(view: View) -> list[str]:
    """The sides whose chances this view's card is to give: if it is a briefing, and the forces
    are not the mission's own."""
    if not (view.fight.mission and view.fight.mission.recast and is_briefing(view)):
        return []
    sides = {side: team for side, team in players_sides(view.fight).items() if team}
    posses = [side for side, team in sides.items() if any(c.deployed for c in team)]
    return posses[:2] or [*sides][:1]


def rated(briefing: Card, view: View, figures: Figures | None) -> Card:
    said = [f"⚖ {code('/playtest')} tells how hard this is."]
    if figures:
        said = [_rating(to_rate(view), figures)]
        if any(c.veil for c in view.fight.combatants.values()):
            said.append("The playtest had stand-ins for the hidden.")
    lines = [new for line in briefing.lines for new in (said if line == _RATING else [line])]
    return replace(briefing, lines=lines)


def _rating(sides: list[str], figures: Figures) -> str:
    """It is worded alike whether or not the mission has any surprise."""
    shares = {
        escape(side): round(100 * figures.wins.get(side, 0) / figures.games) for side in sides
    }
    games = f"of {figures.games} quick games"
    if len(shares) > 1:  # rivals, for whom an even match is not hard
        each = " and ".join(f"{side} won {share}%" for side, share in shares.items())
        return f"⚖ Barring surprises, {each} {games}."
    ((side, share),) = shares.items()
    word = "Easy" if share >= _EASY else "Hard" if share < _HARD else "Fair"
    return f"⚖ **{word}** for {side}, barring surprises: it won {share}% {games}."


def own_rosters_card(view: View, own: Sequence[Listing], page: int) -> Card:
    if not (fit := [one for one in own if view.game.takes(one.game)]):
        raise UserError(
            f"You have no roster for {view.game.title} on this server yet. Take a sample, and "
            "save it from the fight's last card. Or bring one in from a spreadsheet:",
            "/roster import",
        )
    return Card(
        title="Bring a posse",
        lines=["It takes the place of the mission's players, with any wounds that it has."],
        rows=[own_menu(view, fit, page), [CANCEL]],
        private=True,
    )
