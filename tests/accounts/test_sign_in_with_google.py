import pytest
import requests
from django.test import Client

from accounts import lifecycle
from accounts.models import Person
from tests.support.google import mock_google
from tests.support.people import client_for, last_code, make_guest, make_person, who


@pytest.fixture
def google():
    with mock_google() as server:
        yield server


def callback_url(client):
    consent_page = client.post("/sign-in/google/", {"next": "/account/"}).url
    return requests.get(consent_page, allow_redirects=False, timeout=5).headers["Location"]


def go_through_google(client):
    return client.get(callback_url(client), follow=True)


def test_google_is_offered_only_when_set_up(client):
    assert "Google" not in client.get("/sign-in/").text
    assert client.post("/sign-in/google/").status_code == 404
    assert client.get("/sign-in/google/callback/").status_code == 404
    with mock_google():
        assert "Continue with Google" in client.get("/sign-in/").text


def test_a_newcomer_is_offered_their_first_name(client, google):
    assert 'value="Ada"' in go_through_google(client).text
    assert client.post("/sign-in/welcome/", {"name": "Ada"}).url == "/account/"
    assert who(client).email == "ada@example.org"


def test_a_verified_address_opens_its_account_and_brings_the_guest(google, calls):
    ada = make_person(email="ada@example.org")
    client = client_for(make_guest())
    assert go_through_google(client).redirect_chain == [("/account/", 302)]
    assert who(client) == ada
    assert ("merge", "Gus", "Ada") in calls


@pytest.mark.parametrize(
    ("claims", "message"),
    [
        ({"email_verified": False}, "has not verified"),
        ({"email_verified": "false"}, "has not verified"),
        ({"email": None}, "has not verified"),
        ({"aud": "another-site"}, "did not finish"),
    ],
)
def test_what_google_does_not_vouch_for_opens_nothing(client, google, claims, message):
    make_person(email="ada@example.org")
    google.claims |= claims
    assert message in go_through_google(client).text
    assert (who(client), Person.objects.count()) == (None, 1)


@pytest.mark.parametrize("trouble", [{"consents": False}, {"is_broken": True}])
def test_trouble_at_google_returns_to_the_form(client, google, trouble):
    vars(google).update(trouble)
    page = go_through_google(client)
    assert page.redirect_chain == [("/sign-in/?next=/account/", 302)]
    assert "did not finish" in page.text


def test_a_callback_works_only_in_the_browser_that_began(client, google):
    make_person(email="ada@example.org")
    other = Client()
    assert "did not finish" in other.get(callback_url(client), follow=True).text
    assert who(other) is None


def test_google_is_no_way_around_a_ban(client, google):
    lifecycle.bar(make_person(email="ada@example.org"), None, "Spam")
    assert "Spam" in go_through_google(client).text
    assert who(client) is None


def test_google_is_no_way_around_invites(client, google, settings):
    settings.SIGNUP = "invite"
    assert go_through_google(client).status_code == 403


def test_gmail_needs_no_code(client, google, mailoutbox):
    ada = make_person(email="ada@gmail.com")
    google.claims |= {"email": ada.email, "hd": None}
    go_through_google(client)
    assert (who(client), mailoutbox) == (ada, [])


@pytest.mark.parametrize("has_account", [True, False])
def test_another_address_takes_a_code_once_for_each_google_account(client, google, has_account):
    if has_account:
        make_person(email="ada@example.org", is_staff=True)
    del google.claims["hd"]
    assert "just this once" in go_through_google(client).text
    assert who(client) is None
    client.post("/sign-in/code/again/")
    client.post("/sign-in/code/", {"code": last_code()})
    client.post("/sign-in/welcome/", {"name": "Ada"})
    ada = who(client)
    assert ada.email == "ada@example.org"

    def opens():
        go_through_google(other := Client())
        return who(other)

    assert opens() == ada
    google.claims["sub"] = "2002"
    assert opens() is None
    google.claims |= {"sub": "1001", "email": "new@example.org"}
    lifecycle.confirm_address(ada, "new@example.org")
    assert opens() is None
