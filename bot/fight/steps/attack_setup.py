"""From an attack's options to its game, its attacker, its target and its weapon."""

from dataclasses import replace
from typing import Any, Generic, TypeVar

from bot import limits
from bot.errors import AmbiguousName, UserError, mending
from bot.fight.games import game_named, needs
from bot.fight.games.game import RANGE, Game, WeaponKind
from bot.fight.games.names import Situation
from bot.fight.games.needs import Need, likely_game, require
from bot.fight.queries.field import Field
from bot.fight.queries.sides import Sides
from bot.fight.queries.weapons import snap_weapon, suited_weapon, usual_weapon
from bot.fight.sheets.drafts import armed
from bot.fight.state import Combatant
from bot.fight.steps.change import Change, Ref, Request, fight_is_over
from bot.fight.steps.finding import likely_attacker, who_acts
from bot.fight.steps.parties import Party, fill_in, read_party
from bot.fight.steps.rights import is_gm, is_theirs
from bot.fight.steps.wielding import could_hold, typed_weapon, unheld, wield
from bot.notation.lists import read_names
from bot.notation.names import pick
from bot.notation.weapons import Weapon, has_stats, write_stats
from bot.rules.board import Range, Square

_OPTIONS = ("range", "cover", "charge")


class AttackOptions(Request):
    target: Ref
    attacker: Ref | None = None
    weapon: Ref | None = None
    range: Range | None = None
    cover: bool | None = None
    charge: bool | None = None
    snap: bool | None = None
    aim: bool | None = None
    bonus: int | None = None
    dice: str | None = None
    defence_dice: str | None = None
    modifiers: str | None = None
    game: str | None = None  # it is then a roll alone, whatever the channel is playing
    force: bool = False
    refit: bool = False  # a Fix: table dice are cut or topped up to fit the pool
    weapon_kind: WeaponKind | None = None  # a Fix: what the first options made of a stat line
    moved_to: Square | None = None  # a Fix: where the first attack's charge ended

    @property
    def done_key(self) -> str:
        return f"attack:{self.attacker}"

    @property
    def likely_kind(self) -> WeaponKind | None:
        """What the options say about the weapon."""
        if self.weapon_kind:
            return self.weapon_kind
        melee, gun = self.charge, self.range or self.cover
        if self.snap or (melee and not gun):
            return "melee"
        return "gun" if gun and not melee else None


_A = TypeVar("_A", bound=AttackOptions)


