"""The browsers that have agreed to show someone's notifications."""

from base64 import urlsafe_b64decode

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Person
from notifications import hosts, outbox, trouble
from notifications.channels.push import Push
from notifications.models import Device

MOST_DEVICES = 10

# The first match wins: Edge says that it is Chrome too, and Chrome that it is Safari.
_BROWSERS = {
    "Edg": "Edge",
    "SamsungBrowser": "Samsung Internet",
    "OPR": "Opera",
    "Firefox": "Firefox",
    "Chrome": "Chrome",
    "AppleWebKit": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=hosts.LONGEST_URL)
    p256dh = forms.RegexField(r"^[A-Za-z0-9_-]{87}=?\Z")
    auth = forms.RegexField(r"^[A-Za-z0-9_-]{22}(==)?\Z")

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not hosts.is_allowed(endpoint, settings.PUSH_HOSTS):
            raise forms.ValidationError(
                _("This server doesn’t know your browser’s push service. Its host can add it.")
            )
        return endpoint

    def clean_p256dh(self) -> str:
        key: str = self.cleaned_data["p256dh"]
        try:
            point = urlsafe_b64decode(key + "=")
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            raise forms.ValidationError(_("Your browser sent a key that can’t be used.")) from None
        return key


@transaction.atomic
def add(person: Person, user_agent: str, *, endpoint: str, p256dh: str, auth: str) -> Device:
    """A browser belongs to whoever added it last. Over the limit, the oldest device is removed."""
    device, _created = Device.objects.update_or_create(
        endpoint=endpoint,
        defaults={
            "person": person,
            "p256dh": p256dh,
            "auth": auth,
            "server_key": settings.VAPID_PUBLIC_KEY,
            "label": _label(user_agent),
        },
    )
    others = person.devices.exclude(pk=device.pk).order_by("-pk").values_list("pk", flat=True)
    person.devices.filter(pk__in=list(others[MOST_DEVICES - 1 :])).delete()
    trouble.clear(person, Push.key)
    outbox.reconsider(person=person)
    return device


def _label(user_agent: str) -> str:
    browser, system = (
        next((name for mark, name in names.items() if mark in user_agent), "")
        for names in (_BROWSERS, _SYSTEMS)
    )
    if browser and system:
        return _("%(browser)s on %(system)s") % {"browser": browser, "system": system}
    return browser or system or _("A browser")
