"""The web side's heartbeat. It runs on the server's loop, so a stuck server stops beating."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.db import close_old_connections, connection

from games.actions import broadcast, uptime

logger = logging.getLogger(__name__)


async def lifespan(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await receive()
    broadcast.send_from(asyncio.get_running_loop())
    heart = asyncio.create_task(_keep_beating())
    await send({"type": "lifespan.startup.complete"})
    await receive()
    heart.cancel()
    broadcast.send_from(None)
    await send({"type": "lifespan.shutdown.complete"})


async def _keep_beating() -> None:
    loop, restarted = asyncio.get_running_loop(), True
    with ThreadPoolExecutor(1, "heartbeat") as thread:
        while True:
            # Players could not move while the database was away, just as during a restart.
            restarted = not await loop.run_in_executor(thread, _beat, restarted)
            await asyncio.sleep(uptime.BEAT.total_seconds())


def _beat(restarted: bool) -> bool:
    try:
        asked_at = time.monotonic()
        connection.ensure_connection()
        was_kept_waiting = time.monotonic() - asked_at > uptime.BEAT.total_seconds()
        uptime.beat("web_at", restarted=restarted or was_kept_waiting)
    except Exception:
        logger.exception("The heartbeat could not be recorded.")
        return False
    finally:
        close_old_connections()
    return True
