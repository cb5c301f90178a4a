"""What a button or menu carries in its id. Posted ids must keep working: only add to this."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from string import digits

from bot.cards.card import MENU_ROOM, Button, Choice
from bot.fight.events import Attacked
from bot.fight.games.game import Game
from bot.fight.queries.view import View
from bot.fight.state import handle
from bot.play.results import ButtonOrigin
from bot.rules.board import Range

_TAG = "tb1"
MORE = "more"


class Verb(StrEnum):
    ACT = "act"  # combatant, action
    AUTO = "auto"
    BOX = "box"  # opens the box for a square: combatant, whether it runs
    CANCEL = "cancel"
    CATCH_UP = "catchup"
    DISENGAGE = "disengage"  # combatant
    EDIT = "edit"  # opens the box for a roster's text: the handle of its name
    END = "end"  # optionally, a combatant of the winning side
    FIX = "fix"
    FORGET = "forget"  # scope
    FULL = "full"
    GAME = "game"  # a `GameVerb`, and its arguments
    GO = "go"  # the Move menu: combatant, whether it runs
    GRANT = "grant"
    KEEP = "keep"  # the box for the name of a roster with wounds
    MAP = "map"  # the box for a pasted map
    MAP_BOX = "mapbox"  # opens that box
    MEMBER = "member"  # page; on a button, the combatant too
    MISSIONS = "missions"  # a `MissionVerb`, and its arguments
    MODIFIERS = "modifiers"  # a lineup
    MOVE = "move"  # combatant
    NEXT = "next"
    ODDS = "odds"  # interaction, choice, whether to share
    SAVED = "offer"  # interaction, slot, choice
    ONWARD = "onward"  # an `OnwardVerb`, and its arguments
    OPEN = "open"  # combatant
    ORDER = "order"
    PAGE = "page"  # page
    PASTE = "paste"
    PLAYTEST = "playtest"  # a `PlaytestVerb`, the interaction that began it, and any arguments
    REDO = "redo"
    RELOAD = "reload"  # combatant, a gun's handle or 0
    REPASTE = "repaste"  # the interaction whose text was refused, or 0 for an empty box
    REPORT = "report"  # the history's menu
    REWRITE = "rewrite"  # the box for a roster's text: the handle of its name
    RIVALS = "rivals"  # a combatant of the posse that leaves its side
    ROLL = "roll"  # a lineup
    SHEET = "sheet"  # combatant
    SQUARE = "square"  # the box for a square: combatant, whether it runs
    SWAP = "swap"  # the interaction that holds a roster, the mark of the one that it replaces
    TAKE = "take"  # combatant
    TARGET = "target"  # a lineup
    UNDO = "undo"
    WEAPON = "weapon"  # a lineup
    WOUNDS = "wounds"


class GameVerb(StrEnum):
    """A game is named by the mark of its key, and one text of it by the mark of its id."""

    AGAIN = "again"  # opens the box: the interaction that holds a draft
    DELETE = "delete"  # game, text
    EDIT = "edit"  # opens the box: optionally, a game
    SAVE = "save"  # the interaction that holds a draft, the text in its way, whether to keep both
    SHOW = "show"  # game, text, page
    START = "start"  # game
    TEXT = "text"  # the box: the game and the text that it was opened on, if they are the caller's


class OnwardVerb(StrEnum):
    AGAIN = "again"
    BOT = "bot"  # a combatant of the side
    FIGHT = "fight"
    MISSION = "mission"
    POSSE = "posse"  # page
    REPORT = "report"
    REST = "rest"
    SAVE = "save"  # the handle of a roster's name


class PlaytestVerb(StrEnum):
    DETAILS = "details"  # to turn the page, the next one
    STOP = "stop"
    TYPICAL = "typical"  # which of its games' rules


@dataclass(frozen=True, slots=True)
class Control:
    verb: Verb
    origin: ButtonOrigin
    args: tuple[str, ...]


def control_id(verb: Verb, origin: View | ButtonOrigin | None, *args: object) -> str:
    fight_id, revision = (origin.fight_id, origin.revision) if origin else (0, 0)
    return ":".join(map(str, (_TAG, verb, fight_id, revision, *args)))


def game_control(verb: GameVerb, *args: object) -> str:
    return control_id(Verb.GAME, None, verb, *args)


def playtest_control(verb: PlaytestVerb, playtest: int, *args: int) -> str:
    return control_id(Verb.PLAYTEST, None, verb, playtest, *args)


CANCEL = Button("Cancel", control_id(Verb.CANCEL, None))


def read_control(custom_id: str) -> Control | None:
    try:
        tag, verb, fight_id, revision, *args = custom_id.split(":")
        control = Control(Verb(verb), ButtonOrigin(int(fight_id), int(revision)), tuple(args))
    except ValueError:
        return None
    return control if tag == _TAG else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Lineup:
    """An attack being chosen from menus. `modifiers` has a letter for each, as in `MODIFIERS`."""

    attacker: int
    target: int
    weapon: int
    modifiers: str = ""
    page: int = 0
    fixing: bool = False
    bonus: int = 0
    choices_made: int = 0  # gives the menus new ids at each choice

    @property
    def args(self) -> tuple[object, ...]:
        who = self.attacker, self.target, self.weapon
        return *who, self.modifiers, self.page, int(self.fixing), self.bonus, self.choices_made

    @classmethod
    def read(cls, args: Sequence[str]) -> "Lineup":
        attacker, target, weapon, modifiers, page, fixing, bonus, made = [*args, "0", "0"][:8]
        return cls(
            attacker=int(attacker),
            target=int(target),
            weapon=int(weapon),
            modifiers=modifiers,
            page=int(page),
            fixing=fixing == "1",
            bonus=int(bonus),
            choices_made=int(made),
        )

    @property
    def range(self) -> Range | None:
        return "short" if self.has("short") else "long" if self.has("long") else None

    def has(self, modifier: str) -> bool:
        return MODIFIERS[modifier] in self.modifiers

    def own_modifiers(self, game: Game) -> tuple[str, ...]:
        return tuple(key for key, letter in own_letters(game).items() if letter in self.modifiers)


MODIFIERS = {"short": "s", "long": "l", "cover": "c", "charge": "h", "aim": "a"}


def own_letters(game: Game) -> dict[str, str]:
    """A digit for each modifier that has no letter, by its place among them."""
    own = (modifier.key for modifier in game.own_modifiers)
    return dict(zip(own, digits, strict=False))


def lineup_of(game: Game, attack: Attacked) -> Lineup:
    """An attack that was made, with the modifiers that it had."""
    on = {"cover": attack.cover, "charge": attack.charge, "aim": attack.aim}
    keys = (attack.range, *(key for key in on if on[key]), *attack.modifiers)
    letters = (letter for key, letter in (MODIFIERS | own_letters(game)).items() if key in keys)
    return Lineup(
        attacker=attack.attacker.id,
        target=attack.target.id,
        weapon=handle(attack.weapon),
        modifiers="".join(letters),
    )


def paged(choices: Sequence[Choice], page: int) -> list[Choice]:
    """One page of a long menu, with a last choice that turns to the next and comes round again."""
    if len(choices) <= MENU_ROOM:
        return list(choices)
    size = MENU_ROOM - 1
    pages = -(-len(choices) // size)
    page %= pages
    return [*choices[page * size : (page + 1) * size], Choice(f"More… ({page + 1}/{pages})", MORE)]
