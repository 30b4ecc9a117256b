"""Files that appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from rulecore.errors import InputError


class StorageError(InputError):
    """The data folder cannot be read or written. What was saved before is as it was."""


@contextmanager
def drafted(path: Path, *, replace: bool = False) -> Iterator[Path]:
    """A private file to fill, which then becomes `path`.

    Without `replace` an existing file stays, so of two racing processes the first wins.
    """
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            draft.touch(mode=0o600)
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            if replace:
                draft.replace(path)
            else:
                with suppress(FileExistsError):
                    path.hardlink_to(draft)
    except OSError as error:
        raise StorageError(f"Nothing was saved in {path.parent}: {error.strerror}.") from error
