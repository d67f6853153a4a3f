from games.models.event import Event
from games.models.receipt import Receipt
from games.models.seat import TOKENS, Exclusion, Seat, Watcher
from games.models.table import Table
from games.models.uptime import Outage, Pulse

__all__ = [
    "TOKENS",
    "Event",
    "Exclusion",
    "Outage",
    "Pulse",
    "Receipt",
    "Seat",
    "Table",
    "Watcher",
]