class AttackSetup(Generic[_A]):
    """Making one reads the options and changes nothing. `attack` has its standard modifiers as
    options, and only the game's own in `modifiers`."""

    def __init__(self, change: Change, attack: _A) -> None:
        self._change, self.attack, self.game = change, attack, change.game
        for option in ("target", "attacker", "weapon", "modifiers"):
            if len(str(getattr(attack, option))) > limits.STAT_LINE:
                too_long = f"A name and its stats can have {limits.STAT_LINE} characters."
                raise UserError(too_long, self._remedy(option))
        if attack.game is None:
            self._must_not_name_the_last_fight()
            self.game = likely_game(change.fight, self._needs, change.games)
        else:
            change.leave_the_fight_out()
            self.game = game_named(attack.game, change.games)
        self.attack, self._modifiers = _with_modifiers(attack, self.game)
        self.target = self._party("target", attack.target)
        self.attacker = self._attacker()

    def situation(self) -> Situation:
        """Everything that decides the roll. Stats given on the way join the sheets."""
        change, attack = self._change, self.attack
        most = limits.ATTACK_DICE
        bonus = limits.within("bonus", attack.bonus or 0, -most, most, "bonus:1")
        require(self.game, needs.of_options(attack.given))
        shooter = fill_in(change, self.attacker)
        weapon = self._held(shooter) if shooter.id else self._unheld()
        if attack.snap and weapon.kind == "gun":
            raise UserError(f"A Snap Attack is melee, and {weapon.name} is a gun.", "weapon:")
        if attack.snap and attack.charge:
            change.note("A Snap Attack gets no charge bonus.")
        victim = fill_in(change, self.target)
        return Situation(
            attacker=change[shooter.id] if shooter.id else shooter,
            target=victim,
            weapon=weapon,
            rules=change.fight.rules,
            range=attack.range,
            cover=bool(attack.cover),
            charge=bool(attack.charge and not attack.snap),
            snap=bool(attack.snap),
            bonus=bonus,
            modifiers=self._modifiers,
        )

    def _needs(self, game: Game) -> list[Need]:
        """What the options ask of a game, read as its own."""
        attack, modifiers = _with_modifiers(self.attack, game)
        found = needs.of_options(attack.given) + [Need(key, bool) for key in modifiers]
        for ref in filter(None, (attack.target, attack.attacker)):
            found += needs.of_stats(read_party(self._change.fight, ref, game.notation).stats)
        line = self._typed_weapon(game)
        target = read_party(self._change.fight, attack.target, game.notation)
        if (line is None and game.notation.main) or game.lacks(target.combatant):
            found.append(needs.UNREAD)
        return [*found, *(needs.of_weapon(line, game.notation) if line else ())]

    def _typed_weapon(self, game: Game) -> Weapon | None:
        text = self.attack.weapon
        typed = isinstance(text, str) and has_stats(text, game.notation)
        return typed_weapon(str(text), game.notation)[0] if typed else None

    def _party(self, option: str, ref: Ref) -> Party:
        try:
            party = read_party(self._change.fight, ref, self.game.notation)
            require(self.game, needs.of_stats(party.stats))
        except UserError as error:
            error.examples = (self._remedy(option),)
            raise
        return party

    def _remedy(self, option: str, kind: WeaponKind | None = None) -> str:
        """The option with a value that works, or left out."""
        if option == "weapon":
            lines = self.game.examples.weapons
            blades = (line for line in lines if kind == "melee" and "melee" in line)
            return f"weapon:{next(blades, lines[0])}"
        if option != "target":
            return f"{option}:"
        fight = self._change.fight
        sides, actor = Sides(fight), likely_attacker(self._change, None)
        standing = (c for c in fight.combatants.values() if not c.down and not self.game.lacks(c))
        foes = (c.name for c in standing if actor and not sides.together(c, actor))
        return f"target:{next(foes, self.game.examples.target)}"

    def _must_not_name_the_last_fight(self) -> None:
        """After a fight's end its names are only labels, on a roll that has all its own stats."""
        change, attack = self._change, self.attack
        if not change.fight.over or not change.before.combatants:
            return
        for ref in filter(None, (attack.target, attack.attacker)):
            try:
                party = read_party(change.before, ref, self.game.notation)
            except AmbiguousName:
                raise fight_is_over() from None
            except UserError:
                continue
            typed = isinstance(attack.weapon, str) and has_stats(attack.weapon, self.game.notation)
            if party.combatant.id and not (typed and (party.stats or ref != attack.target)):
                raise fight_is_over()

    def _attacker(self) -> Party:
        target = self.target.combatant
        if self.attack.attacker is not None:
            attacker = self._party("attacker", self.attack.attacker)
        elif actor := self._likely_attacker(target):
            attacker = Party(actor)
        elif target.id:
            raise self._who_attacks(target)
        else:
            attacker = Party(Combatant(name=""))
        if target.id and attacker.combatant.id == target.id:
            raise UserError(f"{target.name} can't be its own target. /damage deals it any damage.")
        return attacker

    def _likely_attacker(self, target: Combatant) -> Combatant | None:
        change, weapon = self._change, self.attack.weapon
        if self.attack.snap and (
            near := [i for i in target.contacts if is_theirs(change, change[i])]
        ):
            near = [i for i in near if not Sides(change.fight).together(change[i], target)]
            return change[near[0]] if len(near) == 1 else None
        actor = likely_attacker(change, target)
        # Two stat lines are a roll alone, unless the weapon could well be the actor's.
        if actor and actor.weapons and not target.id and isinstance(weapon, str):
            return actor if could_hold(actor, weapon, self.game.notation) else None
        return actor

    def _who_attacks(self, target: Combatant) -> UserError:
        change, sides = self._change, Sides(self._change.fight)
        theirs = [
            c for c in change.fight.combatants.values() if is_theirs(change, c) and not c.down
        ]
        if [c.id for c in theirs] == [target.id] and not is_gm(change):
            foes = (c for c in change.fight.combatants.values() if not sides.together(c, target))
            return UserError(
                f"{target.name} is your only combatant, and can't be its own target.",
                *[f"target:{c.name}" for c in foes if not c.down][:1],
            )
        friends = bool(theirs) and all(sides.together(c, target) for c in theirs)
        question = f"{target.name} is on your side. Who attacks?" if friends else "Who attacks?"

        def fits(c: Combatant) -> bool:
            return c.id != target.id and (friends or not theirs or not sides.together(c, target))

        return who_acts(change, question, self.attack, "attacker", fits)

    def _held(self, attacker: Combatant) -> Weapon:
        attack, kind = self.attack, self.attack.likely_kind
        if attack.weapon is not None:
            return wield(self._change, attacker, attack.weapon, kind)
        weapon = snap_weapon(attacker) if attack.snap else usual_weapon(attacker, kind)
        if self._change.fight.map and self.target.combatant.id and not attack.snap:
            field = Field(self._change.fight)
            weapon, _ = suited_weapon(field, attacker, self.target.combatant, kind)
        if weapon is None:
            raise UserError(
                f"{attacker.name} has no {'melee ' if attack.snap else ''}weapon yet. "
                "Give its stat line, and it is remembered.",
                self._remedy("weapon", kind),
            )
        return weapon

    def _unheld(self) -> Weapon:
        attack, game = self.attack, self.game
        with mending("weapon", game.examples.weapon):
            line = self._typed_weapon(game) or unheld(attack.weapon, game)
            require(game, needs.of_weapon(line, game.notation))
        # With no range, cover or charge, and no mount, a gun and a blade roll alike.
        plain = not (attack.range or attack.cover or attack.charge)
        with mending("weapon"):
            weapon = armed((), [line], game, attack.likely_kind or ("gun" if plain else None))[0]
        stats = write_stats(line, game.notation)
        both = f"{weapon.name} ({stats})"
        return replace(weapon, name=both if line.name and stats else stats or weapon.name)


