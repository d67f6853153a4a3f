"""Gathers the moves that arrive while one batch is being played, and plays them as the next.

A move on a quiet server is a batch of one, and waits for nothing.
"""

import asyncio
import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field

from accounts.errors import UserError
from games.actions import play
from games.actions.access import TableAccess
from games.rulesets.base import RuleViolation
from games.sockets.frames import Frames
from games.sockets.threads import WRITERS, release_connection, run_in

logger = logging.getLogger(__name__)

LARGEST_BATCH = 16
LONGEST_WAIT_SECONDS = 0.1
"""A move that has waited this long for a slow batch starts another beside it."""


@dataclass(eq=False)
class _QueuedMove:
    request: play.MoveRequest
    render: Callable[[TableAccess], Frames]
    result: Future[Frames | None] = field(default_factory=Future)


class MoveQueue:
    def __init__(self) -> None:
        self._waiting: list[_QueuedMove] = []
        self._workers = 0
        self._lock = threading.Lock()

    async def submit(
        self, request: play.MoveRequest, render: Callable[[TableAccess], Frames]
    ) -> Frames | None:
        """None if its batch did not get the move through. Submitting it alone finds out why.

        The caller queues one move at a time for a table.
        """
        move = _QueuedMove(request, render)
        move.result.set_running_or_notify_cancel()  # Once queued, it cannot be taken back.
        with self._lock:
            self._waiting.append(move)
            is_idle = not self._workers
        if is_idle:
            self._start_worker_for(move)
        loop = asyncio.get_running_loop()
        timer = loop.call_later(LONGEST_WAIT_SECONDS, self._start_worker_for, move)
        try:
            return await asyncio.wrap_future(move.result)
        finally:
            timer.cancel()

    def _start_worker_for(self, move: _QueuedMove) -> None:
        with self._lock:
            if move in self._waiting:
                self._workers += 1
                run_in(WRITERS, self._work)

    def _work(self) -> None:
        """It keeps its thread and its connection for as long as moves keep coming."""
        while batch := self._next_batch():
            for move, frames in zip(batch, _play_and_render(batch), strict=True):
                move.result.set_result(frames)

    def _next_batch(self) -> list[_QueuedMove]:
        with self._lock:
            batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
            if not batch:
                self._workers -= 1
        return batch


def _play_and_render(batch: Sequence[_QueuedMove]) -> list[Frames | None]:
    results: list[Frames | None] = [None] * len(batch)
    try:
        played = play.submit_batch([move.request for move in batch])
    except (UserError, RuleViolation):
        return results
    except Exception as error:
        logger.warning("A batch of moves will be played singly: %s", type(error).__name__)
        release_connection()  # It may be broken.
        return results
    for index, move in enumerate(batch):
        if access := played.get(move.request.table_id):
            # One table's fault must not hold back the others. It recurs when that one is alone.
            with suppress(Exception):
                results[index] = move.render(access)
    return results
