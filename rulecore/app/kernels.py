"""One small pool of warm kernels for every page, capped and culled."""

import asyncio
import os
import sys
from collections import deque
from collections.abc import Coroutine, Mapping
from contextlib import suppress
from enum import IntEnum
from time import monotonic
from typing import Any, NamedTuple
from uuid import uuid4

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from nbformat.v4 import new_code_cell, new_notebook
from tornado.web import HTTPError
from traitlets import Unicode
from voila.execute import VoilaExecutor

from rulecore.book import Chapter

Widgets = dict[int, str]
"""The ID of the widget that a notebook's code cell displayed, by the cell's place among them."""

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_WARM_UP = "from rulecore.ui.warm import warm_up; warm_up()"
_CULL_EVERY_SECONDS = 1
_REFILL_AFTER_SECONDS = 1.5
"""Starting a spare takes a core, so it waits until the page that took the last one is up."""
_SILENCE_WHEN_CROWDED = 30


class Presence(IntEnum):
    """Where a kernel's page is, as the seconds of silence after which the kernel goes."""

    LOADING = 45
    CONNECTED = 600  # A page in view pings, so a silent one is in the background.
    GONE = 5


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


class UnwatchedKernels(AsyncMappingKernelManager):
    """Spares the server from reading every answer twice. The pool listens to pages instead."""

    def start_watching_activity(self, kernel_id: str) -> None:
        kernel: Any = self.get_kernel(kernel_id)
        kernel.execution_state = "idle"  # A socket would otherwise wait for the end of “starting”.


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
        self._in_use: dict[str, tuple[Presence, float]] = {}
        self._arriving: dict[str, Presence] = {}
        self._starting = asyncio.Semaphore(os.cpu_count() or 2)
        self._tasks: set[asyncio.Task[Any]] = set()
        self._last_taken = 0.0

    @property
    def full(self) -> bool:
        return len(self._in_use) + len(self._arriving) >= self._limits.pages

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
        self._last_taken = monotonic()
        self._arriving[kernel_id] = Presence.LOADING
        sources = [cell.source for cell in chapter.cells if cell.kind == "code"]
        return kernel_id, self._spawn(self._execute(kernel_id, warming, sources))

    def hear(self, kernel_id: str, presence: Presence) -> None:
        """Note word from a kernel's page."""
        if kernel_id in self._in_use:
            self._in_use[kernel_id] = presence, monotonic()

    async def leave(self, kernel_id: str) -> None:
        """End a closing page's kernel. One that is still starting is left for the culling."""
        if kernel_id in self._arriving:
            self._arriving[kernel_id] = Presence.GONE
        elif kernel_id in self._in_use:
            await self._shut_down(kernel_id)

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
            self._in_use[kernel_id] = self._arriving.pop(kernel_id), monotonic()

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
        while True:
            for kernel_id in list(self._in_use):
                if self._abandoned(kernel_id) or not await self._alive(kernel_id):
                    del self._in_use[kernel_id]
                    await self._shut_down(kernel_id)
            if not self._arriving and monotonic() - self._last_taken > _REFILL_AFTER_SECONDS:
                wanted = max(self._limits.spares, self._limits.crowd - len(self._in_use))
                for _ in range(wanted - len(self._spares)):
                    self._spares.append(self._new_spare())
            await asyncio.sleep(_CULL_EVERY_SECONDS)

    def _abandoned(self, kernel_id: str) -> bool:
        presence, heard = self._in_use[kernel_id]
        crowding = self.full and presence is Presence.CONNECTED
        return monotonic() - heard > (_SILENCE_WHEN_CROWDED if crowding else presence)

    async def _alive(self, kernel_id: str) -> bool:
        return kernel_id in self._manager and await self._manager.get_kernel(kernel_id).is_alive()

    async def _shut_down(self, kernel_id: str) -> None:
        """A kernel holds nothing of value, and one that is asked politely can print a traceback."""
        with suppress(HTTPError, KeyError):  # Its page and the culling may both ask.
            await self._manager.shutdown_kernel(kernel_id, now=True)

    def _spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
