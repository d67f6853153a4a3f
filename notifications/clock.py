"""Keeps the times that the outbox stores on one clock, though the machine's may be stepped.

Recording a step moves every stored time. One that was read after the step, and stored before it
was recorded, would move twice, and its nudge would wait for as long as the step.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Concatenate, ParamSpec, TypeAlias, TypeVar

from django.db import transaction
from django.utils import timezone

StepWatcher: TypeAlias = Callable[[], Callable[[], bool]]
"""Records any step of the clock, and gives a test of whether there has been another since."""

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_watchers: set[StepWatcher] = set()


class Stepped(Exception):
    pass


class ClockReading:
    def __init__(self) -> None:
        self._step_tests = [watcher() for watcher in _watchers]
        self.now = timezone.now()

    @contextmanager
    def storing(self) -> Iterator[None]:
        """A transaction that is undone if the clock has been stepped since this reading."""
        with transaction.atomic():
            yield
            if any(check_for_step() for check_for_step in self._step_tests):
                raise Stepped


def register(watcher: StepWatcher) -> None:
    _watchers.add(watcher)


def with_reading(
    work: Callable[Concatenate[ClockReading, Arguments], Result],
) -> Callable[Arguments, Result]:
    """Hands the work a reading of the clock, and starts it again if a step overtakes it."""

    @wraps(work)
    def until_steady(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        while True:
            with suppress(Stepped):
                return work(ClockReading(), *arguments, **options)

    return until_steady
