"""Every address against every role. What each should get is in roles.txt."""

import json
from pathlib import Path

import pytest

from games.api.urls import ROUTES
from games.sockets import routing
from tests.guards.world import ROLES, World, routes, stored, tried
from tests.support.sockets import ROLL

LINES = (Path(__file__).parent / "roles.txt").read_text().splitlines()
ROWS = {
    line.split()[0]: [cells.split() for cells in line.split("|")[1:]]
    for line in LINES
    if line.startswith("/")
}
SOCKET = "/t/<table_id>/socket"
PUT = {f"/api/{route.path}".replace("{id}", "<id>") for route in ROUTES if route.method == "PUT"}


def bodies(world):
    """What is posted where an empty form would show nothing of who may act."""
    decision, reason = world.game.view(0).decision, {"reason": "To see who may"}
    rival = world.club.members.get(person=world.rival).pk
    room, plan = {"pace": 24, "preset": "quick"}, {"rounds": 5, "days_between": 7, "table_size": 4}
    return {
        "/t/<table_id>/": {"play": ROLL, "decision": decision},
        "/t/<table_id>/go/<signature>/": {"play": ROLL, "decision": decision},
        "/t/<table_id>/seen": {"after": 0, "until": 1},
        "/t/<table_id>/chat/": {"text": "Hello"},
        "/t/<table_id>/lobby/": {"do": "stop_watching"},
        "/t/<table_id>/orders/": {"plan": "keep_it_moving"},
        "/t/<table_id>/players/<person_id>/": {"do": "report", "ground": "name"},
        "/t/<table_id>/settings/": {"do": "disconnect"},
        "/t/<table_id>/share/": {"do": "agree"},
        "/join/<code>/": {"name": "Gus", "watch": ""},
        "/seat/<seat_code>/": {"name": "Gus"},
        "/watch/<key>/": {"name": "Gus"},
        "/clubs/new/": {"title": "Ours", "name": "Gus"},
        "/clubs/join/<code>/": {"name": "Gus"},
        "/clubs/<club_id>/members/": {"remove": rival},
        "/clubs/<club_id>/settings/": {"do": "new_link"},
        "/clubs/<club_id>/tables/new/": room | {"start_at_players": 4, "cpus_after": 0},
        "/clubs/<club_id>/seasons/new/": room | plan | {"starts_in_days": 3},
        "/seasons/<season_id>/": {"do": "start"},
        "/seasons/<season_id>/change/": plan | {"title": "Ours", "starts_in_days": 0},
        "/api/seasons/<id>/change": {"title": "Ours"},
        "/api/clubs": {"name": "Ours"},
        "/api/clubs/join": {"code": world.club.code},
        "/api/clubs/<id>/members": {"member": rival, "change": "promote"},
        "/api/join": {"code": world.game.table.code, "watch": True},
        "/api/tables/<id>/moves": {"move": "roll", "decision": decision},
        "/api/tables/<id>/lobby": {"start_at_players": 4},
        "/api/tables/<id>/invite": {"person": world.rival.pk},
        "/api/tables/<id>/release": {"invitation": 1},
        "/api/tables/<id>/chat": {"text": "Hello"},
        "/api/tables/<id>/orders": {"plan": "keep_it_moving"},
        **{
            route: reason | {"seat": 1, "minutes": 120, "name": "Bo", "title": "Ours"}
            for route in ROWS
            if route.startswith("/admin/")
        },
    }


def outcome(response, changed):
    if response.status_code == 302:
        word = "in" if response.url.startswith("/sign-in/") else "on"
    else:
        word = {200: "ok", 405: "-"}.get(response.status_code, str(response.status_code))
    return word + "*" * changed


def row(world, route, body, before):
    path = world.address(route)
    return [
        [
            outcome(*tried(lambda: caller.ask(method, path, body), before))  # noqa: B023
            for caller in world.callers.values()
        ]
        for method in ("GET", "PUT" if route in PUT else "POST")
    ]


def test_every_address_has_a_row():
    sockets = [f"/{route.pattern}".replace("uuid:", "") for route in routing._routes[:-1]]
    assert sorted(ROWS) == sorted([*routes(), *sockets])


def test_no_get_is_expected_to_change_a_game():
    assert [route for route, (got, _posted) in ROWS.items() if "*" in "".join(got)] == []


def test_each_role_gets_what_its_row_says(world):
    posted, before = bodies(world), stored()
    found = {route: row(world, route, posted.get(route, {}), before) for route in routes()}
    assert {route: cells for route, cells in found.items() if cells != ROWS.get(route)} == {}


@pytest.mark.django_db(transaction=True)
def test_each_role_at_the_socket(dial, dice):
    world, found = World(dice), {}
    for role, caller in world.callers.items():
        socket = dial(world.game.url, caller.client, greeted=False)
        if not socket.is_greeted():
            found[role] = ("shut", "shut")
            continue
        version = world.game.table.version
        error = socket.move(play=ROLL, decision=world.game.view(0).decision).get("error")
        found[role] = ("ok", ("no" if error else "ok") + "*" * (world.game.table.version > version))
        assert world.game.table.seed not in json.dumps(socket.regions)
    assert [list(cells) for cells in zip(*map(found.get, ROLES), strict=True)] == ROWS[SOCKET]
