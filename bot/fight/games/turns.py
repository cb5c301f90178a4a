"""A game's turn: the slots that its actions spend, and how long its conditions last.

A combatant's `flags` has a number for each condition. For one that lasts until "its next turn",
that is the last round in which no turn of the bearer's ends it. For the others it is 1, or minus
the round in which it was given, while it waits for a turn in a later one. With no initiative, -1
marks one that lasts until the bearer's next main action. A lasting one is no flag: it goes
among the combatant's `conditions`, as if it had been typed.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache

from bot.errors import UserError
from bot.fight.copying import replace
from bot.fight.games.actions import ATTACK as ATTACK
from bot.fight.games.actions import RELOAD as RELOAD
from bot.fight.games.actions import Action as Action
from bot.fight.games.actions import Readers, actions_of
from bot.fight.games.actions import slot_name as slot_name
from bot.fight.games.file import GameFile
from bot.fight.state import Combatant, Condition, Fight
from bot.notation.names import fold, listed

_NEXT_TURN, _WITH_THE_TURN = "its next turn", ("it acts", "its turn ends")
_NOT_NOW = Action().or_else

MOVE = "move"
_FREE_MOVE = Action(verb="moves", distance=lambda mover: mover.speed)


class Turns:
    """`actions` are those behind `/act`. The main slot is the one that an attack spends."""

    def __init__(self, file: GameFile, has: Readers) -> None:
        self._file, self._slots, self.every_action = file, file.turns.slots, actions_of(file, has)
        self.actions = {
            name: action
            for name, action in self.every_action.items()
            if name not in (ATTACK, RELOAD)
        }
        self.attack_word, self._main = (
            self.every_action[ATTACK].label,
            self.every_action[ATTACK].slot,
        )
        self._moves = {name for name, action in self.actions.items() if action.distance}
        # Those that have a distance or, with none, a free move.
        self.moves = {n: a for n, a in self.actions.items() if a.distance} or {MOVE: _FREE_MOVE}
        # The actions that a combatant's own stats, traits or conditions may forbid.
        self._personal = {
            name: action.allowed
            for name, action in self.every_action.items()
            if action.allowed and action.allowed.reads
        }
        self._labels = {k: c.label or k.replace("_", " ") for k, c in file.conditions.items()}
        self._keys = {_plain(word): k for k, label in self._labels.items() for word in (label, k)}
        self._by_the_round = lru_cache(maxsize=1024)(self._refusal_by_the_round)

    # Actions

    def objection(self, combatant: Combatant, action: str) -> str | None:
        """Why it can't do this (`attack`, `reload` or one of `actions`) in this round."""
        why = None if self._is_unlimited(combatant) else self._refusal(combatant, action)
        return why.replace("{name}", combatant.name) if why else self.bar(combatant, action)

    def bar(self, combatant: Combatant, action: str) -> str | None:
        """Why its own state forbids this, which holds even where actions are not counted."""
        why = self._barred(combatant, action)
        if not (why or combatant.veil) and (reach := self.every_action[action].reach):
            try:
                reach.of(combatant)
            except UserError as error:
                why = _NOT_NOW if combatant.hidden else error.message
        return why and why.replace("{name}", combatant.name)

    def ready(self, combatant: Combatant, action: str) -> bool:
        """Whether it is a likely one to do this next. One with no limit is not likely to move
        twice, or to do anything after its main action."""
        if not self._is_unlimited(combatant):
            return self._refusal(combatant, action) is None
        if self._barred(combatant, action):
            return False
        if action in self._moves:
            return self._moves.isdisjoint(combatant.spent)
        return combatant.spent.count(action) < self.room(action) and not self.is_done(combatant)

    def has_main(self, combatant: Combatant) -> bool:
        """Whether its main slot is unspent, and it may attack or else do something."""
        if self.ready(combatant, ATTACK):
            return True
        if self.is_full(self._main, combatant.spent):
            return False
        return any(self.ready(combatant, name) for name in self.actions)

    def room(self, action: str) -> int:
        """How many of its slot a turn has."""
        return self._slots.count(self.every_action[action].slot)

    def is_full(self, slot: str, spent: Iterable[str]) -> bool:
        return self._left(slot, spent) <= 0

    def _left(self, slot: str, spent: Iterable[str]) -> int:
        return self._slots.count(slot) - sum(self.every_action[one].slot == slot for one in spent)

    def changes(self, combatant: Combatant, name: str) -> bool:
        """False if all that it does is to give a condition that is there, or remove one that
        isn't."""
        action, borne = self.every_action[name], self._keys_on(combatant)
        if action.distance or action.objective or not (action.gives or action.removes):
            return True
        return action.removes in borne or bool(action.gives and action.gives not in borne)

    def is_done(self, combatant: Combatant) -> bool:
        """Whether it gets no more actions this round unless it is named, though it has no limit."""
        return self._is_unlimited(combatant) and self.is_full(self._main, combatant.spent)

    def has_acted(self, combatant: Combatant) -> bool:
        """Whether play may move on from it unasked."""
        if self._is_unlimited(combatant):
            return bool(combatant.spent)
        return any(not self.every_action[name].prepares_attack for name in combatant.spent)

    def status(self, combatant: Combatant, round_: int) -> list[str]:
        """What the tracker says about its actions, and the conditions that play gave it."""
        flags = self._only_flagged(combatant)
        if not round_:
            return flags
        if self.is_done(combatant):
            return ["✓ acted", *flags]
        if self._is_unlimited(combatant):
            return ["moved"] * (not flags and not self._moves.isdisjoint(combatant.spent)) + flags
        if len(self._slots) == 1:
            return ["✓ acted"] * bool(combatant.spent) + flags
        open_ = {
            d.slot
            for name, d in self.every_action.items()
            if name != RELOAD and self.ready(combatant, name)
        }
        slots = (slot for slot in dict.fromkeys(self._slots) if slot in open_)
        left = [slot for slot in slots for _ in range(self._left(slot, combatant.spent))]
        if not (left or combatant.spent):
            return flags
        return [f"{' + '.join(left)} left" if left else "✓ acted", *flags]

    def _is_unlimited(self, combatant: Combatant) -> bool:
        return (self._file.ais if combatant.ai else self._file.players).unlimited

    def _refusal(self, combatant: Combatant, name: str) -> str | None:
        why = self._by_the_round(name, combatant.spent)
        if why or name not in self._personal:
            return why
        return self._personal_refusal(combatant, name, combatant.spent)

    def _barred(self, combatant: Combatant, name: str) -> str | None:
        """Its refusal if that stands with nothing done this round, and with everything done."""
        if name not in self._personal:
            return None
        cases = (), tuple(self.every_action), combatant.spent
        whys = [self._personal_refusal(combatant, name, spent) for spent in cases]
        return whys[-1] if all(whys) else None

    def _refusal_by_the_round(self, name: str, spent: tuple[str, ...]) -> str | None:
        action = self.every_action[name]
        if self.is_full(action.slot, spent):
            used = (self.every_action[done] for done in spent)
            if len(self._slots) == 1:
                return f"{{name}} has already used this round's {slot_name(action)}."
            labels = [one.label.upper() for one in used if one.slot == action.slot]
            how, s = listed(labels[-self.room(name) :]), "s" * (self.room(name) > 1)
            return f"{{name}} has already used this turn's {slot_name(action)}{s} ({how})."
        return None if name in self._personal else _unless(action, Combatant(name=""), spent)

    def _personal_refusal(self, actor: Combatant, name: str, spent: tuple[str, ...]) -> str | None:
        """A view can't tell what a hidden one's sheet forbids, and a refusal doesn't say why."""
        reads = [fact.partition(".")[2] for fact in self._personal[name].reads]
        secret = actor.hidden and any(key not in self._labels for key in reads)
        why = None if secret and actor.veil else _unless(self.every_action[name], actor, spent)
        if why == _NOT_NOW or (why and secret):
            borne = [self._labels[key] for key in reads if key in self._keys_on(actor)]
            return f"{{name}} is {listed(borne)}, and can't do that now." if borne else _NOT_NOW
        return why

    # Conditions

    def label(self, condition: str) -> str:
        return self._labels[condition]

    def lasts(self, condition: str) -> bool:
        return self._file.conditions[condition].lasting

    def key_of(self, name: str) -> str | None:
        """The game's condition that has this key or label."""
        return self._keys.get(_plain(name))

    def borne(self, combatant: Combatant) -> list[str]:
        """Its conditions in words, each once however it was given."""
        return [*map(str, combatant.conditions), *self._only_flagged(combatant)]

    def names_on(self, combatant: Combatant) -> list[str]:
        """The same, without the rounds that are left."""
        return [*(one.name for one in combatant.conditions), *self._only_flagged(combatant)]

    def without(self, combatant: Combatant, name: str) -> Combatant:
        """Without the condition of this name, whether or not it is one of the game's."""
        key = self.key_of(name)
        kept = (
            one
            for one in combatant.conditions
            if fold(one.name) != fold(name) and not (key and self.key_of(one.name) == key)
        )
        flags = {flag: since for flag, since in combatant.flags.items() if flag != key}
        return replace(combatant, conditions=tuple(kept), flags=flags)

    def after(self, combatant: Combatant, name: str, round_: int) -> Combatant:
        """What doing this leaves of its conditions. Round 0 is before initiative."""
        action = self.every_action[name]
        main = action.slot == self._main
        if not round_:  # with no turns, a main action ends one, and any other begins the next
            combatant = self._ending(
                combatant,
                lambda until, since: (
                    (until != _NEXT_TURN or since < 0)
                    if main
                    else until == _NEXT_TURN or since >= 0
                ),
            )
        elif main:
            combatant = self._ending(combatant, lambda until, _: until == "it acts")
        if action.removes:
            combatant = self.without(combatant, action.removes)
        if action.gives is None:
            return combatant
        if self.lasts(action.gives):
            return self._with_lasting(combatant, action.gives)
        since = (round_ or -main) if self._until(action.gives) == _NEXT_TURN else 1
        return replace(combatant, flags=combatant.flags | {action.gives: since})

    def given(self, fight: Fight, combatant: Combatant, condition: str) -> Combatant:
        """With a condition from an attack or a player. If its turn in this round has gone, the
        next round's is the one that counts."""
        if self.lasts(condition):
            return self._with_lasting(combatant, condition)
        gone = combatant.entry in fight.done or (combatant.spent and not self.has_main(combatant))
        until, since = self._until(condition), 1
        if not fight.round:
            since = -1
        elif until == _NEXT_TURN:
            since = fight.round - (not gone)
        elif until in _WITH_THE_TURN and gone:
            since = -fight.round
        return replace(combatant, flags=combatant.flags | {condition: since})

    def fight_began(self, combatant: Combatant) -> Combatant:
        """As initiative is rolled, it keeps the conditions that wait for a turn, or never end."""
        kept = self._ending(combatant, lambda _, since: since >= 0).flags
        return replace(combatant, flags={key: int(self._until(key) != _NEXT_TURN) for key in kept})

    def turn_began(self, combatant: Combatant, round_: int) -> Combatant:
        if not combatant.flags:
            return combatant
        one = self._ending(combatant, lambda until, since: until == _NEXT_TURN and since < round_)
        due = {key: 1 for key, since in one.flags.items() if -round_ < since < 0}
        return replace(one, flags=one.flags | due) if due else one

    def turn_ended(self, combatant: Combatant) -> Combatant:
        return self._ending(combatant, lambda until, since: until in _WITH_THE_TURN and since >= 0)

    def round_ended(self, combatant: Combatant) -> Combatant:
        return self._ending(combatant, lambda until, _: until == "the round ends")

    def _with_lasting(self, combatant: Combatant, key: str) -> Combatant:
        if any(one.lasting and self.key_of(one.name) == key for one in combatant.conditions):
            return combatant
        others = self.without(combatant, key).conditions
        return replace(combatant, conditions=(*others, Condition(self._labels[key], lasting=True)))

    def _until(self, condition: str) -> str | None:
        return self._file.conditions[condition].until

    def _ending(self, combatant: Combatant, ends: Callable[[str, int], bool]) -> Combatant:
        if not combatant.flags:
            return combatant
        kept = {
            key: since
            for key, since in combatant.flags.items()
            if not ((until := self._until(key)) and ends(until, since))
        }
        return combatant if kept == combatant.flags else replace(combatant, flags=kept)

    def _keys_on(self, combatant: Combatant) -> set[str]:
        typed = (self.key_of(one.name) for one in combatant.conditions)
        return {*combatant.flags, *filter(None, typed)}

    def _only_flagged(self, combatant: Combatant) -> list[str]:
        flags = combatant.flags.keys() - {self.key_of(one.name) for one in combatant.conditions}
        return [label for key, label in self._labels.items() if key in flags]


def _plain(name: str) -> str:
    return fold(name).replace("_", "")


def _unless(action: Action, actor: Combatant, spent: tuple[str, ...]) -> str | None:
    try:
        return action.or_else if action.allowed and not action.allowed.of(actor, spent) else None
    except UserError as error:
        return error.message
