"""Opens the database for a backup, even on a disk that takes no more writes."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.management.base import CommandError
from django.db import connection

from rentparty import diagnosis


@contextmanager
def readable(scratch: Path) -> Iterator[None]:
    """SQLite cannot read without an index file beside the database, which it may fail to make.

    No server has the database open then, so a copy of it in `scratch` is a whole one.
    """
    try:
        diagnosis.database()
    except CommandError as problem:
        if connection.vendor != "sqlite":
            raise
        with _using_a_copy(scratch, problem):
            yield
    else:
        yield


@contextmanager
def _using_a_copy(scratch: Path, problem: CommandError) -> Iterator[None]:
    original = connection.settings_dict["NAME"]
    with tempfile.TemporaryDirectory(dir=scratch, prefix=".draft-") as folder:
        copy = Path(folder) / "copy.sqlite3"
        connection.close()
        connection.settings_dict["NAME"] = copy
        try:
            try:
                shutil.copyfile(original, copy)
                with suppress(FileNotFoundError):  # After a crash, the last moves are in the log.
                    shutil.copyfile(f"{original}-wal", f"{copy}-wal")
                diagnosis.database()
            except CommandError:
                raise problem from None
            except OSError as error:
                raise CommandError(f"{original} cannot be copied: {error}.") from None
            yield
        finally:
            connection.close()
            connection.settings_dict["NAME"] = original
