"""The `/game` cards."""

import re

from bot import limits
from bot.cards.card import (
    TEXT_ROOM,
    Button,
    Card,
    Colour,
    File,
    Style,
    bold,
    clip,
    code,
    dotted,
    escape,
    length,
)
from bot.cards.controls import CANCEL, GameVerb, game_control
from bot.cards.replies.help import attack_alone
from bot.fight.games import GAMES
from bot.fight.games.explaining import explained
from bot.fight.games.game import Game
from bot.notation.names import fold, plural
from bot.play.games import Saving
from bot.store.authored import mark
from bot.store.games import Listing

_FIGHTS_KEEP = "Fights that have begun keep the rules that they began with."


def saving_card(saving: Saving, interaction: int) -> Card:
    """What was saved, or the question whether to."""
    game, (old, done, kept, _) = saving
    if old and not done:
        return _question(game, old, interaction)
    examples = len(game.file.examples)
    lines = [
        f"It replaces your earlier text. {_FIGHTS_KEEP}" if old else "",
        f"It is a new game, and {bold(kept.title)} stays as it was." if kept else "",
        f"{plural(examples, 'example')} passed." if examples else "",
    ]
    renamed = old and old.title != game.title
    return Card(
        title=f"Renamed {old.title} to {game.title}" if old and renamed else f"Saved {game.title}",
        lines=[*filter(None, lines), *_to_copy(game)],
        rows=[[_start(game), _edit(game, "Edit"), _page(game, "The rules", 0)]],
        private=True,
    )


def _question(game: Game, old: Listing, interaction: int) -> Card:
    def save(label: str, style: Style, *, keep_both: bool = False) -> Button:
        id_ = game_control(GameVerb.SAVE, interaction, mark(old.id), int(keep_both))
        return Button(label, id_, style)

    back = Button("Edit the text", game_control(GameVerb.AGAIN, interaction))
    if old.clashes_with(game):
        lines = [f"You already have a game called {bold(old.title)}. Replace it?", _FIGHTS_KEEP]
        buttons = [save("Replace it", Style.DANGER)]
    else:
        lines = [
            f"You changed the name. Rename {bold(old.title)} to {bold(game.title)}, or keep both?",
            "Its rosters follow a game that is renamed.",
        ]
        buttons = [save("Rename it", Style.MAIN), save("Keep both", Style.MAIN, keep_both=True)]
    rows = [[*buttons, back, CANCEL]]
    return Card(title="Are you sure?", lines=lines, colour=Colour.REFUSAL, rows=rows, private=True)


def delete_question(listing: Listing) -> Card:
    id_ = game_control(GameVerb.DELETE, mark(listing.key), mark(listing.id))
    lines = [
        f"Delete {bold(listing.title)}, by <@{listing.author}>? That can't be undone.",
        "Its fights and its variants go on. Its rosters wait until it is imported again.",
        f"To keep a copy first: {code(f'/game export name:{listing.key}')}",
    ]
    rows = [[Button("Delete", id_, Style.DANGER), CANCEL]]
    return Card(title="Are you sure?", lines=lines, rows=rows, private=True)


def show_card(game: Game, listing: Listing | None, reader: int, page: int = 0) -> Card:
    """With no listing, it is a game that only this channel's fight has."""
    todays = listing is not None and listing.id == game.id
    lines = _to_copy(game, by_name=todays)
    for heading, sentences in explained(game):
        said = [clip(sentence, 1_000, escaped=True) for sentence in sentences]
        lines += [f"\n{bold(heading)}\n{said[0]}", *said[1:]] if said else []
    pages, used = [list[str]()], 0
    for line in lines:
        if (used := used + length(line) + 1) > TEXT_ROOM:
            pages.append([])
            used = length(line) + 1
        pages[-1].append(line)
    page %= len(pages)
    buttons, notes = [], [f"Page {page + 1} of {len(pages)}"] * (len(pages) > 1)
    if listing:
        buttons = [_start(game), _edit(game, "Edit" if listing.author == reader else "Change it")]
    if not todays:
        notes.append("As this channel's fight plays it")
    if len(pages) > 1:
        buttons.append(_page(game, "More" if page + 1 < len(pages) else "First page", page + 1))
    return Card(
        title=game.title,
        above=game.credit,
        lines=pages[page],
        footer=dotted(notes),
        rows=[buttons],
        private=True,
    )


def list_card(listings: list[Listing], *, on_a_server: bool) -> Card:
    own = [f"{bold(one.title)} · <@{one.author}>" for one in listings if one.author]
    none = f"None yet: {code('/game edit')} or {code('/game import')} makes one."
    everywhere = [escape(one.title) for one in listings if not one.author]
    most = limits.SERVER_GAMES if on_a_server else limits.USER_GAMES
    return Card(
        title="This server's games" if on_a_server else "Your games",
        lines=[*(own or [none]), "", "Always there:", *everywhere],
        footer=f"{len(own)} of {most}. /game show explains one, and can start a fight of it.",
        private=True,
    )


def export_card(game: Game) -> Card:
    stem = "-".join(re.findall("[a-z0-9]+", " ".join(map(fold, game.key.split("-"))))) or "game"
    advice = f"The whole game. Edit it as plain text, and {code('/game import')} it on any server."
    return Card(
        title=game.title,
        lines=[advice, *["Give it a name of its own first."] * (game.key in GAMES)],
        files=[File(f"{stem}.toml", game.text.encode())],
        private=True,
    )


def _to_copy(game: Game, *, by_name: bool = True) -> list[str]:
    return [
        f"Try an attack:\n{code(attack_alone(game, by_name=by_name))}",
        f"Add someone to a fight:\n{code(f'/combatant add {game.examples.hero}')}",
        f"Or a stat line, for {code('/combatant paste')}:\n{code(game.examples.posse[0])}",
    ]


def _start(game: Game) -> Button:
    return Button("Start a fight", game_control(GameVerb.START, mark(game.key)), Style.GO)


def _edit(game: Game, label: str) -> Button:
    return Button(label, game_control(GameVerb.EDIT, mark(game.key)))


def _page(game: Game, label: str, page: int) -> Button:
    return Button(label, game_control(GameVerb.SHOW, mark(game.key), mark(game.id), page))
