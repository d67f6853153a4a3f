"""Which nudges a table sends, and their words. They are built from the public view alone."""

from games.actions.nudges.game import TableBefore, renew_tickets, update_outbox
from games.actions.nudges.lobby import (
    lobby_is_closing,
    postpone_lobby,
    someone_joined,
    withdraw_lobby,
)

__all__ = [
    "TableBefore",
    "lobby_is_closing",
    "postpone_lobby",
    "renew_tickets",
    "someone_joined",
    "update_outbox",
    "withdraw_lobby",
]
