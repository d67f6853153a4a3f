from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts import tokens
from accounts.links import private_link
from accounts.models import Person
from tests.support.people import client_for, make_person, sign_in, who


def run(*arguments):
    call_command(*arguments, stdout=(printed := StringIO()))
    return printed.getvalue()


def test_api_token_prints_only_a_token_and_makes_the_account_once():
    printed = [run("api_token", address) for address in ("Ada@Example.org", " ada@example.org")]
    ada = Person.objects.get(name="Ada", email="ada@example.org")
    assert [tokens.person_for_token(text) for text in printed] == [ada, ada]


def test_a_moderator_is_made_and_unmade():
    run("moderator", "ada@example.org")
    assert Person.objects.get().is_moderator
    run("moderator", "ADA@example.org", "--remove")
    assert not Person.objects.get().is_moderator


@pytest.mark.parametrize(
    "command",
    [["api_token", "ada"], ["moderator", "a@example.org", "--remove"], ["createsuperuser"]],
)
def test_a_command_that_cannot_work_says_so(command):
    with pytest.raises(CommandError):
        run(*command)
    assert not Person.objects.exists()


def test_the_admin_uses_the_ordinary_sign_in(client):
    moderator = make_person(is_staff=True)
    for path in ("/admin/", "/admin/login/"):
        assert client.get(path).url == "/sign-in/?next=/admin/"
    sign_in(client, moderator.email)
    assert client.get("/admin/").status_code == 200
    assert client.get("/admin/socialaccount/socialapp/").status_code in (403, 404)


def test_a_player_is_told_that_the_admin_is_not_theirs():
    assert "Only moderators" in client_for(make_person()).get("/admin/").text


def test_a_link_never_opens_the_admin(client):
    moderator = make_person(is_staff=True)
    client.post(private_link(moderator))
    assert not who(client).is_moderator
    assert client.get("/admin/").url == "/sign-in/?next=/admin/"
    sign_in(client, moderator.email)
    assert client.get("/admin/").status_code == 200
