"""What a fight consists of. Stored as JSON, so a new field needs a default."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal
from zlib import crc32

from bot.notation.names import plural
from bot.notation.programs import program_in
from bot.notation.weapons import Weapon
from bot.rules.board import Board, Range, Square
from bot.rules.track import DamageTrack

DOWN = "Down"
_USUAL_MOVE = 4


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """What is written down before a fight. `stats` has only those that were given."""

    name: str
    stats: dict[str, int] = field(default_factory=dict)  # never changed in place
    weapons: tuple[Weapon, ...] = ()
    mount: str | None = None
    track: DamageTrack | None = None
    ai: bool = False
    program: str | None = None
    group: str | None = None
    side: str | None = None
    hidden: bool = False
    notes: str | None = None  # a line for experience or money

    @property
    def hp(self) -> int | None:
        return self.stats.get("hp")

    @property
    def move(self) -> int | None:
        return self.stats.get("move")


def stats_of(sheet: Sheet) -> dict[str, Any]:
    """The sheet's own fields, without what a fight has added to a combatant."""
    return {one.name: getattr(sheet, one.name) for one in fields(Sheet)}


@dataclass(frozen=True, slots=True)
class Condition:
    name: str
    rounds: int | None = None
    waits: bool = False  # its bearer had acted already, so the turn now ending doesn't count
    lasting: bool = False  # it goes on to the next fight, and into a roster
    brought: bool = False  # and it was there before this fight began, so a rematch keeps it

    def __str__(self) -> str:
        left = f" ({plural(self.rounds, 'round')})" if self.rounds else ""
        return self.name + left + " (lasting)" * self.lasting


@dataclass(frozen=True, slots=True)
class LastAttack:
    """What the menus, the default weapon and the map remember."""

    target: int
    weapon: str
    range: Range | None = None
    cover: bool = False
    start: Square | None = None  # on a map, where it was made from
    hurt: bool = False


@dataclass(frozen=True, slots=True)
class Who:
    """A combatant as an event names it. Id 0 is a stat line that is in no fight."""

    id: int
    name: str
    owner: int | None = None
    hidden: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Health:
    """With a `veil`, the reader may know that word and nothing else."""

    hp: int | None = None
    wounds: int = 0
    track: DamageTrack | None = None
    marks: int = 0
    down: bool = False
    veil: str | None = None

    @property
    def left(self) -> int | None:
        """Hitpoints and free boxes together, or None where damage is only totalled."""
        if self.hp is None and self.track is None:
            return None
        boxes = max(0, self.track.boxes - self.marks) if self.track else 0
        return boxes + max(0, (self.hp or 0) - self.wounds)

    @property
    def taken(self) -> int:
        """The damage that it bears, on Hitpoints and track together."""
        wounds = self.wounds if self.hp is None else min(self.wounds, self.hp)
        return wounds + (min(self.marks, self.track.boxes) if self.track else 0)

    @property
    def full(self) -> int:
        return (self.hp or 0) + (self.track.boxes if self.track else 0)

    def __str__(self) -> str:
        if self.veil:
            return self.veil
        parts = []
        if self.hp is not None:
            parts.append(f"HP {max(0, self.hp - self.wounds)}/{self.hp}")
        elif self.wounds:
            parts.append(f"{self.wounds} damage taken")
        if self.track:
            parts.append(f"Track {min(self.marks, self.track.boxes)}/{self.track.boxes}")
        if self.down:
            parts.append("DOWN")
        return " · ".join(parts)


@dataclass(frozen=True, slots=True)
class Deployed:
    """The roster that a combatant came from, and its own name, group and side there."""

    roster: str
    name: str
    group: str | None = None
    side: str | None = None
    mark: int = 0  # of the roster as it was then; see `mark_of`


