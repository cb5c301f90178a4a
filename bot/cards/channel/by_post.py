"""For play with hours between turns: the ping, the reminder, `/turns` and catching up."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.cards.card import (
    ROWS,
    TEXT_ROOM,
    Button,
    Card,
    Colour,
    Row,
    Style,
    bold,
    clip,
    code,
    dotted,
    escape,
    fitted,
    length,
    when,
)
from bot.cards.channel.programs import event_line
from bot.cards.controls import Verb, control_id
from bot.cards.parts import combatants
from bot.cards.parts.buttons import own_rows, undo_for_rival
from bot.cards.parts.maps import TEXT_MAP_ROOM, WIDE, this_turn, with_map
from bot.fight import events as ev
from bot.fight.queries.outcome import verdict
from bot.fight.queries.view import View
from bot.fight.queries.waits import Wait
from bot.fight.queries.whos_up import WhoIsUp, who_is_up
from bot.play.archive import Waiting
from bot.play.posts import Post
from bot.play.results import ButtonOrigin

# A message's text has room for this many mentions, or for so many with a line each.
_PINGS, _PING_LINES = 80, 10
_STATES_ROOM = 900
_GRANTS = 4


def catch_up_button(origin: View | ButtonOrigin, style: Style = Style.PLAIN) -> Button:
    return Button("Catch up", control_id(Verb.CATCH_UP, origin), style)


def with_pings(card: Card, view: View, waits: Mapping[int, Wait]) -> Card:
    """The card of a change, calling those whom play has fallen to."""
    if not waits:
        return card
    rows: list[Row] = [row for row in card.rows if row]
    card = _calling(card, waits)
    # Their button comes first, so that on a phone it is not lost among the last player's.
    origin = ButtonOrigin(next(iter(waits.values())).fight_id or view.fight_id, view.revision)
    called = replace(card, rows=[[catch_up_button(origin, Style.GO)], *rows])
    return called if len(called.components()) <= ROWS else card


def reminder_card(post: Post) -> Card:
    """A reminder, or a ping that no card has carried."""
    first = next(iter(post.waiting.values()))
    stops = "There is one reminder for a turn. /encounter rules remind:0 stops them."
    card = Card(
        above=first.name,
        title="A reminder" if post.reminder else "The fight is waiting for you",
        lines=[f"Play fell to you {when(first.since, 'R')}."],
        footer=stops if post.reminder else "/encounter rules pings:False stops these pings.",
        colour=Colour.TURN,
        rows=[[catch_up_button(ButtonOrigin(first.fight_id, 0), Style.GO)]],
    )
    return _calling(card, {user: one.wait for user, one in post.waiting.items()})


def turns_card(waiting: Sequence[Waiting], channel: int) -> Card:
    lines = [
        f"<#{one.place.channel}> {bold(one.name)}\n"
        + dotted([clip(one.wait.what, 100, escaped=True), when(one.since, "R")])
        for one in waiting
    ]
    here = [ButtonOrigin(one.fight_id, 0) for one in waiting if one.place.channel == channel]
    elsewhere = "In a fight's channel, /turns has a button to catch up."
    return Card(
        title="Waiting for you" if waiting else "No fight here is waiting for you",
        lines=fitted(lines, what="fights"),
        footer=elsewhere if len(here) < len(waiting) else "",
        colour=Colour.TURN,
        rows=[[catch_up_button(origin, Style.GO) for origin in here]],
        private=True,
    )


def catch_up_card(
    view: View, reader: int, acted: int, wait: Wait | None, *, pictures: bool
) -> Card:
    """What has happened since the log entry `acted`, how their own stand, and their buttons."""
    fight, up = view.fight, who_is_up(view.fight)
    missed = [entry for entry in view.log if entry.number > acted]
    first_turn = not acted or bool(missed and missed[0].number > acted + 1)
    if first_turn:
        missed = [e for e in missed if e.round or not _is_setting_up(ev.lead(e.events))]
    events = [event for entry in missed for event in ev.news(entry.events)]
    theirs = [fight.combatants[id_] for id_ in wait.combatants] if wait else []
    own = [
        up.when_it_acts(c) if c in theirs else c
        for c in fight.combatants.values()
        if c.owner == reader
    ]
    standing = [
        "\n__Now__",
        *fitted(combatants.state_lines(view, own), _STATES_ROOM, "lines"),
        _what_now(view, up, wait),
    ]
    room = TEXT_ROOM - TEXT_MAP_ROOM * bool(fight.map) - sum(length(n) + 1 for n in standing)
    card = Card(
        above=dotted([fight.name or "", view.game.title]),
        title="The latest" if first_turn else "Since your last turn",
        lines=[
            *_newest([line for e in events for line in _lines(view, e) if line], room),
            *standing,
        ],
        colour=Colour.TURN,
        rows=[
            [*_grants(view, missed, reader), *undo_for_rival(view)],
            *(own_rows(view, up, theirs) if wait else []),
        ],
        footer=clip(f"Yours to undo, one change at a time: {'; '.join(fight.costs)}", 400)
        * bool(view.latest),
        private=True,
    )
    if not fight.map:
        return card
    # A move that was undone, or made on an earlier map, is not drawn.
    moves = ((e.who.id, e.path) for e in events if isinstance(e, ev.Moved) and len(e.path) > 1)
    places, board = {(c.id, c.at) for c in fight.combatants.values()}, fight.map.board
    trails = [(id_, path) for id_, path in moves if (id_, path[-1]) in places]
    trails = [(id_, path) for id_, path in trails if all(square in board for square in path)]
    marks = replace(this_turn(fight, theirs[0] if theirs else up.marked, WIDE), trails=trails)
    return with_map(card, fight, marks, pictures=pictures)


def _calling(card: Card, waits: Mapping[int, Wait]) -> Card:
    """The words go beside the mention, since a phone's notification shows only those."""
    users = tuple(waits)[:_PINGS]
    said: dict[str, str] = {}
    for user in users:
        what = clip(waits[user].what, 100, escaped=True) if len(users) <= _PING_LINES else ""
        said[what] = f"{said.get(what, '')}<@{user}> "
    content = "\n".join(f"{mentions}{what}".strip() for what, mentions in said.items())
    return replace(card, content=content, pings=users)


