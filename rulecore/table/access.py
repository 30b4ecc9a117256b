"""Where tables are kept, and the keys that open them."""

import os
import re
import secrets
from enum import Enum
from pathlib import Path
from urllib.parse import urlencode

from platformdirs import user_data_path

from rulecore.errors import InputError
from rulecore.table.files import StorageError, drafted

_KEY_BYTES = 16
_KEY = re.compile(rb"[\w-]{22,}")


class Role(Enum):
    GAME_MASTER = "game master"
    PLAYER = "player"


class NotAllowedError(InputError):
    """The key is not good for this."""


def data_folder() -> Path:
    """The folder named by `RULECORE_DATA`, or else the user's own data folder."""
    return Path(os.environ.get("RULECORE_DATA") or user_data_path("short-fuse", appauthor=False))


class Access:
    """A data folder's keys. Each is a file that only its owner can read, made when first needed.

    Every use reads the file, so that all processes see a renewal at once.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "keys"

    @property
    def token(self) -> str:
        """Lets a browser on the network reach the server at all."""
        return self._key("token")

    @property
    def gm_key(self) -> str:
        return self._key("game-master")

    @property
    def join_key(self) -> str:
        return self._key("join")

    def renew_join_key(self) -> None:
        """Shut out everyone who holds the present join link."""
        self._make("join", replace=True)

    def join_url(self, origin: str) -> str:
        return f"{origin}/play/player?{urlencode({'token': self.token, 'join': self.join_key})}"

    def admits(self, role: Role, key: str) -> bool:
        """Whether this key is good for this role. The game master may also sit as a player."""
        good = [self.gm_key] if role is Role.GAME_MASTER else [self.join_key, self.gm_key]
        return key.isascii() and any(secrets.compare_digest(key, each) for each in good)

    def _key(self, name: str) -> str:
        path = self._folder / name
        if not path.exists():
            self._make(name, replace=False)
        key = path.read_bytes()
        if not _KEY.fullmatch(key):  # An empty token would let everyone in.
            raise StorageError(f"The key in {path} is damaged. Delete it to get a new one.")
        return key.decode()

    def _make(self, name: str, *, replace: bool) -> None:
        with drafted(self._folder / name, replace=replace) as draft:
            draft.write_text(secrets.token_urlsafe(_KEY_BYTES), "ascii")
