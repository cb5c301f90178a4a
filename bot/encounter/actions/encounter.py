"""`/encounter start`, `gm` and `rules`."""

from dataclasses import field, replace

from bot import limits
from bot.encounter._rights import is_gm, must_be_free_to_end, must_keep_table
from bot.encounter.actions.ending import End as End
from bot.encounter.events import GMNamed, MapChanged, RulesSet, SheetsChanged, Started
from bot.encounter.games import game_named, game_of, needs, next_game
from bot.encounter.games.game import Game
from bot.encounter.games.needs import likely_game, require
from bot.encounter.maps.placing import must_have_map, settle, tell_placed
from bot.encounter.outcome import verdict
from bot.encounter.scene import Action, Confirmation, Scene
from bot.encounter.sheets.drafts import stats_of
from bot.encounter.state import Combatant, Consent, Fight
from bot.encounter.view import sees
from bot.errors import UserError, mending
from bot.notation.lists import read_names
from bot.notation.names import fold, pick, read_name, spanned


class Start(Action):
    kind = "start"
    game: str | None = None
    name: str | None = None
    gm: bool = True
    rematch: bool = False
    confirmed: bool = False

    def apply(self, scene: Scene) -> None:
        last = scene.last_cast if self.rematch else None
        if self.rematch and not last:
            raise UserError("This channel has no earlier fight to replay.", "rematch:")
        game = next_game(last or scene.fight) if self.game is None else game_named(self.game)
        if last and game_of(last.game).key != game.key:
            raise UserError(
                f"The last fight here was {game_of(last.game).title}, not {game.title}.",
                "game:",
            )
        with mending("name", "Dry Creek"):
            name = (last.name if last else None) if self.name is None else read_name(self.name)
        again = None if self.confirmed else replace(self, confirmed=True)
        must_be_free_to_start(scene, again, keeps_map=last is None)
        gms: tuple[int, ...] = (scene.caller.id,) if self.gm and not (last and last.mission) else ()
        if last and not all(sees(last, scene.caller.id, c) for c in last.whole_cast):
            gms = last.gms
            scene.note("Somebody else's combatants are hidden, so who is GM stays as it was.")
        fight = Fight(game=game.id, rules=scene.fight.rules, name=name, declared=True, gms=gms)
        scene.tell(Started(game=game.title, name=name, gm=next(iter(gms), None)))
        if last:
            fresh = {c.id: _fresh(c) for c in _everyone_once(last)}
            objectives = tuple(replace(objective, progress=0) for objective in last.objectives)
            fight = replace(
                fight,
                combatants=fresh,
                objectives=objectives,
                mission=last.mission,
                removed=tuple(map(_fresh, last.removed)),
            )
            scene.tell(SheetsChanged(how="joined", combatants=tuple(fresh.values())))
        # A map that was laid out for a fight that has not begun is meant for this one.
        if map_ := last.map if last else None if scene.fight.settled else scene.fight.map:
            scene.update(replace(fight, map=map_))
            scene.tell(MapChanged(map=scene.fight.map))
            if last:
                _back_to_where_they_began(scene, last)
            settle(scene, fight)
            fight = scene.fight
        scene.begin(fight)


def _fresh(was: Combatant) -> Combatant:
    return Combatant(
        **stats_of(was),
        id=was.id,
        owner=was.owner,
        entry=was.entry,
        zone=was.zone,
        deployed=was.deployed,
    )


def _everyone_once(last: Fight) -> list[Combatant]:
    """Those that conceded come back too, unless another has taken their name or their room."""
    named = {fold(c.name): c for c in reversed(last.whole_cast)}
    cast = [c for c in last.whole_cast if named[fold(c.name)] is c][: limits.COMBATANTS]
    return sorted(cast, key=lambda c: c.id)


def must_be_free_to_start(
    scene: Scene, confirmed: Action | None, *, keeps_map: bool = False
) -> None:
    """Ask first, if given the action that a yes would do, and there is something to lose."""
    fight = scene.fight
    must_be_free_to_end(scene, "replace")
    if not confirmed or (fight.mission and verdict(fight)):
        return
    if fight.settled or (fight.map and not keeps_map):
        here = "A fight is running" if fight.settled else "A map is laid out"
        raise Confirmation(
            f"{here} here. Replace it? That can't be undone.", choices=[("Replace it", confirmed)]
        )