@dataclass(frozen=True, kw_only=True)
class Combatant(Sheet):
    id: int = 0
    owner: int | None = None
    entry: int = 0  # its place in the order, which a group shares unless sides alternate
    wounds: int = 0
    marks: int = 0
    dismounted: bool = False
    arrived_down: bool = False  # and has not been up since, so its being down decides nothing
    empty: tuple[str, ...] = ()  # guns marked R, by name
    spent: tuple[str, ...] = ()  # what it has done this round
    flags: dict[str, int] = field(default_factory=dict)  # conditions that its actions gave it
    contacts: tuple[int, ...] = ()  # on a map, worked out from the squares after every action
    conditions: tuple[Condition, ...] = ()
    last: LastAttack | None = None
    last_melee: str | None = None
    at: Square | None = None  # on a map, everyone has a square
    zone: int | None = None  # which of the map's starting places is its side's
    post: Square | None = None  # where it was placed
    began: Square | None = None  # where it stood when initiative was rolled
    pinned: bool = False  # it was moved or placed, so the bot doesn't line it up anew
    trail: tuple[Square, ...] = ()  # its move in this round, if it has made one
    charged: tuple[int, ...] = ()  # the enemies that it has charged in this turn
    deployed: Deployed | None = None
    veil: str | None = None  # set only in a view that hides its numbers
    programmed: bool | None = None  # likewise: the program that is hidden is one that the bot runs

    @property
    def who(self) -> Who:
        return Who(self.id, self.name, self.owner, self.hidden)

    @property
    def health(self) -> Health:
        return Health(
            hp=self.hp,
            wounds=self.wounds,
            track=self.track,
            marks=self.marks,
            down=self.down,
            veil=self.veil,
        )

    @property
    def track_full(self) -> bool:
        return self.track is not None and self.marks >= self.track.boxes

    @property
    def down(self) -> bool:
        if "hp" in self.stats:
            return self.wounds >= self.stats["hp"]
        return self.track_full or self.veil == DOWN

    @property
    def has_mount(self) -> bool:
        """A track beside Hitpoints is a mount's, even one with no name."""
        unnamed = "mount_melee" in self.stats or (self.track is not None and "hp" in self.stats)
        return self.mount is not None or "mount_move" in self.stats or unnamed

    @property
    def mounted(self) -> bool:
        return self.has_mount and not self.dismounted and not self.track_full

    @property
    def on_track(self) -> bool:
        """Whether damage goes on the track, and its losses hold."""
        return self.track is not None and (self.mounted or not self.has_mount)

    @property
    def mount_name(self) -> str:
        return self.mount or "Mount"

    def lost(self, stat: str) -> int:
        return self.track.lost(stat, self.marks) if self.track and self.on_track else 0

    @property
    def move_now(self) -> int | None:
        """Its own Move, which bears the track's losses unless the mount has a Move."""
        lost = self.lost("move") if "mount_move" not in self.stats else 0
        return None if self.move is None else max(0, self.move - lost)

    @property
    def speed(self) -> int:
        """The inches of one move on a map."""
        key = "mount_move" if "mount_move" in self.stats and self.mounted else "move"
        return max(0, self.stats.get(key, _USUAL_MOVE) - self.lost("move"))

    @property
    def square(self) -> Square:
        """Only for a combatant on a map."""
        assert self.at is not None
        return self.at

    @property
    def mount_attacks(self) -> bool:
        return self.mounted and bool(self.stats.get("mount_melee"))


@dataclass(frozen=True, slots=True, kw_only=True)
class Reserve:
    """One that comes on later. It takes no id, pack number or die until then."""

    number: int  # tells it from the other reserves
    sheet: Sheet
    owner: int | None = None
    at: Square | None = None
    arrives: int | None = None  # in this round
    ambush: bool = False  # once there, it hides until an enemy has sight of it or it acts

    @property
    def combatant(self) -> Combatant:
        """For questions such as whose side it is on. Its id is below 0, where no other's is."""
        sheet = stats_of(self.sheet)
        return Combatant(**sheet, id=-self.number, entry=-self.number, owner=self.owner, at=self.at)


@dataclass(frozen=True, slots=True)
class Entry:
    """One place in the order. `rolls` is the initiative die, then any that broke ties.

    Where sides alternate, the order is of sides, and each combatant has an entry to itself inside
    its side's. The turn is the side's until one of them activates.
    """

    id: int
    rolls: tuple[int, ...] = ()
    phase: str = ""
    late: bool = False  # arrived this turn, so table dice may still replace its roll
    side: str = ""  # a side's name
    inside: tuple[int, ...] = ()  # and its combatants' entries


@dataclass(frozen=True, slots=True)
class Objective:
    name: str
    needs: int = 1
    below: int | None = None
    progress: int = 0
    side: str | None = None  # None makes it the players' characters'
    at: Square | None = None

    @property
    def done(self) -> bool:
        return self.progress >= self.needs

    def __str__(self) -> str:
        roll = f", on a roll below {self.below}" if self.below else ""
        whose = f" (for {self.side})" if self.side else ""
        whose += f" at {self.at}" if self.at else ""
        return f"{self.name}{whose} {self.progress}/{self.needs}{' done' if self.done else roll}"


