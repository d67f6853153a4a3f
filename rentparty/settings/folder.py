"""The data folder, and the keys that are kept in it."""

import os
import secrets
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs
from cryptography.hazmat.primitives.asymmetric import ec
from py_vapid import Vapid
from py_vapid.utils import b64urlencode

from rentparty.settings.environment import refuse, text


class Key(NamedTuple):
    file: str
    generate: Callable[[], str]
    is_sound: Callable[[str], bool]
    shape: str


def _new_vapid_key() -> str:
    number = ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value
    return str(b64urlencode(number.to_bytes(32)))


def _is_vapid_key(key: str) -> bool:
    try:
        return len(key) >= 43 and isinstance(Vapid.from_string(key).public_key.curve, ec.SECP256R1)
    except Exception:  # The library lets each of its parsers' own errors through.
        return False


KEYS = {
    "SECRET_KEY": Key(
        "secret_key",
        lambda: secrets.token_hex(32),
        lambda key: len(key) >= 50 and len(set(key)) >= 5 and key.isprintable(),
        "50 or more random characters",
    ),
    "VAPID_PRIVATE_KEY": Key(
        "vapid_key", _new_vapid_key, _is_vapid_key, "a P-256 private key in URL-safe base64"
    ),
}


@contextmanager
def _usable(setting: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        refuse(f"{setting} must lead to a place that this user can write to: {error}.")


with _usable("RENTPARTY_DATA"):
    _given = os.path.expanduser(text("RENTPARTY_DATA"))  # noqa: PTH111 (Path's raises for ~nobody)
    DATA_DIR = Path(_given or platformdirs.user_data_dir("rentparty")).resolve()
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)


def require_writable() -> None:
    with _usable("RENTPARTY_DATA"):
        tempfile.TemporaryFile(dir=DATA_DIR).close()


@contextmanager
def drafted(content: str) -> Iterator[Path]:
    """A finished, private file in the data folder, ready to be linked or moved into place."""
    descriptor, name = tempfile.mkstemp(dir=DATA_DIR, prefix=".draft-")
    try:
        with os.fdopen(descriptor, "w") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def kept_key(setting: str) -> str:
    """The setting, or else a key that is made on first start and kept in a private file."""
    key = KEYS[setting]
    source, value = setting, text(setting)
    if not value:
        path = DATA_DIR / key.file
        with _usable("RENTPARTY_DATA"):
            if not path.exists():
                # Linking a finished file lets processes that start together agree on one key.
                with drafted(key.generate()) as draft, suppress(FileExistsError):
                    path.hardlink_to(draft)
            _make_private(path)
            source, value = f"{setting}, in {path},", path.read_text(errors="replace").strip()
    if not key.is_sound(value):
        refuse(f"{source} must be {key.shape}.")
    return value


def private_database(path: Path, setting: str) -> Path:
    """SQLite gives its journals the rights of the database, so those are set before it opens."""
    with _usable(setting):
        with suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)
        if not path.is_file():
            refuse(f"{setting} must lead to a SQLite file, and {path} is not a file.")
        for suffix in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                _make_private(path.with_name(path.name + suffix))
    return path


def _make_private(path: Path) -> None:
    # A file that cannot be changed can still be backed up.
    if path.stat().st_mode & 0o077 and os.access(path, os.W_OK):
        path.chmod(0o600)
