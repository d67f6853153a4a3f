"""Each open page holds a file, and so does each connection to the database."""

import errno
import logging
import os
import sys
import time
from contextlib import suppress

logger = logging.getLogger(__name__)

# macOS calls its hard limit infinite, and then refuses all but the smaller of these.
_WANTED = (1_048_576, 65_536, 24_576, 10_240)
REPEAT_SECONDS = 60


def raise_limit() -> None:
    """Most shells allow a process 1,024, but let it ask for far more."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _WANTED:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft == resource.RLIM_INFINITY or soft >= allowed:
            return
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
            return


class Watch:
    """Names the cause, which SQLite reports only as "unable to open database file"."""

    def __init__(self) -> None:
        self._told_at = float("-inf")

    def check(self) -> None:
        try:
            os.close(os.open(os.devnull, os.O_RDONLY))
        except OSError as error:
            is_due = time.monotonic() - self._told_at > REPEAT_SECONDS
            if is_due and error.errno in (errno.EMFILE, errno.ENFILE):
                self._told_at = time.monotonic()
                logger.critical(
                    "The server has run out of open files, so players cannot get in. Raise its"
                    " hard limit: `ulimit -Hn`, or LimitNOFILE under systemd."
                )
