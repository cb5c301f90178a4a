"""A game, checked and compiled once from its file."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal

from bot import limits
from bot.errors import UserError
from bot.fight.games import names, stats
from bot.fight.games.file import GameFile, RollTable
from bot.fight.games.keys import check_keys
from bot.fight.games.names import Situation, at_key, formula_at, must_be_among
from bot.fight.games.turns import Turns
from bot.fight.games.words import CardWords
from bot.fight.state import Combatant, HouseRules, Sheet
from bot.notation.draft import Draft
from bot.notation.names import read_name, tidy
from bot.notation.weapons import Weapon, write_stats
from bot.rules.attack import MOST_SIDES, OUTPUTS, Attack, Mistake, Roll
from bot.rules.formulas import Formula

WeaponKind = Literal["gun", "melee"]


@dataclass(frozen=True, slots=True, eq=False)
class Modifier:
    """Something about an attack that a player ticks in its menu or types in `modifiers`. With a
    `weapon` kind, the menu offers it for only that kind. It may spend an `action` first."""

    key: str
    label: str
    weapon: WeaponKind | None = None
    action: str | None = None


# These have slash options of their own, and a map measures them.
RANGE = Modifier("range", "Range", "gun")
COVER = Modifier("cover", "Target in cover", "gun")
CHARGE = Modifier("charge", "Charge", "melee")
MEASURED = (RANGE, COVER, CHARGE)


@dataclass(frozen=True, slots=True)
class HouseRule:
    key: str
    meaning: str  # what holds while it is on
    default: bool = False

    def is_on(self, rules: HouseRules) -> bool:
        return bool(rules.value(self.key, self.default))


REROLL_INITIATIVE = HouseRule("reroll_initiative", "A new order every round")
RULES_OF_EVERY_GAME = (
    HouseRule("minimum_die", "A pool never drops below one die", True),
    HouseRule("count_actions", "Actions are limited each round", True),
    HouseRule("open_table", "Anyone may run any combatant"),
    HouseRule("pictures", "Cards have a picture of the dice or the map", True),
    HouseRule("pings", "A card pings whoever play falls to, if they are away", True),
)


class Game:
    """`key` names the game, and `id` one text of it, which a fight keeps to."""

    def __init__(self, file: GameFile, text: str, version: str, source: str) -> None:
        check_keys(file, [rule.key for rule in (REROLL_INITIATIVE, *RULES_OF_EVERY_GAME)])
        with at_key("name"):
            self.title = read_name(file.name, "A game's name")
        self.file, self.text, self.credit = file, text, tidy(file.credit)
        self.source = source  # as its author wrote it; `text` has its `based_on` merged in
        self.byline = ", ".join(filter(None, (self.title, self.credit)))
        self.key = "-".join(re.findall(r"[^\W_]+", (file.key or file.name).casefold())) or "game"
        self.id, self.ready_made = f"{self.key}@{version}" if version else self.key, not version
        self.notation = stats.notation_of(file)
        self.stats, self.weapon_stats = self.notation.combatant, self.notation.weapon
        self.examples = self.notation.examples
        self.mounts, self.tracks, self.map_theme = file.mounts, file.tracks, file.map_theme
        self.snap_attacks, self.surprise = file.turns.snap_attacks, file.turns.surprise
        self.damage_word, self.short_word = file.card.damage, file.card.short
        self.gun_ranges = tuple(sorted(file.weapons.ranges))
        self._of_combatants = self._what_combatants_have()
        self.turns = Turns(file, self._of_combatants)
        self.actions = self.turns.actions
        self.objectives = any(action.objective for action in self.actions.values())
        self.reloads = "empties" in file.values
        # Phases, in their order, replace initiative. Within one, entries act in any order.
        phases = (file.players.phase or "Players' phase", file.ais.phase or "AI phase")
        self.phases = phases if file.turns.order == "phases" else ()
        self.alternates = file.turns.order == "alternating"
        die = next(iter(file.rolls.values())).die
        self.die = file.turns.die or (max(2, min(100, int(die[:9]))) if die.isdecimal() else 12)
        self.house_rules = [HouseRule(k, r.label, r.default) for k, r in file.house_rules.items()]
        rerolls = [] if self.phases else [REROLL_INITIATIVE]
        self.all_rules = [*self.house_rules, *rerolls, *RULES_OF_EVERY_GAME]
        self._compile_the_attack()
        raw = [f"target.{key}" for key in self.stats]
        self._warnings = {
            text: formula_at(when, raw, "help", "warnings", text)
            for text, when in file.help.warnings.items()
        }

    def facts(self, situation: Situation) -> dict[str, int]:
        """The value of each name that the game's formulas read from outside."""
        return {name: read(situation) for name, read in self._facts.items()}

    def facts_of(self, combatant: Combatant) -> tuple[int, ...]:
        """All that the game's formulas read of a combatant, in either part."""
        return tuple([read(combatant) for read in self._read_of_combatants])

    def reads_differently(self, role: str, one: Combatant, other: Combatant) -> bool:
        """Whether the formulas tell them apart in this part, their mounts' attacks aside."""
        mounts = ("mount_melee", f"lost_{self.mounts.loses}") if self.mounts else ()
        read = (key for key in self._of_combatants if f"{role}.{key}" in self.attack.facts)
        gets = (self._of_combatants[key] for key in read if key not in mounts)
        return any(get(one) != get(other) for get in gets)

    def lacks(self, sheet: Sheet | Draft, role: str = "target") -> str | None:
        """The key of a stat that it needs to be a target or an attacker, and doesn't have."""
        for key in self.needed[role]:
            if key not in sheet.stats:
                return key
        return None

    def lacks_to_fight(self, sheet: Sheet | Draft) -> str | None:
        """Likewise, in either role."""
        return self.lacks(sheet) or self.lacks(sheet, "attacker")

    def warnings(self, sheet: Mapping[str, int]) -> Iterator[str]:
        """Each has `{name}` for whom it is about."""
        values = {f"target.{key}": sheet.get(key, 0) for key in self.stats}
        return (text for text, when in self._warnings.items() if when.value(values))

    def sheet_words(self, one: Combatant) -> list[str]:
        """Its stats as they stand now, besides health and weapons."""

        def shown(key: str, label: str = "", now: int | None = None) -> str:
            if (full := one.stats.get(key, self.stats[key].default)) is None:
                return ""
            now = self._of_combatants[key](one) if now is None else now
            text = f"{label} {now}" if label else self.stats[key].write(now)
            return text if now == full else f"{text} (of {full})"

        own = (key for key in self.stats if key == "move" or key in self.file.own_stats)
        words = [(self.file.ais if one.ai else self.file.players).label or ""]
        words += [shown(key, now=one.move_now if key == "move" else None) for key in own]
        words += [label for key, label in self.file.traits.items() if one.stats.get(key)]
        if self.mounts and one.mounted:
            words += [f"riding {one.mount or 'a mount'}", shown("mount_melee", self.mounts.dice)]
            words.append(shown("mount_move", "mount's Move", one.speed))
        elif self.mounts and one.has_mount:
            words.append(f"on foot ({one.mount_name} {'is down' if one.track_full else 'waits'})")
        elif self.tracks:
            lost = {key: one.lost(key) for key in self.tracks.losses if key not in self.stats}
            words += [f"{key.title()} −{amount}" for key, amount in lost.items() if amount]
        return list(filter(None, words))

    def weapon(self, line: Weapon, kind: WeaponKind | None) -> Weapon:
        """A stat line as a sheet's weapon. `kind` is what the attack's options suggest."""
        if not self.file.weapons.ask_kind:
            return replace(line, kind=line.kind or "gun")
        if line.kind is None and kind is None:
            typed = f"{line.name} {write_stats(line, self.notation)}".strip()
            marks = [s.write(s.example or 2) for s in self.weapon_stats.values() if s.guns_only]
            raise UserError(
                f"Is {typed} a gun or a melee weapon? Add one of these endings.",
                *(f"{typed} {ending}" for ending in (*marks, "ranged", "melee")),
            )
        return replace(line, kind=line.kind or kind)

    def can_empty(self, weapon: Weapon) -> bool:
        """Whether it is a gun with every stat that `empties` asks it to have."""
        reads = self.attack.reads("empties") if self.reloads else ()
        needed = (name[len("weapon.has_") :] for name in reads if name.startswith("weapon.has_"))
        return self.reloads and weapon.kind == "gun" and all(key in weapon.stats for key in needed)

    def phase(self, combatant: Combatant) -> str:
        return self.phases[combatant.ai] if self.phases else ""

    def side(self, combatant: Combatant) -> str | None:
        """The side of one whose sheet names none. None makes it its owner's."""
        return self.file.ais.side or "The AIs" if combatant.ai else self.file.players.side

    @property
    def players_word(self) -> str:
        """The players' side, within a sentence."""
        return re.sub("^The ", "the ", self.file.players.side or "the players")

    def reads_like(self, other: "Game") -> bool:
        return self is other or (self.ready_made and other.ready_made and self._is_twin(other))

    def _is_twin(self, other: "Game") -> bool:
        return self.file.mistaken_for == other.key

    def takes(self, key: str) -> bool:
        """Whether rosters and missions of the game with this key may be played by this one."""
        return key == self.key or key in self.file.rosters_of

    def changed_rules(self, rules: HouseRules) -> list[HouseRule]:
        return [rule for rule in self.all_rules if rule.is_on(rules) != rule.default]

    def _compile_the_attack(self) -> None:
        file, facts = self.file, self._every_fact()
        known = {*facts, *file.values, *(f"{roll}.{one}" for roll in file.rolls for one in OUTPUTS)}
        with at_key("values"):
            if "damage" not in file.values:
                raise UserError('A game needs a value called damage, as in damage = "1".')
        values = {k: formula_at(text, known, "values", k) for k, text in file.values.items()}
        # By condition, the name of the value that says whether an attack gives it.
        self.gives = {key: f"gives {key}" for key, one in file.conditions.items() if one.given}
        for key, name in self.gives.items():
            given = file.conditions[key].given or ""
            values[name] = formula_at(given, known, "conditions", key, "given")
        rolls = [
            _roll(name, table, {*known, "face", "needs"}) for name, table in file.rolls.items()
        ]
        self.attack, self.words = Attack(rolls, values), CardWords(file, values, known)
        self.target_rolls = any(roll.by_target for roll in rolls)
        # What an attacker loses is the target's doing if the target's dice decide it.
        self.strikes_back = any(r.by_target for r in self.attack.rolls_behind("self_damage"))
        rules = self.attack.facts
        self._facts = {name: facts[name] for name in facts if name in rules | self.words.names}
        read = {name.partition(".")[2] for name in rules if not name.startswith("weapon.")}
        self._read_of_combatants = [get for key, get in self._of_combatants.items() if key in read]
        self.needed = {
            role: [k for k, stat in self.stats.items() if stat.required and f"{role}.{k}" in rules]
            for role in ("attacker", "target")
        }
        ranged = not rules.isdisjoint(("short", "medium", "long"))
        own = [Modifier(key, m.label, m.weapon, m.action) for key, m in file.modifiers.items()]
        self.modifiers = [m for m in MEASURED if m.key in rules or (m is RANGE and ranged)] + own
        self.own_modifiers = [modifier for modifier in own if modifier.action is None]
        # The one that spends an action goes by the option `aim`.
        self.aim = next((modifier.action for modifier in own if modifier.action), None)
        for modifier in (modifier for modifier in own if modifier.action):
            with at_key("modifiers", modifier.key):
                must_be_among(modifier.action or "", self.actions, "an action")
                if modifier.action != self.aim:
                    raise UserError("Only one modifier can spend an action.")

    @cached_property
    def tells_stats(self) -> bool:
        """Whether the headline, a note, or one party's dice could give away the other's stats."""
        parties = {False: ("target.",), True: ("attacker.", "weapon.")}
        texts = (self.words.headline, *self.words.notes)
        shown = [(text.names, parties[False] + parties[True]) for text in texts]
        shown += [(f.names, parties[r.by_target]) for r in self.attack.rolls for _, f in r.dice]
        return any(
            fact.startswith(whose) and fact.partition(".")[2] not in self.file.conditions
            for read, whose in shown
            for name in read - {"damage", "hits", "saves", "empties"}
            for fact in self.attack.reads(name, rolls=False)
        )

    def _what_combatants_have(self) -> dict[str, Callable[[Combatant], int]]:
        file = self.file
        losses = file.tracks.losses if file.tracks else {}
        mount_loses = (file.mounts and file.mounts.loses) or ""
        if mount_loses:
            with at_key("mounts", "loses"):
                must_be_among(mount_loses, losses, "one of the tracks' losses")
        return names.of_combatants(self.stats, file.traits, losses, file.conditions, mount_loses)

    def _every_fact(self) -> dict[str, Callable[[Situation], int]]:
        file = self.file
        of_weapons = names.of_weapons(self.weapon_stats, file.weapon_traits)

        def through(part: str, read: Callable[[Any], int]) -> Callable[[Situation], int]:
            holder = attrgetter(part)
            return lambda situation: read(holder(situation))

        def ticked(key: str) -> Callable[[Situation], int]:
            return lambda situation: key in situation.modifiers

        facts = dict(names.OF_EVERY_ATTACK)
        for role in ("attacker", "target"):
            facts |= {f"{role}.{k}": through(role, get) for k, get in self._of_combatants.items()}
        facts |= {f"weapon.{key}": through("weapon", get) for key, get in of_weapons.items()}
        facts |= {key: ticked(key) for key, one in file.modifiers.items() if not one.action}
        return facts | {rule.key: through("rules", rule.is_on) for rule in self.house_rules}


