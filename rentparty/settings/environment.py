"""Where settings come from: the environment, `.env`, and keys kept in the data folder."""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import environ
import platformdirs

env = environ.Env()
if Path(".env").is_file():
    env.read_env(".env")

DATA_DIR = Path(env.str("RENTPARTY_DATA", "") or platformdirs.user_data_dir("rentparty"))
DATA_DIR = DATA_DIR.expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)


def kept_secret(name: str, generate: Callable[[], str]) -> str:
    """A key that is made on first start, in a file that only its owner can read."""
    path = DATA_DIR / name
    if not path.exists():
        # Linking a finished file lets processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=DATA_DIR) as draft, suppress(FileExistsError):
            draft.write(generate())
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text().strip()
