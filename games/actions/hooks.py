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


CodeReader = Callable[[str, str], str | None]
"""From what was typed in the box for a room code, and the caller's network address, to a path.

It gives None for what is not its kind of code, and raises UserError for one that is wrong.
"""

_code_readers: list[CodeReader] = []


def register_code_reader(reader: CodeReader) -> None:
    if reader not in _code_readers:
        _code_readers.append(reader)


def path_for_code(typed: str, address: str) -> str | None:
    return next(filter(None, (read(typed, address) for read in _code_readers)), None)


def stage_changed(table: Table) -> None:
    for hooks in _hooks:
        hooks.stage_changed(table)


def rematch_opened(table: Table, again: Table) -> None:
    for hooks in _hooks:
        hooks.rematch_opened(table, again)
