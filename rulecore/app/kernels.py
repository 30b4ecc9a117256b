"""One small pool of warm kernels for every page, capped and culled."""

import asyncio
import os
import sys
from collections import deque
from collections.abc import Coroutine, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple
from uuid import uuid4

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from nbformat.v4 import new_code_cell, new_notebook
from tornado.web import HTTPError
from traitlets import Set, Unicode
from voila.execute import VoilaExecutor

from rulecore.book import Chapter

Widgets = dict[int, str]
"""The ID of the widget that a notebook's code cell displayed, by the cell's place among them."""

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_WARM_UP = "from rulecore.ui.warm import warm_up; warm_up()"
_CULL_EVERY_SECONDS = 1
_REFILL_AFTER_SECONDS = 1.5
"""Starting a spare takes a core, so it waits until the page that took the last one is up."""

# Seconds of silence before a kernel goes. A page in view pings, so it is never silent.
_SILENCE_ONCE_CLOSED = 5
_SILENCE_BEFORE_CONNECTING = 45
_SILENCE_IN_BACKGROUND = 600
_SILENCE_WHEN_CROWDED = 30


class Limits(NamedTuple):
    pages: int = 24
    spares: int = 3
    """Kept warm at all times."""
    crowd: int = 0
    """Pages that may open at once, such as a table's. Spares make up the number."""


class ThisPython(KernelSpecManager):
    """Starts kernels with the server's own interpreter, whatever kernel specs the user has."""

    interrupt_mode = Unicode("signal", config=True)

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        launcher = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        options = ["--HistoryManager.enabled=False", "--IPKernelApp.log_level=ERROR"]
        return KernelSpec(
            argv=launcher + options,
            display_name="Python 3",
            language="python",
            interrupt_mode=self.interrupt_mode,
        )


class VisitedKernels(AsyncMappingKernelManager):
    """Tells a page that has come and gone from one that is still loading."""

    visited = Set(Unicode())

    def notify_connect(self, kernel_id: str) -> None:
        super().notify_connect(kernel_id)
        self.visited = {kernel_id, *filter(self.__contains__, self.visited)}


async def _execute_cells(executor: VoilaExecutor, sources: list[str]) -> Widgets:
    executor.nb = new_notebook(cells=[new_code_cell(source) for source in sources])
    widgets = {}
    for at, cell in enumerate(executor.nb.cells):
        await executor.execute_cell(cell, None, at, store_history=False)
        for output in cell.outputs:
            if view := output.get("data", {}).get(_WIDGET_VIEW):
                widgets[at] = view["model_id"]
    return widgets


class KernelPool:
    def __init__(self, manager: Any, limits: Limits, environment: Mapping[str, str]) -> None:
        self._manager = manager
        self._limits = limits
        self._environment = {**os.environ, **environment}
        self._spares: deque[tuple[str, asyncio.Task[VoilaExecutor]]] = deque()
        self._in_use: set[str] = set()
        self._arriving = 0
        self._starting = asyncio.Semaphore(os.cpu_count() or 2)
        self._tasks: set[asyncio.Task[Any]] = set()
        self._last_taken = 0.0

    @property
    def full(self) -> bool:
        return len(self._in_use) + self._arriving >= self._limits.pages

    def start(self) -> None:
        self._spawn(self._tend())

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._manager.shutdown_all(now=True)

    def run(self, chapter: Chapter) -> tuple[str, asyncio.Task[Widgets]]:
        """Start a chapter on a kernel of its own. The ID comes at once, its widgets later."""
        kernel_id, warming = self._spares.popleft() if self._spares else self._new_spare()
        self._last_taken = asyncio.get_running_loop().time()
        self._arriving += 1
        sources = [cell.source for cell in chapter.cells if cell.kind == "code"]
        return kernel_id, self._spawn(self._execute(kernel_id, warming, sources))

    async def _execute(
        self, kernel_id: str, warming: asyncio.Task[VoilaExecutor], sources: list[str]
    ) -> Widgets:
        try:
            executor = await warming
            if not await self._alive(kernel_id):
                executor.kc.stop_channels()
                await self._shut_down(kernel_id)
                executor = await self._warm_kernel(kernel_id)
            try:
                return await _execute_cells(executor, sources)
            finally:
                executor.kc.stop_channels()
        finally:
            self._arriving -= 1
            self._in_use.add(kernel_id)

    def _new_spare(self) -> tuple[str, asyncio.Task[VoilaExecutor]]:
        kernel_id = str(uuid4())
        return kernel_id, self._spawn(self._warm_kernel(kernel_id))

    async def _warm_kernel(self, kernel_id: str) -> VoilaExecutor:
        async with self._starting:
            await self._manager.start_kernel(kernel_id=kernel_id, env=self._environment)
            executor = VoilaExecutor(new_notebook(), km=self._manager.get_kernel(kernel_id))
            await executor.async_start_new_kernel_client()
            await _execute_cells(executor, [_WARM_UP])
            return executor

    async def _tend(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            for kernel_id in list(self._in_use):
                if await self._finished(kernel_id):
                    self._in_use.remove(kernel_id)
                    await self._shut_down(kernel_id)
            if not self._arriving and loop.time() - self._last_taken > _REFILL_AFTER_SECONDS:
                wanted = max(self._limits.spares, self._limits.crowd - len(self._in_use))
                for _ in range(wanted - len(self._spares)):
                    self._spares.append(self._new_spare())
            await asyncio.sleep(_CULL_EVERY_SECONDS)

    async def _finished(self, kernel_id: str) -> bool:
        if not await self._alive(kernel_id) or kernel_id not in self._manager:
            return True
        if self._manager.kernel_model(kernel_id)["connections"]:
            allowed = _SILENCE_WHEN_CROWDED if self.full else _SILENCE_IN_BACKGROUND
        else:
            connected = kernel_id in self._manager.visited
            allowed = _SILENCE_ONCE_CLOSED if connected else _SILENCE_BEFORE_CONNECTING
        silence = datetime.now(UTC) - self._manager.get_kernel(kernel_id).last_activity
        return bool(silence.total_seconds() > allowed)

    async def _alive(self, kernel_id: str) -> bool:
        return kernel_id in self._manager and await self._manager.get_kernel(kernel_id).is_alive()

    async def _shut_down(self, kernel_id: str) -> None:
        with suppress(HTTPError, KeyError):  # A closing page may have asked for it first.
            await self._manager.shutdown_kernel(kernel_id, now=True)

    def _spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
