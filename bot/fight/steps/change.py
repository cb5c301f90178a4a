"""The working copy of a fight while one request is carried out."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from importlib import import_module
from pkgutil import walk_packages
from typing import Any, ClassVar, dataclass_transform

from bot.errors import UserError
from bot.fight.copying import replace
from bot.fight.events import Event, Forced, Noted
from bot.fight.games import GAMES, Games, game_of
from bot.fight.games.game import Game
from bot.fight.games.needs import Need, game_for, require
from bot.fight.state import Combatant, Fight
from bot.rules.dice import Dice

# A combatant, weapon or objective: a name as typed, or from a button its id or handle.
Ref = str | int

# A fight that nobody has changed for so long is anyone's to end or replace.
IDLE_DAYS = 14

# Every request by its `kind`. Defining one adds it.
REQUESTS: dict[str, type["Request"]] = {}


@dataclass(frozen=True, slots=True)
class Caller:
    id: int
    manages: bool = False  # has Manage Server


@dataclass_transform(frozen_default=True, kw_only_default=True)
@dataclass(frozen=True, kw_only=True)
class Request(ABC):
    """Something a user asks for: a frozen dataclass, which buttons store as JSON by its `kind`."""

    kind: ClassVar[str]
    slow: ClassVar[bool] = False  # so it is worked out on a thread, and holds up no other channel
    per_combatant: ClassVar[bool] = False  # its done key has its option `combatant`

    @property
    def names_a_game(self) -> bool:
        """Then it is given the server's games, even if the fight's own is settled."""
        return vars(self).get("game") is not None

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)
        if "kind" in vars(cls):
            REQUESTS[cls.kind] = cls

    @abstractmethod
    def apply(self, change: "Change") -> None:
        """Work on the change, or raise `UserError`."""

    @property
    def given(self) -> dict[str, Any]:
        """Its options that were not left out."""
        return {name: value for name, value in vars(self).items() if value is not None}

    @property
    def done_key(self) -> str:
        """What this does. Its button is spent once a change with the same key has been made."""
        return f"{self.kind}:{vars(self)['combatant']}" if self.per_combatant else self.kind


def request_of_kind(kind: str) -> type[Request]:
    """The class of a stored request, even if nothing has imported its module yet."""
    if kind not in REQUESTS:
        for module in walk_packages(import_module("bot.fight").__path__, "bot.fight."):
            import_module(module.name)
    return REQUESTS[kind]


class Question(UserError):
    """A refusal that one press can settle: each choice is a label and what it would do."""

    def __init__(
        self, message: str, *examples: str, choices: Sequence[tuple[str, Request]], why: str = ""
    ) -> None:
        super().__init__(message, *examples)
        self.why = why or message  # without the advice
        self.choices = tuple(choices)


class Confirmation(Question):
    """A question whose one choice is to go ahead."""


class NeedsSquare(UserError):
    """A move was asked for with no place to go. The caller is shown the Move menu."""

    def __init__(self, mover: Combatant, *, run: bool = False) -> None:
        super().__init__(f"Where does {mover.name} go?", "/move to:F7")
        self.mover, self.run = mover.id, run


class Postponed(Exception):
    """A request stops here. Unlike a refusal, what it has done so far is kept."""


class Change:
    """A refusal throws the change away, so a request may check and change in any order."""

    def __init__(
        self,
        fight: Fight,
        caller: Caller,
        dice: Dice,
        *,
        next_id: int = 1,
        idle: bool = False,
        people: Set[int] = frozenset(),
        last_cast: Fight | None = None,
        kept: Mapping[str, Sequence[int]] | None = None,
        games: Games = GAMES,
    ) -> None:
        self.before = fight  # as the request found it, even if it is over
        self.fight = fight.cleared() if fight.over else fight
        self.caller = caller
        self.dice = dice
        self.games = games  # those that a new fight here may be of
        self.next_id = next_id
        self.idle = idle  # nobody has played for so long that anyone may keep the table
        self.people = people  # all who have changed this fight
        self.pressed = False  # the request came from a button, which is easier to hit by mistake
        self.last_cast = last_cast  # the channel's latest fight with anyone in it, for a rematch
        self.program_for: int | None = None  # the combatant that is acting by itself
        self.worded = True  # or else its events are only counted, as in a playtest
        self.fallen = 0  # how many have gone down in it
        self.events: list[Event] = []
        self._unchanged = self.fight
        self.opening: Fight | None = None  # set when this request begins a new fight
        self.done_keys: set[str] = set()  # buttons to spend, besides those that the events spend
        self.saved_requests: list[Request] = []  # what the card's buttons need stored
        # Every die by what it was rolled for. Fix passes them back as `kept`.
        self.draws = {purpose: list(faces) for purpose, faces in (kept or {}).items()}
        self._drawn: dict[str, int] = {}

    @property
    def game(self) -> Game:
        return game_of(self.fight.game)

    @property
    def changed(self) -> bool:
        return self.fight is not self._unchanged

    def running(self, *needed: Need) -> Fight:
        """The fight, which must exist and meet these needs."""
        if self.fight.over:
            raise fight_is_over() if self.before.combatants else no_fight_here(self.game)
        require(self.game, needed)
        return self.fight

    def running_or_ended(self) -> Fight:
        """For what is settled after a fight as well, such as experience. An ended one stays so."""
        if self.fight.over and self.before.combatants:
            self._unchanged = self.fight = self.before
            return self.fight
        return self.running()

    def open(self, needed: Sequence[Need] = (), game: Game | None = None) -> None:
        """Make sure that there is a fight: of this game, or of the one that meets the needs."""
        game = game or game_for(self.fight, needed, self.games)
        if self.fight.over:
            self.begin(Fight(game=game.id, rules=self.fight.rules))
        elif game.id != self.fight.game:
            self.update(
                Fight(game=game.id, rules=self.fight.rules, gms=self.fight.gms, map=self.fight.map)
            )

    def begin(self, fight: Fight) -> None:
        self.opening = self._unchanged = self.fight = fight

    def leave_the_fight_out(self) -> None:
        """Go on as if the channel had none."""
        self.before = self._unchanged = self.fight = self.fight.cleared()

    def update(self, fight: Fight) -> None:
        self.fight = fight

    def put(self, *combatants: Combatant) -> None:
        """Replace or add combatants. Going down ends all of a combatant's contacts."""
        cast, fell = self.fight.combatants.copy(), []
        for one in combatants:
            if not one.down:
                one = replace(one, arrived_down=False) if one.arrived_down else one
            elif one.id in cast and not cast[one.id].down:
                fell.append(one.id)
            cast[one.id] = one
        self.fight = replace(self.fight, combatants=cast)
        for id_ in fell:
            self.fallen += 1
            self.separate(id_, self[id_].contacts)

    def __getitem__(self, id_: int) -> Combatant:
        return self.fight.combatants[id_]

    def engage(self, one: int, other: int) -> None:
        a, b = self[one], self[other]
        if other not in a.contacts and not (a.down or b.down or self.fight.map):
            self.put(
                replace(a, contacts=(*a.contacts, other)), replace(b, contacts=(*b.contacts, one))
            )

    def separate(self, one: int, others: Sequence[int]) -> None:
        if self.fight.map:
            return
        for id_, gone in ((one, others), *((other, [one]) for other in others)):
            left = tuple(c for c in self[id_].contacts if c not in gone)
            self.put(replace(self[id_], contacts=left))

    def new_id(self) -> int:
        self.next_id += 1
        return self.next_id - 1

    def roll(self, purpose: str, count: int, sides: int) -> tuple[int, ...]:
        faces = self.draws.setdefault(purpose, [])
        start = self._drawn.get(purpose, 0)
        self._drawn[purpose] = start + count
        faces += [self.dice.roll(sides) for _ in range(start + count - len(faces))]
        return tuple(faces[start : start + count])

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def note(self, text: str, about: Combatant | None = None) -> None:
        """Remark on the card, once. A remark `about` someone gives away a stat of theirs."""
        if (note := Noted(text=text, secret=about.who if about else None)) not in self.events:
            self.tell(note)

    def refuse_unless_forced(
        self,
        why: str,
        *examples: str,
        force: bool,
        retry: Request,
        hint: str = "",
        instead: Sequence[tuple[str, Request]] = (),
    ) -> None:
        """Refuse in a way that `force` overrides; `retry` is the same request, forced."""
        if not force:
            message = " ".join(filter(None, (why, hint, "To do it anyway, add force:True.")))
            raise Question(message, *examples, choices=[*instead, ("Do it anyway", retry)], why=why)
        self.tell(Forced(despite=why))


def fight_is_over() -> UserError:
    return UserError(
        "The fight is over, so there is no fight in this channel. /undo takes back its end.",
        "/encounter start rematch:True",
        "/encounter report",
    )


def no_fight_here(game: Game) -> UserError:
    return UserError(
        "There is no fight in this channel. Either of these starts one:",
        f"/combatant add {game.examples.hero}",
        f"/initiative roll names:{game.examples.names}",
    )
