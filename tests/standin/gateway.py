"""The gateway, in plain text frames, which discord.py takes whatever compression it asked for."""

from __future__ import annotations

import asyncio
import json
import math
from collections import deque
from contextlib import suppress
from time import perf_counter
from typing import TYPE_CHECKING

from aiohttp import WSMsgType, web

from .wire import Json, Violation, snowflake

if TYPE_CHECKING:
    from .world import World

HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 1, 2, 6, 9, 10, 11
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15
REPLAYABLE = 5_000


def shard_of(server_id: int | None, shard_count: int) -> int:
    return (server_id >> 22) % shard_count if server_id else 0


class Link:
    """One connection. Frames queue here, so that dispatching needs no await and keeps its order."""

    def __init__(self, request: web.BaseRequest) -> None:
        self.socket = web.WebSocketResponse(compress=False, timeout=1)
        self.transport = request.transport
        self.outbox: asyncio.Queue[str] = asyncio.Queue()

    def send(self, op: int, data: object = None) -> None:
        self.outbox.put_nowait(json.dumps({"op": op, "d": data}))

    async def pump(self) -> None:
        with suppress(ConnectionError):
            while True:
                await self.socket.send_str(await self.outbox.get())

    def cut(self) -> None:
        if self.transport:
            self.transport.abort()


class Session:
    """One login of one shard. It outlives its connection, so that it can be resumed."""

    def __init__(self, link: Link, intents: int) -> None:
        self.id = str(snowflake())
        self.link: Link | None = link
        self.intents = intents
        self.sequence = 0
        self.frames: deque[str] = deque(maxlen=REPLAYABLE)

    def dispatch(self, event: str, body: str) -> None:
        self.sequence += 1
        frame = f'{{"op":0,"s":{self.sequence},"t":"{event}","d":{body}}}'
        self.frames.append(frame)
        if self.link:
            self.link.outbox.put_nowait(frame)


class Gateway:
    """`logins` counts identifies, which Discord rations; `resumes` are free."""

    def __init__(self, world: World, shards: int) -> None:
        self.world = world
        self.recommended_shards = self.shard_count = shards
        self.heartbeat_interval = 41.25
        self.sessions: dict[int, Session] = {}
        self.logins = self.resumes = self.heartbeats = self.refusals = 0
        self._links: set[Link] = set()
        self._refusing_until = 0.0

    @property
    def url(self) -> str:
        return f"ws://127.0.0.1:{self.world.port}/gateway"

    @property
    def connected(self) -> set[int]:
        return {shard for shard, session in self.sessions.items() if session.link}

    def dispatch(self, server_id: int | None, event: str, body: Json | str) -> None:
        """Send an event to its shard. With no session there, it is lost, as on Discord."""
        if session := self.sessions.get(shard_of(server_id, self.shard_count)):
            session.dispatch(event, body if isinstance(body, str) else json.dumps(body))

    def drop(self, shard: int | None = None, *, resumable: bool = True) -> None:
        """Cut one shard's connection, or all, with no closing handshake."""
        for number, session in list(self.sessions.items()):
            if shard in (None, number):
                if session.link:
                    session.link.cut()
                session.link = None
                if not resumable:
                    del self.sessions[number]

    def refuse(self, seconds: float = math.inf) -> None:
        """Answer new connections with 503 for so long, or until `accept`."""
        self._refusing_until = perf_counter() + seconds

    def accept(self) -> None:
        self._refusing_until = 0.0

    def close(self) -> None:
        for link in self._links:
            link.cut()

    async def serve(self, request: web.BaseRequest) -> web.StreamResponse:
        if perf_counter() < self._refusing_until:
            self.refusals += 1
            return web.Response(status=503)
        link = Link(request)
        await link.socket.prepare(request)
        self._links.add(link)
        pump = asyncio.create_task(link.pump())
        link.send(HELLO, {"heartbeat_interval": self.heartbeat_interval * 1000})
        try:
            async for frame in link.socket:
                if frame.type is WSMsgType.TEXT and (fatal := self._receive(link, frame.json())):
                    self.world.violations.append(Violation("WS", "/gateway", 101, *fatal))
                    await link.socket.close(code=fatal[0])
        finally:
            pump.cancel()
            self._links.discard(link)
            for session in self.sessions.values():
                if session.link is link:
                    session.link = None
        return link.socket

    def _receive(self, link: Link, frame: Json) -> tuple[int, str] | None:
        """Act on a frame, and give the code and reason to close with, if any."""
        op, data = frame["op"], frame["d"]
        if op == HEARTBEAT:
            self.heartbeats += 1
            link.send(HEARTBEAT_ACK)
        elif op in (IDENTIFY, RESUME) and data["token"] != self.world.token:
            return 4004, "Authentication failed"
        elif op == RESUME:
            self._resume(link, data)
        elif op == IDENTIFY:
            shard, count = data.get("shard", (0, 1))
            if not 0 <= shard < count:
                return 4010, "Invalid shard"
            if data["intents"] & PRIVILEGED_INTENTS:
                return 4014, "Disallowed intents"
            self._identify(Session(link, data["intents"]), shard, count)
        return None

    def _identify(self, session: Session, shard: int, count: int) -> None:
        self.logins += 1
        self.shard_count = count
        self.sessions[shard] = session
        servers = [s for s in self.world.servers if s.installed and shard_of(s.id, count) == shard]
        ready = {
            "v": 10,
            "user": self.world.me.payload(),
            "application": {"id": str(self.world.me.id), "flags": 0},
            "guilds": [{"id": str(server.id), "unavailable": True} for server in servers],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, count],
        }
        session.dispatch("READY", json.dumps(ready))
        for server in servers:
            session.dispatch("GUILD_CREATE", json.dumps(server.payload() | {"unavailable": False}))

    def _resume(self, link: Link, data: Json) -> None:
        for session in self.sessions.values():
            seen = len(session.frames) - (session.sequence - (data["seq"] or 0))
            if session.id == data["session_id"] and seen >= 0:
                self.resumes += 1
                session.link = link
                for frame in list(session.frames)[seen:]:
                    link.outbox.put_nowait(frame)
                session.dispatch("RESUMED", "{}")
                return
        link.send(INVALID_SESSION, False)
