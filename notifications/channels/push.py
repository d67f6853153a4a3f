"""Web Push (RFC 8030, 8291 and 8292)."""

import hashlib
import json
from functools import lru_cache
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy
from py_vapid import Vapid

from accounts.models import Person
from notifications import trouble
from notifications.channels import http, wording
from notifications.channels.base import Channel, Undelivered
from notifications.models import Delivery, Device, Kind, Notice, Status
from notifications.sentences import keyed

LONGEST_LINE = 400
MOST_BYTES = 3993
DECLARATIVE = 8030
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
        # It brings in aiohttp, which would add a seventh to the start of every command.
        from pywebpush import WebPusher

        notice, device = delivery.notice, delivery.device
        if device is None or notice.person is None or device.person_id != notice.person_id:
            return Status.GONE
        now = timezone.now()
        # A notification replaces its topic's last, but talk must not push a decision out of sight.
        about = notice.key if notice.kind == Kind.MENTION else notice.topic or notice.key
        tag = hashlib.sha256(about.encode()).hexdigest()[:32]
        message = _message(delivery, notice.person, tag)
        keys = {"p256dh": device.p256dh, "auth": device.auth}
        # pywebpush is used only to encrypt, because its own POST follows redirects.
        encrypted = WebPusher({"endpoint": device.endpoint, "keys": keys}).encode(message)
        host = urlsplit(device.endpoint).netloc.lower().removesuffix(":443")
        period = int(now.timestamp()) // TOKEN_SECONDS
        headers = {
            "Authorization": _authorization(f"https://{host}", period),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(min(max(int((notice.expires_at - now).total_seconds()), 1), LONGEST_TTL)),
            "Topic": tag,
            "Urgency": "high" if notice.deadline else "normal",
        }
        try:
            http.post(device.endpoint, settings.PUSH_HOSTS, data=encrypted["body"], headers=headers)
        except Undelivered as failure:
            failure.is_theirs = _could_be_made_up(device, host, failure)
            raise
        return Status.SENT

    def switch_off(self, delivery: Delivery) -> None:
        if Device.objects.filter(pk=delivery.device_id or 0).delete()[0]:
            line = keyed(
                "{device} no longer takes our notifications. Turn them on again from there.",
                device=delivery.device_label,
            )
            trouble.tell(
                delivery.notice.person_id, self.key, keyed("A device has gone quiet"), line
            )

    def page_context(self, person: Person) -> dict[str, object]:
        devices = Device.objects.working().filter(person=person).order_by("pk")
        return {"devices": devices.only("label", "created_at")}


def _could_be_made_up(device: Device, host: str, failure: Undelivered) -> bool:
    """Whether a player could bring this failure about, with a subscription that never worked."""
    is_beyond_them = isinstance(failure, http.NoAnswer) or "BadJwtToken" in str(failure)
    if is_beyond_them and host in settings.REAL_PUSH_HOSTS:
        return False
    return not device.deliveries.filter(status=Status.SENT).exists()


def _message(delivery: Delivery, person: Person, tag: str) -> bytes:
    """The service worker reads the plain keys. Safari 18.4 and later show `notification` itself."""
    notice, title = delivery.notice, wording.heading_of(delivery)
    deadline = []
    if notice.deadline:
        deadline = [wording.deadline_line(wording.clock_time(notice.deadline, person.zone))]
    awaited = Notice.objects.still_true(timezone.now()).filter(person=person, waiting=True)
    waiting = awaited.values("topic").distinct().count()
    action = {"label": notice.action_label, "path": notice.action_path}
    line = f"{wording.preface_of(delivery)} {notice.line}"
    for longest in range(LONGEST_LINE, 0, -50):
        body = "\n".join([*wording.short_lines([line, notice.briefing.news], longest), *deadline])
        shown = {"title": title, "body": body, "tag": tag}
        message = {
            **shown,
            "path": notice.path,
            "action": action if notice.action_path else None,
            "waiting": waiting,
            "web_push": DECLARATIVE,
            # Safari first read the badge inside the notification, and the standard has it outside.
            "app_badge": waiting,
            "notification": {
                **shown,
                "navigate": settings.PUBLIC_URL + notice.path,
                "app_badge": str(waiting),
            },
        }
        encoded = json.dumps(message, ensure_ascii=False).encode()
        if len(encoded) <= MOST_BYTES:
            break
    return encoded


@lru_cache(maxsize=256)
def _authorization(audience: str, period: int) -> str:
    """The token is reused for a period, because Apple allows a new one only once an hour."""
    claims = {"aud": audience, "sub": settings.VAPID_SUBJECT, "exp": (period + 2) * TOKEN_SECONDS}
    signer = Vapid.from_string(settings.VAPID_PRIVATE_KEY)
    # The strict check refuses a subject with a port.
    signer.conf["no-strict"] = True
    return str(signer.sign(claims)["Authorization"])
