import json
import re
from datetime import time, timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts import lifecycle, tokens
from accounts.links import private_link
from accounts.models import ApiToken, Block, Mute, Person
from tests.support.people import client_for, last_code, make_guest, make_person, sign_in, who

PROFILE = {"name": "Ada", "quiet_from": "22:00", "quiet_until": "08:00"}


@pytest.mark.parametrize(
    ("start", "end", "is_saved"),
    [(23, 9, True), (23, 10, False), (1, 11, True), (8, 22, False), (5, 5, True)],
)
def test_quiet_hours_last_at_most_ten(start, end, is_saved):
    client = client_for(make_person())
    page = client.post("/account/", PROFILE | {"quiet_from": time(start), "quiet_until": time(end)})
    assert (who(client).quiet_from == time(start)) == is_saved
    assert is_saved or "can last at most 10 hours" in page.text


@pytest.mark.parametrize(
    "bad", [{"name": "a\0"}, {"name": "x" * 25}, {"zone": "Mars"}, {"quiet_from": "25:00"}]
)
def test_a_refused_profile_changes_nothing(bad):
    client = client_for(make_person("Before"))
    assert list(client.post("/account/", PROFILE | bad).context["form"].errors) == list(bad)
    assert who(client).name == "Before"


def test_the_page_shows_the_private_link_and_prompts_only_guests():
    for person in (make_person(), make_guest()):
        page = client_for(person).get("/account/").text
        assert private_link(person) in page
        assert ("Add your email" in page) == person.is_guest


def test_a_token_is_shown_once_stored_hashed_and_revoked_only_by_its_owner():
    ada = make_person()
    client = client_for(ada)
    text = re.search(r"rp_[\w-]+", client.post("/account/tokens/", {"label": "Bot"}).text)[0]
    assert text not in client.get("/account/tokens/").text + str(ApiToken.objects.values().get())
    revoke = f"/account/tokens/{ApiToken.objects.get().pk}/revoke/"
    client_for(make_person("Bob")).post(revoke)
    assert tokens.person_for_token(text) == ada
    assert ApiToken.objects.get().last_used_at
    client.post(revoke)
    assert tokens.person_for_token(text) is None


def test_tokens_are_limited():
    ada = make_person()
    for _ in range(20):
        tokens.issue(ada, "Bot")
    assert "Revoke one first" in client_for(ada).post("/account/tokens/", {"label": "More"}).text


@pytest.mark.parametrize("path", ["unblock/{}", "unmute/{}", "tokens/{}/revoke"])
def test_a_huge_id_is_harmless(path):
    assert client_for(make_person()).post(f"/account/{path.format(10**30)}/").status_code == 302


def test_blocks_and_mutes_can_be_undone():
    ada, bob = make_person(), make_person("Bob")
    Block.objects.create(blocker=ada, blocked=bob)
    Mute.objects.create(muter=ada, muted=bob)
    client = client_for(ada)
    for action in re.findall(r"/account/un\w+/\d+/", client.get("/account/").text):
        client.post(action)
    assert not Block.objects.exists()
    assert not Mute.objects.exists()


@pytest.mark.parametrize(("new", "changes"), [("new@example.org", True), ("bob@x.org", False)])
def test_an_address_changes_once_proved_unless_it_is_taken(client, new, changes):
    ada = make_person()
    make_person("Bob", "bob@x.org")
    sign_in(client, ada.email)
    client.post("/account/address/", {"email": new})
    assert who(client).email == ada.email
    client.post("/sign-in/code/", {"code": last_code()})
    assert (who(client), who(client).email) == (ada, new if changes else ada.email)


def test_the_old_address_is_told_of_a_change(client, mailoutbox):
    sign_in(client, make_person(email="old@example.org").email)
    client.post("/account/address/", {"email": "new@example.org"})
    client.post("/sign-in/code/", {"code": last_code()})
    assert mailoutbox[-1].to == ["old@example.org"]
    assert "new@example.org" in mailoutbox[-1].body


def test_a_taken_address_is_explained_and_spends_no_code(client):
    bob = make_person("Bob", "bob@x.org")
    sign_in(client, make_person().email)
    client.post("/account/address/", {"email": bob.email})
    page = client.post("/sign-in/code/", {"code": last_code()}).text
    assert ("belongs to another account" in page, "Use another address" in page) == (True, True)
    lifecycle.erase(bob)
    client.post("/sign-in/code/", {"code": last_code()})
    assert who(client).email == "bob@x.org"


def test_the_download_holds_my_data_and_no_keys():
    ada, bob = make_person(), make_person("Bob")
    Block.objects.create(blocker=ada, blocked=bob)
    tokens.issue(ada, "Bot")
    download = client_for(ada).get("/account/data/").getvalue().decode()
    data = json.loads(download)
    assert (data["account"]["email"], data["blocked"]) == (ada.email, ["Bob"])
    for secret in (ada.link_key, ada.sign_in_key, bob.email, ApiToken.objects.get().digest):
        assert secret not in download


def test_deleting_takes_a_fresh_sign_in(client, calls):
    ada = make_person()
    tokens.issue(ada, "Bot")
    sign_in(client, ada.email)
    with time_machine.travel(timezone.now() + timedelta(minutes=16)):
        assert "Sign in again" in client.post("/account/delete/").text
        sign_in(client, ada.email)
        client.post("/account/delete/")
    assert calls == [("close_sockets", "Ada"), ("erase", "Ada")]
    assert not Person.objects.exists()
    assert not ApiToken.objects.exists()


def test_a_guest_deletes_by_typing_the_word():
    client = client_for(make_guest())
    client.post("/account/delete/", {"confirmation": "no"})
    assert Person.objects.exists()
    client.post("/account/delete/", {"confirmation": " Delete "})
    assert not Person.objects.exists()
