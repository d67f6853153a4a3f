import io
import json
from contextlib import suppress

import pytest
from django.core.management import CommandError, call_command

from games.models import Table
from rentparty import keys
from tests.support import google
from tests.support.tables import Game, keep_alive
from tests.support.waiting import free_port

pytestmark = pytest.mark.django_db


def doctor(*arguments):
    """Each line, by what it is about."""
    out = io.StringIO()
    with suppress(CommandError):
        call_command("doctor", *arguments, stdout=out, no_color=True)
    return {line.split()[1]: line for line in out.getvalue().splitlines()}


@pytest.fixture
def mail_server(settings, smtp):
    settings.EMAIL_BACKEND = "notifications.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port
    settings.EMAIL_IS_PRINTED = False
    return smtp


def test_a_fresh_install_is_well():
    keep_alive()
    assert {line[:2] for line in doctor().values()} == {"ok"}


def test_a_public_server_needs_https_and_mail(settings):
    settings.PUBLIC_URL, settings.PUBLIC_URL_IS_LOCAL = "http://games.example.org", False
    with pytest.raises(CommandError, match="Things to fix: 2"):
        call_command("doctor", stdout=io.StringIO())
    assert "EMAIL_URL" in doctor()["Mail"]
    assert "RENTPARTY_URL" in doctor()["Push"]


def test_mail_is_sent_only_when_asked(mail_server):
    assert (doctor()["Mail"][:2], mail_server.messages) == ("ok", [])
    assert doctor("--mail-to", "ada@example.org")["Mail"][:2] == "ok"
    assert len(mail_server.to("ada@example.org")) == 1


def test_each_mail_trouble_has_its_advice(mail_server, settings):
    mail_server.reply = "550 Not your domain"
    assert "EMAIL_FROM" in doctor("--mail-to", "ada@example.org")["Mail"]
    settings.EMAIL_USE_TLS = True
    assert "smtp+ssl://" in doctor()["Mail"]
    mail_server.stop()
    assert "does not answer" in doctor()["Mail"]


def test_a_redis_that_is_down_is_named(settings):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"
    assert doctor()["Broker"].startswith("FIX  Broker   REDIS_URL")


def test_a_key_that_has_been_replaced_is_reported(settings):
    Game()
    keys.record()
    settings.SECRET_KEY = settings.SECRET_KEY[::-1]
    assert doctor()["Keys"].startswith("FIX")


def test_a_broken_table_is_reported():
    game = Game()
    Table.objects.update(failing_since=game.table.created_at)
    assert "verify --repair" in doctor()["Sweep"]


@pytest.mark.parametrize(
    ("error", "said"),
    [("invalid_grant", "/sign-in/google/callback/"), ("invalid_client", "GOOGLE_CLIENT_SECRET")],
)
def test_google_is_asked_whether_it_knows_the_client(monkeypatch, error, said):
    def refuse(handler):
        handler.rfile.read(int(handler.headers["Content-Length"]))
        handler.reply(400, {}, json.dumps({"error": error}).encode())

    monkeypatch.setattr(google.Handler, "do_POST", refuse)
    with google.mock_google():
        assert said in doctor()["Google"]


def test_sockets_are_not_called_ok_at_an_address_that_is_dead(settings):
    settings.CHECKS_ADDRESS, settings.PUBLIC_URL = True, f"http://127.0.0.1:{free_port()}"
    assert doctor()["Sockets"].startswith("?    Sockets  Not tried")
