"""The HTTP front: time a request, apply any fault, parse it, route it and record a refusal."""

import asyncio
import json
import re
from collections.abc import Callable
from time import perf_counter
from typing import Any
from urllib.parse import unquote

from aiohttp import web

from . import bot_routes, token_routes
from .wire import Refusal, Request
from .world import World

# discord.py parses only this exact type, and takes a 429 without `Via` for a Cloudflare ban.
HEADERS = {"Content-Type": "application/json", "Via": "1.1 google"}
DISPOSITION = re.compile(r' name="(?:files\[(\d+)\]|[^"]*)"(?:; filename="(.*)")?')
DOWNLOAD = re.compile(r"/attachments/(\d+)")
ROUTES: list[tuple[str, re.Pattern[str], Callable[..., Any], bool]] = [
    (method, re.compile(pattern), handler, module is bot_routes)
    for module in (token_routes, bot_routes)
    for method, pattern, handler in module.ROUTES
]


async def serve(world: World, raw: web.BaseRequest) -> web.StreamResponse:
    try:
        body = await raw.content.read()
    except ConnectionError:
        # The bot was killed in mid-request.
        return web.Response(status=400)
    at = perf_counter()
    if raw.path == "/gateway":
        return await world.gateway.serve(raw)

    request = Request(raw.method, raw.path.removeprefix("/api/v10"), at)
    fault = world.faults.take(request.method, request.path)
    if fault is None:
        return _answer(world, request, raw, body)

    response = _answer(world, request, raw, body) if fault.after else None
    await (fault.release.wait() if fault.release else asyncio.sleep(fault.delay))
    if fault.refusal:
        return _refuse(request, fault.refusal)
    request.at = perf_counter()
    return _answer(world, request, raw, body) if response is None else response


def _answer(world: World, request: Request, raw: web.BaseRequest, body: bytes) -> web.Response:
    try:
        _parse(request, raw, body)
        result = _route(world, request, raw.headers.get("Authorization"))
    except (Refusal, AttributeError, LookupError, TypeError, ValueError) as error:
        refusal = error if isinstance(error, Refusal) else Refusal(50035, repr(error))
        world.record(request, refusal.status, refusal.code, str(refusal))
        return _refuse(request, refusal)
    if result is None:
        return web.Response(status=204, headers=request.reply_headers)
    if isinstance(result, bytes):
        return web.Response(body=result)
    return web.Response(body=json.dumps(result).encode(), headers=HEADERS | request.reply_headers)


def _refuse(request: Request, refusal: Refusal) -> web.Response:
    headers = HEADERS | request.reply_headers | refusal.headers
    body = json.dumps(refusal.body).encode()
    return web.Response(status=refusal.status, body=body, headers=headers)


def _route(world: World, request: Request, authorization: str | None) -> Any:
    for method, pattern, handler, needs_bot_token in ROUTES:
        if method == request.method and (match := pattern.fullmatch(request.path)):
            if needs_bot_token:
                if authorization != f"Bot {world.token}":
                    raise Refusal(0, "wrong token", status=401)
                world.rates.spend_overall(request)
            return handler(world, request, *match.groups())
    if (match := DOWNLOAD.fullmatch(request.path)) and int(match[1]) in world.uploads:
        return world.uploads[int(match[1])].data
    raise Refusal(0, "unknown route", status=404)


def _parse(request: Request, raw: web.BaseRequest, body: bytes) -> None:
    request.with_response = raw.query.get("with_response") in ("1", "true")
    _, multipart, boundary = raw.headers.get("Content-Type", "").partition("boundary=")
    if not multipart:
        request.body = json.loads(body) if body else None
        return
    # The body is whole by now, and splitting it costs far less than a streaming parser.
    for part in (b"\r\n" + body).split(b"\r\n--" + boundary.strip('"').encode())[1:-1]:
        head, _, content = part.partition(b"\r\n\r\n")
        index, filename = DISPOSITION.findall(head.decode())[0]
        if index:
            request.uploads[index] = unquote(filename), content
        else:
            request.body = json.loads(content)
