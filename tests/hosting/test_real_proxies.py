"""One site, with real proxies taking turns at its public address."""

import http.client
import json
import re
import subprocess
import time
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

from tests.support.proxies import Caddy, Nginx
from tests.support.server import Api, Server, play_a_move
from tests.support.waiting import free_port, until

ROOT = Path(__file__).parents[2]
ADVICE = "proxy_set_header Upgrade $http_upgrade"
SHELL = """
import contextlib, io, json, sys
from django.core.management import CommandError, call_command
from django.test import Client
from accounts.models import Person
from rentparty.reachability import ask

def manage(*arguments):
    with contextlib.suppress(CommandError):
        call_command(*arguments, stdout=(out := io.StringIO()))
    return out.getvalue()

def sign_in(email):
    (client := Client()).force_login(Person.objects.get(email=email))
    return client.cookies["sessionid"].value

for name, *arguments in map(str.split, sys.stdin):
    print(json.dumps(globals()[name](*arguments)), flush=True)
"""


@pytest.fixture(scope="module")
def port():
    return free_port()


@pytest.fixture(scope="module")
def server(tmp_path_factory, head_start, port):
    one = Server(tmp_path_factory.mktemp("site"), RENTPARTY_URL=f"http://127.0.0.1:{port}")
    with head_start(one):
        yield one
    assert "Traceback" not in one.log, one.log


@pytest.fixture(scope="module")
def shell(server):
    """Calls a function of SHELL. One process answers them all, to save time."""
    command = [*server.command, "shell", "--no-imports", "-c", SHELL]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=server.environment, cwd=server.folder, **pipes) as process:

        def call(*name_and_arguments):
            print(*name_and_arguments, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield call


@pytest.fixture(scope="module")
def players(server, shell):
    emails = ("ada@example.org", "ben@example.org")
    return [Api(server.url, shell("manage", "api_token", one).strip(), one) for one in emails]


@pytest.fixture(scope="module")
def session_id(shell, players):
    return shell("sign_in", players[0].email)


def documented_caddy(server, port):
    options = (ROOT / "deploy/Caddyfile").read_text().partition("\n\n")[0]
    (site,) = re.findall(r"games\.example\.org \{.*?\}", read("docs/hosting.md"), re.DOTALL)
    site = site.replace("games.example.org", f"http://127.0.0.1:{port}")
    return Caddy(port, f"{options}\n{site.replace(':8000', f':{server.port}')}\n")


def documented_nginx(server, port, more=""):
    (location,) = re.findall(r"location / \{.*?\}", read("deploy/nginx.conf"), re.DOTALL)
    return Nginx(port, more + location.replace(":8000", f":{server.port}"))


def nginx_with_no_referrer(server, port):
    return documented_nginx(server, port, "add_header Referrer-Policy no-referrer always;")


def bare_nginx(server, port):
    return Nginx(port, f"location / {{ proxy_pass {server.url}; }}")


def read(name):
    return (ROOT / name).read_text()


@pytest.mark.parametrize(
    "proxy", [documented_caddy, documented_nginx, nginx_with_no_referrer, bare_nginx]
)
def test_a_game_is_played_through_it(server, port, players, session_id, shell, phone, proxy):
    public, (ada, ben) = f"http://127.0.0.1:{port}", players
    has_sockets, logged = proxy is not bare_nginx, len(server.log)
    table = ada.post("tables", {})
    with proxy(server, port):
        page = phone()
        page.context.add_cookies([{"name": "sessionid", "value": session_id, "url": public}])
        policy = page.goto(f"{public}/t/{table['id']}/").header_values("Referrer-Policy")
        assert ("no-referrer" in policy) == (proxy is nginx_with_no_referrer)
        ben.post("join", {"code": table["code"]})
        # The lobby has kept up, and its plain form passes the CSRF check.
        page.get_by_role("button", name="Start with 2 players").click()
        shown = page.locator("[data-socket]")
        expect(shown).to_have_attribute("data-online", str(has_sockets).lower())
        page.evaluate("window.neverReloaded = true")
        for _move in range(2):
            version = play_a_move(table["id"], players)["version"]
            expect(shown).to_have_attribute("data-version", str(version))
        assert page.evaluate("window.neverReloaded")
        page.close()

        def examined():
            lines = {line.split()[1]: line for line in shell("manage", "doctor").splitlines()}
            if f"Clocks stop if {public}" in lines["Guards"] and not shell("ask"):
                return lines
            time.sleep(2)  # The server's next check is seconds away.
            return None

        sockets = until(examined, 60, "the server to reach its own address")["Sockets"]
    assert ("They get through" if has_sockets else ADVICE) in sockets
    assert sockets.startswith("ok" if has_sockets else "FIX")
    assert server.log[logged:].count(ADVICE) == (0 if has_sockets else 1)


def test_a_phone_at_another_address_is_told_what_to_set(server, phone):
    page = phone(service_workers="block")  # Its script is refused there too.
    page.goto(address := f"http://livingroomcomputer.localhost:{server.port}")
    expect(page.get_by_text(f"RENTPARTY_URL={address}")).to_be_visible()


def test_an_idle_connection_outlasts_uvicorns_own_five_seconds(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    for pause in (0, 6):
        time.sleep(pause)
        connection.request("GET", "/static/art/logo.svg")
        assert connection.getresponse().read()
    connection.close()


@pytest.mark.parametrize(
    "parameters",
    ["a*=bogus''%ff", "charset=hex", "charset=utf-16", "charset*=idna''%ff", "a*0=1; a*=2", '"'],
)
def test_odd_parameters_in_a_header_are_ignored(server, players, session_id, parameters):
    table = players[0].post("tables", {})["id"]
    headers = dict.fromkeys(("Content-Type", "Accept"), f"text/html; {parameters}")
    assert requests.get(f"{server.url}/sign-in/?next=/", headers=headers).status_code == 200
    secret = "a" * 32
    said = requests.post(
        f"{server.url}/t/{table}/chat/",
        {"text": "Hello"},
        headers={"Accept": headers["Accept"], "X-CSRFToken": secret},
        cookies={"sessionid": session_id, "csrftoken": secret},
    )
    assert said.status_code == 200


@pytest.mark.parametrize(("charset", "status"), [("ISO-8859-1", 400), ("UTF8", 200)])
def test_a_form_is_read_only_as_utf_8(server, charset, status):
    secret = "a" * 32
    answer = requests.post(
        f"{server.url}/sign-in/",
        f"csrfmiddlewaretoken={secret}&email=",
        headers={"Content-Type": f"application/x-www-form-urlencoded; charset={charset}"},
        cookies={"csrftoken": secret},
    )
    assert (answer.status_code, "must be sent as UTF-8" in answer.text) == (status, status == 400)
