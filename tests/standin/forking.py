"""A bot's process, forked from one that has imported it already. Importing is most of a start."""

import asyncio
import multiprocessing
import os
import sys
from collections.abc import Mapping, Sequence
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Self

from . import launch

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload([__name__, "bot.cli", "bot.hosting.run", "pytest"])


class Forked:
    """As much of an `asyncio.subprocess.Process` as `BotProcess` uses."""

    @classmethod
    async def start(cls, command: Sequence[str], directory: Path, env: Mapping[str, str]) -> Self:
        self, (output, its_end) = cls(), _CONTEXT.Pipe(duplex=False)
        self._process = _CONTEXT.Process(target=_run, args=(command, directory, env, its_end))
        with its_end:
            await asyncio.to_thread(self._process.start)
        self.pid, self.stdout = self._process.pid, asyncio.StreamReader()
        protocol = asyncio.StreamReaderProtocol(self.stdout)
        await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, output)
        return self

    @property
    def returncode(self) -> int | None:
        return self._process.exitcode

    async def wait(self) -> int:
        while (code := self.returncode) is None:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        return code


def _run(command: Sequence[str], directory: Path, env: Mapping[str, str], out: Connection) -> None:
    os.chdir(directory)
    os.environ.clear()
    os.environ.update(env)
    sys.dont_write_bytecode = True
    with out:
        os.dup2(out.fileno(), 1)
        os.dup2(out.fileno(), 2)
    sys.stdout = sys.stderr = os.fdopen(1, "w", buffering=1, encoding="utf-8", closefd=False)
    launch.main(command)
