import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import Client

from accounts import guests, lifecycle, tokens
from accounts.errors import UserError
from accounts.links import private_link
from accounts.models import Block, Mute, Person
from tests.support.people import client_for, make_guest, make_person, sign_in, who

ADA = "ada@example.org"


@pytest.fixture
def visit(rf, client):
    request = rf.post("/", HTTP_COOKIE="tz=Asia%2FTokyo")
    request.session, request.user, request.LANGUAGE_CODE = client.session, AnonymousUser(), "en"
    return request


def guest_who_typed(address, name="Gus"):
    guest = make_guest(name)
    client = client_for(guest)
    client.post("/sign-in/", {"email": address})
    return guest, client


def test_sitting_down_takes_only_a_name_and_lasts_a_year(visit):
    guest = guests.create_and_sign_in(visit, " Gus ")
    assert (visit.user, guest.name, guest.is_guest) == (guest, "Gus", True)
    assert Person.objects.get().time_zone == "Asia/Tokyo"
    assert visit.session.get_expiry_age() == 365 * 24 * 3600


def test_a_host_can_turn_guests_off(visit, settings):
    settings.GUESTS_ALLOWED = False
    with pytest.raises(UserError, match="does not seat guests"):
        guests.create_and_sign_in(visit, "Gus")


def test_confirming_a_new_address_upgrades_the_guest_in_place(calls, settings):
    settings.SIGNUP = "invite"
    guest = make_guest()
    client = client_for(guest)
    assert sign_in(client, ADA, next="/tables/1/").url == "/tables/1/"
    assert (who(client), who(client).email) == (guest, ADA)
    assert calls == [("address_confirmed", "Gus")]


def test_signing_in_to_a_known_account_merges_the_guest(calls):
    ada, guest, bob = make_person(email=ADA), make_guest(), make_person("Bob")
    for blocker, blocked in [(bob, guest), (bob, ada), (guest, bob), (ada, guest)]:
        Block.objects.create(blocker=blocker, blocked=blocked)
    Mute.objects.create(muter=bob, muted=guest)
    client = client_for(guest)
    sign_in(client, ADA)
    assert who(client) == ada
    assert calls == [("close_sockets", "Gus"), ("merge", "Gus", "Ada")]
    assert set(Person.objects.all()) == {ada, bob}
    assert sorted(map(str, Block.objects.all())) == ["Ada blocks Bob", "Bob blocks Ada"]
    assert str(Mute.objects.get()) == "Bob mutes Ada"


def test_an_address_that_was_typed_gets_the_seats_back_elsewhere(client, calls, settings):
    settings.SIGNUP = "invite"
    guest, lost_browser = guest_who_typed(ADA)
    sign_in(client, ADA, next="/tables/1/")
    assert "Was this you?" in client.get("/sign-in/welcome/").text
    assert calls == []
    assert client.get(client.post("/sign-in/welcome/", {"mine": guest.pk}).url).url == "/tables/1/"
    assert ("merge", "Gus", "Gus") in calls
    assert who(lost_browser) is None


@pytest.mark.parametrize("answer", ["not_mine", "later"])
def test_only_someone_else_is_asked_for_a_name(client, calls, answer):
    guest, guests_browser = guest_who_typed(ADA)
    page = sign_in(client, ADA).url
    page = f"{page}?later" if answer == "later" else client.post(page, {answer: guest.pk}).url
    assert 'name="name"' in client.get(page).text
    assert client.post(page, {"name": "Ada"}).url == "/"
    assert (who(client).name, who(guests_browser)) == ("Ada", guest)
    assert not any(call[0] == "merge" for call in calls)


def test_typing_an_address_gives_no_hold_on_its_account(client, calls):
    ada, friend = make_person(email=ADA), make_person("Bob")
    stranger, strangers_browser = guest_who_typed(ADA)
    token, link = tokens.issue(stranger, "planted"), private_link(stranger)
    Block.objects.create(blocker=stranger, blocked=friend)
    assert who(strangers_browser).is_guest

    client.post(sign_in(client, ADA).url, {"mine": stranger.pk})
    assert (who(client), who(client).name) == (ada, "Ada")
    assert calls.index(("revoke_access", "Gus")) < calls.index(("merge", "Gus", "Ada"))
    assert who(strangers_browser) is None
    assert tokens.person_for_token(token) is None
    assert Client().post(link).status_code == 404
    assert not Block.objects.exists()


def test_not_me_leaves_the_guest_alone_and_is_not_asked_again(client):
    make_person(email=ADA)
    guest, guests_browser = guest_who_typed(ADA)
    client.post(sign_in(client, ADA).url, {"not_mine": guest.pk})
    assert who(guests_browser) == guest
    assert sign_in(Client(), ADA).url == "/"


def test_only_a_guest_who_gave_the_address_can_be_claimed(calls):
    other = make_guest("Other")
    guest_who_typed(ADA)
    client_for(make_person(email=ADA)).post("/sign-in/seats/", {"mine": other.pk})
    client_for(make_guest()).post("/sign-in/seats/", {"mine": other.pk})
    assert calls == []


def test_whoever_sent_a_link_does_not_stay_in_the_account_it_becomes(client, calls):
    bait = make_guest()
    senders_browser, link = client_for(bait), private_link(bait)
    client.post(link)
    sign_in(client, ADA)
    assert who(client) == bait
    assert who(senders_browser) is None
    assert Client().post(link).status_code == 404
    assert ("revoke_access", "Gus") in calls


@pytest.mark.parametrize("action", [lifecycle.merge, lifecycle.take_seats])
def test_a_guest_who_got_an_address_meanwhile_is_left_alone(calls, action):
    guest = make_guest()
    Person.objects.filter(pk=guest.pk).update(email="gus@example.org")
    action(guest, make_person())
    assert (calls, Person.objects.count()) == ([], 2)


def test_a_guest_is_warned_before_signing_out():
    client = client_for(make_guest())
    assert "could lose your seats" in client.post("/sign-out/", follow=True).text
    assert who(client)
    client.post("/sign-out/", {"sure": "yes"})
    assert who(client) is None
