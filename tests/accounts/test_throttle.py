from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.throttle import Limit, Throttled, client_ip
from tests.support.people import client_for, make_person


def test_each_key_has_its_own_count_and_checking_is_free():
    limit = Limit("2/minute", "test")
    for _ in range(2):
        limit.check("a")
        limit.hit("a")
    limit.hit("b\ud800")
    for ask in (limit.check, limit.hit):
        with pytest.raises(Throttled, match=r"Try again in \d+ seconds") as refusal:
            ask("a")
        assert 0 < refusal.value.retry_after <= 61


def test_limits_hold_and_lift_while_redis_is_dead(settings, dead_port):
    settings.REDIS_URL = f"redis://127.0.0.1:{dead_port}"
    limit = Limit("1/minute", "test")
    limit.hit("a")
    with pytest.raises(Throttled):
        limit.hit("a")
    with time_machine.travel(timezone.now() + timedelta(seconds=61)):
        limit.hit("a")


def test_an_uncaught_limit_is_a_429_page():
    client = client_for(make_person())
    *_, last_allowed, page = (client.get("/account/data/") for _ in range(11))
    assert (last_allowed.status_code, page.status_code) == (200, 429)
    assert "Try again in 60 minutes" in page.text
    assert int(page["Retry-After"]) > 3000


@pytest.mark.parametrize(
    ("address", "key"),
    [
        ("192.0.2.1", "192.0.2.1"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("2001:db8::1:2:3:4", "2001:db8::/64"),
        ("", "unknown"),
    ],
)
def test_a_caller_is_their_own_address_whatever_they_claim(rf, address, key):
    assert client_ip(rf.get("/", REMOTE_ADDR=address, HTTP_X_FORWARDED_FOR="192.0.2.9")) == key
