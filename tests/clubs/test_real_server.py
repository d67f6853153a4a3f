"""Seasons on a real server, with its own beat, on a clock that makes a day of a second.

Nobody could play against that clock on every machine. `test_seasons.py` has the same seasons played
move by move, on a clock that waits.
"""

import time
from collections import Counter
from itertools import combinations

from tests.support.waiting import until

PLAN = {"preset": "quick", "turn_hours": 48, "rounds": 5, "days_between": 1, "table_size": 4}


def test_twenty_and_then_seven_finish_five_rounds_through_a_restart(serve):
    server = serve(RENTPARTY_CLOCK_SPEED=86_400)
    organizer, *players = server.players(*(f"player{number}@example.org" for number in range(21)))
    club = organizer.post("clubs", {"name": "The office"})
    for player in players:
        player.post("clubs/join", {"code": club["code"]})
    for count, sizes in (20, [4] * 5), (7, [4, 3]):
        season = run_season(server, organizer, club, players[:count])
        tables = [table for tables in season["rounds"] for table in tables]
        assert [len(table["members"]) for table in tables] == sizes * 5
        assert [row["played"] for row in season["standings"]] == [5] * count
        assert season["standings"][0]["champion"]
        met = Counter(pair for one in tables for pair in combinations(sorted(one["members"]), 2))
        assert max(met.values()) <= (1 if count == 20 else 4)
    assert len(players[0].get("tables")["tables"]) == 10
    ratings = organizer.get(f"clubs/{club['id']}/standings")["standings"]
    assert {row["rating"] for row in ratings} == {None}


def run_season(server, organizer, club, players):
    """The players leave their games to the clocks, and the organizer only starts it."""
    path = "seasons/" + organizer.post(f"clubs/{club['id']}/seasons", PLAN)["id"]
    for player in players:
        player.post(f"{path}/join")
    organizer.post(f"{path}/start")

    def look():
        time.sleep(0.25)
        return players[0].get(path)

    until(lambda: len(look()["rounds"]) > 1, 90, "the second round")
    server.kill()
    server.start()
    until(lambda: look()["status"] == "finished", 180, "the season to finish")
    return look()
