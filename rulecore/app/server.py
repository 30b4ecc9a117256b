"""`rulecore serve`: standalone Voilà, with the book's own pages and kernel pool."""

import asyncio
import errno
import logging
import os
import signal
import socket
import sys
import tempfile
import webbrowser
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import urlencode

import click
import segno
from jupyter_client.localinterfaces import public_ips
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration

from rulecore.app.handlers import (
    AssetHandler,
    LeaveHandler,
    PageHandler,
    ReadyHandler,
    WidgetSocketHandler,
)
from rulecore.app.kernels import KernelPool, Limits, ThisPython, UnwatchedKernels
from rulecore.app.site import Site
from rulecore.book import the_book
from rulecore.errors import InputError
from rulecore.table.access import Access

_LOOPBACK = "127.0.0.1"
_PORTS_TRIED = 20
_TABLE_SIZE = 9
_LARGEST_MESSAGE = 80 * 2**20
"""Room for the largest file that the table accepts."""


class BookServer(Voila):
    """Voilà, configured in code alone: a user's own Voilà settings could open it up."""

    def __init__(self, token: str) -> None:
        config = Config(
            VoilaConfiguration={
                "kernel_spec_manager_class": ThisPython,
                "multi_kernel_manager_class": UnwatchedKernels,
            },
            # A restarted kernel has lost its widgets. The page notices, and asks for a new one.
            KernelManager={"autorestart": False},
            # A signal, sent before every shutdown, makes a starting kernel print a traceback.
            ThisPython={"interrupt_mode": "message"},
            MappingKernelManager={"buffer_offline_messages": False},
            # The limit drops widget messages, which would leave old odds on the page.
            ZMQChannelsWebsocketConnection={"limit_rate": False},
        )
        super().__init__(config=config, root_dir=str(the_book().folder), log_level=logging.ERROR)
        self.token = token
        if token:  # Made from the token, so that phones stay signed in across a restart.
            self.cookie_secret = sha256(f"cookie {token}".encode()).digest()
        self.voila_configuration = VoilaConfiguration(parent=self)
        self.setup_template_dirs()

    def init_handlers(self) -> list[Any]:
        """Voilà's own routes would list folders, read files and run any notebook."""
        return [
            (r"/api/kernels/(?P<kernel_id>[\w-]+)/channels", WidgetSocketHandler),
            ("/leave/(.*)", LeaveHandler),
            ("/assets/(.*)", AssetHandler),
            ("/ready", ReadyHandler),
            ("/(.*)", PageHandler),
        ]


def serve_book(port: int, data: Path, *, lan: bool, address: str | None, browser: bool) -> None:
    """Serve until interrupted."""
    # A page that closes in mid-message is no fault, but ZeroMQ warns of it here.
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    access = Access(data)
    sockets = _listen(port, "0.0.0.0" if lan else _LOOPBACK)
    port = sockets[0].getsockname()[1]
    environment = {"RULECORE_DATA": str(data.resolve()), "JUPYTER_WIDGETS_ECHO": "0"}
    url = f"http://{_LOOPBACK}:{port}/"
    if lan:
        origin = environment["RULECORE_LAN_ORIGIN"] = f"http://{address or _lan_address()}:{port}"
        url += f"?{urlencode({'token': access.token, 'gm': access.gm_key})}"

    def announce() -> None:
        click.echo(f"Short Fuse is open at {url}")
        if lan:
            _show_join_code(access.join_url(origin))
        if browser:  # On its own thread, since a text browser would not return.
            Thread(target=webbrowser.open, args=[url], daemon=True).start()

    with tempfile.TemporaryDirectory(prefix="rulecore-") as connections:
        voila = BookServer(access.token if lan else "")
        voila.connection_dir = connections
        voila._init_asyncio_patch()
        asyncio.run(_run(voila, sockets, environment, None if lan else access.gm_key, announce))


async def _run(
    voila: BookServer,
    sockets: list[socket.socket],
    environment: dict[str, str],
    local_gm_key: str | None,
    announce: Callable[[], None],
) -> None:
    lan = local_gm_key is None
    settings = voila.init_settings()
    pool = KernelPool(voila.kernel_manager, _limits(lan), environment)
    site = Site(the_book())
    settings |= {
        "site": site,
        "pool": pool,
        "local_gm_key": local_gm_key,
        "allow_remote_access": lan,  # Otherwise only local host names, against DNS rebinding.
        "compress_response": True,
        "websocket_max_message_size": _LARGEST_MESSAGE,
        "ws_ping_interval": 0,  # Pages do their own pinging, and the pool drops the silent.
        "log_function": lambda _handler: None,  # Addresses carry keys.
    }
    server = HTTPServer(Application(voila.init_handlers(), **settings))
    server.add_sockets(sockets)
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
    pool.start()
    preparing = asyncio.create_task(site.prepare())
    announce()
    try:
        await stopping.wait()
    finally:
        preparing.cancel()
        server.stop()
        await pool.stop()


def _limits(lan: bool) -> Limits:
    usual = Limits()
    pages = _setting("RULECORE_MAX_PAGES", usual.pages)
    spares = _setting("RULECORE_SPARE_KERNELS", usual.spares)
    table_expected = lan and "RULECORE_SPARE_KERNELS" not in os.environ
    return Limits(pages, spares, min(pages, _TABLE_SIZE) if table_expected else 0)


def _setting(name: str, default: int) -> int:
    text = os.environ.get(name, str(default))
    if not text.isdecimal() or int(text) > 200:
        raise InputError(f"{name} must be a whole number up to 200.")
    return int(text)


def _listen(first_port: int, host: str) -> list[socket.socket]:
    for port in range(first_port, min(first_port + _PORTS_TRIED, 2**16)):
        try:
            sockets = bind_sockets(port, host)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise
        else:
            if port != first_port:
                click.echo(f"Port {first_port} is busy, so this is port {port}.", err=True)
            return sockets
    raise InputError(f"Port {first_port} and those after it are busy. Pick another with --port.")


def _lan_address() -> str:
    """This computer's address, preferring the ranges that home routers and hotspots give out."""
    addresses = sorted(public_ips(), key=lambda ip: (not ip.startswith("192.168."), ip))
    return addresses[0] if addresses else _LOOPBACK


def _show_join_code(join_url: str) -> None:
    click.echo("That address is the game master's alone. Players scan this code:", err=True)
    segno.make(join_url, error="L").terminal(out=sys.stderr, compact=True)
    click.echo(join_url, err=True)
