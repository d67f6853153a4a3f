"""The planner's task and the senders', with the queues and the beat that they need."""

from notifications import queues
from notifications.models import Channel

QUEUES = {queues.PLANNER: 1, Channel.PUSH.value: 4, Channel.MAIL.value: 2, Channel.CHAT.value: 2}
SCHEDULE: dict[str, dict[str, object]] = {}
