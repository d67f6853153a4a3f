from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts import lifecycle, tokens
from accounts.errors import Barred
from accounts.links import private_link
from tests.support.people import client_for, make_guest, make_person, sign_in, who


def test_every_door_says_why(calls):
    ada = make_person()
    browser, token = client_for(ada), tokens.issue(ada, "Bot")
    lifecycle.bar(ada, None, "Rude <b>chat</b>")
    assert calls == [("close_sockets", "Ada")]
    assert who(browser) is None
    for page in (browser.get("/"), sign_in(Client(), ada.email), Client().post(private_link(ada))):
        assert page.status_code == 403
        assert "Rude &lt;b&gt;chat" in page.text
    with pytest.raises(Barred, match="Rude"):
        tokens.person_for_token(token)


def test_undoing_it_gives_a_guest_their_seats_back():
    guest = make_guest()
    browser = client_for(guest)
    lifecycle.bar(guest, None, "Spam")
    assert browser.get("/account/").status_code == 403
    lifecycle.unbar(guest)
    assert browser.get("/account/").status_code == 200


def test_a_suspension_names_its_end_in_the_persons_zone_and_ends_by_itself():
    with time_machine.travel("2030-01-01T00:00Z") as clock:
        ada = make_person(time_zone="Asia/Tokyo")
        browser = client_for(ada)
        lifecycle.bar(ada, timezone.now() + timedelta(days=1), "Spam")
        assert "until Jan 2, 2030, 9:00 AM JST" in browser.get("/account/").text
        clock.shift(timedelta(hours=25))
        assert browser.get("/account/").status_code == 200


def test_a_barred_guests_seats_cannot_be_claimed(client):
    ada = make_person()
    lifecycle.bar(make_guest(unconfirmed_email=ada.email), None, "Spam")
    assert sign_in(client, ada.email).url == "/"


def test_a_shared_browser_can_sign_the_barred_out():
    ada = make_person()
    browser = client_for(ada)
    lifecycle.bar(ada, None, "Spam")
    browser.post("/sign-out/")
    assert browser.get("/sign-in/").status_code == 200