@dataclass(frozen=True, slots=True)
class Consent:
    """The owner of something hidden agrees to this GM, who would see it."""

    owner: int | None = None
    gm: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class HouseRules:
    minimum_die: bool = True
    reroll_initiative: bool = False
    count_actions: bool = True
    open_table: bool = False
    pictures: bool = True
    pings: bool = True
    remind: int = 0  # the hours after which a waiting turn gets its reminder; 0 for never
    own: dict[str, bool] = field(default_factory=dict)  # those of games' own that have been set

    def value(self, key: str, default: bool = False) -> int:
        return getattr(self, key) if key in _RULES else self.own.get(key, default)

    def changed(self, values: Mapping[str, Any]) -> "HouseRules":
        own = self.own | {key: on for key, on in values.items() if key not in _RULES}
        return replace(self, own=own, **{key: values[key] for key in _RULES & values.keys()})


_RULES = {one.name for one in fields(HouseRules)} - {"own"}


@dataclass(frozen=True, slots=True)
class Map:
    board: Board
    name: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Mission:
    """In a mission, every combatant and objective starts with a side."""

    briefing: str = ""
    difficulty: str = ""
    owner: int | None = None  # whoever uploaded its file, and so knows its hidden AIs
    rounds: int
    winner_at_limit: str | None = None
    contested: bool = True  # it began with more than one side, so the last one standing wins
    unclaimed: tuple[int, ...] = ()  # the players' combatants that are still there to be taken
    key: str = ""  # which mission it is, from one fight to the next; an uploaded file has none
    posts: dict[str, tuple[Square, ...]] = field(default_factory=dict)  # of each side of players
    recast: bool = False  # its forces are no longer its file's, so its difficulty is worked out
    eased: bool = False  # its AIs began it hurt, so to beat them is not to win the mission


@dataclass(frozen=True, slots=True)
class Ending:
    text: str
    winner: str | None = None  # a side


@dataclass(frozen=True, slots=True, kw_only=True)
class Claim:
    """An end that a player has asked for, and a rival has yet to agree to."""

    owner: int | None = None
    winner: str | None = None  # a side; None is a draw
    member: int = 0  # a combatant of that side

    def __str__(self) -> str:
        return f"Victory is claimed for {self.winner}" if self.winner else "A draw is offered"


