"""A clock waits for our failures, and not for those that a player has or can bring about."""

import pytest
import requests
from django.core.management import CommandError
from django.utils import timezone

from notifications import failures
from notifications.channels import http
from notifications.models import ChannelFault, Device
from rentparty import diagnosis
from tests.notifications.helpers import send, statuses, turn
from tests.support.people import make_guest


def is_ours(person):
    waits = bool(failures.undelivered([turn(person).key], timezone.now()))
    assert waits == ChannelFault.objects.exists()
    return waits


@pytest.fixture
def guest(clock):
    return make_guest()


@pytest.mark.parametrize(
    ("reply", "status", "ours"),
    [
        ("550 Administrative prohibition", "retrying", True),
        ("550 5.4.5 Daily user sending limit exceeded", "retrying", True),
        ("550 5.1.0 <a@example.org>: Sender address rejected: User unknown", "retrying", True),
        ("550 5.7.1 Unknown user name or bad password", "retrying", True),
        ("451 4.3.0 Try later", "retrying", True),
        ("552 5.2.2 Over quota", "retrying", False),
        ("452 4.2.2 Over quota", "retrying", False),
        ("450 4.1.2 Domain not found", "retrying", False),
        ("550 5.1.1 <sender@relay.example.org>: not here", "gone", False),
        ("556 5.1.10 Null MX", "gone", False),
        ("550 User unknown", "gone", False),
    ],
)
def test_a_refused_recipient(ada, mail_server, reply, status, ours):
    mail_server.refusal = reply
    send(turn(ada))
    assert (statuses("mail"), is_ours(ada)) == ([status], ours)


@pytest.mark.parametrize(
    ("reply", "ours"), [("550 5.4.5 Daily limit exceeded", True), ("552 5.2.2 Full", False)]
)
def test_a_refusal_after_the_message_is_tried_again(ada, mail_server, reply, ours):
    mail_server.reply = reply
    send(turn(ada))
    assert (statuses("mail"), is_ours(ada)) == (["retrying"], ours)


@pytest.mark.parametrize("code", [400, 403, 429, 500])
@pytest.mark.parametrize("has_worked", [False, True])
def test_a_failed_push_is_ours_if_the_device_has_worked(
    guest, add_device, service, code, has_worked
):
    device = add_device(guest)
    if has_worked:
        send(turn(guest))
    service.answers[device.endpoint] = [(code, {})]
    send(turn(guest))
    assert is_ours(guest) == has_worked


@pytest.mark.parametrize("is_real", [False, True])
def test_silence_is_ours_from_a_host_that_exists(guest, add_device, service, settings, is_real):
    add_device(guest)
    settings.REAL_PUSH_HOSTS = [service.host] * is_real
    service.shutdown()
    service.server_close()
    send(turn(guest))
    assert (statuses("push"), is_ours(guest)) == (["retrying"], is_real)


def test_doctor_notices_when_every_push_is_refused(ada, device, service):
    service.answers[device.endpoint] = [(400, {"X-WNS-Error-Description": "Bad topic"})]
    send(turn(ada))
    with pytest.raises(CommandError, match="All 1 pushes"):
        diagnosis.push()
    assert Device.objects.exists()


@pytest.mark.parametrize(
    ("headers", "body", "logged"),
    [
        ({}, b'{"reason": "BadJwtToken"}', "HTTP 403 BadJwtToken"),
        ({"X-WNS-Error-Description": "Token expired"}, b"", "HTTP 403 Token expired"),
        ({"Content-Type": "text/plain"}, b"No such\n/secret-token-1", "HTTP 403 No such"),
        ({}, b"[1]", "HTTP 403"),
    ],
)
def test_the_services_reason_is_kept_without_secrets(monkeypatch, headers, body, logged):
    response = requests.Response()
    response.status_code, response._content = 403, body
    response.headers.update(headers)
    monkeypatch.setattr(requests, "post", lambda url, **request: response)
    with pytest.raises(http.Undelivered, match=f"^{logged}$"):
        http.post("https://127.0.0.1/secret-token-1", ["127.0.0.1"])
