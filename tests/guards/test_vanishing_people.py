"""Requests by or about someone who is being deleted or merged."""

import time
from threading import Event

import pytest

from accounts import lifecycle
from accounts.models import Person
from games.actions import rooms
from games.models import Seat, Table
from tests.service.test_races import race
from tests.support.people import client_for, make_guest, make_person
from tests.support.tables import Game

pytestmark = pytest.mark.django_db(transaction=True)

ROOM = {"pace": "24", "preset": "quick"}
DELETE = ("/account/delete/", {"confirmation": "delete"})


def writes(game, guest, other):
    about = f"{game.url}players/{guest.pk}/"
    return [
        (guest, *DELETE),
        (guest, f"{game.url}chat/", {"text": "Hello"}),
        (guest, "/new/", ROOM),
        (guest, "/account/tokens/", {"label": "Mine"}),
        (guest, "/account/sign-out-elsewhere/", {}),
        (other, about, {"do": "block"}),
        (other, about, {"do": "report", "ground": "spam"}),
    ]


@pytest.mark.parametrize("is_merged", [False, True])
def test_they_go_whole_and_no_request_breaks(is_merged):
    for which in range(7):
        guest, other, account = make_guest(), make_person("Ben"), make_person()
        game = Game([guest, other, make_person("Cleo")])
        writer, path, form = writes(game, guest, other)[which]
        client, own = client_for(writer), client_for(guest)
        answer, _ = race(
            lambda client=client, path=path, form=form: client.post(path, form),
            lambda guest=guest, account=account, own=own: (
                lifecycle.merge(guest, account) if is_merged else own.post(*DELETE)
            ),
        )
        assert answer.status_code < 500
        # Signing out elsewhere can come first, and then the other browser may delete nothing.
        if is_merged or "sign-out" not in path:
            assert not Person.objects.filter(pk=guest.pk).exists()
        assert not Seat.objects.filter(person=None, table__started_at=None).exists()


@pytest.mark.parametrize("which", [0, 1, 2, 5])
def test_a_request_that_begins_in_the_middle_of_a_deletion(monkeypatch, which):
    guest, other, is_under_way = make_guest(), make_person("Ben"), Event()
    writer, path, form = writes(Game([guest, other]), guest, other)[which]
    client = client_for(writer)
    linger = lifecycle.PersonHooks(erase=lambda person: is_under_way.set() or time.sleep(0.3))
    monkeypatch.setattr(lifecycle, "_hooks", [*lifecycle._hooks, linger])
    answer, _ = race(
        lambda: is_under_way.wait(30) and client.post(path, form), lambda: lifecycle.erase(guest)
    )
    assert answer.status_code in (302, 404, 409)
    assert (Person.objects.get(), Table.objects.count()) == (other, 1)


@pytest.mark.parametrize("name", ["Gus", "Newcomer"])
def test_a_write_that_comes_just_too_late_is_refused_in_words(monkeypatch, name):
    guest = make_guest(name)
    monkeypatch.setattr(rooms, "count_for_caller", lambda address: lifecycle.erase(guest))
    answer = client_for(guest).post("/new/", ROOM | {"name": "Gus"})
    assert (answer.status_code, "just been deleted" in answer.text) == (409, True)
    assert not Table.objects.exists()


def test_a_second_tap_on_delete_goes_home():
    client = client_for(make_guest())
    assert [client.post(*DELETE).url for _tap in range(2)] == ["/", "/"]
