from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts.links import private_link, rescue_link
from accounts.models import Person
from tests.support.people import client_for, make_guest, make_person, sign_in, who


@pytest.mark.parametrize("make_link", [private_link, rescue_link])
def test_only_the_post_signs_in(client, make_link):
    guest = make_guest()
    page = client.get(make_link(guest))
    assert "Continue as Gus" in page.text
    assert page["Referrer-Policy"] == "strict-origin"
    assert "no-store" in page["Cache-Control"]
    assert who(client) is None
    client.post(make_link(guest))
    assert who(client) == guest


@pytest.mark.parametrize("token", ["1", "x.y", "9" * 40 + ".a", "١.a", "%00", "{pk}.é", "{pk}.a"])
def test_a_mangled_link_says_so(client, token):
    token = token.format(pk=make_person().pk)
    for prefix in ("me", "rescue"):
        assert "does not work" in client.post(f"/{prefix}/{token}/").text


def test_one_persons_link_does_not_fit_another(client):
    ada, bob = make_person(), make_person("Bob")
    assert client.post(private_link(ada).replace(f"/{ada.pk}.", f"/{bob.pk}.")).status_code == 404


def test_a_new_link_voids_the_old_and_the_browsers_that_came_by_it():
    ada = make_person()
    link, by_code, by_link, replacer = private_link(ada), client_for(ada), Client(), Client()
    by_link.post(link)
    replacer.post(link)
    replacer.post("/account/new-link/")
    assert [who(by_code), who(replacer), who(by_link)] == [ada, ada, None]
    assert Client().post(link).status_code == 404


def test_a_rescue_link_works_once_and_within_the_hour(client):
    link = rescue_link(make_guest())
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        assert client.post(link).status_code == 404
    assert client.post(link).status_code == 302
    assert Client().post(link).status_code == 404


def test_a_link_is_not_a_fresh_sign_in(client):
    ada = make_person()
    sign_in(client, make_person("Bob").email)
    client.post(private_link(ada))
    client.post("/account/delete/")
    assert Person.objects.filter(pk=ada.pk).exists()
    assert client.get("/account/address/").url.startswith("/sign-in/")


@pytest.mark.parametrize(("choice", "merges"), [({"bring_seats": ""}, True), ({}, False)])
def test_a_guest_chooses_whether_their_seats_follow_a_link(calls, choice, merges):
    ada, client = make_person(), client_for(make_guest())
    assert "could lose them" in client.get(private_link(ada)).text
    client.post(private_link(ada), choice)
    assert who(client) == ada
    assert (("merge", "Gus", "Ada") in calls) == merges
