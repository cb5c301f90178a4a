"""The games that every place has, and all the others that are compiled just now."""

import copyreg
from collections.abc import Callable, Mapping
from functools import lru_cache
from hashlib import sha256
from importlib.resources import files
from itertools import permutations
from threading import Lock
from weakref import WeakValueDictionary

from bot import limits
from bot.errors import UserError, quoted
from bot.fight.games.game import Game
from bot.fight.games.reading import check_examples, read_game, whole_text
from bot.fight.games.stats import reading_also
from bot.fight.state import Fight
from bot.notation.names import exact, pick


def _ready_made() -> list[Game]:
    found = sorted((files(__package__) / "ready_made").iterdir(), key=lambda file: file.name)
    games = [read_game(file.read_text("utf-8")) for file in found]
    for one, other in permutations(games, 2):
        if one.reads_like(other):
            one.notation = reading_also(one.notation, other.notation)
    return games


# Those that a place may play, by key. The first is the default.
Games = Mapping[str, Game]

# The ready-made games and the host's, which every place has.
GAMES: dict[str, Game] = {game.key: game for game in _ready_made()}

# By the hash of its text, each other game that is in use or among the latest used.
_compiled: WeakValueDictionary[str, Game] = WeakValueDictionary()
_compiling = Lock()


@lru_cache(maxsize=limits.GAMES_IN_MEMORY)
def _among_the_latest(game: Game) -> Game:
    return game


def checked_game(source: str, games: Games = GAMES) -> Game:
    """A game from a file of somebody's, which has passed its own examples. It may be `based_on`
    one of the `games`."""
    bases: list[Game] = []

    def base_named(name: str) -> Game:
        bases.append(named_in_a_file(name, games))
        return bases[-1]

    text = whole_text(source, base_named)
    game = read_game(text, version_of(text), source)
    if any(base.key == game.key for base in bases):
        raise UserError(f"A game that is based on {game.title} needs a name of its own.")
    check_examples(game)
    return _only_copy(game)


def version_of(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def stored_game(id_: str, text: str) -> Game:
    """The game with this id, from a text that was checked before."""
    return _compiled.get(_version(id_)) or _only_copy(read_game(text, _version(id_)))


def _version(id_: str) -> str:
    return id_.partition("@")[2]


def _only_copy(game: Game) -> Game:
    with _compiling:
        return _among_the_latest(_compiled.setdefault(_version(game.id), game))


def _pickled(game: Game) -> tuple[Callable[..., Game], tuple[str, ...]]:
    return (game_of, (game.id,)) if game.ready_made else (stored_game, (game.id, game.text))


copyreg.pickle(Game, _pickled)


def add_game(text: str) -> Game:
    """Make a host's game available everywhere."""
    game = checked_game(text)
    for other in GAMES.values():
        if other.id != game.id and (other.key == game.key or exact(game.title, [other.title])):
            raise UserError(
                f"There is already a game called {other.title}. Give this another name."
            )
    GAMES[game.key] = game
    return game


def in_memory(id_: str) -> Game | None:
    """A ready-made game's id is its key. So was that of a game that was a Python plug-in."""
    return _among_the_latest(game) if (game := _compiled.get(_version(id_))) else GAMES.get(id_)


def game_of(id_: str) -> Game:
    """The game that a fight is played by. Whoever reads a stored fight has that compiled first."""
    if (game := GAMES.get(id_) or _compiled.get(_version(id_))) is None:
        raise UserError(
            f"This fight is of a game that the host no longer has: {key_of(id_)}.",
            "/encounter start",
        )
    return game


def key_of(id_: str) -> str:
    return id_.partition("@")[0]


def default_game() -> Game:
    return next(iter(GAMES.values()))


def next_game(fight: Fight, games: Games) -> Game:
    """What a new fight in its place would be played by: today's text, if there still is one."""
    return games.get(key_of(fight.game)) or default_game()


def no_fight() -> Fight:
    """A channel that has never had one."""
    return Fight(game=default_game().id, over=True)


def game_named(typed: str, games: Games) -> Game:
    return games[key_named(typed, {key: game.title for key, game in games.items()})]


def named_in_a_file(name: str, games: Games) -> Game:
    """The start of a name will do only for a ready-made game. Another may have been meant that has
    since gone."""
    game = game_named(name, games)
    whole = exact(name, [game.key, game.title, *_initials(game.title)])
    if not (whole or game.ready_made):
        raise UserError(f"There is no game called {quoted(name)}. Did you mean {game.title}?")
    return game


def _initials(title: str) -> list[str]:
    return ["".join(word[0] for word in one.split()) for one in (title, title.partition(":")[0])]


def key_named(typed: str, titles: Mapping[str, str]) -> str:
    """Of games' titles by key: the one with this key, title or initials, or that begins so."""
    keys = {title: key for key, title in titles.items()}
    short = {key: key for key in titles}
    for title, key in keys.items():
        for initials in _initials(title):
            short.setdefault(initials, key)
    if name := exact(typed, keys):
        return keys[name]
    if name := exact(typed, reversed(short)):
        return short[name]
    return keys[pick(typed, list(keys), "game", f"game:{list(keys)[-1]}")]
