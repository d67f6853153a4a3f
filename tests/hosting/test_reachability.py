"""No clock runs while the public address does not lead here, if that check can be trusted."""

import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import requests
from django.utils import timezone

from games.actions import address_check, deadlines, faults, uptime
from games.models import Outage, Pulse
from rentparty import reachability
from tests.support.people import client_for
from tests.support.tables import Game


class Proxy(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        body = server.instead or requests.get(server.site + self.path, timeout=5).content
        self.send_response(200)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *line):
        pass


@pytest.fixture
def proxy(site, settings):
    """It passes requests on to the site, until it has something to answer `instead`."""
    with HTTPServer(("127.0.0.1", 0), Proxy) as server:
        server.site, server.instead = site, b""
        settings.PUBLIC_URL = f"http://127.0.0.1:{server.server_port}"
        settings.CHECKS_ADDRESS = settings.PUBLIC_URL_IS_GIVEN = True
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def run(proxy, later, time_machine, monkeypatch):
    class Time:
        @staticmethod
        def monotonic():
            return timezone.now().timestamp()

    for module in reachability, address_check:
        monkeypatch.setattr(module, "time", Time)
    monkeypatch.setattr(reachability, "_player_came_at", 0)
    checker = reachability.Checker()

    def run_for(seconds, step=1):
        for _ in range(seconds // step):
            time_machine.shift(step)
            checker.check_if_due()
            uptime.beat("web_at")
            deadlines.sweep()

    return run_for


def test_a_deadline_fires_as_soon_as_the_address_has_been_checked(run):
    game = Game(mode="live")
    run(89)
    assert game.view().strikes == [0, 0, 0]
    run(1)
    assert (game.view().strikes, faults.why_address_is_unguarded()) == ([1, 0, 0], "")


def test_something_else_at_the_address_is_an_outage_within_15_seconds(run, proxy):
    game = Game(mode="live")
    run(88)
    proxy.instead = b"This domain is for sale"
    run(15)
    assert uptime.is_down(timezone.now())
    assert "something else answered, with status 200" in faults.current()[0].message
    run(100, step=2)
    proxy.instead = b""
    run(1)
    assert (game.view().strikes, Outage.objects.get().cause) == ([0, 0, 0], "unreachable")
    assert game.view().deadline - timezone.now() == timedelta(seconds=30)


def test_a_copy_of_this_site_cannot_answer_for_it(db):
    address_check.start("https://games.example.org")
    before = address_check.proof("abc")
    address_check.start("https://games.example.org")
    assert len({before, address_check.proof("abc"), address_check.proof("abd")}) == 3


def test_a_check_that_has_never_worked_stops_no_clock(run, proxy):
    proxy.instead = b"Router sign-in"
    game = Game(mode="live")
    run(90, step=2)
    assert (game.view().strikes, faults.current()) == ([1, 0, 0], [])
    assert "has never reached its own address" in faults.why_address_is_unguarded()


@pytest.mark.parametrize("by_the_public_address", [True, False])
def test_a_player_who_gets_in_contradicts_it(run, proxy, settings, by_the_public_address):
    game = Game(mode="live")
    run(2)
    proxy.instead = b"Router sign-in"
    run(20)
    host = settings.PUBLIC_URL.removeprefix("http://") if by_the_public_address else "localhost"
    assert client_for(game.people[1]).get("/", headers={"Host": host}).status_code == 200
    run(96, step=2)
    assert game.view().strikes == [by_the_public_address, 0, 0]
    assert ("Players get in" in faults.why_address_is_unguarded()) == by_the_public_address


def test_a_player_who_got_in_between_two_faults_contradicts_neither(run, proxy, settings):
    game = Game(mode="live")
    run(2)
    proxy.instead = b"Bad gateway"
    run(20)
    host = settings.PUBLIC_URL.removeprefix("http://")
    assert client_for(game.people[1]).get("/", headers={"Host": host}).status_code == 200
    proxy.shutdown()
    proxy.server_close()
    run(96, step=2)
    assert (game.view().strikes, faults.why_address_is_unguarded()) == ([0, 0, 0], "")


def test_after_seven_days_play_goes_on(run, proxy, later):
    game = Game(turn_hours=8)
    run(2)
    proxy.instead = b"Gone"
    run(20)
    later(days=6, hours=23)
    assert uptime.is_down(timezone.now())
    later(hours=1)
    later(hours=7)
    assert game.view().strikes == [0, 0, 0]
    later(hours=1)
    assert game.view().strikes == [1, 0, 0]


def test_a_new_address_has_to_prove_itself_again(run):
    run(1)
    address_check.start("https://elsewhere.example.org")
    assert Pulse.current().address_check == "unproven"
