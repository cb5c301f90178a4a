"""Fights, events and what buttons would do, as JSON."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, TypeVar, get_args

from pydantic import Field, TypeAdapter

from bot.fight.events import Event
from bot.fight.history import Replay
from bot.fight.state import Fight
from bot.fight.steps.change import Request, request_of_kind
from bot.store.records import GameDraft, MissionDraft

# Stored beside all JSON. Adding a field that has a default needs no new format number.
FORMAT = 1

_FIGHT = TypeAdapter(Fight)
_EVENTS: TypeAdapter[tuple[Event, ...]] = TypeAdapter(
    tuple[Annotated[Event, Field(discriminator="kind")], ...]
)
_REPLAY = TypeAdapter(Replay)

load_fight = _FIGHT.validate_json
load_events = _EVENTS.validate_json


@dataclass(frozen=True, slots=True)
class RosterCopy:
    """A roster that a button would save. It is stored where a saved request has its requests."""

    kind: ClassVar[str] = "roster copy"
    name: str
    text: str  # as JSON


Held = RosterCopy | GameDraft | MissionDraft
H = TypeVar("H", bound=Held)


def dump_fight(fight: Fight) -> str:
    return _FIGHT.dump_json(fight, exclude_none=True).decode()


def dump_events(events: tuple[Event, ...]) -> str:
    return _EVENTS.dump_json(events).decode()


def dump_replay(replay: Replay | None) -> str | None:
    return _REPLAY.dump_json(replay, exclude_none=True).decode() if replay else None


def load_replay(text: str | None) -> Replay | None:
    return _REPLAY.validate_json(text) if text else None


def dump_requests(requests: Sequence[Request | Held]) -> str:
    return json.dumps([[a.kind, _adapter(a.kind).dump_python(a, mode="json")] for a in requests])


def load_requests(text: str) -> list[Request]:
    return [choice for choice in _choices(text) if isinstance(choice, Request)]


def load_held(text: str, kind: type[H]) -> H | None:
    return next((choice for choice in _choices(text) if isinstance(choice, kind)), None)


def _choices(text: str) -> list[Request | Held]:
    return [_adapter(kind).validate_python(options) for kind, options in json.loads(text)]


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    held = {one.kind: one for one in get_args(Held)}
    return TypeAdapter(held.get(kind) or request_of_kind(kind))
