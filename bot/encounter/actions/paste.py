"""`/combatant paste`."""

from dataclasses import dataclass

from bot.encounter._joining import welcome
from bot.encounter.actions.combatants import add_draft
from bot.encounter.scene import Action, Question, Scene
from bot.encounter.sheets import features_of
from bot.errors import UserError, quoted
from bot.notation.posse import read_posse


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
        drafts = read_posse(self.text)
        scene.open(feature for draft in drafts for feature in features_of(draft))
        joined = []
        for draft in drafts:
            try:
                joined += add_draft(scene, draft, scene.caller.id)
            except UserError as error:
                message = f"{quoted(draft.name or '')}: {error.message}"
                raise UserError(message, *error.examples) from None
        welcome(scene, joined)
