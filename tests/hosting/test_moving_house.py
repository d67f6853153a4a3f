"""A SQLite server is backed up in mid-play, and carries on elsewhere.

Elsewhere is this run's database: in the run on PostgreSQL, this is the move to PostgreSQL.
"""

import threading
import time
from contextlib import closing
from datetime import datetime, timedelta

import requests

from games.actions import uptime
from tests.support.server import Api, Server, play_a_move, start_game
from tests.support.waiting import until


def test_a_running_server_is_backed_up_and_restored_with_the_downtime_credited(serve, tmp_path):
    old = serve(DATABASE_URL="", REDIS_URL="")
    players = old.players("ada@example.org", "ben@example.org")
    waiting, _order = start_game(players)
    busy, _order = start_game(players, rules={"starting_bucks": 10_000})
    cookie = old.cookie("ada@example.org")
    before = players[0].get(f"tables/{waiting}")

    backing_up = threading.Thread(target=old.manage, args=["backup", tmp_path / "copy.zip"])
    backing_up.start()
    while backing_up.is_alive():
        play_a_move(busy, players)
    down_at = time.monotonic()
    assert "Stop it" in old.run("restore", tmp_path / "copy.zip", "--replace").stderr
    old.kill()

    with closing(Server(tmp_path / "new").prepare()) as new:
        new.manage("restore", tmp_path / "copy.zip")
        until(lambda: time.monotonic() - down_at > uptime.RECENT.total_seconds())
        downtime = timedelta(seconds=time.monotonic() - down_at)
        new.start()
        moved = [Api(new.url, "") for _player in players]
        for player, was in zip(moved, players, strict=True):
            player.session = was.session

        def credited():
            view = moved[0].get(f"tables/{waiting}")
            return view["deadline"] != before["deadline"] and view

        after = until(credited, what="the downtime to be credited")
        old_deadline, new_deadline = (
            datetime.fromisoformat(v["deadline"]) for v in (before, after)
        )
        assert new_deadline - old_deadline >= downtime
        assert after["position"] == before["position"]
        assert play_a_move(waiting, moved)
        page = requests.get(f"{new.url}/account/", headers={"Cookie": cookie})
        assert "ada@example.org" in page.text
        assert "2 tables match" in new.manage("verify")
        for key in ("secret_key", "vapid_key"):
            assert (new.folder / "data" / key).read_text() == (
                old.folder / "data" / key
            ).read_text()
