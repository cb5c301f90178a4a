"""`/attack`: lining one up from whatever was given, and carrying it out."""

from dataclasses import dataclass, replace

from bot import limits
from bot.encounter._rights import is_theirs, must_run, must_see
from bot.encounter.attacks._parties import Party, fill_in, read_party
from bot.encounter.attacks._rolling import NOBODY, strike
from bot.encounter.attacks.weapons import (
    arsenal,
    could_hold,
    one_line,
    snap_weapon,
    usual_weapon,
    wield,
)
from bot.encounter.finding import likely_attacker, who_acts
from bot.encounter.games import likely_game, require
from bot.encounter.games.game import Game, Situation, WeaponKind
from bot.encounter.scene import Action, Ref, Scene, fight_is_over
from bot.encounter.sheets.drafts import armed, given, weapon_features
from bot.encounter.sides import Sides
from bot.encounter.state import Combatant
from bot.encounter.turns._spending import must_stand, prepare, spend, take_turn
from bot.encounter.turns.whos_up import ATTACK, RELOAD, WhoIsUp
from bot.errors import AmbiguousName, UserError, mending
from bot.notation.names import listed
from bot.notation.weapons import Weapon, has_stats, write_stats
from bot.rules.pool import Range

_NAMES_OR_STATS = ("target", "attacker", "weapon")


