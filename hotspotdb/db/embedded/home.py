"""Where the embedded server lives, and how to reach it."""

import json
import os
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

from hotspotdb.errors import HotspotError

OWNER = DATABASE = "hotspotdb"
SYSTEM_FOLDER = Path("/var/lib/hotspotdb")


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


@dataclass(frozen=True)
class Credentials:
    port: int
    password: str

    def url(self, database: str = DATABASE) -> str:
        return f"postgresql://{OWNER}:{self.password}@127.0.0.1:{self.port}/{database}"


class Home:
    """The folder that HOTSPOTDB_HOME names, or else the user's data folder."""

    def __init__(self) -> None:
        if sys.platform == "win32":
            raise HotspotError(
                "The embedded server does not run on Windows, since conda-forge has no PostGIS for it. "
                "Run hotspotdb in WSL, or start docker-compose.yml and set HOTSPOTDB_URL."
            )
        self.path = Path(os.environ.get("HOTSPOTDB_HOME") or _default_path()).expanduser().resolve()
        self.server = self.path / "server"
        self.lock_file = self.path / "server.lock"
        self._credentials_file = self.path / "credentials.json"

    @property
    def programs(self) -> Path:
        return self.server.resolve() / "programs"

    @property
    def state(self) -> Path:
        """The one folder that the server's account may write."""
        return self.server.resolve() / "state"

    @property
    def data(self) -> Path:
        return self.state / "data"

    @property
    def log(self) -> Path:
        return self.state / "postgres.log"

    def credentials(self) -> Credentials | None:
        if not self._credentials_file.exists():
            return None
        return Credentials(**json.loads(self._credentials_file.read_text()))

    def save(self, credentials: Credentials) -> None:
        draft = self._credentials_file.with_suffix(".new")
        draft.touch(mode=0o600)
        with draft.open("w") as file:
            json.dump(asdict(credentials), file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self._credentials_file)


def _default_path() -> Path:
    if is_root():
        return SYSTEM_FOLDER / "root"  # the server's account cannot enter /root
    from platformdirs import user_data_path

    return user_data_path("hotspotdb")
