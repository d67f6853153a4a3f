"""Gathers the moves that come in while one batch is being played, and plays them as the next.

A move on a quiet server is a batch of one, and waits for nothing.
"""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from uuid import UUID
from weakref import WeakKeyDictionary

from games.actions import batch
from games.actions.access import Place
from games.pages.feed import Update
from games.pages.threads import DEALERS, run

LARGEST_BATCH = 16
PATIENCE_SECONDS = 0.1
"""After this long, the next batch starts beside one that is held up."""


class _Wish(NamedTuple):
    move: Callable[[], Place | None]
    draw: Callable[[Place | None], Update]
    outcome: asyncio.Future[Update | None]


class _Dealer:
    def __init__(self) -> None:
        self._waiting: dict[UUID, _Wish] = {}
        self._dealing: asyncio.Task[None] | None = None

    def take(self, table_id: UUID, wish: _Wish) -> None:
        if self._waiting.setdefault(table_id, wish) is not wish:
            wish.outcome.set_result(None)
        self._dealing = self._dealing or asyncio.create_task(self._deal())

    async def _deal(self) -> None:
        try:
            while first := list(self._waiting)[:LARGEST_BATCH]:
                wishes = {table_id: self._waiting.pop(table_id) for table_id in first}
                playing = run(DEALERS, partial(_play, wishes))
                waiting = asyncio.wait([playing], timeout=PATIENCE_SECONDS)
                playing.add_done_callback(partial(_settle, wishes))
                await waiting
        finally:
            self._dealing = None


_dealers: WeakKeyDictionary[asyncio.AbstractEventLoop, _Dealer] = WeakKeyDictionary()


async def play(
    table_id: UUID, move: Callable[[], Place | None], draw: Callable[[Place | None], Update]
) -> Update | None:
    """The committed move as drawn. None if it was not made, and should be tried alone."""
    loop = asyncio.get_running_loop()
    wish = _Wish(move, draw, loop.create_future())
    _dealers.setdefault(loop, _Dealer()).take(table_id, wish)
    return await wish.outcome


def _play(wishes: Mapping[UUID, _Wish]) -> dict[UUID, Update | Exception]:
    drawn: dict[UUID, Update | Exception] = {}

    def draw_ahead(places: Mapping[UUID, Place | None]) -> None:
        for table_id, place in places.items():
            # The end of a game is slow to draw, and leaves its recap in the cache.
            if place and place.table.is_running:
                drawn[table_id] = wishes[table_id].draw(place)

    places = batch.attempt({table_id: wish.move for table_id, wish in wishes.items()}, draw_ahead)
    for table_id in places.keys() - drawn.keys():
        try:
            drawn[table_id] = wishes[table_id].draw(places[table_id])
        except Exception as error:
            drawn[table_id] = error
    return {table_id: drawn[table_id] for table_id in places}


def _settle(
    wishes: Mapping[UUID, _Wish], played: asyncio.Future[dict[UUID, Update | Exception]]
) -> None:
    for table_id, wish in wishes.items():
        outcome = played.exception() or played.result().get(table_id)
        with suppress(asyncio.InvalidStateError):  # The server is stopping.
            if isinstance(outcome, BaseException):
                wish.outcome.set_exception(outcome)
            else:
                wish.outcome.set_result(outcome)
