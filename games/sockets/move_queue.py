"""Gathers the moves that arrive while one batch is being played, and plays them as the next.

A move on a quiet server is a batch of one, and waits for nothing.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import NamedTuple

from accounts.errors import UserError
from games.actions import play
from games.actions.access import TableAccess
from games.rulesets.base import RuleViolation
from games.sockets.frames import Frames
from games.sockets.threads import WRITERS, run_in

logger = logging.getLogger(__name__)

LARGEST_BATCH = 16
SLOW_BATCH_SECONDS = 0.1
"""After this long, the next batch starts beside the one that is under way."""


class _QueuedMove(NamedTuple):
    request: play.MoveRequest
    render: Callable[[TableAccess], Frames]
    result: asyncio.Future[Frames | None]


class MoveQueue:
    def __init__(self) -> None:
        self._waiting: list[_QueuedMove] = []
        self._worker: asyncio.Task[None] | None = None

    async def submit(
        self, request: play.MoveRequest, render: Callable[[TableAccess], Frames]
    ) -> Frames | None:
        """None if its batch did not get the move through. Submitting it alone finds out why.

        The caller queues one move at a time for a table.
        """
        result: asyncio.Future[Frames | None] = asyncio.get_running_loop().create_future()
        self._waiting.append(_QueuedMove(request, render, result))
        self._worker = self._worker or asyncio.create_task(self._work())
        return await result

    async def _work(self) -> None:
        try:
            while batch := self._waiting[:LARGEST_BATCH]:
                del self._waiting[:LARGEST_BATCH]
                playing = run_in(WRITERS, partial(_play_and_render, batch))
                playing.add_done_callback(partial(_give_results, batch))
                await asyncio.wait([playing], timeout=SLOW_BATCH_SECONDS)
        finally:
            self._worker = None


@lru_cache(maxsize=1)
def queue_for(loop: asyncio.AbstractEventLoop) -> MoveQueue:
    return MoveQueue()


def _play_and_render(batch: Sequence[_QueuedMove]) -> list[Frames | None]:
    results: list[Frames | None] = [None] * len(batch)
    try:
        played = play.submit_batch([queued.request for queued in batch])
    except (UserError, RuleViolation):
        return results
    except Exception as error:
        logger.warning("A batch of moves will be played singly: %s", type(error).__name__)
        return results
    for index, queued in enumerate(batch):
        if access := played.get(queued.request.table_id):
            # One table's fault must not hold back the others. It recurs when that one is alone.
            with suppress(Exception):
                results[index] = queued.render(access)
    return results


def _give_results(
    batch: Sequence[_QueuedMove], playing: asyncio.Future[list[Frames | None]]
) -> None:
    results = [None] * len(batch) if playing.exception() else playing.result()
    for queued, frames in zip(batch, results, strict=True):
        if not queued.result.cancelled():
            queued.result.set_result(frames)
