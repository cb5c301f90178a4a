"""`/help`: short, with lines to copy, for the game in play."""

import re
from collections.abc import Mapping
from typing import Literal, get_args

from bot.cards.card import Card, bold, code, escape
from bot.errors import UserError
from bot.fight.games import GAMES, needs
from bot.fight.games.file import ExampleTable
from bot.fight.games.game import COVER, RANGE, Game
from bot.fight.games.names import Situation
from bot.fight.games.needs import Need
from bot.fight.games.plans import Plan
from bot.fight.missions.file import game_in, ready_missions
from bot.fight.state import Combatant, HouseRules
from bot.notation.declared import Stat
from bot.notation.stats import read_stats
from bot.notation.weapons import read_weapons
from bot.rules.attack import Pool

Topic = Literal[
    "start",
    "attack",
    "map",
    "missions",
    "turns",
    "by post",
    "combatants",
    "stats",
    "rosters",
    "games",
    "playtest",
    "roll",
    "table",
]

_EMBEDS_OFF = (
    "-# No card below? Switch on **Show embeds and preview website links** "
    "in Discord's settings, under Chat."
)
_COMMAND = re.compile(r"/(([a-z]+)(?: [a-z]+(?= |$))?)")


def _action(game: Game) -> str:
    """One that works with no objective in the fight."""
    return next((key for key, action in game.actions.items() if action.objective != "needed"), "")


def _attackers_stats(game: Game) -> dict[str, int]:
    """Usual values for those that an attack reads."""
    read = (stat for key, stat in game.stats.items() if f"attacker.{key}" in game.attack.facts)
    usual = {stat.key: stat.sample if stat.required else stat.default for stat in read}
    return {key: value for key, value in usual.items() if value is not None}


def _attacker(game: Game) -> str:
    """Typed out, so that in a fight the dice don't depend on who is up."""
    return " ".join(game.stats[key].write(n) for key, n in _attackers_stats(game).items())


def _table_dice(game: Game) -> str:
    """Faces for all the attacker's rolls in `attack_alone`."""
    examples, faces = game.examples, list[int]()

    def roller(pool: Pool) -> tuple[list[int], bool]:
        fell = [pool.sides - (len(faces) + die) % pool.sides for die in range(pool.dice)]
        faces.extend(() if pool.roll.by_target else fell)
        return fell, True

    situation = Situation(
        attacker=Combatant(name="", stats=_attackers_stats(game)),
        target=Combatant(name="", stats=read_stats(examples.target, game.notation).stats),
        weapon=game.weapon(read_weapons(examples.weapon, game.notation)[0], "gun"),
        rules=HouseRules(),
    )
    try:
        Plan(game, situation).resolve(roller)
    except UserError:
        return ""
    return " ".join(map(str, faces))


def _has_missions(game: Game) -> bool:
    return any(game.takes(game_in(mission, GAMES).key) for mission in ready_missions().values())


