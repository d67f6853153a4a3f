"""A channel is one class and one line in the registry."""

import runpy

import pytest
from django.db.models import Q
from django.urls import reverse

from notifications import outbox, preferences, reachability, tasks, trouble
from notifications.channels import registry
from notifications.channels.base import Channel, Undelivered
from notifications.models import CHOSEN_KINDS, Status
from tests.notifications.helpers import send, statuses, turn, work
from tests.support.people import client_for, data_of, make_guest

KEY = "carrier_pigeon_with_a_key_far_longer_than_four_letters"
carried = []


class Pigeon(Channel):
    key = KEY
    label = "Carrier pigeon"
    settings_column = "Pigeon"
    threads = 3

    def reaches(self):
        return Q(pk__isnull=False)

    def send(self, delivery):
        if delivery.notice.title == "Into the storm":
            raise Undelivered(Status.GONE, "lost")
        carried.append(delivery.notice.title)
        return Status.SENT

    def switch_off(self, delivery):
        trouble.tell(delivery.notice.person_id, self.key, "Your pigeon is lost", "Get another.")


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    carried.clear()
    monkeypatch.setattr(registry, "CHANNELS", [*registry.CHANNELS, f"{__name__}.Pigeon"])


def test_a_worker_that_starts_now_gives_it_threads(monkeypatch):
    monkeypatch.setattr("celery.shared_task", lambda function: function)
    assert runpy.run_path(tasks.__file__)["QUEUES"] == tasks.QUEUES | {KEY: 3}


def test_it_is_planned_and_sent_on_a_queue_of_its_own(ada, monkeypatch):
    woken = []
    monkeypatch.setattr(tasks.queues, "wake", woken.append)
    outbox.post([turn(ada)])
    tasks.plan()
    assert (woken, outbox.backlog()[KEY].due) == (["mail", KEY], 1)
    tasks.send(KEY)
    assert (carried, statuses(KEY)) == (["Your move"], ["sent"])


def test_it_shows_in_the_history_even_once_it_is_removed(ada, monkeypatch):
    send(turn(ada))
    page = client_for(ada).get(reverse("nudge_history")).text
    assert page.index("<dt>Email</dt>") < page.index("<dt>Carrier pigeon</dt>")
    monkeypatch.setattr(registry, "CHANNELS", registry.CHANNELS[:-1])
    assert f"<dt>{KEY}</dt>" in client_for(ada).get(reverse("nudge_history")).text


def test_a_player_chooses_its_kinds_apart_from_those_of_mail(ada):
    client = client_for(ada)
    page = client.post(reverse("nudge_settings"), {"mail": "turn", KEY: "result"}, follow=True).text
    assert f'id="{KEY}">Pigeon</th>' in page
    assert f'{KEY} kind-result" checked' in page
    assert f'{KEY} kind-turn" checked' not in page
    send(turn(ada))
    assert (statuses("mail"), statuses(KEY), carried) == (["sent"], ["unwanted"], [])


def test_unsubscribing_from_mail_leaves_its_kinds_alone(ada):
    preferences.choose(ada, {KEY: ["turn", "offer", "lobby", "pause", "strike", "mention"]})
    client_for(ada).post(reverse("nudge_unsubscribe", args=[preferences.unsubscribe_token(ada)]))
    ada.refresh_from_db()
    switched_off = data_of(ada)["nudges"]["switched_off"]
    assert (switched_off[KEY], len(switched_off["mail"])) == (["result"], len(CHOSEN_KINDS))


def test_it_reaches_someone_who_has_no_other_channel(clock):
    guest = make_guest()
    assert reachability.unreachable([guest]) == set()
    client_for(guest).post(reverse("nudge_test"))
    work()
    assert carried == ["Knock, knock"]


def test_its_owner_is_told_when_it_is_gone(ada):
    send(turn(ada, title="Into the storm"))
    assert statuses(KEY) == ["gone"]
    assert "Your pigeon is lost" in client_for(ada).get(reverse("nudge_settings")).text
