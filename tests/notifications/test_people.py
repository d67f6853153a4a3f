import json

from accounts import lifecycle
from notifications import topics
from notifications.models import Delivery, Device, Mute, Notice, Webhook
from tests.notifications.helpers import send, statuses, turn, work
from tests.support.people import data_of, make_guest


def set_up(person, add_device, service):
    add_device(person)
    topics.set_muted(person, "t2", True)
    topics.set_webhook("t1", f"{service.url}/api/webhooks/12/hush", added_by=person)
    send(turn(person, mail_path="/by-mail/hush"))


def test_confirming_an_address_brings_what_is_still_open(clock, mailoutbox):
    guest = make_guest()
    send(turn(guest))
    assert statuses("mail") == ["no_address"]
    lifecycle.confirm_address(guest, "gus@example.org")
    work()
    assert [mail.to for mail in mailoutbox] == [["gus@example.org"]]


def test_a_guest_who_signs_in_keeps_devices_mutes_and_nudges(ada, add_device, service):
    guest = make_guest()
    set_up(guest, add_device, service)
    lifecycle.merge(guest, ada)
    work()
    assert [model.objects.get().person for model in (Device, Mute, Notice)] == [ada] * 3
    assert Webhook.objects.get().added_by == ada
    assert (statuses("push"), statuses("mail")) == (["sent"], ["following"])


def test_signing_out_everywhere_drops_devices_and_webhooks(ada, add_device, service):
    set_up(ada, add_device, service)
    lifecycle.sign_out_everywhere(ada)
    assert not Device.objects.exists()
    assert not Webhook.objects.exists()


def test_erasing_leaves_nothing(ada, add_device, service):
    set_up(ada, add_device, service)
    lifecycle.erase(ada)
    assert not any(model.objects.exists() for model in (Device, Mute, Notice, Delivery, Webhook))


def test_the_export_has_the_history_and_no_secret(ada, add_device, service):
    set_up(ada, add_device, service)
    text = json.dumps(data_of(ada)["nudges"], default=str)
    assert all(fact in text for fact in ("Turnip Street", "Chrome on Android", "Discord", "t2"))
    assert not any(secret in text for secret in ("hush", service.host, Device.objects.get().auth))