_READY_MADE = Need("missions", _has_missions)
# Each row: what it is for, a line to copy, and anything that a game needs for it to apply.
_TOPICS: dict[Topic, list[tuple[str, str, *tuple[Need, ...]]]] = {
    "start": [
        ("A roll alone needs no set-up:", "{alone}{short}"),
        ("For a fight, add someone…", "/combatant add {sheet}"),
        ("…and their enemies:", "/combatant add {enemy}"),
        ("A map, if you want the bot to measure:", "/map new"),
        ("Begin, then play by the buttons:", "/initiative roll"),
        ("A mistake?", "/undo"),
        ("Other games, and your own:", "/help topic:games"),
    ],
    "attack": [
        ("The attacker and weapon are the obvious ones:", "/attack target:{foe}{short}{cover}"),
        ("Charge into melee:", "/attack target:{foe} charge:True", *needs.of_options(["charge"])),
        ("Aim on the way:", "/attack target:{foe} aim:True", *needs.of_options(["aim"])),
        (
            "Dice from the real table, in the order that they are rolled:",
            "{for_dice} dice:{dice}",
            Need("dice", _table_dice),
        ),
        ("A gun marked [R] is empty:", "/reload", needs.RELOADING),
        (
            "Leave melee, and take the Snap Attacks:",
            "/disengage combatant:{hero} from:{foe}",
            needs.SNAP_ATTACKS,
        ),
        ("Exact chances, in private:", "/odds target:{foe}"),
        ("Falls, traps and medicine:", "/damage target:{foe} amount:1d6+1"),
    ],
    "map": [
        ("A random map, or pick a ready-made one by name:", "/map new"),
        ("Go next to someone, or name a square. The Move button offers more:", "/move to:{foe}"),
        ("Where it can go, and what it sees:", "/map show combatant:{hero}"),
        ("Put one anywhere:", "/map place combatant:{hero} at:A6"),
        ("Change the ground:", "/map terrain squares:G3-H4, J7 kind:cover"),
        ("As text, to keep or to edit:", "/map export"),
    ],
    "missions": [
        ("A whole fight against the bot, with no set-up:", "/mission start", _READY_MADE),
        ("Pick one from a menu, which marks those that you have won:", "/mission list"),
        (
            "Take one of these along, from the briefing's menu. Next mission keeps its wounds:",
            "/roster list",
        ),
        (
            "Let one of your own play itself on a map:",
            "/combatant edit combatant:{foe} program:rush",
        ),
        ("As GM, add an enemy in secret. With at, it lies in ambush:", "/ambush add {late}"),
        ("Keep this fight's set-up as a mission, for everyone here:", "/mission save"),
        ("Or as a file, to edit and to play again:", "/mission export"),
    ],
    "turns": [
        ("Begin, adding bare names if you like:", "/initiative roll names:Sam, Guard x3"),
        ("End a turn. After acting, the next one can just go:", "/initiative next"),
        ("Do anything but attack:", "/act action:{action}", Need("an action", _action)),
        (
            "Something to interact with:",
            "/objective add name:Terminal needs:2 below:4",
            needs.OBJECTIVES,
        ),
        (
            "Move someone in the order:",
            "/initiative set combatant:{foe} value:9",
            needs.SET_INITIATIVE,
        ),
        ("A label that counts down:", "/condition add combatant:{foe} name:Stunned rounds:1"),
        ("The tracker:", "/initiative show"),
    ],
    "by post": [
        ("A card pings you when you are up. To see which fights wait for you:", "/turns"),
        ("One reminder, once a turn has waited so many hours:", "/encounter rules remind:24"),
        ("No pings on cards:", "/encounter rules pings:False"),
        ("This channel's fights, with their winners and reports:", "/encounter history"),
        ("Everyone's wins, losses and draws on this server:", "/standings"),
    ],
    "combatants": [
        ("One:", "/combatant add name:Sam {stats}"),
        ("A pack, which shares a turn:", "/combatant add {enemy}"),
        (
            "A rider:",
            "/combatant add {rider}",
            Need("a rider", lambda game: game.examples.rider),
        ),
        ("Many at once, one to a line:", "/combatant paste"),
        (
            "Change a sheet, or hide its numbers:",
            "/combatant edit combatant:{foe} hp:8 hidden:True",
        ),
        ("Read one:", "/combatant show combatant:{foe}"),
    ],
    "stats": [
        ("A Damage Track:", "{track}", *needs.of_options(["track"])),
        ("A target, or stats after its name:", "{foe} {target} HP 5"),
    ],
    "rosters": [
        ("Keep your combatants from this fight:", "/roster save name:My team"),
        ("Or with their damage, for next time:", "/roster save name:My team wounds:True"),
        (
            "A wound that lasts goes with them:",
            "/condition add combatant:{hero} name:Broken leg lasting:True",
        ),
        ("So does a line of notes:", "/combatant edit combatant:{hero} notes:12 XP"),
        ("Bring them in, in any channel:", "/roster deploy name:My team"),
        ("Change one in a box:", "/roster edit name:My team"),
        ("Yours, and the samples:", "/roster list"),
        ("A spreadsheet to fill in and import:", "/roster export"),
        ("Or play the last fight again:", "/encounter start rematch:True"),
    ],
    "games": [
        ("This game's rules, in plain sentences:", "/game show"),
        ("Change a rule or two, in a box:", "/game edit name:{game}"),
        ("Write a game of your own, from a small one that works:", "/game edit"),
        ("As a file, to keep, or for /game import on any server:", "/game export"),
        ("All that can be played here:", "/game list"),
        ("Play one:", "/encounter start game:{game}"),
    ],
    "playtest": [
        ("Is this fight fair? The bot plays a copy of it many times:", "/playtest"),
        ("Rosters to try on even ground, with the options roster and versus:", "/roster list"),
        ("Missions to try, with the option mission:", "/mission list"),
        ("What does a change do? Name your variant, to compare:", "/playtest against:{game}"),
    ],
    "roll": [
        ("Sums:", "/roll dice:(2d6+3)*2 # falling"),
        ("The better of two, and a second roll:", "/roll dice:d20+5 adv; 1d8[fire]+2"),
        ("Keep the highest, six times over:", "/roll dice:6x 4d6kh3"),
        ("Count successes:", "/roll dice:5d6 4+"),
        ("Explode, in secret:", "/roll dice:3d6! hidden:True"),
    ],
    "table": [
        ("Start a fight as its GM, or with gm:False:", "/encounter start game:{game}"),
        ("See or set the house rules:", "/encounter rules"),
        ("The latest results, and the turn's buttons:", "/encounter show"),
        ("Give up:", "/encounter concede"),
        ("Finish. Add winner to name a side, or a draw:", "/encounter end"),
        ("The whole fight, with every die:", "/encounter report"),
        ("Delete what is stored:", "/forget"),
    ],
}


