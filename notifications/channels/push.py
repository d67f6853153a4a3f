"""Web Push (RFC 8030, 8291 and 8292)."""

import hashlib
import json
from functools import lru_cache
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from py_vapid import Vapid
from pywebpush import WebPusher

from accounts.models import Person
from notifications import trouble
from notifications.channels import http, wording
from notifications.channels.base import Channel
from notifications.models import Delivery, Device, Kind, Notice, Status

# With the title and paths this keeps the plaintext under 3,993 bytes, at 4 bytes a character.
LONGEST_LINE = 400
LONGEST_TTL = 28 * 24 * 3600
TOKEN_SECONDS = 6 * 3600


class Push(Channel):
    key = "push"
    label = gettext_lazy("Notification")
    threads = 4
    settings_column = gettext_lazy("Notify")
    settings_template = "notifications/_push_settings.html"

    def deliveries(self, notice: Notice) -> list[Delivery]:
        if notice.person is None or notice.kind == Kind.MODERATION:
            return []
        devices = Device.objects.working().filter(person=notice.person)
        return [Delivery(device=device, device_label=device.label) for device in devices]

    def reaches(self) -> Q:
        return Q(Exists(Device.objects.working().filter(person=OuterRef("pk"))))

    def send(self, delivery: Delivery) -> Status:
        notice, device = delivery.notice, delivery.device
        if device is None or notice.person is None or device.person_id != notice.person_id:
            return Status.GONE
        now = timezone.now()
        tag = hashlib.sha256((notice.topic or notice.key).encode()).hexdigest()[:32]
        message = json.dumps(_message(delivery, notice.person, tag), ensure_ascii=False)
        keys = {"p256dh": device.p256dh, "auth": device.auth}
        # pywebpush is used only to encrypt, because its own POST follows redirects.
        encrypted = WebPusher({"endpoint": device.endpoint, "keys": keys}).encode(message.encode())
        audience = f"https://{urlsplit(device.endpoint).netloc}"
        http.post(
            device.endpoint,
            settings.PUSH_HOSTS,
            data=encrypted["body"],
            headers={
                "Authorization": _authorization(audience, int(now.timestamp()) // TOKEN_SECONDS),
                "Content-Encoding": "aes128gcm",
                "Content-Type": "application/octet-stream",
                "TTL": str(
                    min(max(int((notice.expires_at - now).total_seconds()), 1), LONGEST_TTL)
                ),
                "Topic": tag,
                "Urgency": "high" if notice.deadline else "normal",
            },
        )
        return Status.SENT

    def switch_off(self, delivery: Delivery) -> None:
        if Device.objects.filter(pk=delivery.device_id or 0).delete()[0]:
            line = _("%(device)s no longer takes our notifications. Turn them on again from there.")
            line %= {"device": delivery.device_label}
            trouble.tell(delivery.notice.person_id, self.key, _("A device has gone quiet"), line)

    def page_context(self, person: Person) -> dict[str, object]:
        devices = Device.objects.working().filter(person=person).order_by("pk")
        return {"devices": devices.only("label", "created_at")}


def _message(delivery: Delivery, person: Person, tag: str) -> dict[str, object]:
    notice = delivery.notice
    lines = [wording.one_line(notice.line, LONGEST_LINE)]
    if notice.deadline:
        lines.append(wording.deadline_line(wording.clock_time(notice.deadline, person.zone)))
    waiting = Notice.objects.still_true(timezone.now()).filter(person=person, waiting=True)
    action = {"label": notice.action_label, "path": notice.action_path}
    return {
        "title": wording.heading_of(delivery),
        "body": "\n".join(lines),
        "tag": tag,
        "path": notice.path,
        "action": action if notice.action_path else None,
        "waiting": waiting.values("topic").distinct().count(),
    }


@lru_cache(maxsize=256)
def _authorization(audience: str, period: int) -> str:
    """The token is reused for a period, because Apple allows a new one only once an hour."""
    claims = {"aud": audience, "sub": settings.VAPID_SUBJECT, "exp": (period + 2) * TOKEN_SECONDS}
    signer = Vapid.from_string(settings.VAPID_PRIVATE_KEY)
    # The strict check refuses a subject with a port.
    signer.conf["no-strict"] = True
    return str(signer.sign(claims)["Authorization"])
