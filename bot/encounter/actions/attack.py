"""`/attack`: lining one up from whatever was given, and carrying it out."""

from dataclasses import dataclass, replace

from bot import limits
from bot.encounter import arms, turns
from bot.encounter._parties import Party, fill_in, read_party
from bot.encounter._rights import is_theirs, must_run, must_see
from bot.encounter._spending import must_stand, spend
from bot.encounter._striking import NOBODY, strike
from bot.encounter.finding import likely_actor, who_acts
from bot.encounter.games import game_for
from bot.encounter.games.game import Game, Situation, WeaponKind
from bot.encounter.scene import Action, Ref, Scene
from bot.encounter.sheets import armed, given, weapon_features
from bot.encounter.state import Combatant
from bot.errors import UserError
from bot.notation.names import listed
from bot.notation.weapons import Weapon, has_stats, write_stats
from bot.rules.pool import Range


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
            must_see(scene, target.combatant, "give its defence_dice")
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
            refit=self.refit,
        )
        if self.snap and situation.attacker.id and situation.target.id:
            scene.separate(situation.attacker.id, [situation.target.id])
        weapon = situation.weapon.name if self.weapon is None else self.weapon
        scene.replay = replace(pinned, weapon=weapon, refit=True)

    def parties(self, scene: Scene) -> tuple[Party, Party]:
        """The attacker and the target."""
        for text in (self.target, self.attacker, self.weapon):
            if isinstance(text, str) and len(text) > limits.STAT_LINE:
                raise UserError(
                    f"A name and its stats can have {limits.STAT_LINE} characters.",
                    f"weapon:{scene.game.examples.weapon}",
                )
        target = read_party(scene.fight, self.target)
        if self.attacker is not None:
            attacker = read_party(scene.fight, self.attacker)
        elif actor := self._likely_attacker(scene, target.combatant):
            attacker = Party(actor)
        elif target.combatant.id:
            example = f"/attack attacker:{{}} target:{target.combatant.name}"
            raise who_acts(scene, "Who attacks?", example, besides=target.combatant.id)
        else:
            attacker = Party(NOBODY)
        if attacker.combatant.id and attacker.combatant.id == target.combatant.id:
            name = target.combatant.name
            raise UserError(f"{name} can't be its own target.", f"/damage target:{name} amount:1")
        return attacker, target

    def line_up(self, scene: Scene, attacker: Party, target: Party) -> tuple[Game, Situation]:
        """Everything that decides the roll. Stats given on the way join the sheets."""
        bonus = limits.within(
            "bonus", self.bonus or 0, -limits.ATTACK_DICE, limits.ATTACK_DICE, "bonus:1"
        )
        features = [*given(self), *attacker.stats, *target.stats]
        line = None
        if not attacker.combatant.id and isinstance(self.weapon, str) and has_stats(self.weapon):
            line = arms.one_line(self.weapon)[0]
            features += weapon_features(line)
        game = game_for(scene.fight, features)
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
    def _kind(self) -> WeaponKind | None:
        """What the options say about the weapon."""
        melee, gun = self.charge, self.range or self.cover
        if self.snap or (melee and not gun):
            return "melee"
        return "gun" if gun and not melee else None

    def _likely_attacker(self, scene: Scene, target: Combatant) -> Combatant | None:
        if self.snap and (
            near := [scene[i] for i in target.contacts if is_theirs(scene, scene[i])]
        ):
            return near[0] if len(near) == 1 else None
        actor = likely_actor(scene, "attack", lambda c: c.entry != target.entry)
        # Two stat lines are a roll alone, unless the weapon could well be the actor's.
        if actor and actor.weapons and not target.id and isinstance(self.weapon, str):
            return actor if arms.could_hold(actor, self.weapon) else None
        return actor

    def _held(self, scene: Scene, attacker: Combatant) -> Weapon:
        if self.weapon is not None:
            return arms.wield(scene, attacker, self.weapon, self._kind)
        weapon = (
            arms.snap_weapon(attacker) if self.snap else arms.usual_weapon(attacker, self._kind)
        )
        if weapon is None:
            example = "Knife 1A 1D melee" if self._kind == "melee" else scene.game.examples.weapon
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
                f"/attack target:{game.examples.target} weapon:{game.examples.weapon}",
            )
        # With no range, cover or charge, and no mount, a gun and a blade roll alike.
        plain = not (self.range or self.cover or self.charge)
        weapon = armed((), [line], game, self._kind or ("gun" if plain else None))[0]
        stats = write_stats(line)
        return replace(weapon, name=f"{weapon.name} ({stats})" if line.name else stats)

    def _pay(self, scene: Scene, situation: Situation, retry: "Attack") -> Situation:
        """Spend the action, and give the situation as the passing turn has left it."""
        attacker, target, gun = situation.attacker, situation.target, situation.weapon.name
        if gun in attacker.empty:
            others = [w.name for w in arms.arsenal(attacker) if w.name not in attacker.empty]
            instead = f", or attack with {listed(others, 'or')}" if others else ""
            scene.object(
                f"{attacker.name}'s {gun} is empty.",
                f"/reload combatant:{attacker.name} weapon:{gun}",
                hint=f"Use /reload{instead}.",
                force=self.force,
                retry=retry,
            )
        scene.stamps.add(f"attack:{attacker.id}")
        if self.snap:
            return situation
        turns.follow_play(scene, attacker, "attack")
        attacker = scene[attacker.id]
        if self.aim and scene.game.after(attacker, "aim", scene.fight.round) != attacker:
            spend(scene, attacker, "aim", force=self.force, retry=retry)
            attacker = scene[attacker.id]
        # The shot uses up the aim, so it is rolled by the attacker as it stood before paying.
        spend(scene, attacker, "attack", force=self.force, retry=retry)
        return replace(
            situation, attacker=attacker, target=scene[target.id] if target.id else target
        )
