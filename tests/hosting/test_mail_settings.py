import os

import pytest

from tests.hosting.test_settings import load  # noqa: F401

PUBLIC = {"RENTPARTY_URL": "https://games.example.org"}


@pytest.mark.parametrize(
    ("given", "on_terminal", "is_printed"),
    [
        (PUBLIC, False, False),
        (PUBLIC, True, True),
        (PUBLIC | {"EMAIL_URL": "consolemail://"}, False, True),
        ({}, False, True),
    ],
)
def test_codes_stay_out_of_logs(load, monkeypatch, given, on_terminal, is_printed):  # noqa: F811
    monkeypatch.setattr(os, "isatty", lambda descriptor: on_terminal)
    loaded = load(**given)
    assert ("console" in loaded.EMAIL_BACKEND) == is_printed != loaded.EMAIL_IS_DROPPED


@pytest.mark.django_db
def test_a_player_is_told_that_no_code_can_come(client, settings, mailoutbox):
    settings.EMAIL_IS_PRINTED = settings.EMAIL_IS_DROPPED = True
    page = client.post("/sign-in/", {"email": "ada@example.org"}).text
    assert "cannot send mail, so there is no code" in page
    assert ("terminal" in page, mailoutbox) == (False, [])


@pytest.mark.parametrize(
    ("given", "greeting"),
    [
        (PUBLIC, "games.example.org"),
        ({"RENTPARTY_URL": "http://192.0.2.7", "EMAIL_FROM": "a@example.org"}, "example.org"),
        ({"RENTPARTY_URL": "http://nas"}, "[127.0.0.1]"),
    ],
)
def test_the_greeting_is_a_full_name_or_an_address(load, given, greeting):  # noqa: F811
    assert greeting == load(**given).EMAIL_GREETING


@pytest.mark.parametrize(("port", "how"), [("", (465, True, False)), (":587", (587, False, True))])
def test_smtps_is_tls_from_the_start_except_on_a_starttls_port(load, port, how):  # noqa: F811
    loaded = load(EMAIL_URL=f"smtps://127.0.0.1{port}")
    assert how == (loaded.EMAIL_PORT, loaded.EMAIL_USE_SSL, loaded.EMAIL_USE_TLS)
