"""Where tables are kept, and the keys that open them."""

import os
import secrets
from enum import Enum
from pathlib import Path
from tempfile import NamedTemporaryFile
from urllib.parse import urlencode

from platformdirs import user_data_path

_KEY_BYTES = 16


class Role(Enum):
    GAME_MASTER = "game master"
    PLAYER = "player"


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
        self._draft().replace(self._folder / "join")

    def join_url(self, origin: str) -> str:
        return f"{origin}/play/player?{urlencode({'token': self.token, 'join': self.join_key})}"

    def admits(self, role: Role, key: str) -> bool:
        """Whether this key is good for this role. The game master may also sit as a player."""
        good = [self.gm_key] if role is Role.GAME_MASTER else [self.join_key, self.gm_key]
        return key.isascii() and any(secrets.compare_digest(key, each) for each in good)

    def _key(self, name: str) -> str:
        path = self._folder / name
        if not path.exists():
            self._publish(self._draft(), path)
        return path.read_text("ascii")

    def _draft(self) -> Path:
        """A new key, whole and on disk, under a name that nobody reads."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile("w", encoding="ascii", dir=self._folder, delete=False) as file:
            file.write(secrets.token_urlsafe(_KEY_BYTES))
            file.flush()
            os.fsync(file.fileno())
        return Path(file.name)

    @staticmethod
    def _publish(draft: Path, path: Path) -> None:
        # Linking fails where renaming would overwrite, so of two racing processes the first wins.
        try:
            path.hardlink_to(draft)
        except FileExistsError:
            pass
        finally:
            draft.unlink()
