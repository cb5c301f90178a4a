"""A game in plain sentences."""

from bot.fight.games.game import Game


def explained(game: Game) -> list[tuple[str, list[str]]]:
    """Headings, each with its sentences. They hold users' text."""
    return [("Stats", [stat.name for stat in game.stats.values()])]