def _with_modifiers(attack: _A, game: Game) -> tuple[_A, tuple[str, ...]]:
    """The attack with the standard ones among its `modifiers` as options, and the others' keys."""
    if attack.aim and not game.aim and "aim" in game.file.modifiers:
        attack = replace(attack, aim=None, modifiers=f"aim, {attack.modifiers or ''}")
    if not attack.modifiers:
        return attack, ()
    meanings: dict[str, tuple[str, Any]] = {}
    for modifier in game.modifiers:
        if modifier == RANGE:
            ranges = {
                game.short_word: "short",
                "short": "short",
                "medium": "medium",
                "long": "long",
            }
            meanings |= {word: (RANGE.key, value) for word, value in ranges.items()}
        else:
            meanings[modifier.key] = "aim" if modifier.action else modifier.key, True
    with mending("modifiers", next(reversed(meanings), "")):
        words = [pick(name, list(meanings), "modifier") for name, _ in read_names(attack.modifiers)]
    options: dict[str, Any] = {}
    for key, value in map(meanings.__getitem__, words):
        if options.setdefault(key, (key in _OPTIONS and getattr(attack, key)) or value) != value:
            raise UserError(f"The {key} is given twice.", "modifiers:")
    own = [modifier.key for modifier in game.own_modifiers]
    standard = {key: options.pop(key) for key in list(options) if key not in own}
    return replace(attack, **standard, modifiers=", ".join(options) or None), tuple(options)
