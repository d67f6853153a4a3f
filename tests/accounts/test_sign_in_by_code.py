import re
from datetime import timedelta

import pytest
import time_machine
from django.core import mail
from django.test import Client
from django.utils import timezone

from accounts import guests
from accounts.models import Person
from tests.support.people import last_code, make_person, sign_in, who

ADA = "ada@example.org"


def ask(client, address=ADA, **extra):
    return client.post("/sign-in/", {"email": address}, follow=True, **extra)


def enter(client, code):
    return client.post("/sign-in/code/", {"code": code})


def test_a_new_address_is_asked_for_a_name_and_goes_where_it_was_going(client):
    assert sign_in(client, ADA, next="/join/ABC?x=1").url == "/sign-in/welcome/"
    assert not Person.objects.exists()
    assert client.post("/sign-in/welcome/", {"name": " Ada  L "}).url == "/join/ABC?x=1"
    assert (who(client).name, who(client).email) == ("Ada L", ADA)


def test_a_known_address_signs_in_however_it_and_the_code_are_typed(client):
    ada = make_person(email=ADA)
    ask(client, "  Ada @Example.ORG\u200b ")
    assert mail.outbox[0].to == [ADA]
    enter(client, f" {last_code().lower().replace('-', ' – ')} ")
    assert who(client) == ada


@pytest.mark.parametrize("signup", ["open", "invite"])
def test_known_and_new_addresses_look_the_same_until_proved(settings, signup):
    settings.SIGNUP = signup

    def seen():
        page = re.sub(r'(value|data-now)="[^"]*"', "", ask(Client()).text)
        return page, mail.outbox[-1].body.replace(last_code(), "")

    unknown = seen()
    make_person(email=ADA)
    assert seen() == unknown


@pytest.mark.parametrize(
    "next", ["https://elsewhere.example/", "//elsewhere.example", "/\\x.example", "account", "/\n"]
)
def test_next_never_leaves_the_site(client, next):
    make_person(email=ADA)
    assert sign_in(client, ADA, next=next).url == "/"


@pytest.mark.parametrize(
    "address",
    ["", "ada", "a@b", "a\0@b.org", "a@b.org\nBcc: c@d.org", '"a"@b.org', "ı@b.org", "a" * 9000],
)
def test_a_bad_address_is_refused_in_place(client, address):
    assert ask(client, address).context["form"].errors["email"]
    assert not mail.outbox


def test_a_code_works_once_and_only_in_the_browser_that_asked(client):
    make_person(email=ADA)
    ask(client)
    code, other = last_code(), Client()
    enter(other, code)
    assert who(other) is None
    enter(client, code)
    client.post("/sign-out/")
    enter(client, code)
    assert who(client) is None


@pytest.mark.parametrize(("minutes", "works"), [(29, True), (31, False)])
def test_a_code_lives_half_an_hour(client, minutes, works):
    make_person(email=ADA)
    ask(client)
    with time_machine.travel(timezone.now() + timedelta(minutes=minutes)):
        enter(client, last_code())
    assert bool(who(client)) == works


def test_five_wrong_tries_void_a_code_and_a_new_one_works(client):
    make_person(email=ADA)
    ask(client)
    for _ in range(5):
        assert "That is not the code" in enter(client, "AAAA-AAAA").text
    assert "too many tries" in enter(client, last_code()).text
    client.post("/sign-in/code/again/")
    enter(client, last_code())
    assert who(client)


def test_resending_repeats_the_code_so_that_a_slow_mail_still_works(client):
    ask(client)
    first = last_code()
    client.post("/sign-in/code/again/")
    assert (len(mail.outbox), last_code()) == (2, first)


def test_a_code_for_one_address_does_not_prove_another(client):
    make_person(email=ADA)
    ask(client, "mallory@example.org")
    own = last_code()
    ask(client, ADA)
    assert "That is not the code" in enter(client, own).text


def test_one_caller_can_neither_flood_an_address_nor_lock_it_out(client):
    for _ in range(45):
        response = client.post("/sign-in/", {"email": ADA})
    assert "Try again in" in response.text
    assert len(mail.outbox) == 10
    ask(Client(), REMOTE_ADDR="192.0.2.7")
    assert len(mail.outbox) == 11


def test_a_printed_code_is_never_called_sent(client, settings):
    settings.EMAIL_IS_PRINTED = True
    pages = [client.get("/sign-in/"), ask(client), client.post("/sign-in/code/again/", follow=True)]
    for page in pages:
        assert "terminal" in page.text
        assert not re.search(r"\bsent\b|Email me|Check your mail", page.text, re.IGNORECASE)


def test_a_dead_mail_server_gets_a_clear_message(client, settings, dead_port, caplog):
    settings.EMAIL_BACKEND = "notifications.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", dead_port
    page = ask(client).text
    assert "We could not send the mail" in page
    assert f'value="{ADA}"' in page
    assert "ConnectionRefusedError" in caplog.text


def test_sign_up_by_invite(client, settings, rf):
    settings.SIGNUP = "invite"
    refusal = sign_in(client, ADA)
    assert (refusal.status_code, "need an invite" in refusal.text) == (403, True)
    client.post("/sign-in/welcome/", {"name": "Ada"})
    assert not Person.objects.exists()

    request = rf.get("/")
    request.session = client.session
    guests.note_invite(request)
    request.session.save()
    client.cookies[settings.SESSION_COOKIE_NAME] = request.session.session_key
    sign_in(client, ADA)
    client.post("/sign-in/welcome/", {"name": "Ada"})
    assert who(client).email == ADA


@pytest.mark.parametrize("path", ["login", "signup", "email", "password/reset", "google/login"])
def test_allauths_own_pages_are_not_served(client, path):
    assert client.get(f"/accounts/{path}/").status_code == 404