def _lines(view: View, event: ev.Event) -> list[str]:
    match event:
        case ev.TurnPassed():
            lost = (f"⏭ **{line}**" for line in combatants.passed_over(event))
            return [*lost, f"__Round {event.round}__" * event.new_round]
        case ev.Ordered():
            places = (f"{place.name} {place.rolls[0]}" for place in event.places if place.rolls)
            rolls = clip(", ".join(places), 300, escaped=True)
            return [dotted([escape(str(event)), rolls, "table dice" * event.table])]
        case ev.SheetsChanged(how="edited") if event.differences:
            return [escape(str(event)), *combatants.difference_lines(event)]
        case ev.SheetsChanged():
            return [escape(str(event)), *combatants.roll_call(view, event.combatants, brief=True)]
        case ev.Rewound(redo=True):
            return [escape(str(event)), *map(event_line, event.restored)]
        case ev.Placed(by_hand=False):
            return []
    return [event_line(event)]


def _newest(lines: list[str], room: int) -> list[str]:
    """As many of the last lines as fit."""
    kept = fitted(lines[::-1], room - 100)
    if kept != lines[::-1]:
        kept[-1] = f"… {code('/encounter report')} has what came before."
    return kept[::-1] or ["Nothing has happened."]


def _what_now(view: View, up: WhoIsUp, wait: Wait | None) -> str:
    fight = view.fight
    if outcome := verdict(fight) or ("The fight is over." if fight.over else ""):
        return f"🏁 {bold(outcome)}"
    if wait:
        return f"▶ {bold(wait.what)}"
    if fight.side_of(fight.turn):
        return f"It is {escape(up.awaited)}, and not yours."
    return f"It is not your turn{f': {escape(up.next_up.name)} is up' if up.next_up else ''}."


def _grants(view: View, missed: Sequence[ev.LogEntry], reader: int) -> list[Button]:
    """For each Fix that has been asked of the reader, unless that attack has since been fixed."""
    asked: dict[int, Button] = {}
    for entry in () if view.fight.over else missed:
        match entry.events[0]:
            case ev.FixAsked() as one if reader in (one.attacker.owner, *view.fight.gms):
                id_ = control_id(Verb.GRANT, ButtonOrigin(view.fight_id, entry.number))
                asked[one.change] = Button(f"Grant: {one.wanted}", id_, Style.GO)
            case ev.Fixed(change=change) | ev.Rewound(change=change):
                asked.pop(change, None)
    return list(asked.values())[-_GRANTS:]


def _is_setting_up(lead: ev.Event) -> bool:
    joined = isinstance(lead, ev.SheetsChanged) and lead.how == "joined"
    return joined or isinstance(lead, ev.Started | ev.MapChanged | ev.Taken)