def _back_to_where_they_began(scene: Scene, last: Fight) -> None:
    board = must_have_map(scene.fight).board
    squares = ((c.began or c.post, c.id) for c in reversed(_everyone_once(last)))
    posts = {
        id_: at for at, id_ in dict(squares).items() if at and at in board and board.can_stand(at)
    }
    scene.put(*(replace(scene[id_], at=at, post=at, pinned=True) for id_, at in posts.items()))
    tell_placed(scene, scene.fight.combatants.values())


class NameGM(Action):
    kind = "gm"
    user: int

    def apply(self, scene: Scene) -> None:
        fight = scene.running()
        if fight.gms and not is_gm(scene) and not scene.caller.manages:
            raise UserError(
                "This fight has a GM. Only a GM, or someone with Manage Server, can name another."
            )
        if self.user in fight.gms:
            raise UserError("They are a GM of this fight already.", "/encounter show")
        if fight.gms or scene.caller.manages or self._all_agree(scene):
            scene.update(replace(fight, gms=(*fight.gms, self.user), consents=()))
            scene.tell(GMNamed(gm=self.user))

    def _all_agree(self, scene: Scene) -> bool:
        """A GM sees everything and has the last word. So each who has hidden something must name
        that GM, and where there are several players, so must two."""
        fight = scene.fight
        consents = (*fight.consents, Consent(scene.caller.id, self.user))
        agreed = {self.user, *(c.owner for c in consents if c.gm == self.user and c.owner)}
        hidden = [c for c in fight.whole_cast if c.hidden]
        playing = [c for c in fight.combatants.values() if c.owner and not scene.idle]
        players = {c.owner for c in playing}
        if unasked := [c.name for c in hidden if fight.keeper(c) not in agreed]:
            needs = f"A GM would see the hidden numbers of {spanned(unasked)}. Whoever hid them"
        elif len(players & agreed) < min(2, len(players)):
            unasked = [c.name for c in playing if c.owner not in agreed]
            needs = f"A GM has the last word, so a player of {spanned(unasked)}"
        else:
            return True
        needs += " must name that GM with /encounter gm, or someone with Manage Server can."
        if not any(fight.keeper(c) == scene.caller.id != self.user for c in (*hidden, *playing)):
            raise UserError(needs)
        scene.update(replace(fight, consents=tuple(dict.fromkeys(consents))))
        scene.note("One more agrees to the new GM")
        scene.note(needs)
        return False


class SetRules(Action):
    kind = "rules"
    changes: dict[str, bool] = field(default_factory=dict)
    turn_on: str | None = None
    turn_off: str | None = None
    remind: int | None = None

    def apply(self, scene: Scene) -> None:
        game = likely_game(scene.fight, lambda game: needs.of_rules(self._changes(game)))
        changes: dict[str, int] = dict(self._changes(game))
        require(game, needs.of_rules(changes))
        if self.remind is not None:
            most = limits.REMINDER_HOURS
            changes["remind"] = limits.within("remind", self.remind, 0, most, "remind:24")
        if changes:
            if scene.fight.over:
                scene.note("No fight was running, so this opens the next one.")
            scene.open(game=game)
            must_keep_table(scene, "set the house rules")
            scene.update(replace(scene.fight, rules=scene.fight.rules.changed(changes)))
        scene.tell(RulesSet(rules=scene.fight.rules, changed=tuple(changes)))

    def _changes(self, game: Game) -> dict[str, bool]:
        changes, keys = dict(self.changes), [rule.key for rule in game.all_rules]
        for option, typed, on in (
            ("turn_on", self.turn_on, True),
            ("turn_off", self.turn_off, False),
        ):
            with mending(option, keys[0]):
                for name, _ in read_names(typed) if typed else ():
                    if changes.setdefault(key := pick(name, keys, "house rule"), on) != on:
                        raise UserError(f"{key} is given as both on and off.")
        return changes
