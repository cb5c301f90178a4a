"""The buttons that lead into a fight and out of it: a briefing's, and the last card's."""

from collections.abc import Iterable

from bot.cards.card import Button, Choice, Menu, Row, Style, dotted
from bot.cards.controls import OnwardVerb, Verb, control_id, paged
from bot.fight.missions.onward import ready_for
from bot.fight.missions.posse import players_sides, spare_sides, the_hurt
from bot.fight.queries.view import View
from bot.fight.state import handle
from bot.notation.names import plural
from bot.play.rosters import LISTED_SAMPLES, usual_names
from bot.roster import SAMPLES
from bot.store.rosters import Listing

OWN = "own"
_SIDES = _SAVES = 4


def _id(view: View, verb: OnwardVerb, *args: int) -> str:
    return control_id(Verb.ONWARD, view, verb, *args)


def last_rows(view: View, closing: list[Button]) -> list[Row]:
    fight = view.fight
    owned = any(c.owner for c in fight.whole_cast)
    onward = [
        Button(
            "Next fight", _id(view, OnwardVerb.FIGHT), Style.PLAIN if fight.mission else Style.MAIN
        ),
        Button("Play again", _id(view, OnwardVerb.AGAIN)),
    ] * bool(fight.combatants)
    if owned and (fight.mission or not view.game.ready_made or ready_for(view.game)):
        style = Style.MAIN if fight.mission else Style.PLAIN
        button = Button("Next mission", _id(view, OnwardVerb.MISSION), style)
        onward.insert(0 if fight.mission else len(onward), button)
    saves = [
        Button(f"Save {name}", _id(view, OnwardVerb.SAVE, handle(name)))
        for name in usual_names(fight)[:_SAVES]
    ]
    saves += [Button("Save with wounds", control_id(Verb.WOUNDS, view))] * owned
    report = [Button("Report", _id(view, OnwardVerb.REPORT))] * bool(fight.combatants)
    return [row for row in (onward, saves, report + closing) if row]


def rest_button(view: View) -> list[Button]:
    return [Button("Rest first", _id(view, OnwardVerb.REST))] * bool(the_hurt(view.fight))


def briefing_rows(view: View) -> list[Row]:
    """What can change a mission's forces."""
    if not players_sides(view.fight):
        return []
    buttons = [
        Button(f"Bot plays {side}", _id(view, OnwardVerb.BOT, team[0].id))
        for side, team in spare_sides(view.fight).items()
    ][:_SIDES]
    samples = (
        sample
        for sample in LISTED_SAMPLES
        if view.game.takes(sample.game) and not all(one.ai for one in SAMPLES[sample.name].figures)
    )
    own = Choice("One of my own…", OWN, "The rosters that you have saved here")
    menu = Menu(_id(view, OnwardVerb.POSSE, 0), "Bring a posse…", [*_choices(samples), own])
    return [row for row in (buttons + rest_button(view), menu) if row]


def own_menu(view: View, rosters: Iterable[Listing], page: int) -> Menu:
    return Menu(_id(view, OnwardVerb.POSSE, page), "Your rosters", paged(_choices(rosters), page))


def _choices(rosters: Iterable[Listing]) -> list[Choice]:
    return [
        Choice(
            one.name,
            str(handle(one.name)),
            dotted([plural(one.size, "combatant"), "with wounds" * one.wounded]),
        )
        for one in rosters
    ]
