"""A game in plain sentences, from the same file that plays it."""

from collections.abc import Iterator, Mapping

from bot.fight.games.file import RollTable
from bot.fight.games.game import Game
from bot.fight.games.phrases import Phrases
from bot.fight.games.turns import ATTACK, RELOAD
from bot.notation.declared import Stat
from bot.notation.names import listed

_ORDERS = {
    "initiative": "Everyone rolls a d{die} for initiative, and acts in that order.",
    "phases": "All the players act, and then all the AIs.",
    "alternating": "Sides roll a d{die} to go first, and take turns to activate one combatant.",
}
_BOTS_VALUES = {
    "damage": "The target loses {}.",
    "self_damage": "The attacker loses {}.",
}


def explained(game: Game) -> list[tuple[str, list[str]]]:
    """Headings, each with its sentences. They hold users' text."""
    file, say = game.file, Phrases(game)
    rolls = [_roll(name, roll, say) for name, roll in file.rolls.items()]
    sections = {
        "Combatants": ["Each has HP and Move.", *_stats(game.stats, file.own_stats, file.traits)],
        "Weapons": _stats(game.weapon_stats, file.weapon_stats, file.weapon_traits),
        "The attack": [*(f"{n}. {roll}" for n, roll in enumerate(rolls, 1)), *_values(game, say)],
        "The turn": _turn(game, say),
        "Conditions": _conditions(game, say),
        "House rules": (
            f"{rule.key} ({'on' if rule.default else 'off'}): {rule.meaning}."
            for rule in game.house_rules
        ),
    }
    return [(title, said) for title, lines in sections.items() if (said := list(lines))]


def _stats(
    stats: Mapping[str, Stat], own: Mapping[str, object], traits: Mapping[str, str]
) -> Iterator[str]:
    for stat in (stats[key] for key in own):
        usual = "" if stat.default is None else f", and {stat.default} unless given"
        bounds = f"from {stat.min} to {stat.max:,}{usual}{', if it has one' * stat.optional}"
        dice = f", or {stat.labels[0]} d6 for dice" if stat.rolled else ""
        yield f"{stat.name} is {bounds}. Type it as {stat.write(stat.sample)}{dice}."
    if traits:
        yield f"One may be {listed(list(traits.values()), 'or')}."


def _roll(name: str, roll: RollTable, say: Phrases) -> str:
    die = f"d{roll.die}" if roll.die.isdecimal() else f"dice with {say.number(roll.die)} as sides"
    start = f"If {say.clause(roll.when)}, the" if roll.when else "The"
    said = [f"{start} {roll.by} makes the {name.replace('_', ' ')} roll, with "]
    if (dice := say.terms(roll.dice)).isdecimal():
        said[0] += f"{dice}{' ' * (not roll.die.isdecimal())}{die}."
    else:
        said[0] += f"{die}{'s' * roll.die.isdecimal()}. The number of dice is {dice}."
    bounds = [f"at least {roll.min_dice}"] * bool(roll.min_dice)
    if bounds := bounds + [f"at most {roll.max_dice}"] * bool(roll.max_dice):
        said.append(f"It is {listed(bounds)}.")
    if roll.needs:
        said.append(f"The number needed is {say.terms(roll.needs)}.")
    tests = {
        "succeeds": roll.succeeds or ("face >= needs" if roll.needs else None),
        "is a critical": roll.critical,
        "is a fumble": roll.fumble,
        "is rolled again, once,": roll.reroll,
        "adds another": roll.explode,
    }
    said += [f"A die {what} if {say.clause(test)}." for what, test in tests.items() if test]
    return " ".join(said)


def _values(game: Game, say: Phrases) -> Iterator[str]:
    values = game.file.values
    for key, formula in values.items():
        if key not in (*_BOTS_VALUES, "empties"):
            meaning = say.clause(formula) if say.is_yes_or_no(key) else say.number(formula)
            yield f"{say.noun(key)} means {meaning}."
    yield from (s.format(say.number(values[k])) for k, s in _BOTS_VALUES.items() if k in values)
    if game.reloads:
        yield f"A gun is empty until it is reloaded if {say.clause(values['empties'])}."


def _turn(game: Game, say: Phrases) -> Iterator[str]:
    turns = game.file.turns
    yield _ORDERS[turns.order].format(die=game.die)
    yield f"A turn has {'one action' if len(turns.slots) == 1 else listed(turns.slots)}."
    for name, action in game.turns.every_action.items():
        does = [f"moves up to {say.number(action.move)}"] if action.move else []
        does += [f"marks it {say.condition(action.gives)}"] if action.gives else []
        does += [f"ends {say.condition(action.removes)}"] if action.removes else []
        does += ["works on an objective"] if action.objective else []
        does += [f"spends {action.slot}"] if len(turns.slots) > 1 else []
        does += [f"is allowed if {say.clause(action.only_if)}"] if action.only_if else []
        if (does or name not in (ATTACK, RELOAD)) and (name != RELOAD or game.reloads):
            said = listed(does or ["is an action"]).replace("the attacker's", "its")
            yield f"{action.label} {said.replace('the attacker', 'it')}. {action.effect}".strip()
    if game.snap_attacks:
        yield "Leaving melee draws Snap Attacks."
    if game.mounts:
        yield "A combatant may ride a mount."
    if game.tracks:
        yield "A Damage Track weakens its bearer as its boxes are marked."


def _conditions(game: Game, say: Phrases) -> Iterator[str]:
    for key, one in game.file.conditions.items():
        given = f"An attack gives it if {say.clause(one.given)}." if one.given else ""
        onward = ", from one fight to the next" * one.lasting
        lasts = f"It lasts until {one.until or 'it is removed'}{onward}."
        yield " ".join(
            filter(None, (f"{say.condition(key).capitalize()}:", one.effect, given, lasts))
        )
