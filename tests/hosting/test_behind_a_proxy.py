"""One real server with an https address, as a proxy, Prometheus and a second server meet it."""

import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families

from tests.support.server import Server, play_a_move, start_game
from tests.support.waiting import free_port

PUBLIC = {"Host": "games.example.org"}


@pytest.fixture(scope="module")
def metrics_port():
    return free_port()


@pytest.fixture(scope="module")
def server(tmp_path_factory, head_start, metrics_port):
    one = Server(
        tmp_path_factory.mktemp("https"),
        *("--metrics", metrics_port),
        RENTPARTY_URL="https://games.example.org",
        REDIS_URL="",
    )
    with head_start(one):
        yield one


@pytest.fixture(scope="module")
def players(server):
    return server.players("ada@example.org", "ben@example.org")


@pytest.mark.parametrize(
    "told", [{}, {"X-Forwarded-Proto": "https"}, {"X-Forwarded-Proto": "http"}]
)
def test_cookies_are_secure_and_nothing_redirects(server, told):
    page = requests.get(f"{server.url}/sign-in/", headers=PUBLIC | told, allow_redirects=False)
    assert page.status_code == 200
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert "Secure" in page.headers["Set-Cookie"]
    assert requests.get(f"{server.url}/healthz", allow_redirects=False).status_code == 200


def test_the_deployment_check_is_clean(server):
    assert "no issues" in server.manage("check", "--deploy", "--fail-level", "WARNING")


def test_limits_see_the_client_behind_a_trusted_proxy_and_only_there(server, players):
    def guess(client, through="127.0.0.1"):
        forwarded = {"X-Forwarded-For": f"{client}, {through}"}
        return players[0].call("POST", "join", {"code": "AAAAAA"}, headers=forwarded).status_code

    assert 429 in [guess("192.0.2.1") for _ in range(41)]
    assert guess("192.0.2.2") == 404
    # The proxy appends who really called, after whatever that caller claimed.
    assert guess("192.0.2.2", through="192.0.2.1") == 429


def test_a_request_for_another_address_is_logged_with_what_to_set(server):
    assert requests.get(server.url, headers={"Host": "other.example.org"}).status_code == 400
    assert "RENTPARTY_URL" in server.log
    assert "Traceback" not in server.log


def test_metrics_are_on_their_own_port(server, players, metrics_port):
    table, players = start_game(players)
    play_a_move(table, players)
    assert requests.get(f"{server.url}/metrics").status_code == 404
    text = requests.get(f"http://127.0.0.1:{metrics_port}/metrics").text
    values = {
        sample.name: sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert (values["rentparty_move_seconds_count"], values["rentparty_database_up"]) == (1, 1)
    assert {"rentparty_outbox_age_seconds", "rentparty_deadline_lateness_seconds_sum"} < set(values)


def test_a_second_server_without_redis_is_refused(server):
    second = server.run("serve", "--port", 0)
    assert second.returncode == 1
    assert "REDIS_URL" in second.stderr
