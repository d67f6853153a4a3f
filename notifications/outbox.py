"""What the rest of the site calls. Posting and withdrawing join the caller's transaction."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import (
    Case,
    Count,
    Exists,
    F,
    JSONField,
    Min,
    OuterRef,
    Q,
    QuerySet,
    TextField,
    Value,
    When,
)
from django.utils import timezone

from notifications import queues, sql
from notifications.channels import registry
from notifications.models import (
    WORDED,
    ChannelFault,
    Delivery,
    Kind,
    Notice,
    Status,
    worded,
)
from notifications.presence import note_looking, note_opened
from notifications.sentences import Words, in_english, rewritten

__all__ = [
    "Action",
    "Backlog",
    "Kind",
    "Nudge",
    "backlog",
    "note_looking",
    "note_opened",
    "post",
    "postpone",
    "readdress",
    "reconsider",
    "relink",
    "rename",
    "reschedule",
    "reword",
    "rewrite",
    "shift_times",
    "withdraw",
    "withdraw_topic",
]

NEWS_LIFE = timedelta(days=2)


class Action(NamedTuple):
    """A notification's button. The service worker POSTs to `path`, with no cookie or CSRF token.

    A 2xx answer may be JSON with a `message` to show. Any other answer opens the nudge's page.
    """

    label: Words
    path: str


@dataclass(frozen=True, kw_only=True)
class Nudge:
    key: str
    """Posting replaces the last notice with this key."""
    person_id: int | None
    """None is the topic's group chat."""
    kind: Kind
    title: Words
    line: Words
    """The decision and its context. The deadline is added on sending, in the reader's zone."""
    path: str
    topic: str = ""
    """A table's id. It threads mail, and has one notification, one mute and one webhook."""
    topic_title: Words = ""
    mail_path: str = ""
    """Takes the place of `path` in email alone, so it may work without a sign-in."""
    deadline: datetime | None = None
    reminders: Sequence[datetime] = ()
    expires_at: datetime | None = None
    """Never sent after this. By default the deadline, or two days on when there is none."""
    not_before: datetime | None = None
    """For news that a later nudge may well replace."""
    action: Action | None = None
    waiting: bool = False
    """The topic waits on its reader: it counts toward the badge, and a visit doesn't settle it."""
    clock_speed: float = 1
    """Divides every delay. Any speed but 1 ignores quiet hours."""


def post(
    nudges: Iterable[Nudge], *, withdrawing: Iterable[str] = (), now: datetime | None = None
) -> None:
    """`now` is when the nudges were written, in case the clock has been stepped since."""
    now = now or timezone.now()
    notices = {nudge.key: _notice(nudge, now) for nudge in nudges}
    with transaction.atomic(savepoint=False):
        sql.close_notices([*notices, *withdrawing])
        sql.insert_notices(list(notices.values()))
    if notices:
        transaction.on_commit(queues.wake_planner)


def withdraw(keys: Iterable[str]) -> None:
    post((), withdrawing=keys)


def withdraw_topic(topic: str, keys_from: str = "") -> None:
    """All of its notices, or those whose keys begin like that."""
    notices = Notice.objects.filter(is_open=True, topic=topic, key__startswith=keys_from)
    notices.update(is_open=False, plan_at=None)


def postpone(key: str, deadline: datetime, reminders: Sequence[datetime]) -> None:
    """Keeps a notice true when its deadline moves. Only what had expired unsent goes out anew."""
    now = timezone.now()
    for notice in Notice.objects.filter(key=key, is_open=True):
        planned_until = min(notice.plan_at or now, now).timestamp()
        given = [time for time in notice.reminders if time < planned_until]
        Notice.objects.filter(pk=notice.pk).update(
            deadline=deadline,
            expires_at=deadline if notice.expires_at == notice.deadline else notice.expires_at,
            reminders=given + _to_come(reminders, now),
            plan_at=now,
        )


def reschedule(keys: Sequence[str], not_before: datetime) -> None:
    """Gives news another `not_before`, unless its last one has come."""
    unsent = Notice.objects.filter(key__in=keys, is_open=True, plan_at__gt=timezone.now())
    unsent.update(plan_at=not_before)


def shift_times(step: timedelta) -> None:
    """The clock has been stepped, and all that is still to be sent or shown moves with it."""
    names = ("created_at", "deadline", "expires_at", "plan_at", "repeated_at")
    times = {name: F(name) + step for name in names}
    on_old_clock = timezone.now() - step
    # One that was posted since the step is on the new clock already.
    older = Notice.objects.filter(created_at__lt=on_old_clock + abs(step) / 2)
    older.still_true(on_old_clock).update(**times)
    Delivery.objects.filter(due_at__isnull=False).update(due_at=F("due_at") + step)
    ChannelFault.objects.update(since=F("since") + step, last_at=F("last_at") + step)


