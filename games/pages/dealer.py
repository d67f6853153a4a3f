"""Gathers the moves that come in while one batch is being played, and plays them as the next.

A move on a quiet server is a batch of one, and waits for nothing.
"""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeAlias
from uuid import UUID

from games.actions import batch
from games.actions.access import TableAccess
from games.pages.feed import Update
from games.pages.threads import DEALER, WRITERS, release_connection, run

LARGEST_BATCH = 16
PATIENCE_SECONDS = 0.1
"""After this long, the next batch starts beside one that is held up."""


class Played(NamedTuple):
    update: Update | None
    """None if the move was committed, but could not be drawn."""


class _Wish(NamedTuple):
    move: Callable[[], TableAccess | None]
    render: Callable[[TableAccess | None], Update]
    outcome: asyncio.Future[Played | None]


_Outcomes: TypeAlias = dict[UUID, Played]


class _Dealer:
    def __init__(self) -> None:
        self._waiting: dict[UUID, _Wish] = {}
        self._dealing: asyncio.Task[None] | None = None
        self._in_hand: asyncio.Future[Any] | None = None

    def take(self, table_id: UUID, wish: _Wish) -> None:
        if self._waiting.setdefault(table_id, wish) is not wish:
            wish.outcome.set_result(None)
        self._dealing = self._dealing or asyncio.create_task(self._deal())

    async def _deal(self) -> None:
        try:
            while first := list(self._waiting)[:LARGEST_BATCH]:
                wishes = {table_id: self._waiting.pop(table_id) for table_id in first}
                playing = self._start(partial(_play, wishes))
                playing.add_done_callback(partial(_settle, wishes))
                await asyncio.wait([playing], timeout=PATIENCE_SECONDS)
        finally:
            self._dealing = None
            DEALER.submit(release_connection)

    def _start(self, work: Callable[[], _Outcomes]) -> asyncio.Future[_Outcomes]:
        """The dealer's own thread keeps its connection from one batch to the next."""
        if self._in_hand and not self._in_hand.done():
            return run(WRITERS, work)
        self._in_hand = asyncio.get_running_loop().run_in_executor(DEALER, work)
        return self._in_hand


@lru_cache(maxsize=1)
def _dealer_on(loop: asyncio.AbstractEventLoop) -> _Dealer:
    return _Dealer()


async def play(
    table_id: UUID,
    move: Callable[[], TableAccess | None],
    render: Callable[[TableAccess | None], Update],
) -> Played | None:
    """None if the move was not made, and should be tried alone."""
    loop = asyncio.get_running_loop()
    wish = _Wish(move, render, loop.create_future())
    _dealer_on(loop).take(table_id, wish)
    return await wish.outcome


def _play(wishes: Mapping[UUID, _Wish]) -> _Outcomes:
    def render(table_id: UUID, access: TableAccess | None) -> Played:
        # The fault may be another table's. If not, it shows when this one is drawn again.
        with suppress(Exception):
            return Played(wishes[table_id].render(access))
        return Played(None)

    return batch.attempt({table_id: wish.move for table_id, wish in wishes.items()}, render)


def _settle(wishes: Mapping[UUID, _Wish], played: asyncio.Future[_Outcomes]) -> None:
    for table_id, wish in wishes.items():
        with suppress(asyncio.InvalidStateError):  # The server is stopping.
            if error := played.exception():
                wish.outcome.set_exception(error)
            else:
                wish.outcome.set_result(played.result().get(table_id))
