"""Web Push (RFC 8030, 8291 and 8292)."""

import hashlib
import json
from functools import lru_cache
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone
from py_vapid import Vapid
from pywebpush import WebPusher

from accounts.models import Person
from notifications.models import Delivery, Notice, Status
from notifications.transports import base

# With the title and paths this keeps the plaintext under 3,993 bytes, at 4 bytes a character.
LONGEST_LINE = 400
LONGEST_TTL = 28 * 24 * 3600
TOKEN_SECONDS = 6 * 3600


def send(delivery: Delivery) -> Status:
    notice, device = delivery.notice, delivery.device
    if device is None or notice.person is None or device.person_id != notice.person_id:
        return Status.GONE
    now = timezone.now()
    tag = hashlib.sha256((notice.topic or notice.key).encode()).hexdigest()[:32]
    message = json.dumps(_message(delivery, notice.person, tag), ensure_ascii=False)
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    # pywebpush only encrypts: its own POST follows redirects.
    encrypted = WebPusher({"endpoint": device.endpoint, "keys": keys}).encode(message.encode())
    audience = f"https://{urlsplit(device.endpoint).netloc}"
    base.post(
        device.endpoint,
        settings.PUSH_HOSTS,
        data=encrypted["body"],
        headers={
            "Authorization": _authorization(audience, int(now.timestamp()) // TOKEN_SECONDS),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(min(max(int((notice.expires_at - now).total_seconds()), 1), LONGEST_TTL)),
            "Topic": tag,
            "Urgency": "high" if notice.deadline else "normal",
        },
    )
    return Status.SENT


def _message(delivery: Delivery, person: Person, tag: str) -> dict[str, object]:
    notice = delivery.notice
    lines = [base.one_line(notice.line, LONGEST_LINE)]
    if notice.deadline:
        lines.append(base.deadline_line(base.clock_time(notice.deadline, person.zone)))
    waiting = Notice.objects.still_true(timezone.now()).filter(person=person, waiting=True)
    action = {"label": notice.action_label, "path": notice.action_path}
    return {
        "title": base.heading_of(delivery),
        "body": "\n".join(lines),
        "tag": tag,
        "path": notice.path,
        "action": action if notice.action_path else None,
        "waiting": waiting.values("topic").distinct().count(),
    }


@lru_cache(maxsize=256)
def _authorization(audience: str, period: int) -> str:
    """One token for each push service and period: Apple wants it renewed hourly at most."""
    claims = {"aud": audience, "sub": settings.VAPID_SUBJECT, "exp": (period + 2) * TOKEN_SECONDS}
    signer = Vapid.from_string(settings.VAPID_PRIVATE_KEY)
    # The strict check refuses a subject with a port.
    signer.conf["no-strict"] = True
    return str(signer.sign(claims)["Authorization"])
