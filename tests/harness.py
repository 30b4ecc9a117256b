"""Starts the real server and a real browser, for the tests and the benchmarks."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import sync_playwright

PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1280, "height": 800}
RULECORE = [sys.executable, "-m", "rulecore"]


def chromium_on_path():
    names = "chromium", "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    """The browser on PATH, or else the one that Playwright has fetched."""
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_on_path(), args=quiet)
        yield browser
        browser.close()


def kernel_id(page):
    return json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]


def kernel_process(page, server_pid):
    wanted, kernels = kernel_id(page), psutil.Process(server_pid).children(recursive=True)
    return next(each for each in kernels if wanted in " ".join(each.cmdline()))


class Server:
    """`rulecore serve` on a free port. `address` is what it printed, and `url` has no keys."""

    def __init__(self, data, *options, port=0, command=RULECORE, **environment):
        self.data = Path(data)
        self.data.mkdir(parents=True, exist_ok=True)
        self.log = self.data / "server.log"
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*command, "serve", "--no-browser", f"--port={port}", f"--data={data}", *options],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                cwd=self.data,
                env=os.environ | environment,
            )
        found = re.search(r"http://\S+", self.process.stdout.readline())
        if not found:
            raise RuntimeError(self.log.read_text(encoding="utf-8"))
        self.address = found[0]
        self.port = urlsplit(self.address).port
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.stop()

    def kernels(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def memory(self):
        """The resident bytes of the server and all its kernels."""
        total = 0
        for process in [psutil.Process(self.process.pid), *self.kernels()]:
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total

    def stop(self):
        """As Ctrl-C does."""
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
            self.process.wait(30)
        self.process.stdout.close()


if __name__ == "__main__" and not chromium_on_path():
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
