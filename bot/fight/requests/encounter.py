"""`/encounter start`, `gm` and `rules`."""

from dataclasses import field, replace

from bot import limits
from bot.errors import UserError, mending
from bot.fight.events import GMNamed, MapChanged, RulesSet, SheetsChanged, Started
from bot.fight.games import game_named, game_of, key_of, needs, next_game
from bot.fight.games.game import Game
from bot.fight.games.needs import likely_game, require
from bot.fight.queries.outcome import verdict
from bot.fight.queries.view import sees
from bot.fight.requests.ending import End as End
from bot.fight.state import Combatant, Consent, Fight, Reserve, stats_of
from bot.fight.steps.change import Change, Confirmation, Request
from bot.fight.steps.placing import must_have_map, settle, tell_placed
from bot.fight.steps.rights import is_gm, must_be_free_to_end, must_keep_table
from bot.notation.lists import read_names
from bot.notation.names import fold, pick, read_name, spanned


class Start(Request):
    kind = "start"
    game: str | None = None
    name: str | None = None
    gm: bool = True
    rematch: bool = False
    confirmed: bool = False

    def apply(self, change: Change) -> None:
        last = change.last_cast if self.rematch else None
        if self.rematch and not last:
            raise UserError("This channel has no earlier fight to replay.", "rematch:")
        game = next_game(change.fight, change.games)
        if self.game is not None:
            game = game_named(self.game, change.games)
        if last and self.game is not None and key_of(last.game) != game.key:
            raise UserError(
                f"The last fight here was {game_of(last.game).title}, not {game.title}.",
                "game:",
            )
        if last:
            game = _for_a_rematch(change, game_of(last.game))
        with mending("name", "Dry Creek"):
            name = (last.name if last else None) if self.name is None else read_name(self.name)
        again = None if self.confirmed else replace(self, confirmed=True)
        must_be_free_to_start(change, again, keeps_map=last is None)
        gms = self.gms(change, last)
        fight = Fight(game=game.id, rules=change.fight.rules, name=name, declared=True, gms=gms)
        change.tell(Started(game=game.title, name=name, gm=next(iter(gms), None)))
        if last:
            last = last.with_reserves(self.reserves(last, gms)).before_arrivals()
            fresh = {c.id: _fresh(c) for c in _everyone_once(last)}
            objectives = tuple(replace(objective, progress=0) for objective in last.objectives)
            fight = replace(
                fight,
                combatants=fresh,
                objectives=objectives,
                mission=last.mission and replace(last.mission, eased=False),
                reserves=last.reserves,
                removed=tuple(map(_fresh, last.removed)),
            )
            change.tell(SheetsChanged(how="joined", combatants=tuple(fresh.values())))
        # A map that was laid out for a fight that has not begun is meant for this one.
        if map_ := last.map if last else None if change.fight.settled else change.fight.map:
            change.update(replace(fight, map=map_))
            change.tell(MapChanged(map=change.fight.map))
            if last:
                _back_to_where_they_began(change, last)
            settle(change, fight)
            fight = change.fight
        change.begin(fight)

    def gms(self, change: Change, last: Fight | None) -> tuple[int, ...]:
        if last and not all(sees(last, change.caller.id, c) for c in last.whole_cast):
            change.note("Somebody else's combatants are hidden, so who is GM stays as it was.")
            return last.gms
        return (change.caller.id,) if self.gm and not (last and last.mission) else ()

    def reserves(self, last: Fight, gms: tuple[int, ...]) -> tuple[Reserve, ...]:
        """Those that wait in the rematch. A GM's secrets don't pass to somebody new."""
        same = gms and set(gms) <= set(last.gms)
        return tuple(one for one in last.reserves if same or (last.mission and not one.owner))


def _for_a_rematch(change: Change, then: Game) -> Game:
    """Today's text of the game, if there is one and the old sheets are still sheets of it."""

    def on_sheets(game: Game) -> set[tuple[str, str]]:
        sections = ("stats", "traits", "weapon_stats", "weapon_traits")
        keys = {(section, key) for section in sections for key in getattr(game.file, section)}
        keys |= {("losses", key) for key in (game.tracks.losses if game.tracks else ())}
        return keys | {(part, "") for part in ("mounts", "tracks") if getattr(game, part)}

    def on_every_weapon(game: Game) -> set[str]:
        return {key for key, stat in game.weapon_stats.items() if stat.required}

    now = change.games.get(then.key, then)
    if on_sheets(then) <= on_sheets(now) and on_every_weapon(now) <= on_every_weapon(then):
        return now
    change.note(f"{then.title} has other stats now, so the rematch keeps the old rules.")
    return then


