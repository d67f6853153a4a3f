"""`manage.py serve` itself: its worker, its beat, a real mail server, and being killed."""

import stat
import subprocess
import threading

import pytest
import requests

from tests.support.server import MANAGE, Server, start_game
from tests.support.smtp import text_of
from tests.support.waiting import until


def test_an_unattended_game_ends_in_a_forfeit_and_everyone_is_mailed(smtp, serve):
    server = serve(EMAIL_URL=smtp.url, RENTPARTY_CLOCK_SPEED=8 * 3600 // 3)
    table, (first, second) = start_game(
        server.players("ada@example.org", "ben@example.org"), turn_hours=8
    )
    smtp.wait_for(second.email, "You won!")
    view = first.get(f"tables/{table}")
    assert (view["status"], view["strikes"], view["position"]["out"]) == ("finished", [2, 1], [0])
    assert server.url in text_of(smtp.wait_for(second.email, "Your move"))
    assert "forfeit" in text_of(smtp.wait_for(first.email, "You missed a turn"))
    assert "1 tables match" in server.manage("verify")


def test_a_killed_server_loses_no_acknowledged_move(serve):
    server = serve(from_nothing=True)
    players = server.players("ada@example.org", "ben@example.org")
    table, players = start_game(players, rules={"starting_bucks": 10_000})
    acknowledged = []

    def play_until_it_dies():
        try:
            while True:
                for player in players:
                    if (view := player.get(f"tables/{table}"))["decision"]:
                        move = view["moves"][0] | {"decision": view["decision"]}
                        acknowledged.append(player.post(f"tables/{table}/moves", move)["version"])
        except requests.RequestException:
            pass

    playing = threading.Thread(target=play_until_it_dies)
    playing.start()
    until(lambda: len(acknowledged) > 15)
    server.kill()
    playing.join()
    server.start()
    assert players[0].get(f"tables/{table}")["version"] >= acknowledged[-1]
    assert "1 tables match" in server.manage("verify")

    data = server.folder / "data"
    assert stat.S_IMODE(data.stat().st_mode) == 0o700
    assert stat.S_IMODE((data / "secret_key").stat().st_mode) == 0o600
    assert "DEBUG" not in requests.get(f"{server.url}/nowhere", timeout=30).text
    too_much = players[0].call("POST", "tables", data=b" " * 200_000)
    assert (too_much.status_code, too_much.json()["error"]) == (413, "too_large")


@pytest.mark.parametrize(
    ("environment", "arguments", "named"),
    [
        ({"RENTPARTY_CLOCK_SPEED": 60}, ["--host", "0.0.0.0"], "RENTPARTY_CLOCK_SPEED"),
        ({"RENTPARTY_URL": "games.example.org"}, [], "RENTPARTY_URL"),
    ],
)
def test_a_wrong_setting_stops_start_up(tmp_path, environment, arguments, named):
    done = subprocess.run(
        [*MANAGE, "serve", *arguments],
        env=Server(tmp_path, **environment).environment,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.returncode != 0
    assert named in done.stderr
