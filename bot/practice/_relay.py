"""A proxy for simcord's page, which has no hook for adding our scripts or keeping its tabs live."""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, nullcontext
from datetime import UTC, datetime
from importlib.resources import files

import aiohttp
import simcord
from aiohttp import web

from bot.errors import UserError

# A script that replaces one of simcord's imports the original as `/simcord-NAME`.
_SCRIPTS = {
    "/app.js": "page.js",
    "/selects.js": "selects.js",
    "/text.js": "text.js",
    "/zoom.js": "zoom.js",
}
_LOOPBACK = "127.0.0.1"
_MOST_BYTES = 32 * 2**20  # more than simcord takes in one request
_NOT_RELAYED = {"host", "origin", "connection", "content-length", "transfer-encoding"}


class Live:
    """The simulated Discord does one thing at a time, and redraws only the tab that acted."""

    def __init__(self, env: simcord.Env, preview: simcord.Preview) -> None:
        self._env, self._preview = env, preview
        self._lock = asyncio.Lock()
        self._changed = False
        env.backend.subscribers.append(self._notice)

    @asynccontextmanager
    async def step(self) -> AsyncIterator[None]:
        """Act alone, and then show every tab what that posted or edited."""
        async with self._lock:
            yield
            # A redraw drops any click that is on its way, so there is none without a change.
            if self._changed:
                self._changed = False
                await self._preview.refresh()

    async def keep_time(self) -> None:
        """Add the time that has really passed, so that the clock also runs on after a `wait`."""
        now = datetime.now(UTC)
        while True:
            await asyncio.sleep(1)
            async with self.step():
                then, now = now, datetime.now(UTC)
                await self._env.advance_time(max(0, (now - then).total_seconds()))

    def _notice(self, event: str, _: object) -> None:
        self._changed |= event.startswith("MESSAGE_")


@asynccontextmanager
async def relaying(
    url: str, port: int | None, names: Mapping[int, str], live: Live
) -> AsyncIterator[str]:
    """Yields the page's new address."""
    origin, _, secret = url.partition("/#")
    scripts = {path: (files("bot.practice") / n).read_bytes() for path, n in _SCRIPTS.items()}
    scripts["/names.js"] = f"export default {json.dumps(names)}".encode()

    async def relay(request: web.Request) -> web.StreamResponse:
        own = str(request.url.origin())
        foreign = request.headers.get("Origin", own) != own
        if foreign or request.url.host not in (_LOOPBACK, "localhost"):
            raise web.HTTPForbidden
        if script := scripts.get(request.path):
            return web.Response(body=script, content_type="text/javascript")
        path = request.rel_url.raw_path_qs.replace("/simcord-", "/", 1)
        headers, body = _relayed(request.headers), await request.read()
        try:
            async with (
                live.step() if request.path == "/api/action" else nullcontext(),
                client.request(request.method, path, headers=headers, data=body) as reply,
            ):
                body = await reply.read()
        except aiohttp.ClientError:
            raise web.HTTPBadGateway from None
        return web.Response(status=reply.status, headers=_relayed(reply.headers), body=body)

    app = web.Application(client_max_size=_MOST_BYTES)
    app.router.add_route("*", "/{path:.*}", relay)
    runner = web.AppRunner(app, access_log=None)
    async with aiohttp.ClientSession(origin) as client:
        await runner.setup()
        try:
            await web.TCPSite(runner, _LOOPBACK, port or 0).start()
        except OSError:
            raise UserError(
                f"Port {port} is in use or not allowed: choose another, or leave out --port."
            ) from None
        else:
            yield f"http://{_LOOPBACK}:{runner.addresses[0][1]}/#{secret}"
        finally:
            await runner.cleanup()


def _relayed(headers: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in headers.items() if name.lower() not in _NOT_RELAYED}
