"""Long work in a child process, which sends its results as they come and ends with its parent."""

import asyncio
import gc
import os
import pickle
import sys
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import suppress
from subprocess import PIPE
from threading import Thread
from typing import Any, TypeVar

from bot import limits
from bot.errors import UserError
from bot.play.capped import cap_memory

_T = TypeVar("_T")

_CHILD = f"from {__name__} import _work; _work()"
_SENDING_SECONDS = 0.2  # results wait so long for company, so that the parent is seldom woken
_NICENESS = 15
_FAULT = 1  # Python's exit status after a traceback


class Overgrown(UserError):
    def __init__(self) -> None:
        most = limits.megabytes(limits.PLAYTEST_BYTES)
        super().__init__(f"A game took more than the {most} of memory that a playtest may have.")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


async def in_worker(work: Callable[[], Iterator[_T]], *, capped: bool) -> AsyncGenerator[_T, None]:
    """What `work` yields or refuses, which like it must pickle. Closing this ends the process.

    A `capped` one has a low priority, and a limit on memory.
    """
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-c", _CHILD, *["capped"] * capped),
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        # Ctrl+C is for the parent. In a session of its own, Linux would ignore its low priority.
        process_group=None if sys.platform == "win32" else 0,
    )
    assert child.stdin and child.stdout and child.stderr
    try:
        child.stdin.write(pickle.dumps(work))
        with suppress(asyncio.IncompleteReadError):
            while True:
                size = int.from_bytes(await child.stdout.readexactly(4))
                for result in pickle.loads(await child.stdout.readexactly(size)):
                    if isinstance(result, UserError):
                        raise result
                    yield result
        errors = await child.stderr.read()
        if await child.wait() == _FAULT:
            raise RuntimeError(f"A worker failed:\n{errors.decode(errors='replace')}")
        if child.returncode:
            raise Overgrown if capped else UserError("A worker process was killed.")
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        child.stdin.close()
        await child.communicate()


def _work() -> None:
    """The child process."""
    if "capped" in sys.argv:
        _cap()
    waiting: list[Any] = []
    sent = 0.0
    try:
        work = pickle.load(sys.stdin.buffer)
        gc.freeze()
        gc.set_threshold(200_000)  # nearly all that lasts is remembered on purpose
        Thread(target=_end_with_the_parent, daemon=True).start()
        for result in work():
            waiting.append(result)
            if time.monotonic() - sent > _SENDING_SECONDS:
                _send(waiting)
                waiting, sent = [], time.monotonic()
    except UserError as error:
        waiting.append(UserError(error.message, *error.examples))  # a subclass may not unpickle
    except MemoryError:
        os._exit(2)  # a normal exit would need memory
    _send(waiting)
    os._exit(0)  # freeing every cache would keep the parent waiting


def _send(results: list[Any]) -> None:
    data = pickle.dumps(results)
    sys.stdout.buffer.write(len(data).to_bytes(4) + data)
    sys.stdout.buffer.flush()


def _end_with_the_parent() -> None:
    """The pipe closes however the parent ends, even if it is killed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(3)


def _cap() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    cap_memory(limits.PLAYTEST_BYTES)
