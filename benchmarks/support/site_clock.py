"""A wall clock for a site's processes alone, which can be stepped for all of them at once.

Run as a module, with the offset's file and then manage.py's arguments, it is such a process.
libfaketime would do the same, but Debian's breaks `time.sleep` when it spares monotonic clocks.
"""

import ctypes
import math
import mmap
import sys
import time
from pathlib import Path

import time_machine

from rentparty.cli import main

HOUR, DAY = 3600, 24 * 3600


class SiteClock:
    def __init__(self, file: Path) -> None:
        file.write_bytes(bytes(ctypes.c_int64()))
        self._shared = _shared_offset(file)
        self._spans = [(0, time.time(), math.inf)]
        self.command = [sys.executable, "-m", __name__, str(file)]

    @property
    def offset(self) -> int:
        return self._shared.value

    def step(self, seconds: int) -> None:
        offset, since, _until = self._spans.pop()
        now = time.time()
        self._spans += [(offset, since, now), (offset + seconds, now, math.inf)]
        self._shared.value += seconds

    def real(self, site_time: float) -> float:
        """The machine's time for one of the site's, by the offset that fits it best."""
        now = time.time()

        def misfit(span: tuple[int, float, float]) -> float:
            offset, since, until = span
            at = site_time - offset
            return max(since - at, at - min(until, now), 0)

        return site_time - min(self._spans, key=misfit)[0]


def _shared_offset(file: Path) -> ctypes.c_int64:
    with file.open("r+b") as opened:
        return ctypes.c_int64.from_buffer(mmap.mmap(opened.fileno(), 0))


def _follow(file: Path) -> None:
    """The offset is read with the time: `shift` would step one process before another.

    `Traveller.time_ns` is undocumented, so the run stops if replacing it no longer works.
    """
    traveller = time_machine.travel(time.time()).start()
    traveller.time_ns = lambda: 0  # type: ignore[method-assign]
    if time.time():
        raise SystemExit("This version of time-machine cannot be made to follow a file.")
    offset, real_ns = _shared_offset(file), time_machine.escape_hatch.time.time_ns
    traveller.time_ns = lambda: real_ns() + offset.value * 10**9  # type: ignore[method-assign]


if __name__ == "__main__":
    _follow(Path(sys.argv.pop(1)))
    main()
