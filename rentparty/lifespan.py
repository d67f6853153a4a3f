"""The web side's heartbeat. It runs on the server's loop, so a stuck server stops beating."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.db import close_old_connections

from games.actions import uptime

logger = logging.getLogger(__name__)


async def lifespan(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await receive()
    heart = asyncio.create_task(_keep_beating())
    await send({"type": "lifespan.startup.complete"})
    await receive()
    heart.cancel()
    await send({"type": "lifespan.shutdown.complete"})


async def _keep_beating() -> None:
    loop, restarted = asyncio.get_running_loop(), True
    with ThreadPoolExecutor(1, "heartbeat") as thread:
        while True:
            await loop.run_in_executor(thread, _beat, restarted)
            restarted = False
            await asyncio.sleep(uptime.BEAT.total_seconds())


def _beat(restarted: bool) -> None:
    try:
        uptime.beat("web_at", restarted=restarted)
    except Exception as error:
        logger.warning("The heartbeat could not be recorded: %r", error)
    finally:
        close_old_connections()
