"""Finds the games and seasons whose time has come, with nobody online."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.utils import timezone

from clubs.actions import results, rounds, tables
from clubs.models import ClubGame, Season
from games.actions import clock_steps
from games.actions.deadlines import BATCH, RETRY

logger = logging.getLogger(__name__)

SECONDS_FOR_EACH_KIND = 2


def sweep() -> None:
    """Games come first, so that a round is seated on the latest results."""
    clock_steps.record_if_any()
    _wake_due(ClubGame, _wake_game)
    _wake_due(Season, rounds.wake)


def _wake_game(game_id: int) -> None:
    tables.meet_deadline(game_id)
    results.follow(game_id)


def _wake_due(model: type[ClubGame] | type[Season], wake: Callable[[Any], None]) -> None:
    """One that is broken must not stop the others."""
    stop = time.monotonic() + SECONDS_FOR_EACH_KIND
    due = model.objects.filter(wake_at__lte=timezone.now())
    ids: list[Any] = list(due.order_by("wake_at").values_list("pk", flat=True)[:BATCH])
    for pk in ids:
        try:
            wake(pk)
        except OperationalError:
            logger.exception("%s %s waits for the next sweep.", model.__name__, pk)
        except Exception:
            logger.exception("%s %s could not be woken.", model.__name__, pk)
            model.objects.filter(pk=pk).update(wake_at=timezone.now() + RETRY)
        if time.monotonic() > stop:
            return
