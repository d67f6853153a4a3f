"""Which nudges a table sends, and their words. None holds a secret of another seat."""

from games.actions.nudges.game import (
    OutboxChanges,
    TableBefore,
    outbox_changes,
    renew_tickets,
    reword,
    withdraw_game,
)
from games.actions.nudges.lobby import (
    lobby_has_closed,
    lobby_is_closing,
    postpone_lobby,
    someone_declined,
    someone_is_invited,
    someone_joined,
    someone_was_removed,
    withdraw_closing,
    withdraw_invitations,
    withdraw_lobby,
)
from games.actions.nudges.seat_news import seat_was_taken, withdraw_seat

__all__ = [
    "OutboxChanges",
    "TableBefore",
    "lobby_has_closed",
    "lobby_is_closing",
    "outbox_changes",
    "postpone_lobby",
    "renew_tickets",
    "reword",
    "seat_was_taken",
    "someone_declined",
    "someone_is_invited",
    "someone_joined",
    "someone_was_removed",
    "withdraw_closing",
    "withdraw_game",
    "withdraw_invitations",
    "withdraw_lobby",
    "withdraw_seat",
]
