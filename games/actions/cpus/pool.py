"""The processes that CPUs think in. In a thread, thinking would slow every move on the server.

The standard pools cannot stop one process that hangs, and leave theirs behind when killed.
"""

import multiprocessing
import os
import signal
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import LifoQueue
from typing import Any

from games.rulesets.base import Situation, Thought
from games.rulesets.registry import RULESETS

SIZE = 4
PATIENCE_SECONDS = 10


class NoThought(Exception):
    pass


class CpuProcess:
    """One process, started when first needed and again after any trouble."""

    def __init__(self) -> None:
        self.running: tuple[BaseProcess, Connection] | None = None

    def think(self, game: str, situation: Situation[Any]) -> Thought:
        if not (self.running and self.running[0].is_alive()):
            self.stop()
        _process, pipe = self.running = self.running or _start()
        try:
            pipe.send((game, situation))
            if not pipe.poll(PATIENCE_SECONDS):
                raise TimeoutError
            answer = pipe.recv()
        except (OSError, EOFError) as error:
            self.stop()
            raise NoThought("The process died, or took too long.") from error
        if not isinstance(answer, Thought):
            raise NoThought(answer)
        return answer

    def stop(self) -> None:
        if self.running:
            (process, pipe), self.running = self.running, None
            pipe.close()
            process.kill()
            process.join()


# Last in, first out, so that a quiet server starts only one.
IDLE: LifoQueue[CpuProcess] = LifoQueue()
for _place in range(SIZE):
    IDLE.put(CpuProcess())


def think(game: str, situation: Situation[Any]) -> Thought:
    thinker = IDLE.get()
    try:
        return thinker.think(game, situation)
    finally:
        IDLE.put(thinker)


def _start() -> tuple[BaseProcess, Connection]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=[theirs], name="thinker", daemon=True)
    process.start()
    theirs.close()
    return process, ours


def _serve(pipe: Connection) -> None:
    """It ends when the pipe closes, however the server went."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):  # Windows has none.
        os.nice(5)
    with suppress(EOFError, OSError):
        while True:
            game, situation = pipe.recv()
            try:
                pipe.send(RULESETS[game].think(situation))
            except Exception:
                pipe.send(traceback.format_exc())
