"""Opens the user's own copy of the book in JupyterLab."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from jupyterlab.labapp import LabApp

from rulecore.app.kernels import ThisPython
from rulecore.book import the_book


def copy_book(folder: Path) -> None:
    """Add the book's files to a folder. Any that are there may be edited, so they are kept."""

    def copy_if_missing(source: str, target: str) -> None:
        if not Path(target).exists():
            shutil.copyfile(source, target)

    shutil.copytree(the_book().folder, folder, copy_function=copy_if_missing, dirs_exist_ok=True)


def open_lab(data: Path, options: Iterable[str]) -> None:
    folder = data.resolve() / "book"
    copy_book(folder)
    os.environ["RULECORE_DATA"] = str(data.resolve())
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder}",
            f"--ServerApp.kernel_spec_manager_class={ThisPython.__module__}.{ThisPython.__name__}",
            "--LabApp.default_url=/lab/tree/index.ipynb",
            # JupyterLab would otherwise ask outside hosts for news, updates and extensions.
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            *options,
        ]
    )
