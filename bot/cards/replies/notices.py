"""Private cards that are no part of play: refusals, faults and `/forget`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.cards.card import MENU_ROOM, Button, Card, Colour, Style, clip, code, escape
from bot.cards.controls import CANCEL, GameVerb, Verb, control_id, game_control
from bot.errors import AmbiguousName, UserError
from bot.fight.queries.view import View
from bot.fight.requests.maps import PasteMap
from bot.fight.requests.paste import Paste
from bot.fight.steps.change import Confirmation
from bot.play.results import KeptText, SavedChoices
from bot.play.retention import Scope
from bot.store.files import COPY_DAYS

_OPTION = re.compile(r"([a-z_]+):(.*)", re.DOTALL)
_CANDIDATES = 3
_FORGOTTEN = {
    "me": (
        "your rosters, games, missions and results on every server, and your id and turn times in "
        "every fight"
    ),
    "channel": "this channel's fights, with their results, logs, undo history and house rules",
    "server": "every fight, result, roster, game and mission on this server",
}


@dataclass(frozen=True, slots=True)
class TypedCommand:
    """`options` are those that were given. `names` has every option's name as it is typed, under
    that name and under the name of its parameter."""

    name: str
    options: Mapping[str, str]
    names: Mapping[str, str]

    def mended(self, option: str, value: str) -> str | None:
        """The command with this value, or without the option. None if that changes nothing."""
        if option not in self.names or self.options.get(self.names[option], "") == value:
            return None
        options = {**self.options, self.names[option]: value}
        return " ".join([f"/{self.name}", *(f"{k}:{v}" for k, v in options.items() if v)])


def _remedies(refusal: UserError, command: TypedCommand | None) -> list[str]:
    """Its examples, as lines that can be copied and sent."""
    lines: list[str | None] = []
    if command and isinstance(refusal, AmbiguousName):
        typed = (option for option, value in command.options.items() if value == refusal.typed)
        if option := next(typed, None):
            lines = [command.mended(option, name) for name in refusal.candidates[:_CANDIDATES]]
    for example in () if lines else refusal.examples:
        if not (mend := _OPTION.fullmatch(example)):
            lines.append(example)
        elif command:
            lines.append(command.mended(mend[1], mend[2]))
    return [line for line in dict.fromkeys(lines) if line]


def refusal_card(refusal: UserError, interaction: int, command: TypedCommand | None = None) -> Card:
    buttons, asks = (
        [],
        isinstance(refusal, SavedChoices) and isinstance(refusal.refusal, Confirmation),
    )
    if isinstance(refusal, SavedChoices):
        for index, (label, request) in enumerate(refusal.choices):
            id_ = control_id(Verb.SAVED, refusal.origin, interaction, 0, index)
            if isinstance(request, Paste | PasteMap):
                id_ = control_id(Verb.REPASTE, None, interaction)
            risky = asks or getattr(request, "force", False)
            buttons.append(Button(label, id_, Style.DANGER if risky else Style.MAIN))
    if isinstance(refusal, KeptText):
        buttons = [Button("Edit the text", game_control(GameVerb.AGAIN, interaction), Style.MAIN)]
    said = [clip(line, 2_500, escaped=True) for line in refusal.message.splitlines()]
    return Card(
        title="Are you sure?" if asks else "Nothing was changed",
        lines=[*said, *map(code, _remedies(refusal, command))],
        colour=Colour.REFUSAL,
        rows=[buttons],
        private=True,
    )


def odds_question(
    refusal: UserError, interaction: int, command: TypedCommand | None, *, share: bool
) -> Card:
    """Its buttons give the odds of the stored attacks, and don't make them."""
    choices = refusal.choices if isinstance(refusal, SavedChoices) else ()
    buttons = [
        Button(label, control_id(Verb.ODDS, None, interaction, index, int(share)), Style.MAIN)
        for index, (label, _) in enumerate(choices)
    ]
    return replace(refusal_card(refusal, interaction, command), rows=[buttons])


def sheet_question(view: View, unclear: AmbiguousName, command: TypedCommand | None) -> Card:
    buttons = [
        Button(c.name, control_id(Verb.SHEET, view, c.id), Style.MAIN)
        for c in view.fight.combatants.values()
        if c.name in unclear.candidates
    ]
    return replace(refusal_card(unclear, 0, command), rows=[buttons[:MENU_ROOM]])


def fault_card(reference: str, *, saved: bool) -> Card:
    fate = (
        f"The result was saved, and {code('/encounter show')} has it."
        if saved
        else f"Check {code('/encounter show')} before you try again."
    )
    return Card(
        title="Something went wrong",
        lines=[fate, f"Give whoever hosts the bot this reference: {code(reference)}"],
        colour=Colour.REFUSAL,
        private=True,
    )


def notice_card(title: str, text: str = "") -> Card:
    return Card(title=title, lines=[escape(text)] if text else [], private=True)


def forget_question(scope: Scope) -> Card:
    delete = Button("Delete", control_id(Verb.FORGET, None, scope), Style.DANGER)
    return Card(
        title="Delete this for good?",
        lines=[
            f"This deletes {_FORGOTTEN[scope]}. It can't be undone.",
            "Messages already posted stay.",
        ],
        rows=[[delete, CANCEL]],
        private=True,
    )


def forgotten_card(scope: Scope, *, purged: bool) -> Card:
    lines = [f"Deleted: {_FORGOTTEN[scope]}."]
    lines.append(f"Any backup that the bot made itself is deleted within {COPY_DAYS} days.")
    if not purged:
        lines.append("Stray fragments in the database file are wiped within a day.")
    return Card(title="Forgotten", lines=lines, private=scope == "me")
