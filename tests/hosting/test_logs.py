"""Logs are structured, and hold no invite, link, token or password."""

import io
import json
import logging
import re
from unittest.mock import patch

import pytest
from django.db import OperationalError
from django.test import Client

from rentparty import logs
from tests.support.urls import url_patterns

SECRET = "Zx9hunter2Qq"
AN_ID = "00000000-0000-4000-8000-000000000000"


def paths_with_secrets():
    """Every route with a part that is not an id, so that a new kind of link is covered too."""
    for route in url_patterns():
        path = re.sub(r"<int:\w+>", "1", re.sub(r"<uuid:\w+>", AN_ID, route))
        if "<" in path and not path.startswith("/admin/"):
            yield re.sub(r"<[\w:]+>", SECRET, path)


@pytest.fixture
def log():
    written = io.StringIO()
    handler = logging.StreamHandler(written)
    handler.setFormatter(logs.formatter())
    logging.root.addHandler(handler)
    yield lambda: [json.loads(line) for line in written.getvalue().splitlines()]
    logging.root.removeHandler(handler)
    assert "hunter2" not in written.getvalue()


@pytest.mark.django_db
@pytest.mark.parametrize("path", [*paths_with_secrets(), f"/nowhere/{SECRET}", f"/?next={SECRET}"])
def test_a_crash_is_logged_without_its_link(log, path):
    crash = ValueError(f"Could not do {path}")
    with patch("django.middleware.common.CommonMiddleware.process_request", side_effect=crash):
        assert Client(raise_request_exception=False).get(path).status_code == 500
    (line,) = log()
    assert (line["level"], line["logger"], line["method"]) == ("error", "django.request", "GET")
    assert "ValueError: Could not do" in line["exception"]


@pytest.mark.django_db
def test_a_csrf_refusal_is_logged_without_its_link_or_referrer(log):
    client = Client(enforce_csrf_checks=True)
    client.post(f"/me/{SECRET}/")
    client.post("/sign-in/", secure=True, headers={"Referer": f"https://a.example/join/{SECRET}/"})
    first, second = log()
    assert first["event"] == "Forbidden (CSRF cookie not set.): /me/<token>/"
    assert "https://a.example/join/<str:code>/" in second["event"]


@pytest.mark.parametrize(
    "text",
    [
        "No answer from redis://:hunter2@127.0.0.1:6379/0",
        "Posting to https://push.example.org/send/hunter2 failed",
        f"Bad token rp_hunter2{'x' * 30}",
        "duplicate key\nDETAIL:  Key (code)=(hunter2) already exists.",
    ],
)
def test_other_secrets_are_masked(log, text):
    logging.getLogger("games").warning(text)
    assert "***" in log()[0]["event"]


def test_a_database_that_is_down_takes_one_line(log):
    logging.getLogger("games").error("No sweep.", exc_info=OperationalError("it is down"))
    assert log()[0].keys() == {"timestamp", "level", "logger", "event", "error"}


def test_a_terminal_gets_plain_lines():
    with patch("sys.stderr.isatty", return_value=True):
        line = logs.formatter().format(logging.makeLogRecord({"msg": "Hello", "levelname": "INFO"}))
    assert "Hello" in line
    assert "{" not in line