def help_card(
    game: Game, topic: Topic, command_ids: Mapping[str, int], privacy_url: str | None
) -> Card:
    words = _words(game)
    rows = _declared(game, topic, words["foe"])
    shown = (row for row in _TOPICS[topic] if all(need.met(game) for need in row[2:]))
    common = [(purpose, line.format_map(words)) for purpose, line, *_ in shown]
    rows = rows + common if topic == "stats" else common + rows
    # Outside the embed, so that those who have switched embeds off see it too.
    content = [
        _mentions([line for _, line in rows], command_ids),
        _EMBEDS_OFF,
        f"-# Privacy policy: <{privacy_url}>" if privacy_url else "",
    ]
    ranges = _stat_lines(game) if topic == "stats" else []
    others = ", ".join(other for other in get_args(Topic) if other != topic)
    return Card(
        above=game.byline,
        title=f"Help: {topic}",
        lines=[*(f"{escape(purpose)}\n{code(line)}\n" for purpose, line in rows), *ranges],
        footer=f"More with /help topic: {others}",
        content="\n".join(filter(None, content)),
        private=True,
    )


def attack_alone(game: Game, *, by_name: bool = False, for_dice: bool = False) -> str:
    """One that needs no fight. `by_name`, it is of this game whatever the channel played last."""
    options = {
        "target": game.examples.target,
        "attacker": _attacker(game) if game.needed["attacker"] or for_dice else "",
        "weapon": game.examples.weapon,
        "game": game.key * by_name,
    }
    return _attack(options)


def _attack(options: Mapping[str, str]) -> str:
    return " ".join(["/attack", *(f"{name}:{value}" for name, value in options.items() if value)])


def _words(game: Game) -> dict[str, str]:
    examples, losses = game.examples, game.tracks.losses if game.tracks else ()
    return {
        "game": game.title,
        "short": f" range:{game.short_word}" if RANGE in game.modifiers else "",
        "cover": " cover:True" if COVER in game.modifiers else "",
        "alone": attack_alone(game),
        "for_dice": attack_alone(game, for_dice=True),
        "dice": _table_dice(game),
        "target": examples.target,
        "sheet": examples.hero,
        "hero": examples.hero_name,
        "stats": examples.hero.partition(" ")[2],
        "enemy": examples.enemy,
        "late": f"name:Lurker {examples.hero.partition(' ')[2]} arrives:3 program:rush",
        "rider": examples.rider,
        "foe": f"{examples.pack} 1",
        "action": _action(game),
        "track": "12: "
        + ", ".join(f"{5 + 2 * n} {key}-1" for n, key in enumerate(list(losses)[:3])),
    }


def _declared(game: Game, topic: Topic, foe: str) -> list[tuple[str, str]]:
    """Rows for what the game's file declares."""
    if topic == "attack":
        rows = [
            (f"{m.label}:", f"/attack target:{foe} modifiers:{m.key}") for m in game.own_modifiers
        ]
        return rows + [_worked(game, one) for one in game.file.examples[:3]]
    if topic == "stats":
        return [("A weapon:", line) for line in game.examples.weapons]
    rules = game.house_rules if topic == "table" else ()
    return [(f"{rule.meaning}:", f"/encounter rules turn_on:{rule.key}") for rule in rules]


def _worked(game: Game, example: ExampleTable) -> tuple[str, str]:
    options = {
        "target": example.target or "HP 9",
        "attacker": example.attacker or _attacker(game),
        "weapon": example.weapon,
        "modifiers": ", ".join(example.modifiers),
        "dice": " ".join(map(str, example.dice)),
        "defence_dice": " ".join(map(str, example.defence_dice)),
    }
    result = ", ".join(f"{name} {value}" for name, value in example.result.items())
    return f"An example, which gives {result}:", _attack(options)


def _stat_lines(game: Game) -> list[str]:
    """Under a caption each: what a combatant's line may hold, and what a weapon's may."""
    lines = []
    for caption, stats, traits in (
        ("A combatant's line:", game.stats, game.file.traits),
        ("A weapon's line:", game.weapon_stats, game.file.weapon_traits),
    ):
        said = [_described(stat) for stat in stats.values()]
        said += [f"Traits, as plain words: {', '.join(map(bold, traits.values()))}"] * bool(traits)
        lines += [caption, *said, ""] * bool(said)
    return lines[:-1]


def _described(stat: Stat) -> str:
    default = "" if stat.default is None else f", and {stat.default} unless given"
    bounds = f"{stat.name} is from {stat.min} to {stat.max:,}{default}"
    written, short = stat.write(stat.sample), min(stat.labels, key=len, default="")
    is_shown = short in re.findall(r"[^\W\d]+(?: [^\W\d]+)*", written) or not short
    also = "" if is_shown else f" or {bold(f'{short} {stat.sample}')}"
    return f"{bold(written)}{also} · {escape(bounds)}"


def _mentions(lines: list[str], command_ids: Mapping[str, int]) -> str:
    """The lines' commands as ones to tap, since pasting on a phone can wipe the options."""
    commands = (command for line in lines if (command := _COMMAND.match(line)))
    mentions = (f"</{c[1]}:{command_ids[c[2]]}>" for c in commands if c[2] in command_ids)
    return f"Tap to type: {shown}" if (shown := " ".join(dict.fromkeys(mentions))) else ""
