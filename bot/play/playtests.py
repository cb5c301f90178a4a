"""`/playtest`: what is asked for, whether there is room for it, and the results for buttons."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import Any, NamedTuple, TypeVar

from bot import limits
from bot.errors import UserError, mending
from bot.fight.games import GAMES, default_game
from bot.fight.games.game import Game
from bot.fight.missions.file import game_in, ready_missions
from bot.fight.queries.view import View
from bot.fight.requests.combatants import game_has_gone
from bot.notation.names import pick, plural
from bot.play import workers
from bot.play._saved_missions import saved_opening
from bot.play.games import ServerGames
from bot.play.referee import Referee
from bot.play.retention import Scope
from bot.play.rosters import Rosters
from bot.play.runs import Run, shares
from bot.roster import Roster
from bot.simulation import forces
from bot.simulation.figures import Figures
from bot.simulation.trial import Findings, News, Trial
from bot.store.records import Call

_T = TypeVar("_T")

_HOUR = 3_600
_LEAST_SECONDS = 5  # that are worth starting a run for
# A briefing's quick playtest: its games, the fewest that tell anything, its time, and how many
# may run at once.
_QUICK_GAMES, _QUICK_FEWEST, _QUICK_SECONDS, _QUICK_AT_ONCE = 200, 30, 10, 2


@dataclass(frozen=True, slots=True, kw_only=True)
class Asked:
    """The command's options, as typed."""

    mission: str | None = None
    roster: str | None = None
    versus: str | None = None
    game: str | None = None
    against: str | None = None
    games: int | None = None
    seed: int | None = None


class Playtest(NamedTuple):
    call: Call
    findings: Findings
    run: Run[News]


