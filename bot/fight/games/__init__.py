"""The games that are available, and every text of one that a stored fight keeps to."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from importlib.resources import files
from itertools import permutations

from bot.errors import UserError
from bot.fight.games.game import Game
from bot.fight.games.reading import check_examples, read_game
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
_by_id: dict[str, Game | str] = dict(GAMES)  # a text is compiled when it is first played


def checked_game(text: str, games: Games = GAMES) -> Game:
    """A game from a file of somebody's, which has passed its own examples. It may be `based_on`
    one of the `games`."""
    game = read_game(text, sha256(text.encode()).hexdigest()[:12])
    check_examples(game)
    _by_id[game.id] = game
    return game


def add_game(text: str) -> Game:
    """Make a game available."""
    game = checked_game(text)
    for other in GAMES.values():
        if other.id != game.id and (other.key == game.key or exact(game.title, [other.title])):
            raise UserError(
                f"There is already a game called {other.title}. Give this another name."
            )
    GAMES[game.key] = _by_id[game.id] = game
    return game


def add_games(texts: Iterable[str]) -> None:
    """In a child process, the parent's `added_games`."""
    for text in texts:
        add_game(text)


def added_games() -> dict[str, str]:
    """The text of each available game that is not ready-made, by id."""
    return {game.id: game.text for game in GAMES.values() if not game.ready_made}


def remember_games(texts: Iterable[tuple[str, str]]) -> None:
    """Texts by id that fights have started with, whether or not they are still available."""
    for id_, text in texts:
        _by_id.setdefault(id_, text)


def game_of(id_: str) -> Game:
    """The game that a fight is played by. One that was a Python plug-in has only its key."""
    if (game := _by_id.get(id_) or GAMES.get(id_)) is None:
        raise UserError(
            f"This fight is of a game that the host no longer has: {id_}.", "/encounter start"
        )
    if isinstance(game, str):
        game = _by_id[id_] = read_game(game, id_.partition("@")[2])
    return game


def default_game() -> Game:
    return next(iter(GAMES.values()))


def next_game(fight: Fight, games: Games = GAMES) -> Game:
    """What a new fight in its place would be played by: today's text, if there still is one."""
    return games.get(game_of(fight.game).key) or default_game()


def no_fight() -> Fight:
    """A channel that has never had one."""
    return Fight(game=default_game().id, over=True)


def game_named(typed: str, games: Games = GAMES) -> Game:
    """An available game by its key, its initials, or its title or the beginning of that."""
    titles = {game.title: game for game in games.values()}
    short = dict(games)
    for title, game in titles.items():
        for words in (title.split(), title.partition(":")[0].split()):
            short.setdefault("".join(word[0] for word in words), game)
    if name := exact(typed, short):
        return short[name]
    return titles[pick(typed, list(titles), "game", f"game:{list(titles)[-1]}")]
