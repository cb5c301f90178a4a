"""A real bot in a child process. Memory is read from /proc, so this needs Linux."""

import asyncio
import os
import re
import resource
import signal
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from .forking import Forked
from .world import World

ROOT = Path(__file__).parents[2]


class BotProcess:
    """Can be started again after it ends; `log` holds the output of every run."""

    def __init__(
        self,
        world: World,
        command: Sequence[str],
        directory: Path,
        env: Mapping[str, object],
        preexec: Callable[[], None] | None = None,
        *,
        forks: bool = False,
    ) -> None:
        self._forks = forks
        self.world, self.command, self.directory, self.preexec = world, command, directory, preexec
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("TRAILBOSS_")}
        self.env = inherited | {
            "DISCORD_TOKEN": world.token,
            "TRAILBOSS_DATABASE": str(directory / "trailboss.sqlite3"),
            "STANDIN_PORT": str(world.port),
            "PYTHONPATH": str(ROOT),
            "PYTHONUNBUFFERED": "1",
            # Under a file size limit, Python would leave truncated bytecode in the checkout.
            "PYTHONDONTWRITEBYTECODE": "1",
        }
        self.env |= {name: str(value) for name, value in env.items()}
        self._output = bytearray()
        self._process: asyncio.subprocess.Process | Forked | None = None
        self._reader: asyncio.Task[None] | None = None
        self._peak = 0

    @property
    def log(self) -> str:
        return self._output.decode(errors="replace")

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.returncode is None

    @property
    def pid(self) -> int:
        assert self._process, "The bot hasn't been started"
        return self._process.pid

    @property
    def rss(self) -> int:
        """Resident memory now, in bytes."""
        return self._memory("VmRSS")

    @property
    def peak_rss(self) -> int:
        """The most resident memory of the latest run, in bytes."""
        self._note_peak()
        return self._peak

    async def start(self, *, wait: bool = True, within: float = 60.0) -> Self:
        """Start it and, if `wait`, return once all of its shards have identified."""
        assert not self.running, "The bot is already running"
        earlier = set(self.world.gateway.sessions.values())
        self._peak = 0
        self._process = await self._spawn()
        self._reader = asyncio.create_task(self._read(self._process))
        clock, sessions = asyncio.get_running_loop().time, self.world.gateway.sessions
        give_up = clock() + within
        while wait and any(sessions.get(shard) in {None, *earlier} for shard in self._shards()):
            if not self.running or clock() > give_up:
                code = await self.kill()
                raise RuntimeError(f"The bot didn't connect (exit code {code}):\n{self.log}")
            await asyncio.sleep(0.005)
        return self

    async def stop(self, within: float = 20.0) -> int:
        """Send SIGTERM and give the exit code."""
        self.terminate()
        return await self.exited(within)

    def terminate(self) -> None:
        """Send SIGTERM, and don't wait."""
        self._signal(signal.SIGTERM)

    async def kill(self) -> int:
        self._signal(signal.SIGKILL)
        return await self.exited()

    async def exited(self, within: float = 20.0) -> int:
        """Wait for it to end, and give the exit code."""
        assert self._process and self._reader, "The bot hasn't been started"
        if not (await asyncio.wait([self._reader], timeout=within))[0]:
            raise TimeoutError(f"The bot is still running:\n{self.log}")
        return await self._process.wait()

    def limit_file_size(self, size: int | None) -> None:
        """Fill the running bot's disk: no file may grow past `size` bytes. None frees it again."""
        _, hard = resource.prlimit(self.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self.pid, resource.RLIMIT_FSIZE, (hard if size is None else size, hard))

    async def _spawn(self) -> asyncio.subprocess.Process | Forked:
        if self._forks:
            return await Forked.start(self.command, self.directory, self.env)
        # The log goes through a pipe, which a file size limit doesn't touch.
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.standin.launch", *self.command),
            cwd=self.directory,
            env=self.env,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            preexec_fn=self.preexec,
        )

    def _shards(self) -> Sequence[int]:
        named = [int(id) for id in re.findall(r"\d+", self.env.get("TRAILBOSS_SHARD_IDS", ""))]
        return named or range(self.world.gateway.shard_count)

    def _signal(self, number: int) -> None:
        if self.running:
            self._note_peak()
            # Not `send_signal`, which may reap the child behind asyncio's back and lose its code.
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def _note_peak(self) -> None:
        self._peak = max(self._peak, self._memory("VmHWM"))

    def _memory(self, field: str) -> int:
        with suppress(FileNotFoundError, ProcessLookupError):
            status = Path(f"/proc/{self.pid}/status").read_text() if self.running else ""
            if match := re.search(rf"{field}:\s+(\d+) kB", status):
                return int(match[1]) * 1024
        return 0

    async def _read(self, process: asyncio.subprocess.Process | Forked) -> None:
        assert process.stdout
        while chunk := await process.stdout.read(1 << 16):
            self._output += chunk
        await process.wait()
