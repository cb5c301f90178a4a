"""What a command needs of a game, and so which game it belongs to."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

from bot.errors import UserError
from bot.fight.games import GAMES, Games, game_of, next_game
from bot.fight.games.game import CHARGE, COVER, RANGE, Game
from bot.fight.state import Fight
from bot.notation.declared import Notation
from bot.notation.weapons import Weapon


class Need(NamedTuple):
    name: str  # as it is typed, or as a refusal names it
    met: Callable[[Game], object]


ACTIONS = Need("/act", lambda game: game.actions)
OBJECTIVES = Need("/objective", lambda game: game.objectives)
RELOADING = Need("/reload", lambda game: game.reloads)
SNAP_ATTACKS = Need("/disengage", lambda game: game.snap_attacks)
SET_INITIATIVE = Need("/initiative set", lambda game: not game.phases)
TABLE_INITIATIVE = Need("/initiative roll dice", lambda game: not game.phases)
# A game left part of the text unread, so another may be meant. This alone refuses nothing.
UNREAD = Need("", bool)

# The options that are no stat, and that bear on which game is meant.
_OPTIONS: dict[str, Callable[[Game], object]] = {
    **dict.fromkeys(("mount", "mounted", "part"), lambda game: game.mounts),
    **dict.fromkeys(("ai", "program"), lambda _: True),
    "track": lambda game: game.tracks,
    "snap": lambda game: game.snap_attacks,
    "range": lambda game: RANGE in game.modifiers,
    "cover": lambda game: COVER in game.modifiers,
    "charge": lambda game: CHARGE in game.modifiers,
    "aim": lambda game: game.aim or "aim" in game.file.modifiers,
    "defence_dice": lambda game: game.target_rolls,
}


def of_options(options: Iterable[str]) -> list[Need]:
    return [Need(option, _OPTIONS[option]) for option in options if option in _OPTIONS]


def of_stats(keys: Iterable[str]) -> list[Need]:
    def need(key: str) -> Need:
        return Need(key, lambda game: key in game.stats or key in game.file.traits)

    return list(map(need, keys))


def of_rules(keys: Iterable[str]) -> list[Need]:
    def need(key: str) -> Need:
        return Need(key, lambda game: any(rule.key == key for rule in game.all_rules))

    return list(map(need, keys))


def of_weapon(line: Weapon, notation: Notation) -> Iterator[Need]:
    def having(key: str) -> Need:
        name = notation.weapon[key].title or f"A weapon's {notation.weapon[key].name}"
        return Need(name, lambda game: key in game.weapon_stats)

    def lacking(key: str) -> Need:
        def met(game: Game) -> bool:
            return not (key in game.weapon_stats and game.weapon_stats[key].required)

        return Need(f"A weapon with no {notation.weapon[key].name}", met)

    stats = [notation.weapon[key] for key in line.stats if key in notation.weapon]
    yield from (having(stat.key) for stat in stats)
    if notation.foreign and line.kind != "melee" and not any(stat.guns_only for stat in stats):
        yield from (lacking(k) for k, s in notation.weapon.items() if s.required and s not in stats)


def owner_of(need: Need, game: Game) -> Game | None:
    """The game that this one is mistaken for, if it has what this one lacks."""
    return next(filter(need.met, filter(game.reads_like, GAMES.values())), None)


def require(game: Game, needs: Iterable[Need]) -> None:
    """Refuse, by name, what the game doesn't have."""
    for need in (need for need in needs if not need.met(game)):
        is_option = need.name.isidentifier()
        name, mended = f"“{need.name}”" if is_option else need.name, [f"{need.name}:"] * is_option
        if (owner := owner_of(need, game)) is None:
            raise UserError(f"{name} is no part of {game.title}.", *mended)
        raise UserError(
            f"{name} belongs to {owner.title}, not to {game.title}.",
            *mended,
            f"/encounter start game:{owner.title}",
        )


class _Fit(NamedTuple):
    """How a game takes something that was typed."""

    misfit: tuple[float, int, bool]  # the least is the best
    met: Sequence[Need] = ()
    whole: bool = False


def _fit(game: Game, needs_in: Callable[[Game], Sequence[Need]]) -> _Fit:
    try:
        found = needs_in(game)
    except UserError:
        return _Fit((inf, 0, True))
    needs = [need for need in found if need is not UNREAD]
    met = [need for need in needs if need.met(game)]
    unmet = len(needs) - len(met)
    starts = any(need.name in game.file.started_by for need in needs)
    whole = not unmet and len(needs) == len(found)
    return _Fit((unmet, -len(needs), not starts), met, whole)


def best_fits(first: Game, needs_in: Callable[[Game], Sequence[Need]], games: Games) -> list[Game]:
    """The games that take the most of something that was typed, each reading it in its own way.
    `first` comes first if it is one of them. Others than it and its twin are tried only if neither
    takes it whole. So that a slip stays a slip, another is chosen only if it makes more of the
    text, and finds something in it that those two don't have."""

    def best(fits: Mapping[Game, _Fit]) -> list[Game]:
        least = min(fit.misfit for fit in fits.values())
        return [game for game in fits if fits[game].misfit == least]

    twins = dict.fromkeys((first, *filter(first.reads_like, games.values())))
    near = {game: _fit(game, needs_in) for game in twins}
    if (nearest := near[best(near)[0]]).whole:
        return best(near)

    def is_better(fit: _Fit) -> bool:
        its_own = any(not any(map(need.met, twins)) for need in fit.met)
        return its_own and len(fit.met) > len(nearest.met)

    others = ((game, _fit(game, needs_in)) for game in games.values() if game not in twins)
    better = {game: fit for game, fit in others if is_better(fit)}
    return best({game: fit for game, fit in better.items() if fit.whole} or better or near)


def likely_game(fight: Fight, needs_in: Callable[[Game], Sequence[Need]], games: Games) -> Game:
    """The fight's game or, with none settled, the one that fits best."""
    if fight.settled:
        return game_of(fight.game)
    return best_fits(next_game(fight, games), needs_in, games)[0]


def game_for(fight: Fight, needs: Sequence[Need], games: Games) -> Game:
    """The likely game, which must meet all the needs."""
    require(game := likely_game(fight, lambda _: needs, games), needs)
    return game
