"""Which nudges a table sends, and their words. They are built from the public view alone."""

from games.actions.nudges.game import Post, TableBefore, prepare, renew_tickets
from games.actions.nudges.lobby import (
    lobby_is_closing,
    postpone_lobby,
    someone_joined,
    withdraw_lobby,
)

__all__ = [
    "Post",
    "TableBefore",
    "lobby_is_closing",
    "postpone_lobby",
    "prepare",
    "renew_tickets",
    "someone_joined",
    "withdraw_lobby",
]
