"""What the store hands out and takes in."""

from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from bot.fight.events import Event
from bot.fight.games.game import Game
from bot.fight.history import Replay, Snapshot
from bot.fight.missions.saving import Heading
from bot.fight.state import Fight
from bot.fight.steps.change import IDLE_DAYS, Caller, Request


class Place(NamedTuple):
    """A channel, thread or DM. DMs have server 0."""

    guild: int
    channel: int


@dataclass(frozen=True, slots=True)
class Call:
    """One interaction: where, by whom, its id and its time."""

    place: Place
    caller: Caller
    interaction: int
    at: float
    can_post: bool = True  # whether the bot may post there by itself


class Person(NamedTuple):
    """One person's part in a channel's fight."""

    seen_at: float = 0  # when they last changed it
    acted: int = 0  # the revision at which they last played a turn, or part of one
    turn: str | None = None  # the turn that waits for them, if any
    since: float = 0  # when that began to wait
    pinged: int = 0  # the revision whose card pinged them for it
    remind_at: float | None = None
    ping_at: float | None = None  # when the bot is to post a ping that no card has carried


@dataclass(frozen=True, slots=True, kw_only=True)
class ChannelState:
    """A channel's fight, with the bookkeeping that undo never rewinds."""

    fight: Fight
    fight_id: int = 0  # the id of the interaction that began the fight, so never reused
    revision: int = 0  # counts the channel's commits
    head: int = 0  # the position of the snapshot in force
    next_id: int = 1
    last_done: dict[str, int] = field(default_factory=dict)  # the revision when each was last done
    active_at: float = 0
    newest: int = 0  # the highest interaction id handled
    tracker: int | None = None
    people: dict[int, Person] = field(default_factory=dict)  # by user

    def is_idle(self, at: float) -> bool:
        return at - self.active_at >= IDLE_DAYS * 86_400


@dataclass(frozen=True, slots=True, kw_only=True)
class Commit:
    """All that one interaction stores. Its events go in the log if the revision changed."""

    call: Call
    before: ChannelState
    after: ChannelState
    events: tuple[Event, ...] = ()
    opening: Fight | None = None  # a new fight's first snapshot
    snapshot: Snapshot | None = None  # a new snapshot, at `after.head`
    games: tuple[Game, ...] = ()  # those that the fight is newly played by, unless ready-made
    redone: bool = False
    saved_requests: tuple[
        tuple[Request, ...], ...
    ] = ()  # one slot each; one choice in a slot can be taken
    consumed: tuple[int, int] | None = None  # a saved request's interaction and slot
    drawn: tuple[int, Replay] | None = None  # a snapshot's token, and the dice of an undone Fix


@dataclass(frozen=True, slots=True)
class GameDraft:
    """A game as somebody typed it. A button holds one where a saved request has its requests."""

    kind: ClassVar[str] = "game draft"
    source: str
    edits: str = ""  # the mark of the key of the game of theirs that the box was opened on
    over: str = ""  # the mark of the id of the text that may give way with no question
    id: str = ""  # with its whole `text`, once it has been checked
    text: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class MissionDraft:
    """A mission on its way to being saved, which a button holds as it does a game's draft."""

    kind: ClassVar[str] = "mission draft"
    fight_id: int = 0  # the fight that the box was opened on
    typed: Heading = field(default_factory=Heading)
    name: str = ""  # with the next three, once it has been checked
    about: str = ""
    game: str = ""
    text: str = ""


class Stale(Exception):
    """Another process has changed the channel since it was read."""
