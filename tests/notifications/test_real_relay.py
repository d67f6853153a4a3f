"""Mail from a container, through a relay that wants TLS, a login and a proper greeting."""

import email
import email.policy
import re
import smtplib
import socket

import pytest

from tests.hosting.test_settings import load  # noqa: F401
from tests.notifications.helpers import send, statuses, turn
from tests.support.exim import exim
from tests.support.people import make_person
from tests.support.smtp import text_of

CONTAINER = "3f2a1b9c0d4e"


@pytest.fixture
def relay(monkeypatch):
    monkeypatch.setattr(socket, "getfqdn", lambda name="": CONTAINER)
    monkeypatch.setattr(socket, "gethostname", lambda: CONTAINER)
    with exim() as server:
        monkeypatch.setenv("SSL_CERT_FILE", str(server.folder / "certificate.pem"))
        yield server


@pytest.fixture
def use(load, settings, by_hand):  # noqa: F811
    def set_up(scheme, port, password="hunter2"):
        url = f"{scheme}://games:{password}@127.0.0.1:{port}"
        loaded = load(EMAIL_URL=url, RENTPARTY_URL="https://games.example.org")
        for name in dir(loaded):
            if name.startswith("EMAIL_") or name == "DEFAULT_FROM_EMAIL":
                setattr(settings, name, getattr(loaded, name))
        settings.EMAIL_TIMEOUT = 60

    return set_up


def reader(address):
    return make_person("Ada", address)


def test_a_code_and_a_nudge_arrive(relay, use, client):
    with smtplib.SMTP("127.0.0.1", relay.starttls_port, CONTAINER) as bare:
        assert bare.ehlo()[0] == 550
    use("smtp+tls", relay.starttls_port)
    ada = reader("ada@example.org")
    client.post("/sign-in/", {"email": ada.email})
    [code] = relay.wait_for(1)
    subject = email.message_from_bytes(code)["Subject"]
    client.post("/sign-in/code/", {"code": subject.split()[0]})
    assert client.session["_auth_user_id"] == str(ada.pk)

    send(turn(ada))
    [nudge] = set(relay.wait_for(2)) - {code}
    parsed = email.message_from_bytes(nudge, policy=email.policy.default)
    assert parsed["Subject"] == "Your move · Sunday Club"
    assert "You’re on Turnip Street" in text_of(parsed)
    assert re.search(rb"^List-Unsubscribe: <http\S+>$", nudge, re.MULTILINE)
    for stored in (code, nudge):
        assert b"helo=games.example.org" in stored
        assert b"with esmtpsa" in stored
        assert re.search(rb"^Message-ID: <\w+@games.example.org>$", stored, re.MULTILINE)
        assert CONTAINER.encode() not in stored


def test_over_smtps_only_an_unknown_mailbox_is_switched_off(relay, use):
    use("smtps", relay.tls_port)
    for address in ("ada@example.org", "nobody-here@example.org", "ada@example.net"):
        send(turn(reader(address)))
    use("smtps", relay.tls_port, password="wrong")
    send(turn(reader("ben@example.org")))
    assert statuses("mail") == ["sent", "gone", "retrying", "retrying"]
    assert len(relay.wait_for(1)) == 1
