"""The registry of games, and which one a command belongs to."""

from collections.abc import Callable, Iterable, Sequence
from math import inf

from bot.encounter.games._dinosaur_cowboys import DinosaurCowboys
from bot.encounter.games._features import ASSUMED, OPTIONAL
from bot.encounter.games._first_law import FirstLaw
from bot.encounter.games.game import Game
from bot.encounter.state import Fight
from bot.errors import UserError
from bot.notation.names import exact, pick

# The first is the default.
GAMES: dict[str, Game] = {game.key: game for game in (DinosaurCowboys(), FirstLaw())}


def no_fight() -> Fight:
    """A channel that has never had one."""
    return Fight(game=next(iter(GAMES)), over=True)


def game_named(typed: str) -> Game:
    """A game by its key, its initials, or its title or the beginning of that."""
    titles = {game.title: game for game in GAMES.values()}
    short = dict(GAMES)
    for title, game in titles.items():
        for words in (title.split(), title.partition(":")[0].split()):
            short.setdefault("".join(word[0] for word in words), game)
    if name := exact(typed, short):
        return short[name]
    return titles[pick(typed, list(titles), "game", "game:First Law")]


def offers(game: Game, feature: str) -> bool:
    """Whether the game takes this option, command or weapon stat."""
    if feature in game.features or feature in OPTIONAL:
        return feature in game.features or (game.by_features and feature in ASSUMED)
    # Only a game that gives `features` can claim a name of its own, such as a new command's.
    return not any(feature in other.features for other in GAMES.values() if other.by_features)


def require(game: Game, features: Iterable[str]) -> None:
    """Refuse, by name, what belongs to another game."""
    for feature in features:
        if not offers(game, feature) and (owner := _owner(feature)):
            is_option = feature.isidentifier()
            raise UserError(
                f"{f'“{feature}”' if is_option else feature} belongs to {owner.title}, "
                f"not to {game.title}.",
                *([f"{feature}:"] if is_option else []),
                f"/encounter start game:{owner.title}",
            )


def best_fits(first: Game, features_in: Callable[[Game], Sequence[str]]) -> list[Game]:
    """The games that take the most of something that was typed, each reading it in its own way.
    `first` comes first if it is one of them."""

    def misfit(game: Game) -> tuple[float, int, bool]:
        try:
            features = features_in(game)
        except UserError:
            return inf, 0, True
        refused = sum(not offers(game, feature) for feature in features)
        return refused, -len(features), game.started_by.isdisjoint(features)

    misfits = {game: misfit(game) for game in dict.fromkeys((first, *GAMES.values()))}
    return [game for game in misfits if misfits[game] == min(misfits.values())]


def likely_game(fight: Fight, features_in: Callable[[Game], Sequence[str]]) -> Game:
    """The fight's game or, with none settled, the one that fits best."""
    return GAMES[fight.game] if fight.settled else best_fits(GAMES[fight.game], features_in)[0]


def game_for(fight: Fight, features: Iterable[str]) -> Game:
    """The likely game, which must take all the features."""
    needed = list(features)
    require(game := likely_game(fight, lambda _: needed), needed)
    return game


def _owner(feature: str) -> Game | None:
    return next((game for game in GAMES.values() if feature in game.features), None)
