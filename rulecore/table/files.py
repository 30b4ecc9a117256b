"""Files that appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from rulecore.errors import InputError


class StorageError(InputError):
    """The data folder cannot be read or written. What was saved before is as it was."""


@contextmanager
def saving_in(folder: Path) -> Iterator[None]:
    """Make a private folder, and explain any failure to write there."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise StorageError(f"Nothing was saved in {folder}: {error.strerror}.") from error


@contextmanager
def drafted(path: Path, *, replace: bool = False) -> Iterator[Path]:
    """A private file to fill, which then becomes `path`.

    Without `replace` an existing file stays, so of two racing processes the first wins.
    """
    with saving_in(path.parent), TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        with FileLock(path.with_name(".lock"), mode=0o600):
            if replace or not path.exists():
                draft.replace(path)
