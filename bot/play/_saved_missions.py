"""Finding a mission by name, among a server's and the ready-made ones."""

import asyncio
from dataclasses import replace
from functools import cache

from bot.errors import AmbiguousName, UserError
from bot.fight.games import Games, game_named
from bot.fight.missions.file import game_in, read_mission, ready_missions
from bot.fight.missions.saving import about
from bot.fight.missions.setup import set_up
from bot.fight.missions.start import StartMission
from bot.fight.queries.view import View, view_of
from bot.fight.state import HouseRules
from bot.fight.steps.finding import which_one
from bot.notation.names import fold, pick
from bot.play.shelf import Shelf
from bot.store.missions import Listing
from bot.store.records import Call


@cache
def ready_listings() -> tuple[Listing, ...]:
    return tuple(Listing(fold(name), name, about(one)) for name, one in ready_missions().items())


async def every_mission(shelf: Shelf, call: Call) -> dict[str, Listing]:
    """By key. One that was saved before the bot came to have one of its name keeps that name."""
    listed = (*await asyncio.to_thread(ready_listings), *await shelf.saved_missions(call))
    return {one.key: one for one in listed}


async def _find(shelf: Shelf, call: Call, typed: str) -> Listing:
    named = {one.title: one for one in (await every_mission(shelf, call)).values()}
    return named[pick(typed, list(named), "mission", "/mission list")]


async def with_its_text(shelf: Shelf, call: Call, request: StartMission) -> StartMission:
    """The same request or, if it names a saved mission, one that holds it."""
    if not request.name or request.text is not None:
        return request
    try:
        listing = await _find(shelf, call, request.name)
    except AmbiguousName as unclear:
        raise which_one(request, unclear) from None
    if not listing.author:
        return request
    text = await shelf.mission_text(call, listing)
    if listing.author != call.caller.id:
        games = await shelf.games(call)
        request = await asyncio.to_thread(_by_its_own_rules, request, text, games)
    key = listing.mission_key
    return replace(request, name=listing.title, text=text, author=listing.author, key=key)


def _by_its_own_rules(request: StartMission, text: str, games: Games) -> StartMission:
    """Another game's formulas could spell out its hidden numbers. One with none is treated alike,
    or the refusal would tell of those to come."""
    file = read_mission(text)
    own = game_in(file, games)
    if request.game and game_named(request.game, games).text != own.text:
        raise UserError(
            f"Only its author can play {file.name} by other rules, since it may have secrets. "
            "Start it, and export what you see to make a mission of your own.",
            "game:",
        )
    return replace(request, game=None if file.game_file else own.key)


async def saved_opening(shelf: Shelf, call: Call, typed: str, rules: HouseRules) -> View | None:
    """What the caller would see on starting it. None for a ready-made mission."""
    listing = await _find(shelf, call, typed)
    if not listing.author:
        return None
    text = await shelf.mission_text(call, listing)

    def opening() -> View:
        fight = set_up(read_mission(text), call.caller.id, rules).fight
        assert fight.mission
        if fight.vacant:
            raise UserError(
                f"{listing.title} leaves its players to a roster. Start it with one, and then "
                "playtest the fight.",
                f"/mission start name:{listing.title}",
                "/playtest",
            )
        fight = replace(fight, mission=replace(fight.mission, owner=listing.author))
        return view_of(fight, call.caller.id)

    return await asyncio.to_thread(opening)
