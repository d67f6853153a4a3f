from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts import tokens
from tests.support.people import client_for, make_person, who


def test_a_sign_in_lasts_a_year_from_its_last_use():
    client, start = client_for(make_person()), timezone.now()
    for days in (300, 600):
        with time_machine.travel(start + timedelta(days=days)):
            assert client.get("/account/").cookies["sessionid"]["max-age"] == 365 * 24 * 3600
    with time_machine.travel(start + timedelta(days=966)):
        assert who(client) is None


def test_knowing_who_it_is_takes_two_reads_and_no_write(django_assert_num_queries):
    client = client_for(make_person())
    client.cookies["tz"] = "Europe%2FParis"
    client.get("/sign-out/")
    with django_assert_num_queries(2):
        assert "sessionid" not in client.get("/sign-out/").cookies


def test_signing_out_everywhere_else(calls):
    ada = make_person()
    here, there, token = client_for(ada), client_for(ada), tokens.issue(ada, "Bot")
    here.post("/account/sign-out-elsewhere/")
    assert [who(here), who(there), tokens.person_for_token(token)] == [ada, None, None]
    assert calls == [("revoke_access", "Ada"), ("close_sockets", "Ada")]


def test_signing_out_closes_this_browsers_sockets(calls):
    client_for(make_person()).post("/sign-out/")
    assert calls == [("close_sockets", "Ada")]


def report_zone(client, cookie):
    client.cookies["tz"] = cookie
    client.get("/account/")
    return who(client).time_zone


def test_the_zone_follows_the_browser_that_moved_last():
    ada = make_person()
    phone, desktop = client_for(ada), client_for(ada)
    assert report_zone(desktop, "Europe%2FParis") == "Europe/Paris"
    assert report_zone(phone, "Asia%2FCalcutta") == "Asia/Calcutta"
    assert report_zone(desktop, "Europe%2FParis") == "Asia/Calcutta"


@pytest.mark.parametrize("cookie", ["", "Mars", "..%2F..%2Fx", "%00", "%ED%A0%80", "Europe"])
def test_a_made_up_zone_is_ignored(cookie):
    assert report_zone(client_for(make_person()), cookie) == "UTC"


def test_a_chosen_zone_stays_until_it_is_unchosen():
    client = client_for(make_person())
    form = {"name": "Ada", "quiet_from": "22:00", "quiet_until": "08:00"}
    client.post("/account/", form | {"zone": "Asia/Tokyo"})
    assert report_zone(client, "Europe%2FParis") == "Asia/Tokyo"
    client.post("/account/", form | {"zone": ""})
    assert who(client).time_zone == "Europe/Paris"


def test_pages_are_in_the_persons_zone():
    with time_machine.travel("2030-01-01T00:00Z", tick=False):
        client = client_for(make_person(time_zone="Asia/Tokyo"))
        assert "It is 9:00 AM" in client.get("/account/").text
    assert timezone.get_current_timezone_name() == "UTC"
