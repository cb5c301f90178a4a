"""What play gives back, and what a button tells it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from bot.errors import UserError
from bot.fight.events import Event, LogEntry
from bot.fight.queries.view import View, view_of
from bot.fight.queries.waits import Wait
from bot.fight.state import Fight
from bot.fight.steps.change import Request


class ButtonOrigin(NamedTuple):
    """When a button was drawn: in which fight (0 for none), and at which revision."""

    fight_id: int
    revision: int


@dataclass(frozen=True)
class RequestResult:
    """A fight and some of its events, not yet fit to show: take a `view`."""

    _fight: Fight
    _origin: ButtonOrigin
    _events: tuple[Event, ...] = ()
    _log: tuple[LogEntry, ...] = ()
    changed: bool = False
    undoable: bool = False
    tracker: int | None = None
    repeated: bool = False  # an earlier delivery of the interaction did this
    waits: Mapping[int, Wait] = field(default_factory=dict)  # whom its card is to call, and why
    reminds: float | None = None  # when somebody is next due a ping or a reminder
    latest: tuple[int, str] | None = None
    accepted: tuple[str, ...] = ()
    acted: int = 0  # the number of the log entry in which the caller last played
    asks: bool = False  # the caller may not fix this attack, only ask for that

    def view(self, reader: int | None = None) -> View:
        """For one user's eyes or, with no reader, for the channel."""
        return self._public if reader is None or not self._public.veiled else self._view(reader)

    @cached_property
    def _public(self) -> View:
        return self._view(None)

    def _view(self, reader: int | None) -> View:
        view = view_of(self._fight, reader, self._events, self._log)
        fight_id, revision = self._origin
        return replace(
            view,
            fight_id=fight_id,
            revision=revision,
            undoable=self.undoable,
            latest=self.latest,
            accepted=self.accepted,
        )


class SavedChoices(UserError):
    """A refusal whose choices are stored, for buttons to take up."""

    def __init__(
        self, refusal: UserError, choices: Sequence[tuple[str, Request]], origin: ButtonOrigin
    ) -> None:
        super().__init__(refusal.message, *refusal.examples)
        self.refusal = refusal
        self.choices = choices
        self.origin = origin


class KeptText(UserError):
    """The refusal of a game's text, which is stored for a button to open in a box."""


class Answered(Exception):
    """This interaction came before, and there is nothing to show for it again."""
