import pytest
from django.contrib.staticfiles import finders
from django.test import Client
from django.urls import reverse

from notifications import devices, preferences, topics, trouble
from notifications.models import Device, Preferences
from tests.notifications.helpers import HOUR, send, statuses, turn, work
from tests.support.people import client_for, make_guest, make_person


@pytest.fixture
def client(ada):
    return client_for(ada)


@pytest.fixture
def subscription(service, settings):
    return service.subscribe(settings.VAPID_PUBLIC_KEY)


@pytest.mark.parametrize("name", ["nudge_settings", "nudge_history", "nudge_test", "device_add"])
def test_pages_need_a_sign_in(db, name):
    assert Client().get(reverse(name)).url.startswith(reverse("sign_in"))


def test_saving_channels(client):
    page = client.post(reverse("nudge_settings"), {"push": ["turn", "\x00"]}, follow=True)
    assert page.text.count(" checked") == 1
    assert "turn" not in Preferences.objects.get().unwanted_kinds["push"]


def test_the_page_says_what_is_sent_and_what_is_not(ada, client, settings):
    settings.EMAIL_IS_PRINTED = False
    link = reverse("nudge_unsubscribe", args=[preferences.unsubscribe_token(ada)])
    address = reverse("nudge_settings")
    claims = "We write to", "no email when", "emails are off", "nothing tells you"

    def said():
        page = client.get(address).text
        return [claim for claim in claims if claim in page]

    assert said() == ["We write to"]
    Client().post(link)
    assert said() == ["emails are off", "nothing tells you"]
    assert "No more game emails" in Client().get(link).text
    client.post(address, {"mail": ["result"]})
    assert said() == ["no email when", "nothing tells you"]


def test_the_history_says_why_and_shows_only_your_own(ada, client):
    topics.set_muted(ada, "t1", True)
    send(turn(ada, line="<b>Buy?</b>"), turn(make_person(), line="Not for Ada"))
    for name in ("nudge_settings", "nudge_history"):
        page = client.get(reverse(name), {"page": "x"}).text
        assert "you muted this game" in page
        assert "&lt;b&gt;Buy?" in page
        assert "Not for Ada" not in page


def test_a_test_goes_everywhere_at_once_even_at_night(ada, client, device, clock):
    clock.shift(12 * HOUR)
    preferences.choose(ada, {"push": [], "mail": []})
    client.post(reverse("nudge_test"))
    work()
    assert statuses("push") == statuses("mail") == ["sent"]


def test_tests_are_limited_and_need_somewhere_to_go(client):
    for _ in range(10):
        client.post(reverse("nudge_test"))
    assert "too many" in client.post(reverse("nudge_test"), follow=True).text
    assert "First turn on" in client_for(make_guest()).post(reverse("nudge_test"), follow=True).text


def test_adding_and_removing_a_device(client, subscription):
    agent = {"User-Agent": "Mozilla/5.0 (iPhone; like Mac OS X) AppleWebKit/605.1.15 Mobile"}
    for _ in range(2):
        added = client.post(reverse("device_add"), subscription, headers=agent).json()
    page = client.get(reverse("nudge_settings")).text
    assert "Safari on iPhone" in page
    assert subscription["endpoint"] not in page
    remove = reverse("device_remove", args=[added["device"]])
    client_for(make_person()).post(remove)
    client.post(reverse("device_remove", args=[10**30]))
    assert Device.objects.count() == 1
    client.post(remove)
    assert Device.objects.count() == 0


@pytest.mark.parametrize(
    "bad",
    [
        {"endpoint": "https://example.org/push"},
        {"endpoint": "\x00"},
        {"p256dh": "B" + "A" * 86},
        {"p256dh": ""},
        {"auth": "short"},
    ],
)
def test_a_bad_subscription_is_refused_in_words(client, subscription, bad):
    answer = client.post(reverse("device_add"), subscription | bad)
    assert answer.status_code == 400
    assert answer.json()["message"]
    assert not Device.objects.exists()


def test_the_oldest_device_makes_way(ada, add_device):
    added = [add_device(ada) for _ in range(devices.MOST_DEVICES + 1)]
    assert list(Device.objects.order_by("pk")) == added[1:]


def test_trouble_shows_on_the_site_until_it_is_dismissed(ada, client, device, service):
    service.answers[device.endpoint] = [(410, {})]
    send(turn(ada))
    assert "A device has gone quiet" in client.get(reverse("nudge_settings")).text
    client.post(reverse("nudge_dismiss"))
    assert not trouble.current(ada).exists()


def test_the_manifest_names_icons_that_exist(db, settings):
    app = Client().get(reverse("manifest")).json()
    assert app["display"] == "standalone"
    assert [
        bool(finders.find(i["src"].removeprefix(settings.STATIC_URL))) for i in app["icons"]
    ] == [True] * 3


def test_the_offline_page_is_the_same_for_everyone(client):
    assert client.get(reverse("offline")).text == Client().get(reverse("offline")).text


def test_the_service_worker_stays_the_same_so_that_no_page_reinstalls_it(client, clock):
    before = client.get(reverse("service_worker")).text
    clock.shift(HOUR)
    assert client.get(reverse("service_worker")).text == before
