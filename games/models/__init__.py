from games.models.chat import Bookmark, Chat, Message
from games.models.event import Event
from games.models.invitation import Invitation
from games.models.moderation import Intervention, Report
from games.models.receipt import Receipt
from games.models.result import Result
from games.models.seat import Exclusion, FormerHolder, Seat, Watcher
from games.models.share import Share
from games.models.table import Table
from games.models.uptime import Outage, Pulse

__all__ = [
    "Bookmark",
    "Chat",
    "Event",
    "Exclusion",
    "FormerHolder",
    "Intervention",
    "Invitation",
    "Message",
    "Outage",
    "Pulse",
    "Receipt",
    "Report",
    "Result",
    "Seat",
    "Share",
    "Table",
    "Watcher",
]