def _roll(name: str, table: RollTable, known: Collection[str]) -> Roll:
    def formula(key: str) -> Formula | None:
        text = getattr(table, key)
        if text and text.isdecimal() and key != "when":
            test = f"face {'>=' if key == 'succeeds' else '='} {text}"
            raise Mistake(f'{key} tests a die, as in "{test}".', ("rolls", name, key))
        return None if text is None else formula_at(text, known, "rolls", name, key)

    def terms(key: str) -> tuple[tuple[str, Formula], ...]:
        given = getattr(table, key).items()
        return tuple((k, formula_at(text, known, "rolls", name, key, k)) for k, text in given)

    if table.max_dice and table.max_dice < (table.min_dice or 0):
        raise Mistake("min_dice can't be over max_dice.", ("rolls", name, "min_dice"))
    with at_key("rolls", name, "die"):
        if re.fullmatch(r"1?d\d+", table.die, re.IGNORECASE):
            raise UserError("die is the number of sides, as in die = 6.")
        if table.die.isdecimal():
            limits.within("The number of sides on a die", int(table.die[:9]), 1, MOST_SIDES)
    return Roll(
        name=name,
        die=formula_at(table.die, known, "rolls", name, "die"),
        dice=terms("dice"),
        needs=terms("needs"),
        min_dice=table.min_dice,
        max_dice=table.max_dice,
        when=formula("when"),
        by_target=table.by == "target",
        succeeds=formula("succeeds"),
        critical=formula("critical"),
        fumble=formula("fumble"),
        reroll=formula("reroll"),
        explode=formula("explode"),
    )
