"""Who is at the table, whom a change pings, and when their reminder is due."""

from collections import OrderedDict
from collections.abc import Iterable, Sequence

from bot.fight import events as ev
from bot.fight.queries.outcome import summary
from bot.fight.queries.waits import DECIDED, Wait, waits_in
from bot.fight.state import Fight
from bot.store.records import Call, ChannelState, Commit, Person, Place

PRESENT_SECONDS = 120


class Presence:
    """Who has just used the bot in any way. What is stored of a `Person` is only their changes."""

    def __init__(self) -> None:
        self._seen: OrderedDict[tuple[Place, int], float] = OrderedDict()

    def note(self, call: Call) -> None:
        self._seen[key := (call.place, call.caller.id)] = call.at
        self._seen.move_to_end(key)
        while next(iter(self._seen.values())) < call.at - PRESENT_SECONDS:
            self._seen.popitem(last=False)

    def quiet_from(self, place: Place, users: Iterable[int]) -> float:
        """When all of these will have been away for long enough to count as gone."""
        return max(self._seen.get((place, user), 0) for user in users) + PRESENT_SECONDS

    def people_after(
        self, call: Call, before: ChannelState, state: ChannelState, events: Sequence[ev.Event]
    ) -> dict[int, Person]:
        """`state` is as the change leaves it, with the people that it found."""
        fight, now, caller = state.fight, call.at, call.caller.id
        people = dict(state.people) if state.fight_id == before.fight_id else {}
        people[caller] = people.get(caller, Person())._replace(seen_at=now)
        fixed = isinstance(events[0], ev.Fixed)
        if not fixed and _is_their_turn(before.fight, caller, ev.lead(events)):
            people[caller] = people[caller]._replace(acted=state.revision, ping_at=None)

        def quiet_from(user: int) -> float:
            changed = (people.get(user) or before.people.get(user, Person())).seen_at
            return max(changed + PRESENT_SECONDS, self.quiet_from(call.place, [user]))

        waits = waits_in(fight)
        passed = not fixed and any(isinstance(event, ev.TurnPassed) for event in events)
        for user in {user for user, person in people.items() if person.turn} | waits.keys():
            person = people.get(user, Person())
            turn = f"{state.fight_id} {waits[user].turn}" if user in waits else None
            if falls := turn != person.turn:
                person = person._replace(turn=turn, since=now, pinged=0, ping_at=None)
            if not (turn and fight.rules.pings):
                person = person._replace(ping_at=None)
            elif user != caller and not person.pinged and _is_owed(person, now, falls or passed):
                # Where the bot can't post, this card may be the only one that can ping.
                others = waits[user].after if call.can_post else ()
                if (due := max(map(quiet_from, (user, *others)))) < now:
                    person = person._replace(pinged=state.revision, ping_at=None)
                elif call.can_post:
                    person = person._replace(ping_at=due)
            hours = fight.rules.remind if turn else 0
            remind_at = max(person.since, person.seen_at) + hours * 3600 if hours else None
            people[user] = person._replace(remind_at=remind_at)
        return people

    def told(self, commit: Commit) -> dict[int, Wait]:
        """Whom a change pings though no turn falls to them: those who can grant a Fix that is asked
        for, and the absent when their fight ends."""
        call, before, after = commit.call, commit.before, commit.after
        fight, what = before.fight, ""
        users: Iterable[int | None] = ()
        if isinstance(asked := commit.events[0], ev.FixAsked):
            attacker = fight.combatants.get(asked.attacker.id, asked.attacker)
            users, what = (attacker.owner or asked.attacker.owner, *fight.gms), str(asked)
        elif not fight.over and (after.fight.over or commit.opening):
            what = summary(after.fight) if after.fight.over else "Your fight here was replaced"
            users = (
                user
                for user in (*fight.gms, *fight.players(before.people.keys()))
                if self._has_not_heard(commit, user)
            )
        called = (user for user in users if user and user != call.caller.id and fight.rules.pings)
        return dict.fromkeys(called, Wait("", what, fight_id=before.fight_id))

    def _has_not_heard(self, commit: Commit, user: int) -> bool:
        call, person = commit.call, commit.before.people.get(user, Person())
        decided = (
            person.turn == f"{commit.before.fight_id} {DECIDED}" and not commit.after.fight.ending
        )
        called = person.pinged or (person.ping_at and person.ping_at <= call.at)
        quiet = max(person.seen_at + PRESENT_SECONDS, self.quiet_from(call.place, [user]))
        return quiet < call.at and not (decided and called)


def _is_their_turn(before: Fight, user: int, lead: ev.Event) -> bool:
    """Whether a change is the user's own play. Ending somebody else's turn is not."""
    if isinstance(lead, ev.TurnPassed):
        members = [c for c in before.members(before.turn) if not before.plays_itself(c)]
        return any(c.owner in (user, None) for c in members)
    return isinstance(lead, ev.ActionEvent)


def _is_owed(person: Person, now: float, falls: bool) -> bool:
    """Whether a ping is this change's to send or put off. Once it is due, the bot posts it."""
    return falls if person.ping_at is None else now < person.ping_at
