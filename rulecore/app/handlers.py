"""The server's own requests: pages, their files and widgets, and “are you there?”."""

from asyncio import CancelledError
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from htpy import div, script
from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler
from nbclient.exceptions import DeadKernelError
from tornado.web import HTTPError, authenticated
from tornado.websocket import WebSocketClosedError
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from rulecore.app.kernels import KernelPool, Presence
from rulecore.app.pages import TEMPLATES
from rulecore.app.site import Site, needs_kernel

_A_YEAR = 365 * 24 * 3600
_EXPLANATIONS = {
    HTTPStatus.FORBIDDEN: "Open the address that the server printed, or scan its QR code.",
    HTTPStatus.NOT_FOUND: "The book has no such page.",
}


class BookHandler(JupyterHandler):
    @property
    def site(self) -> Site:
        site: Site = self.settings["site"]
        return site

    @property
    def pool(self) -> KernelPool:
        pool: KernelPool = self.settings["pool"]
        return pool

    @property
    def content_security_policy(self) -> str:
        """Holds the browser to the promise that no page asks any outside host for anything."""
        inline = "'unsafe-inline' 'unsafe-eval' blob: data:"
        return f"default-src 'self' ws://{self.request.host} {inline}; frame-ancestors 'none'"

    def get_login_url(self) -> str:
        raise HTTPError(HTTPStatus.FORBIDDEN)  # The token comes only in a link.

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        status = HTTPStatus(status_code)
        explanation = _EXPLANATIONS.get(status, "The server's terminal says what went wrong.")
        template = TEMPLATES.get_template("error.html.j2")
        self.finish(template.render(title=status.phrase, explanation=explanation))


class PageHandler(BookHandler):
    @authenticated
    async def get(self, path: str) -> None:
        """Send the text at once, so that it is read and scripts load while the notebook runs."""
        chapter = self.site.chapters.get(f"/{path.rstrip('/')}")
        if chapter is None:
            raise HTTPError(HTTPStatus.NOT_FOUND)
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")
        _ = self.xsrf_token  # Sets the cookie with which a closing page may end its kernel.
        self.write(self.site.opening(chapter))
        if chapter.part.door == "play" and (key := self.settings["local_gm_key"]):
            self.write(str(div(hidden=True, data_gm_key=key)))
        if needs_kernel(chapter) and self.pool.full:
            self.set_status(HTTPStatus.SERVICE_UNAVAILABLE)
            self.write(self.site.scripts(None))
        elif needs_kernel(chapter):
            kernel_id, widgets = self.pool.run(chapter)
            self.write(self.site.scripts(kernel_id))
            self.flush()
            try:
                self.write(self.site.ending(await widgets))
            except (DeadKernelError, CancelledError):
                self.write(str(script["connection.lose()"]))
        self.write("</body></html>")


class AssetHandler(BookHandler):
    @authenticated
    def get(self, name: str) -> None:
        bundle = self.site.bundles.get(name)
        if bundle is None:
            raise HTTPError(HTTPStatus.NOT_FOUND)
        kind = "css" if name.endswith(".css") else "javascript"
        self.set_header("Content-Type", f"text/{kind}; charset=utf-8")
        self.set_header("Cache-Control", f"private, max-age={_A_YEAR}, immutable")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(bundle.gzipped)
        else:
            self.write(bundle.text)

    def compute_etag(self) -> None:
        """The URL carries the version already."""


class WidgetSocketHandler(VoilaKernelWebsocketHandler, BookHandler):
    async def open(self, kernel_id: str) -> None:
        # An answer follows a small “busy” message, and TCP would hold it 40 ms for that one's ACK.
        self.set_nodelay(True)
        await super().open(kernel_id)

    def on_message(self, message: bytes | str) -> None:
        super().on_message(message)
        self.pool.hear(self.kernel_id, Presence.CONNECTED)

    def write_message(self, message: Any, binary: bool = False) -> None:
        """A page may close at any moment, and what it then misses is no error."""
        with suppress(WebSocketClosedError):
            if sending := super().write_message(message, binary):
                sending.add_done_callback(lambda sent: sent.cancelled() or sent.exception())

    def on_close(self) -> None:
        self.pool.hear(self.kernel_id, Presence.GONE)
        super().on_close()


class LeaveHandler(BookHandler):
    @authenticated
    async def post(self, kernel_id: str) -> None:
        """Ends a closing page's kernel."""
        await self.pool.leave(kernel_id)
        self.set_status(HTTPStatus.NO_CONTENT)


class ReadyHandler(BookHandler):
    @allow_unauthenticated
    def get(self) -> None:
        """Tells a waiting page whether it is worth reloading."""
        self.set_header("Cache-Control", "no-store")
        self.set_status(HTTPStatus.SERVICE_UNAVAILABLE if self.pool.full else HTTPStatus.NO_CONTENT)