Outcome = Literal["win", "loss", "draw"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Score:
    """What a fight counts as for one player."""

    owner: int | None = None
    outcome: Outcome
    rivalry: bool  # it was against another player, and not only the bot or a GM
    rosters: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Dispute:
    """Changes outside of play that these players have yet to accept."""

    undoers: tuple[int, ...] = ()
    scores: tuple[Score, ...] = ()  # as they stood before the first of those changes


@dataclass(frozen=True, kw_only=True)
class Fight:
    game: str  # a `Game.id`
    rules: HouseRules = field(default_factory=HouseRules)
    name: str | None = None
    declared: bool = False  # begun with `/encounter start`
    over: bool = False
    gms: tuple[int, ...] = ()
    combatants: dict[int, Combatant] = field(default_factory=dict)  # in the order of joining
    objectives: tuple[Objective, ...] = ()
    round: int = 0  # 0 until initiative is rolled
    order: tuple[Entry, ...] = ()
    turn: int | None = None  # an entry's id, as are the next two
    done: tuple[int, ...] = ()  # those whose turn has ended this round
    surprise: int | None = None
    acted_last: int | None = None  # the combatant that acted last in the turn under way
    consents: tuple[Consent, ...] = ()
    map: Map | None = None
    mission: Mission | None = None
    conceded: tuple[Combatant, ...] = ()  # they have left play, and are kept for their wounds
    removed: tuple[Combatant, ...] = ()  # likewise, but only those that came from a roster
    ending: Ending | None = None  # one that people named. Any other is worked out from the state.
    claim: Claim | None = None  # it lapses at the next change
    undoers: tuple[int, ...] = ()  # who may undo the latest change, besides its author and GMs
    costs: tuple[str, ...] = ()  # the last few changes that gave them that right, a line each
    dispute: Dispute | None = None
    newcomers: tuple[int, ...] = ()  # they came in after it began, and nobody has played on since
    reserves: tuple[Reserve, ...] = ()  # those that have come on are kept, for undo and a rematch
    arrived: dict[int, int] = field(default_factory=dict)  # by a reserve's number, the id it got
    lull: bool = False  # set only in a view: it would be decided, but for those left out of that

    @property
    def waiting(self) -> list[Reserve]:
        """The reserves that have yet to come on."""
        return [one for one in self.reserves if one.number not in self.arrived]

    def with_reserves(self, reserves: "tuple[Reserve, ...]") -> "Fight":
        kept = {one.number for one in reserves}
        arrived = {number: id_ for number, id_ in self.arrived.items() if number in kept}
        return replace(self, reserves=reserves, arrived=arrived)

    def all_on(self) -> "Fight":
        """As if those who wait were combatants. It is for asking questions of, and not for play."""
        waiting = {-one.number: one.combatant for one in self.waiting}
        return replace(self, combatants=self.combatants | waiting, reserves=(), arrived={})

    def before_arrivals(self) -> "Fight":
        """For a rematch: with those that came on waiting again."""
        came = set(self.arrived.values())
        return replace(
            self,
            combatants={id_: c for id_, c in self.combatants.items() if id_ not in came},
            conceded=tuple(c for c in self.conceded if c.id not in came),
            arrived={},
        )

    @property
    def begun(self) -> bool:
        """Whether initiative has been rolled, or somebody has attacked without it."""
        return bool(self.round) or any(c.last for c in self.combatants.values())

    @property
    def whole_cast(self) -> list[Combatant]:
        """With those that have conceded."""
        return [*self.combatants.values(), *self.conceded]

    @property
    def settled(self) -> bool:
        """Whether its game is fixed. An empty fight that began by itself can still be either."""
        return not self.over and bool(self.declared or self.combatants or self.objectives)

    def plays_itself(self, combatant: Combatant) -> bool:
        """Programs run only on a map."""
        return self.map is not None and bool(combatant.programmed or program_in(combatant.program))

    def players(self, people: Set[int]) -> set[int]:
        """Those who have a part in it. Bare names are nobody's, so in a fight that has any, or has
        nobody yet, that includes the `people`: all who have changed it."""
        owners = {c.owner for c in self.whole_cast if c.owner}
        bare = not owners or any(not (c.owner or c.ai) for c in self.whole_cast)
        return owners.union(people) if bare else owners

    def keeper(self, combatant: "Combatant | Who") -> int | None:
        """Whose secret a hidden combatant is: its owner's or, for an AI, the mission's owner's."""
        ai = isinstance(combatant, Combatant) and combatant.ai
        return combatant.owner or (self.mission.owner if self.mission and ai else None)

    @property
    def vacant(self) -> bool:
        """Whether it is a mission that still waits for a roster."""
        left_open = self.mission is not None and bool(self.mission.posts)
        return left_open and all(c.ai for c in self.combatants.values())

    @property
    def in_last_round(self) -> bool:
        return self.mission is not None and self.round == self.mission.rounds

    def cleared(self) -> "Fight":
        """No fight: only what carries over to the channel's next one."""
        return Fight(game=self.game, rules=self.rules, over=True)

    def members(self, entry: int | None) -> list[Combatant]:
        """A side's are those that have yet to activate."""
        side = self.side_of(entry)
        entries = set(side.inside).difference(self.done) if side and side.id == entry else {entry}
        return [c for c in self.combatants.values() if c.entry in entries]

    def side_of(self, entry: int | None) -> Entry | None:
        """Where sides alternate, the side that this entry is, or is inside."""
        return next((e for e in self.order if e.side and entry in (e.id, *e.inside)), None)

    def entry_name(self, entry: int | None) -> str:
        if side := self.side_of(entry):
            return side.side if side.id == entry else self.members(entry)[0].name
        first = self.members(entry)[0]
        return first.group or first.name

    def mates(self, combatant: Combatant) -> list[Combatant]:
        """Its group, itself included. A group's AIs and its players' are told apart."""
        return [
            c
            for c in self.combatants.values()
            if c.entry == combatant.entry
            or (c.group and (c.group, c.ai) == (combatant.group, combatant.ai))
        ]


def handle(name: str) -> int:
    """A number for a weapon or objective, short enough for a button and safe from reordering."""
    return crc32(name.encode()) or 1
