"""Everything that the stand-in knows."""

from collections import OrderedDict

from discord import Permissions

from .calls import Call
from .faults import Faults
from .gateway import Gateway
from .messages import File
from .places import DM, Channel, Server, User
from .rates import Rates
from .wire import Json, Request, Violation, snowflake

REMEMBERED_CALLS = 5_000


class World:
    """Without `history`, only the calls used most lately are kept, and older tokens expire."""

    def __init__(self, *, shards: int = 1, history: bool = True) -> None:
        self.history = history
        self.port = 0
        self.token = "stand-in.bot-token.not-a-secret"
        self.me, self.owner = User("Trailboss", bot=True), User("Owner")
        self.deadline = 3.0
        self.token_lifetime = 15 * 60.0
        self.nonce_lifetime = 3 * 60.0  # "the past few minutes"
        self.gateway = Gateway(self, shards)
        self.faults = Faults()
        self.rates = Rates()
        self.violations: list[Violation] = []
        self.commands: list[Json] = []
        self.syncs = 0
        self.servers: list[Server] = []
        self.channels: dict[int, Channel] = {}
        self.calls: OrderedDict[str, Call] = OrderedDict()
        self.uploads: dict[int, File] = {}

    @property
    def origin(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def user(self, name: str = "Tex", **permissions: bool) -> User:
        return User(name, Permissions(**{"use_external_apps": True} | permissions))

    def server(
        self, name: str = "Ranch", *, installed: bool = True, shard: tuple[int, int] = (0, 1)
    ) -> Server:
        """A new server. `shard=(1, 2)` puts it on shard 1 of 2."""
        number, count = shard
        id = snowflake()
        # Only the time decides the shard, so backdate the server by a few milliseconds.
        id -= (((id >> 22) - number) % count) << 22
        while any(server.id == id for server in self.servers):
            id -= count << 22
        server = Server(self, id, name, installed=False)
        self.servers.append(server)
        if installed:
            server.invite_bot()
        return server

    def dm(self, user: User, *, installed: bool = True) -> Channel:
        """A DM with the bot or, if not `installed`, with a friend, through a user install."""
        return Channel(self, DM, user.name, recipient=user, installed=installed)

    def expire_tokens(self) -> None:
        for call in self.calls.values():
            call.expire()

    def remember(self, call: Call) -> None:
        self.calls[call.token] = call
        if not self.history:
            self.calls.move_to_end(call.token)
            if len(self.calls) > REMEMBERED_CALLS:
                self.calls.popitem(last=False)

    def record(self, request: Request, status: int, code: int, detail: str) -> None:
        self.violations.append(Violation(request.method, request.path, status, code, detail))
