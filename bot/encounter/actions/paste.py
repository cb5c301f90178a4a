"""`/combatant paste`."""

from dataclasses import dataclass

from bot.encounter.actions.combatants import add_draft
from bot.encounter.games import GAMES, offers, require
from bot.encounter.games.game import Game
from bot.encounter.scene import Action, Question, Scene
from bot.encounter.sheets._joining import welcome
from bot.encounter.sheets.drafts import features_of, revised
from bot.encounter.state import Sheet
from bot.errors import UserError
from bot.notation.draft import Draft
from bot.notation.posse import Posse, draft_from, survey_posse


@dataclass(frozen=True, kw_only=True)
class Paste(Action):
    kind = "combatant paste"
    text: str

    def apply(self, scene: Scene) -> None:
        try:
            self._add_all(scene)
        except UserError as error:
            # Closing the box threw the text away, so the refusal keeps it.
            choices = [("Edit the text", self)]
            raise Question(error.message, *error.examples, choices=choices) from None

    def _add_all(self, scene: Scene) -> None:
        """What is sound of a bad combatant is added too, to find the mistakes that it leads to."""
        posse = survey_posse(self.text)
        _open(scene, posse)
        joined = []
        for combatant in posse.combatants:
            sound = []
            for line, part in combatant.parts:
                with posse.problems.at(line, combatant.name):
                    _check(part, scene.game)
                    sound.append(part)
            if (draft := draft_from(sound)).name:
                with posse.problems.at(combatant.line, combatant.name):
                    joined += add_draft(scene, draft, scene.caller.id)
        posse.problems.refuse_any()
        welcome(scene, joined)


def _open(scene: Scene, posse: Posse) -> None:
    """A fight of the game that most stats belong to, so that a stray one is the one reported."""
    parts = (part for combatant in posse.combatants for _, part in combatant.parts)
    features = [feature for part in parts for feature in features_of(part)]
    games = [scene.game] if scene.fight.settled else [scene.game, *GAMES.values()]
    game = max(games, key=lambda game: sum(offers(game, feature) for feature in features))
    scene.open(feature for feature in features if offers(game, feature))


def _check(part: Draft, game: Game) -> None:
    try:
        require(game, features_of(part))
    except UserError as error:
        example = f"Tex {game.examples.target}; {game.examples.weapon}"
        raise UserError(error.message, example) from None
    revised(Sheet(name=""), part, game)
