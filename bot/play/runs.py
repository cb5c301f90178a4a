"""One playtest under way, in its workers."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import aclosing
from contextvars import Context
from functools import partial
from typing import Any, Generic, Literal, TypeVar

from bot.errors import UserError
from bot.play import workers
from bot.simulation.trial import Findings, News, Trial

_T = TypeVar("_T")

# Why a run ended early: its Stop button, its budget of time, or the bot's own stopping.
Halt = Literal["stop", "time", "restart"]


class Run(Generic[_T]):
    """It starts at once, with a worker for each of `works`, and passes what they yield to `take`.

    It keeps to the real clock, even at the practice table, whose own is for the bot's tasks.
    """

    def __init__(
        self,
        works: list[Callable[[], Iterator[_T]]],
        take: Callable[[_T], None],
        seconds: float | None = None,
        tick: float = 2,
    ) -> None:
        """With `seconds`, the workers are capped. `tick` is the time between reports."""
        self.allowed = seconds
        self.seconds = 0.0  # so far
        self.halt: Halt | None = None
        self.refusal: UserError | None = None  # that ended it early
        self._tick = tick
        self._stopped, self._news = asyncio.Event(), asyncio.Event()
        self._task = Context().run(asyncio.create_task, self._run(works, take))
        self._task.add_done_callback(lambda _: self._news.set(), context=Context())

    @property
    def done(self) -> bool:
        return self._task.done()

    def stop(self, why: Halt) -> None:
        if not self.done:
            self.halt = self.halt or why
            self._stopped.set()

    async def goes_on(self) -> bool:
        """Wait until it is time to report progress, or until every worker has ended."""
        if not self.done:
            await self._news.wait()
            self._news.clear()
        if self.done:
            self._task.result()
        return not self.done

    async def _run(
        self, works: list[Callable[[], Iterator[_T]]], take: Callable[[_T], None]
    ) -> None:
        clock = asyncio.get_running_loop().time
        began, stopped = clock(), asyncio.create_task(self._stopped.wait())
        tasks = [asyncio.create_task(self._follow(work, take)) for work in works]
        finished: asyncio.Future[Any] = asyncio.gather(*tasks)
        try:
            while True:
                left = self._tick if self.allowed is None else self.allowed - self.seconds
                await asyncio.wait(
                    [stopped, finished],
                    timeout=min(self._tick, left),
                    return_when="FIRST_COMPLETED",
                )
                self.seconds = clock() - began
                if finished.done():
                    self.halt = None
                    finished.result()
                    return
                if self.allowed is not None and self.seconds >= self.allowed:
                    self.stop("time")
                if self.halt:
                    return
                self._news.set()
        except UserError as refusal:
            self.refusal = refusal
        finally:
            for task in (stopped, *tasks):
                task.cancel()
            await asyncio.gather(finished, *tasks, return_exceptions=True)

    async def _follow(self, work: Callable[[], Iterator[_T]], take: Callable[[_T], None]) -> None:
        async with aclosing(workers.in_worker(work, capped=self.allowed is not None)) as results:
            async for result in results:
                take(result)


def shares(trial: Trial, cores: int) -> list[Callable[[], Iterator[News]]]:
    """A trial's games, dealt out to a worker for each core."""
    count = min(cores, trial.games)
    return [partial(trial.play, worker, count) for worker in range(count)]


async def play_all(trial: Trial, cores: int, progress: Callable[[int], None]) -> Findings:
    """For the host's own terminal, so with no cap."""
    findings = Findings(trial)
    run = Run(shares(trial, cores), findings.take, tick=0.2)
    while await run.goes_on():
        progress(findings.games)
    if run.refusal:
        raise run.refusal
    return findings