def relink(key: str, mail_path: str, action_path: str) -> None:
    """Replaces the links of a notice that has them, for whatever is yet to be sent."""
    notice = Notice.objects.filter(key=key, is_open=True)
    notice.exclude(mail_path="").update(mail_path=mail_path)
    notice.exclude(action_path="").update(action_path=action_path)


def reword(nudge: Nudge) -> None:
    """Corrects an open notice for whatever is yet to be sent, and sends nothing anew."""
    words, line = _rest_of_words(nudge), worded(line=nudge.line)
    # News that leads the line stays for as long as the rest is true.
    is_still_true = Q(line__endswith=line["line"])
    for name, field in ("line", TextField()), ("line_keys", JSONField()):
        new = Value(None) if line[name] is None else Value(line[name], field)
        words[name] = Case(When(is_still_true, then=name), default=new, output_field=field)
    same = {name: words[name] for name in ("title", "action_label", "action_path")}
    notice = Notice.objects.filter(key=nudge.key, is_open=True)
    notice.exclude(is_still_true, **same).update(**words)


def rename(name: str, replacements: Mapping[str, Words]) -> None:
    """Takes a name out of notices, old ones too. Each topic has its own replacement for it."""
    whole_name = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")

    def change(topic: str, text: str) -> Words:
        new = replacements[topic]
        return new if text == name else in_english(new).join(whole_name.split(text))

    rewrite(Notice.objects.filter(topic__in=replacements), change, WORDED)


def rewrite(
    notices: QuerySet[Notice], change: Callable[[str, str], Words], fields: Sequence[str]
) -> None:
    """`change` gets a topic and each name or typed text, or all the text of a plain notice."""
    columns = [*fields, *(f"{field}_keys" for field in fields)]
    changed = []
    for row in map(dict, notices.values("pk", "topic", *columns)):
        put = partial(rewritten, change=partial(change, str(row.pop("topic"))))
        words = {field: put(row[f"{field}_keys"] or row[field]) for field in fields}
        new = row | worded(**words)
        if new != row:
            changed.append(Notice(**new))
    sql.update_notices(changed, columns)


@transaction.atomic
def readdress(channel: str, **which: Any) -> None:
    """Open decisions go to a channel's new address, even if they went to the old one."""
    notices = Notice.objects.still_true(timezone.now()).filter(**which)
    deliveries = Delivery.objects.filter(notice__in=notices, channel=channel)
    deliveries.filter(due_at=None).update(is_superseded=True)
    deliveries.filter(status=Status.RETRYING).update(due_at=timezone.now())
    reconsider(**which)


@transaction.atomic
def reconsider(**which: Any) -> None:
    """Plans open decisions and held news again, after a change in where or when they may go."""
    now = timezone.now()
    is_held = Exists(Delivery.objects.filter(notice=OuterRef("pk"), status=Status.HELD))
    is_decision = Q(waiting=True) | Q(deadline__isnull=False)
    notices = Notice.objects.still_true(now).filter(is_decision | Q(is_held))
    # Waiting for one that a move holds, while holding another that it wants, would deadlock.
    free = notices.filter(**which).select_for_update(skip_locked=True)
    Notice.objects.filter(pk__in=list(free.values_list("pk", flat=True))).update(plan_at=now)
    transaction.on_commit(queues.wake_planner)


def _notice(nudge: Nudge, now: datetime) -> Notice:
    return Notice(
        **worded(topic_title=nudge.topic_title, line=nudge.line),
        **_rest_of_words(nudge),
        key=nudge.key,
        person_id=nudge.person_id,
        topic=nudge.topic,
        kind=nudge.kind,
        path=nudge.path,
        mail_path=nudge.mail_path,
        waiting=nudge.waiting,
        clock_speed=nudge.clock_speed,
        deadline=nudge.deadline,
        reminders=_to_come(nudge.reminders, now),
        expires_at=nudge.expires_at or nudge.deadline or now + NEWS_LIFE,
        created_at=now,
        plan_at=nudge.not_before or now,
    )


def _rest_of_words(nudge: Nudge) -> dict[str, Any]:
    action = nudge.action or Action("", "")
    return worded(title=nudge.title, action_label=action.label) | {"action_path": action.path}


def _to_come(times: Sequence[datetime], now: datetime) -> list[float]:
    return sorted(time.timestamp() for time in times if time > now)


class Backlog(NamedTuple):
    due: int
    late_seconds: float


def backlog() -> dict[str, Backlog]:
    """What is due and not yet taken by a worker: "unplanned" notices, then each channel."""
    now = timezone.now()
    found = {
        "unplanned": Notice.objects.filter(plan_at__lte=now).aggregate(
            due=Count("pk"), oldest=Min("plan_at")
        )
    }
    for channel in registry.channels():
        found[channel] = Delivery.objects.filter(channel=channel, due_at__lte=now).aggregate(
            due=Count("pk"), oldest=Min("due_at")
        )
    return {
        name: Backlog(row["due"], (now - (row["oldest"] or now)).total_seconds())
        for name, row in found.items()
    }
