"""The cards of `/mission list`, `save`, `delete` and `export`."""

from collections.abc import Sequence, Set
from dataclasses import replace
from enum import StrEnum

from bot import limits
from bot.cards.card import (
    Button,
    Card,
    Choice,
    Colour,
    File,
    Menu,
    Style,
    bold,
    clip,
    code,
    dotted,
    escape,
)
from bot.cards.controls import CANCEL, Verb, control_id
from bot.cards.replies.notices import refusal_card
from bot.fight.games import GAMES
from bot.fight.games.game import Game
from bot.fight.missions.file import game_in, missions_for, write_mission
from bot.fight.missions.saving import about, as_it_stands
from bot.fight.queries.view import View
from bot.notation.names import fold, spanned
from bot.notation.programs import program_in
from bot.play.results import ButtonOrigin, KeptText
from bot.store.authored import mark
from bot.store.missions import Listing, Outcome

_WON = "✓"


class MissionVerb(StrEnum):
    """A mission is named by the mark of its key, and one text of it by the mark of its id."""

    AGAIN = "again"  # opens the box: the interaction that holds a draft
    BOX = "box"  # opens the box afresh
    DELETE = "delete"  # mission, text
    MENU = "menu"  # the list's: which of its menus
    SAVE = "save"  # the interaction that holds a draft, the text in its way
    START = "start"  # mission
    TEXT = "text"  # the box, whose origin is the fight that it was opened on


def mission_control(verb: MissionVerb, *args: object, fight_id: int = 0) -> str:
    return control_id(Verb.MISSIONS, ButtonOrigin(fight_id, 0), verb, *args)


def list_card(game: Game, saved: Sequence[Listing], won: Set[str], *, on_a_server: bool) -> Card:
    """The saved ones, and then the ready-made by game, with those that this game takes first."""

    def line(key: str, title: str, detail: str) -> str:
        return f"{_WON if key in won else '•'} {dotted([escape(title), detail])}"

    def choice(key: str, title: str, detail: str) -> Choice:
        return Choice(f"{title} {_WON}" if key in won else title, mark(key), detail)

    whose = "This server's" if on_a_server else "Yours"
    lines = [line(one.key, clip(one.title, 40), f"<@{one.author}>" * on_a_server) for one in saved]
    lines = [bold(whose), *lines, ""] if saved else []
    by_game: dict[Game, list[str]] = {}
    ready = []
    for name, mission in missions_for(game).items():
        if (key := fold(name)) not in (one.key for one in saved):
            listed = by_game.setdefault(game_in(mission, GAMES), [])
            listed.append(line(key, name, mission.difficulty))
            ready.append(choice(key, name, about(mission)))
    for own, listed in by_game.items():
        variant = own is not game and game.takes(own.key)
        lines += [bold(own.title) + f", played here as {escape(game.title)}" * variant, *listed, ""]
    menus = {
        "Start one of this server's…" if on_a_server else "Start one of yours…": [
            choice(one.key, one.title, one.about) for one in saved
        ],
        "Start a ready-made mission…" if saved else "Start a mission…": ready,
    }
    most = limits.SERVER_MISSIONS if on_a_server else limits.USER_MISSIONS
    marked = any(one.label.endswith(_WON) for choices in menus.values() for one in choices)
    footer = [
        f"{_WON} You have won it" * marked,
        f"{len(saved)} of {most} saved" if saved else "/mission save adds your own",
    ]
    return Card(
        title="Missions",
        lines=lines[:-1],
        footer=dotted(footer),
        rows=[
            Menu(mission_control(MissionVerb.MENU, number), prompt, choices)
            for number, (prompt, choices) in enumerate(menus.items())
            if choices
        ],
        private=True,
    )


def saving_card(outcome: Outcome, interaction: int, *, on_a_server: bool, typed: bool) -> Card:
    """What was saved, or the question whether to. It was `typed` if it came from the box."""
    new, old = outcome.new, outcome.old
    if old and not outcome.done:
        id_ = mission_control(MissionVerb.SAVE, interaction, mark(old.id))
        buttons = [Button("Replace it", id_, Style.DANGER), *[_again(interaction)] * typed, CANCEL]
        lines = [
            f"You already have a mission called {bold(old.title)}. Replace it?",
            "Fights that have begun go on as they are.",
        ]
        return Card(
            title="Are you sure?", lines=lines, colour=Colour.REFUSAL, rows=[buttons], private=True
        )
    who = "Anyone on this server can start it" if on_a_server else "You can start it in any DM"
    return Card(
        title=f"{'Replaced' if old else 'Saved'} {new.title}",
        lines=[
            escape(new.about),
            f"{who}, from {code('/mission list')}. To see how hard it is:",
            code(f"/playtest mission:{new.title}"),
        ],
        rows=[[Button("Start it", mission_control(MissionVerb.START, mark(new.key)), Style.GO)]],
        private=True,
    )


def mistake_card(refusal: KeptText, interaction: int) -> Card:
    back = replace(_again(interaction), style=Style.MAIN)
    return replace(refusal_card(refusal, interaction), rows=[[back]])


def _again(interaction: int) -> Button:
    return Button("Edit the text", mission_control(MissionVerb.AGAIN, interaction))


def delete_question(listing: Listing, reader: int) -> Card:
    id_ = mission_control(MissionVerb.DELETE, mark(listing.key), mark(listing.id))
    lines = [
        f"Delete {bold(listing.title)}, by <@{listing.author}>? That can't be undone.",
        "Fights that have begun go on.",
    ]
    if listing.author == reader:
        lines.append(f"To keep a copy first: {code(f'/mission export name:{listing.title}')}")
    rows = [[Button("Delete", id_, Style.DANGER), CANCEL]]
    return Card(title="Are you sure?", lines=lines, rows=rows, private=True)


def saved_file_card(listing: Listing, text: str) -> Card:
    return Card(
        title=listing.title,
        lines=[f"The whole mission. Edit it as plain text, and {code('/mission save')} takes it."],
        files=[File("mission.toml", text.encode())],
        private=True,
    )


def fight_file_card(view: View) -> Card:
    """For a reader who sees every sheet. It is private if any is hidden, or has yet to come on."""
    fight = as_it_stands(view)
    cast = fight.all_on().combatants.values()
    lines = [f"Everyone starts fresh, where they stand now. {code('/mission start')} takes it."]
    if not view.game.ready_made:
        lines.append(f"It carries {escape(view.game.title)} with it, so it starts on any server.")
    if labelled := [c.name for c in cast if c.program and not program_in(c.program)]:
        lines.append(
            f"Left out, since the bot can't run it: the program of {escape(spanned(labelled))}."
        )
    return Card(
        title="This fight as a mission",
        lines=lines,
        files=[File("mission.toml", write_mission(fight).encode())],
        private=any(c.hidden for c in cast) or bool(fight.waiting),
    )