class Playtests:
    def __init__(self, referee: Referee, rosters: Rosters, games: ServerGames) -> None:
        self._referee, self._rosters, self._games = referee, rosters, games
        self._runs: list[tuple[Call, Run[Any]]] = []  # of the last hour
        self._kept: dict[int, Playtest] = {}  # by interaction
        self._quick: list[tuple[Call, Run[News]]] = []
        self._closed = False
        # How to wait for a run. The practice table's page has a way that lets play go on.
        self.waiting: Callable[[Awaitable[bool]], Awaitable[bool]] = lambda wait: wait

    async def start(self, call: Call, asked: Asked) -> Playtest:
        games = limits.PLAYTEST_GAMES if asked.games is None else asked.games
        limits.within("games", games, 1, limits.PLAYTEST_MOST_GAMES, "games:2000")
        seed = limits.within("seed", 1 if asked.seed is None else asked.seed, 0, 999_999, "seed:7")
        self._seconds_for(call)  # before the work of setting it up
        findings = Findings(replace(await self._trial(call, asked), games=games, seed=seed))
        cores = min(workers.usable_cores(), limits.PLAYTEST_WORKERS)
        run = self._run(call, shares(findings.trial, cores), findings.take)
        playtest = self._kept[call.interaction] = Playtest(call, findings, run)
        ended = [id_ for id_, one in self._kept.items() if one.run.done]
        for id_ in ended[: -limits.PLAYTESTS_KEPT]:
            del self._kept[id_]
        return playtest

    async def quick(self, call: Call, view: View) -> Figures | None:
        """For a briefing, in one worker, and outside anyone's budget. It takes the place of the
        channel's last and the caller's. None if there is no room for it, or it can't be played."""
        try:
            trial = await asyncio.to_thread(forces.of_fight, view, [view.game])
        except UserError:
            return None
        for earlier, run in self._quick:
            if earlier.place == call.place or earlier.caller.id == call.caller.id:
                run.stop("stop")
        self._quick = [(c, run) for c, run in self._quick if not (run.done or run.halt)]
        if self._closed or len(self._quick) >= _QUICK_AT_ONCE:
            return None
        findings = Findings(replace(trial, games=_QUICK_GAMES))
        run = Run(shares(findings.trial, 1), findings.take, _QUICK_SECONDS)
        self._quick.append((call, run))
        while await self.waiting(run.goes_on()):
            continue
        return findings.figures[0] if findings.games >= _QUICK_FEWEST else None

    def stop(self, call: Call, id_: int) -> None:
        if (playtest := self._kept.get(id_)) is None:
            raise UserError(
                "That playtest ended when the bot restarted. Run it again.", "/playtest"
            )
        if playtest.call.caller.id != call.caller.id and not call.caller.manages:
            raise UserError("Only whoever began a playtest, or has Manage Server, can stop it.")
        playtest.run.stop("stop")

    def findings(self, call: Call, id_: int) -> Findings:
        """For a button on its card."""
        if (playtest := self._kept.get(id_)) is None:
            raise UserError(
                "The bot no longer has that playtest: it holds only the latest, until it restarts. "
                "The same command on the same forces plays the same games.",
                "/playtest",
            )
        if playtest.findings.trial.private and playtest.call.caller.id != call.caller.id:
            raise UserError("That playtest has hidden numbers, so it is for whoever ran it.")
        return playtest.findings

    async def typical(self, call: Call, findings: Findings, version: int) -> View:
        """It is played again, in the caller's own time."""
        told: list[View] = []
        number = findings.figures[version].typical
        run = self._run(
            call, [partial(findings.trial.retell, version, number, call.at)], told.append
        )
        while await run.goes_on():
            continue
        if not told:
            raise run.refusal or UserError("There was no time to play that game again.")
        return told[0]

    def forget(self, call: Call, scope: Scope) -> None:
        """The time that they took still counts."""

        def whose(one: Call) -> object:
            return {"me": one.caller.id, "channel": one.place, "server": one.place.guild}[scope]

        for id_ in [id_ for id_, one in self._kept.items() if whose(one.call) == whose(call)]:
            self._kept.pop(id_).run.stop("stop")

    def close(self) -> None:
        self._closed = True
        for _, run in (*self._runs, *self._quick):
            run.stop("restart")

    def _run(
        self, call: Call, works: list[Callable[[], Iterator[_T]]], take: Callable[[_T], None]
    ) -> Run[_T]:
        run = Run(works, take, self._seconds_for(call))
        self._runs.append((call, run))
        return run

    def _seconds_for(self, call: Call) -> float:
        """What the caller's next run may take, or a refusal."""
        if self._closed:
            raise UserError("The bot is restarting. Try again in a moment.")
        self._runs = [(c, run) for c, run in self._runs if call.at - c.at < _HOUR or not run.done]
        own = [(c, run) for c, run in self._runs if c.caller.id == call.caller.id]
        here = [(c, run) for c, run in self._runs if 0 != c.place.guild == call.place.guild]
        for runs, most, full in (
            (own, 1, "Your last playtest is still running. Stop it, or wait for it."),
            (here, limits.SERVER_PLAYTESTS, "This server has its fill of playtests running."),
            (self._runs, limits.PLAYTESTS_AT_ONCE, "The bot has its fill of playtests running."),
        ):
            if sum(not run.done for _, run in runs) >= most:
                raise UserError(f"{full} One takes {limits.PLAYTEST_SECONDS} seconds at most.")
        seconds: float = limits.PLAYTEST_SECONDS
        for runs, minutes, whose in (
            (own, limits.USER_PLAYTEST_MINUTES, "You have used your"),
            (here, limits.SERVER_PLAYTEST_MINUTES, "This server has used its"),
        ):
            left = 60 * minutes - sum(r.seconds if r.done else r.allowed or 0 for _, r in runs)
            if runs and left < _LEAST_SECONDS:
                wait = plural(max(1, ceil((runs[0][0].at + _HOUR - call.at) / 60)), "minute")
                raise UserError(
                    f"{whose} {minutes:g} minutes of playtests for this hour. Try again in {wait}."
                )
            seconds = min(seconds, left)
        return seconds

    async def _trial(self, call: Call, asked: Asked) -> Trial:
        if asked.mission and (asked.roster or asked.versus):
            raise UserError(
                "Give a mission or two rosters, and not both. To try a roster on a mission, start "
                "the mission with it.",
                f"/playtest mission:{asked.mission}",
                f"/mission start name:{asked.mission} roster:{asked.roster or asked.versus}",
            )
        if bool(asked.roster) != bool(asked.versus):
            missing = "versus" if asked.roster else "roster"
            raise UserError(
                "Two rosters meet: give roster and versus. They may be the same one.",
                f"{missing}:{asked.roster or asked.versus}",
            )
        game = await self._game(call, "game", asked.game)
        against = await self._game(call, "against", asked.against)
        others = [against] if against else []
        view = (await self._referee.look(call.place)).view(call.caller.id)
        rules = view.fight.rules
        if asked.mission:
            if saved := await saved_opening(self._referee.shelf, call, asked.mission, rules):
                games = [game or saved.game, *others]
                trial = await asyncio.to_thread(forces.of_fight, saved, games)
                spared = () if saved.fight.waiting else (forces.NO_SURPRISES,)
                return replace(trial, notes=(*trial.notes, *spared))
            named = await asyncio.to_thread(ready_missions)
            mission = named[pick(asked.mission, list(named), "mission", "/mission list")]
            fight = await asyncio.to_thread(forces.opening, mission, rules)
            games = [game or game_in(mission, GAMES), *others]
            return await asyncio.to_thread(forces.unspoiled, fight, games)
        if asked.roster and asked.versus:
            rosters = [await self._rosters.find(call, one) for one in (asked.roster, asked.versus)]
            games = [game or await self._game_of(call, rosters), *others]
            return await asyncio.to_thread(forces.of_rosters, rosters, rules, games)
        return await asyncio.to_thread(forces.of_fight, view, [game or view.game, *others])

    async def _game(self, call: Call, option: str, typed: str | None) -> Game | None:
        with mending(option, default_game().title):
            return await self._games.named_or_in_play(call, typed) if typed else None

    async def _game_of(self, call: Call, rosters: list[tuple[str, Roster]]) -> Game:
        """The first one's, unless the second's is a variant that takes both."""
        games, (name, first) = await self._referee.games(call), rosters[0]
        if not (found := [games[one.game] for _, one in rosters if one.game in games]):
            raise game_has_gone(name, first.game)
        return next((g for g in found if all(g.takes(r.game) for _, r in rosters)), found[0])