@dataclass(frozen=True, kw_only=True)
class Attack(Action):
    kind = "attack"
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
    force: bool = False
    refit: bool = False  # a Fix: table dice are cut or topped up to fit the pool
    weapon_kind: WeaponKind | None = None  # a Fix: what the first options made of a stat line

    @property
    def stamp(self) -> str:
        return f"attack:{self.attacker}"

    def apply(self, scene: Scene) -> None:
        attacker, target = self.parties(scene)
        pinned = self
        if attacker.combatant.id:
            must_run(scene, attacker.combatant)
            pinned = replace(
                self, attacker=self.attacker if attacker.stats else attacker.combatant.id
            )
        retry = replace(pinned, force=True)
        for party in (attacker, target):
            must_stand(scene, party.combatant, force=self.force, retry=retry)
        if self.defence_dice is not None:
            must_see(scene, target.combatant, "give its defence_dice", "defence_dice:")
        game, situation = self.line_up(scene, attacker, target)
        if situation.attacker.id:
            situation = self._pay(scene, situation, retry)
        elif self.aim:
            situation = replace(situation, attacker=game.after(situation.attacker, "aim", 0))
        table = {"dice": self.dice, "defence_dice": self.defence_dice}
        strike(
            scene,
            game,
            situation,
            table={option: text for option, text in table.items() if text is not None},
            snap=bool(self.snap),
            aim=bool(self.aim),
            refit=self.refit,
        )
        if self.snap and situation.attacker.id and situation.target.id:
            scene.separate(situation.attacker.id, [situation.target.id])
        weapon = situation.weapon.name if self.weapon is None else self.weapon
        scene.replay = replace(pinned, weapon=weapon, refit=True)

    def parties(self, scene: Scene) -> tuple[Party, Party]:
        """The attacker and the target."""
        for option, text in given(self).items():
            if option in _NAMES_OR_STATS and len(str(text)) > limits.STAT_LINE:
                raise UserError(
                    f"A name and its stats can have {limits.STAT_LINE} characters.",
                    f"{option}:{self._example(scene, option)}",
                )
        self._must_not_name_the_last_fight(scene)
        target = self._party(scene, "target", self.target)
        if self.attacker is not None:
            attacker = self._party(scene, "attacker", self.attacker)
        elif actor := self._likely_attacker(scene, target.combatant):
            attacker = Party(actor)
        elif target.combatant.id:
            raise self._who_attacks(scene, target.combatant)
        else:
            attacker = Party(NOBODY)
        if attacker.combatant.id and attacker.combatant.id == target.combatant.id:
            name = target.combatant.name
            raise UserError(f"{name} can't be its own target. /damage deals it any damage.")
        return attacker, target

    def line_up(self, scene: Scene, attacker: Party, target: Party) -> tuple[Game, Situation]:
        """Everything that decides the roll. Stats given on the way join the sheets."""
        bonus = limits.within(
            "bonus", self.bonus or 0, -limits.ATTACK_DICE, limits.ATTACK_DICE, "bonus:1"
        )
        features = [*given(self), *attacker.stats, *target.stats]
        line = None
        if not attacker.combatant.id and isinstance(self.weapon, str) and has_stats(self.weapon):
            with mending("weapon", scene.game.examples.weapon):
                line = one_line(self.weapon)[0]
            features += weapon_features(line)
        game = likely_game(scene.fight, features)
        asked = {"target": target.stats, "attacker": attacker.stats}
        for option, stats in (*asked.items(), ("weapon", weapon_features(line) if line else ())):
            with mending(option, self._example(scene, option, game)):
                require(game, stats)
        require(game, given(self))
        shooter = fill_in(scene, attacker)
        weapon = self._held(scene, shooter) if shooter.id else self._unheld(game, line)
        if self.snap and weapon.kind == "gun":
            raise UserError(
                f"A Snap Attack is melee, and {weapon.name} is a gun.", "weapon:1A 1D melee"
            )
        if self.snap and self.charge:
            scene.note("A Snap Attack gets no charge bonus.")
        victim = fill_in(scene, target)
        return game, Situation(
            attacker=scene[shooter.id] if shooter.id else shooter,
            target=victim,
            weapon=weapon,
            rules=scene.fight.rules,
            range=self.range,
            cover=bool(self.cover),
            charge=bool(self.charge and not self.snap),
            bonus=bonus,
        )

    @property
    def likely_kind(self) -> WeaponKind | None:
        """What the options say about the weapon."""
        if self.weapon_kind:
            return self.weapon_kind
        melee, gun = self.charge, self.range or self.cover
        if self.snap or (melee and not gun):
            return "melee"
        return "gun" if gun and not melee else None

    def _party(self, scene: Scene, option: str, ref: Ref) -> Party:
        try:
            return read_party(scene.fight, ref)
        except UserError as error:
            error.examples = (f"{option}:{self._example(scene, option)}",)
            raise

    def _example(self, scene: Scene, option: str, game: Game | None = None) -> str:
        """A value that works for the target, the weapon or, left out, the attacker."""
        examples = (game or scene.game).examples
        if option != "target":
            return examples.weapon if option == "weapon" else ""
        sides, actor = Sides(scene.fight), likely_attacker(scene, None)
        standing = [c for c in scene.fight.combatants.values() if not c.down]
        foes = (c for c in standing if actor and not sides.together(c, actor))
        return next((c.name for c in foes), examples.target)

    def _must_not_name_the_last_fight(self, scene: Scene) -> None:
        """After a fight's end its names are only labels, on a roll that has all its own stats."""
        if not scene.fight.over or not scene.before.combatants:
            return
        for ref in filter(None, (self.target, self.attacker)):
            try:
                party = read_party(scene.before, ref)
            except AmbiguousName:
                raise fight_is_over() from None
            except UserError:
                continue
            armed_ = isinstance(self.weapon, str) and has_stats(self.weapon)
            if party.combatant.id and not (armed_ and (party.stats or ref != self.target)):
                raise fight_is_over()

    def _who_attacks(self, scene: Scene, target: Combatant) -> UserError:
        sides = Sides(scene.fight)
        theirs = [c for c in scene.fight.combatants.values() if is_theirs(scene, c) and not c.down]
        if any(not sides.together(c, target) for c in theirs):
            return who_acts(
                scene, "Who attacks?", self, "attacker", lambda c: not sides.together(c, target)
            )
        question = f"{target.name} is on your side. Who attacks?" if theirs else "Who attacks?"
        return who_acts(scene, question, self, "attacker", lambda c: c.id != target.id)

    def _likely_attacker(self, scene: Scene, target: Combatant) -> Combatant | None:
        if self.snap and (near := [i for i in target.contacts if is_theirs(scene, scene[i])]):
            near = [i for i in near if not Sides(scene.fight).together(scene[i], target)]
            return scene[near[0]] if len(near) == 1 else None
        actor = likely_attacker(scene, target)
        # Two stat lines are a roll alone, unless the weapon could well be the actor's.
        if actor and actor.weapons and not target.id and isinstance(self.weapon, str):
            return actor if could_hold(actor, self.weapon) else None
        return actor

    def _held(self, scene: Scene, attacker: Combatant) -> Weapon:
        if self.weapon is not None:
            return wield(scene, attacker, self.weapon, self.likely_kind)
        weapon = snap_weapon(attacker) if self.snap else usual_weapon(attacker, self.likely_kind)
        if weapon is None:
            example = (
                "Knife 1A 1D melee" if self.likely_kind == "melee" else scene.game.examples.weapon
            )
            raise UserError(
                f"{attacker.name} has no {'melee ' if self.snap else ''}weapon yet. "
                "Give its stat line, and it is remembered.",
                f"weapon:{example}",
            )
        return weapon

    def _unheld(self, game: Game, line: Weapon | None) -> Weapon:
        if line is None:
            raise UserError(
                "With no combatant attacking, the weapon needs its stats.",
                f"weapon:{game.examples.weapon}",
            )
        # With no range, cover or charge, and no mount, a gun and a blade roll alike.
        plain = not (self.range or self.cover or self.charge)
        with mending("weapon"):
            weapon = armed((), [line], game, self.likely_kind or ("gun" if plain else None))[0]
        stats = write_stats(line)
        return replace(weapon, name=f"{weapon.name} ({stats})" if line.name else stats)

    def _pay(self, scene: Scene, situation: Situation, retry: "Attack") -> Situation:
        """Spend the action, and give the situation as the passing turn has left it."""
        attacker, target, gun = situation.attacker, situation.target, situation.weapon.name
        if gun in attacker.empty:
            others = [w.name for w in arsenal(attacker) if w.name not in attacker.empty]
            instead = f", or attack with {listed(others, 'or')}" if others else ""
            scene.refuse_unless_forced(
                f"{attacker.name}'s {gun} is empty.",
                *[f"/reload combatant:{attacker.name} weapon:{gun}"]
                * WhoIsUp(scene.fight).may(attacker, RELOAD),
                hint=f"Use /reload{instead}.",
                force=self.force,
                retry=retry,
            )
        scene.stamps.add(f"attack:{attacker.id}")
        if self.snap:
            return situation
        named = self.attacker is not None
        take_turn(scene, attacker, ATTACK, named=named, force=self.force, retry=retry)
        attacker = scene[attacker.id]
        if self.aim and scene.game.after(attacker, "aim", scene.fight.round) != attacker:
            prepare(scene, attacker, "aim", force=self.force, retry=retry)
            attacker = scene[attacker.id]
        # The shot uses up the aim, so it is rolled by the attacker as it stood before paying.
        spend(scene, attacker.id, ATTACK)
        return replace(
            situation, attacker=attacker, target=scene[target.id] if target.id else target
        )
