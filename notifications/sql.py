"""The two statements that nearly every move runs on the outbox, as plain SQL for their speed."""

from collections.abc import Sequence

from django.db import connection

from accounts.sql import parameters
from notifications.models import Notice

NOTICE_COLUMNS = (
    *("key", "person_id", "topic", "topic_title", "kind", "title", "line", "path", "mail_path"),
    *("action_label", "action_path", "waiting", "clock_speed", "deadline", "reminders"),
    *("expires_at", "created_at", "is_open", "plan_at", "visited_at"),
)
_INSERT_NOTICE = f"""
    INSERT INTO notifications_notice ({", ".join(NOTICE_COLUMNS)})
    VALUES ({", ".join(["%s"] * len(NOTICE_COLUMNS))})
"""
_CLOSE_NOTICES = """
    UPDATE notifications_notice SET is_open = FALSE, plan_at = NULL WHERE is_open AND key IN ({})
"""


def close_notices(keys: Sequence[str]) -> None:
    if keys:
        with connection.cursor() as cursor:
            cursor.execute(_CLOSE_NOTICES.format(", ".join(["%s"] * len(keys))), keys)


def insert_notices(notices: Sequence[Notice]) -> None:
    with connection.cursor() as cursor:
        for notice in notices:
            cursor.execute(_INSERT_NOTICE, parameters(notice, NOTICE_COLUMNS))
