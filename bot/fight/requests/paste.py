"""`/combatant paste`."""

from collections.abc import Callable
from functools import cache, partial

from bot.errors import UserError
from bot.fight.games.game import Game
from bot.fight.games.needs import UNREAD, Need, likely_game, require
from bot.fight.sheets.drafts import needs_of, revised
from bot.fight.state import Sheet
from bot.fight.steps.change import Change, Question, Request
from bot.fight.steps.joining import add_draft, welcome
from bot.notation.declared import Notation
from bot.notation.draft import Draft
from bot.notation.posse import Posse, draft_from, survey_posse


class Paste(Request):
    kind = "combatant paste"
    text: str
    roster: str | None = None  # set only where a refusal keeps a roster's text for its box

    def apply(self, change: Change) -> None:
        try:
            self._add_all(change)
        except UserError as error:
            # Closing the box threw the text away, so the refusal keeps it.
            choices = [("Edit the text", self)]
            raise Question(error.message, *error.examples, choices=choices) from None

    def _add_all(self, change: Change) -> None:
        """The good parts of a bad line are added too, so that later mistakes are found as well."""
        survey = cache(partial(survey_posse, self.text))
        change.open(game=likely_game(change.fight, partial(_needs, survey), change.games))
        posse = survey(change.game.notation)
        joined = []
        for combatant in posse.combatants:
            sound = []
            for line, part in combatant.parts:
                with posse.problems.at(line, combatant.name):
                    _check(part, change.game)
                    sound.append(part)
            if (draft := draft_from(sound)).name:
                with posse.problems.at(combatant.line, combatant.name):
                    joined += add_draft(change, draft, change.caller.id)
        posse.problems.refuse_any()
        welcome(change, joined)


def _needs(survey: Callable[[Notation], Posse], game: Game) -> list[Need]:
    """The needs of every readable part, so that one stray stat doesn't choose the game."""
    posse = survey(game.notation)
    parts = (part for combatant in posse.combatants for _, part in combatant.parts)
    found = [need for part in parts for need in needs_of(part, game.notation)]
    try:
        posse.problems.refuse_any()
    except UserError:
        found.append(UNREAD)
    return found


def _check(part: Draft, game: Game) -> None:
    try:
        require(game, needs_of(part, game.notation))
    except UserError as error:
        raise UserError(error.message, game.examples.posse[0]) from None
    revised(Sheet(name=""), part, game)
