"""Who is at the table, whom a change pings, and when their reminder is due."""

from collections import OrderedDict
from collections.abc import Sequence

from bot.encounter import events as ev
from bot.encounter.turns.waits import waits_in
from bot.store.records import Call, ChannelState, Place, Seat

PRESENT_SECONDS = 120

_Played = ev.Attacked | ev.Acted | ev.Reloaded | ev.Disengaged | ev.Moved | ev.TurnPassed


class Presence:
    """Who has just used the bot in any way. A seat is stored, but knows only of changes."""

    def __init__(self) -> None:
        self._seen: OrderedDict[tuple[Place, int], float] = OrderedDict()

    def note(self, call: Call) -> None:
        self._seen[key := (call.place, call.caller.id)] = call.at
        self._seen.move_to_end(key)
        while next(iter(self._seen.values())) < call.at - PRESENT_SECONDS:
            self._seen.popitem(last=False)

    def seats_after(
        self, call: Call, state: ChannelState, events: Sequence[ev.Event]
    ) -> dict[int, Seat]:
        """`state` is as the change leaves it, with the seats that it found."""
        fight, seats, now = state.fight, dict(state.seats), call.at
        if state.fight_id == call.interaction:  # a new fight
            seats = {user: Seat(seat.seen_at) for user, seat in seats.items()}
        seat = seats.get(call.caller.id, Seat())._replace(seen_at=now)
        fixed = isinstance(events[0], ev.Fixed)
        if isinstance(ev.lead(events), _Played) and not fixed:
            seat = seat._replace(acted=state.revision)
        seats[call.caller.id] = seat
        waits = waits_in(fight)
        passed = not fixed and any(isinstance(event, ev.TurnPassed) for event in events)
        playing = {*fight.gms, *(c.owner for c in fight.combatants.values())}
        for user in seats.keys() | waits.keys():
            seat = seats.pop(user, Seat())
            turn = f"{state.fight_id} {waits[user].turn}" if user in waits else None
            seen = max(seat.seen_at, self._seen.get((call.place, user), 0))
            away, falls = now - seen > PRESENT_SECONDS, turn != seat.turn
            if falls:
                seat = seat._replace(turn=turn, since=now, pinged=0)
            # One who was here when play fell to them may have gone by the time the turn is ended.
            if turn and away and (falls or passed) and fight.rules.pings and not seat.pinged:
                seat = seat._replace(pinged=state.revision)
            hours = fight.rules.remind if turn else 0
            due = max(seat.since, seat.seen_at) + hours * 3600 if hours else None
            if user in playing or not away:
                seats[user] = seat._replace(remind_at=due)
        return seats
