"""The registry of games, and which one a command belongs to."""

from collections.abc import Iterable, Sequence

from bot.encounter.games._dinosaur_cowboys import DinosaurCowboys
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
    """A feature that no game claims is common to all."""
    return feature in game.features or _owner(feature) is None


def require(game: Game, features: Iterable[str]) -> None:
    """Refuse, by name, what belongs to another game."""
    for feature in features:
        if feature not in game.features and (owner := _owner(feature)):
            raise UserError(
                f"{_named(feature)} belongs to {owner.title}, not to {game.title}.",
                *[f"{feature}:"] * feature.isidentifier(),
                f"/encounter start game:{owner.title}",
            )


def likely_game(fight: Fight, features: Sequence[str]) -> Game:
    """The fight's game or, with none settled, the one that the features belong to."""
    game = GAMES[fight.game]
    if fight.settled:
        return game
    # The sort is stable, so the channel's last game wins a tie.
    return min((game, *GAMES.values()), key=lambda g: sum(not offers(g, f) for f in features))


def game_for(fight: Fight, features: Iterable[str]) -> Game:
    """The likely game, which must take all the features."""
    features = list(features)
    require(game := likely_game(fight, features), features)
    return game


def _owner(feature: str) -> Game | None:
    return next((game for game in GAMES.values() if feature in game.features), None)


def _named(feature: str) -> str:
    return f"“{feature}”" if feature.isidentifier() else feature