def _fresh(was: Combatant) -> Combatant:
    return Combatant(
        **stats_of(was),
        id=was.id,
        owner=was.owner,
        entry=was.entry,
        zone=was.zone,
        deployed=was.deployed,
        conditions=tuple(one for one in was.conditions if one.brought),
    )


def _everyone_once(last: Fight) -> list[Combatant]:
    """Those that conceded come back too, unless another has taken their name or their room."""
    named = {fold(c.name): c for c in reversed(last.whole_cast)}
    cast = [c for c in last.whole_cast if named[fold(c.name)] is c][: limits.COMBATANTS]
    return sorted(cast, key=lambda c: c.id) if last.conceded else cast


def must_be_free_to_start(
    change: Change, confirmed: Request | None, *, keeps_map: bool = False
) -> None:
    """Ask first, if given the request that a yes would do, and there is something to lose."""
    fight = change.fight
    must_be_free_to_end(change, "replace")
    if not confirmed or (fight.mission and verdict(fight)):
        return
    if fight.settled or (fight.map and not keeps_map):
        here = "A fight is running" if fight.settled else "A map is laid out"
        raise Confirmation(
            f"{here} here. Replace it? That can't be undone.", choices=[("Replace it", confirmed)]
        )


def _back_to_where_they_began(change: Change, last: Fight) -> None:
    board = must_have_map(change.fight).board
    squares = ((c.began or c.post, c.id) for c in reversed(_everyone_once(last)))
    posts = {id_: at for at, id_ in dict(squares).items() if at and board.can_stand(at)}
    change.put(*(replace(change[id_], at=at, post=at, pinned=True) for id_, at in posts.items()))
    tell_placed(change, change.fight.combatants.values())


class NameGM(Request):
    kind = "gm"
    user: int

    def apply(self, change: Change) -> None:
        fight = change.running()
        if fight.gms and not is_gm(change) and not change.caller.manages:
            raise UserError(
                "This fight has a GM. Only a GM, or someone with Manage Server, can name another."
            )
        if self.user in fight.gms:
            raise UserError("They are a GM of this fight already.", "/encounter show")
        if fight.gms or change.caller.manages or self._all_agree(change):
            change.update(replace(fight, gms=(*fight.gms, self.user), consents=()))
            change.tell(GMNamed(gm=self.user))

    def _all_agree(self, change: Change) -> bool:
        """A GM sees everything and has the last word. So each who has hidden something must name
        that GM, and where there are several players, so must two. A mission's author is asked
        whether or not it has a secret to come, or the asking would give that away."""
        fight = change.fight
        consents = (*fight.consents, Consent(change.caller.id, self.user))
        agreed = {self.user, *(c.owner for c in consents if c.gm == self.user and c.owner)}
        hidden = [c for c in fight.whole_cast if c.hidden]
        playing = [c for c in fight.combatants.values() if c.owner and not change.idle]
        players = {c.owner for c in playing}
        author = fight.mission and fight.mission.owner
        if unasked := [c.name for c in hidden if fight.keeper(c) not in agreed]:
            needs = f"A GM would see the hidden numbers of {spanned(unasked)}. Whoever hid them"
        elif author and author not in agreed:
            needs = "A GM would see whatever this mission hides, so whoever uploaded or saved it"
        elif len(players & agreed) < min(2, len(players)):
            unasked = [c.name for c in playing if c.owner not in agreed]
            needs = f"A GM has the last word, so a player of {spanned(unasked)}"
        else:
            return True
        needs += " must name that GM with /encounter gm, or someone with Manage Server can."
        voters = {author, *map(fight.keeper, (*hidden, *playing))} - {self.user}
        if change.caller.id not in voters:
            raise UserError(needs)
        change.update(replace(fight, consents=tuple(dict.fromkeys(consents))))
        change.note("One more agrees to the new GM")
        change.note(needs)
        return False


class SetRules(Request):
    kind = "rules"
    changes: dict[str, bool] = field(default_factory=dict)
    turn_on: str | None = None
    turn_off: str | None = None
    remind: int | None = None

    def apply(self, change: Change) -> None:
        game = likely_game(change.fight, lambda g: needs.of_rules(self._changes(g)), change.games)
        changes: dict[str, int] = dict(self._changes(game))
        require(game, needs.of_rules(changes))
        if self.remind is not None:
            most = limits.REMINDER_HOURS
            changes["remind"] = limits.within("remind", self.remind, 0, most, "remind:24")
        if changes:
            if change.fight.over:
                change.note("No fight was running, so this opens the next one.")
            change.open(game=game)
            must_keep_table(change, "set the house rules")
            change.update(replace(change.fight, rules=change.fight.rules.changed(changes)))
        change.tell(RulesSet(rules=change.fight.rules, changed=tuple(changes)))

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
