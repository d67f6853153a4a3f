"""The outbox's statements that run on nearly every move, or on thousands of rows, as plain SQL."""

from collections.abc import Sequence

from django.db import connection

from accounts.sql import execute_for_each, placeholders
from notifications.models import Notice

NOTICE_COLUMNS = (
    *("key", "person_id", "topic", "topic_title", "kind", "title", "line", "path", "mail_path"),
    *("action_label", "action_path", "waiting", "clock_speed", "deadline", "reminders"),
    *("expires_at", "created_at", "is_open", "plan_at", "visited_at"),
    *("topic_title_keys", "title_keys", "line_keys", "action_label_keys", "preface_keys"),
    *("repeats", "repeated_at", "preface"),
)


def close_notices(keys: Sequence[str]) -> None:
    statement = f"""
        UPDATE notifications_notice SET is_open = FALSE, plan_at = NULL
        WHERE is_open AND key IN ({placeholders(keys)})
    """
    if keys:
        with connection.cursor() as cursor:
            cursor.execute(statement, keys)


def insert_notices(notices: Sequence[Notice]) -> None:
    statement = f"""
        INSERT INTO notifications_notice ({", ".join(NOTICE_COLUMNS)})
        VALUES ({placeholders(NOTICE_COLUMNS)})
    """
    execute_for_each(statement, notices, NOTICE_COLUMNS)


def update_notices(notices: Sequence[Notice], columns: Sequence[str]) -> None:
    """`bulk_update` builds an expression for every cell, which takes milliseconds a row."""
    changes = ", ".join(f"{name} = %s" for name in columns)
    statement = f"UPDATE notifications_notice SET {changes} WHERE id = %s"
    execute_for_each(statement, notices, (*columns, "id"))
