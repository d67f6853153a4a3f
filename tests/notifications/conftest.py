import pytest
import time_machine

from notifications import at_sending, devices, queues
from notifications.models import Briefing, Kind
from tests.notifications.helpers import NOON, work
from tests.support.people import QUIET_NIGHTS, make_person
from tests.support.push import PushService
from tests.support.smtp import MailServer


@pytest.fixture
def by_hand(db, settings, monkeypatch):
    """No worker is woken: the test does their work, when it chooses."""
    settings.EMAIL_IS_PRINTED = False
    monkeypatch.setattr(queues, "wake_planner", lambda: None)


@pytest.fixture
def clock(by_hand):
    with time_machine.travel(NOON, tick=False) as traveller:
        yield traveller


@pytest.fixture
def after(clock):
    def let_pass(duration):
        clock.shift(duration)
        work()

    return let_pass


@pytest.fixture
def ada(clock):
    return make_person("Ada", "ada@example.org", **QUIET_NIGHTS)


@pytest.fixture
def latest_news(monkeypatch):
    """By topic, what a turn's nudge is given as it is sent."""
    news = {}
    monkeypatch.setitem(at_sending._briefings, Kind.TURN, lambda it: Briefing(news[it.topic]))
    return news


@pytest.fixture
def service(settings, monkeypatch, tmp_path):
    with PushService(tmp_path) as service:
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", service.environment["REQUESTS_CA_BUNDLE"])
        settings.PUSH_HOSTS = settings.WEBHOOK_HOSTS = [service.host]
        yield service


@pytest.fixture
def add_device(service, settings):
    def add(person):
        subscription = service.subscribe(settings.VAPID_PUBLIC_KEY)
        return devices.add(person, "Android Chrome", **subscription)

    return add


@pytest.fixture
def device(ada, add_device):
    return add_device(ada)


class ChoosyServer(MailServer):
    refusal = None
    refused_words = {}

    async def handle_DATA(self, server, session, envelope):
        replies = (reply for word, reply in self.refused_words.items() if word in envelope.content)
        return next(replies, None) or await super().handle_DATA(server, session, envelope)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if not self.refusal:
            envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"


@pytest.fixture
def mail_server(settings):
    server = ChoosyServer()
    server.start()
    settings.EMAIL_BACKEND = "notifications.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    yield server
    server.stop()
