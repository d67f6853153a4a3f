"""How an app that is built on tables hears of them. It adds its hooks in AppConfig.ready."""

from collections.abc import Callable
from dataclasses import dataclass

from games.models import Table


@dataclass(frozen=True)
class TableHooks:
    """Each runs in the transaction that changes the table, and under its lock."""

    stage_changed: Callable[[Table], None]
    """A lobby has closed or reopened, a game has started or ended, or its result has been undone.

    The table's row has yet to be written. No ordinary move calls it.
    """
    rematch_opened: Callable[[Table, Table], None]
    """Takes the finished table, and the new one."""


_hooks: list[TableHooks] = []


def register(hooks: TableHooks) -> None:
    if hooks not in _hooks:
        _hooks.append(hooks)


def stage_changed(table: Table) -> None:
    for hooks in _hooks:
        hooks.stage_changed(table)


def rematch_opened(table: Table, again: Table) -> None:
    for hooks in _hooks:
        hooks.rematch_opened(table, again)
