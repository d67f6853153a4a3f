"""The web side's heartbeat and its check of the public address. A stuck server stops both."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.db import close_old_connections, connection

from games.actions import broadcast, uptime
from rentparty.reachability import Checker

logger = logging.getLogger(__name__)


async def lifespan(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await receive()
    broadcast.send_from(asyncio.get_running_loop())
    chores = {"heartbeat": Heartbeat().beat, "address-check": Checker().check_if_due}
    tasks = [asyncio.create_task(_repeat(name, chore)) for name, chore in chores.items()]
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for task in tasks:
        task.cancel()
    broadcast.send_from(None)
    await send({"type": "lifespan.shutdown.complete"})


class Heartbeat:
    def __init__(self) -> None:
        self._restarted = True

    def beat(self) -> None:
        # Players could not move while the database was away, just as during a restart.
        restarted, self._restarted = self._restarted, True
        asked_at = time.monotonic()
        connection.ensure_connection()
        was_kept_waiting = time.monotonic() - asked_at > uptime.BEAT.total_seconds()
        uptime.beat("web_at", restarted=restarted or was_kept_waiting)
        self._restarted = False


async def _repeat(name: str, chore: Callable[[], None]) -> None:
    def run() -> None:
        try:
            chore()
        except Exception:
            logger.exception("The %s could not be recorded.", name)
        finally:
            close_old_connections()

    with ThreadPoolExecutor(1, name) as thread:
        while True:
            await asyncio.get_running_loop().run_in_executor(thread, run)
            await asyncio.sleep(uptime.BEAT.total_seconds())
