"""The API against its own schema, and against moves with one part spoiled."""

import tracemalloc

import pytest
import schemathesis
from django.core import signals
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import given
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from games.api.urls import ROUTES
from games.rulesets.registry import RULESETS
from tests.clubs.helpers import make_club, make_season
from tests.guards.hostile import spoiled, tries
from tests.guards.world import Caller, stored, tried
from tests.landlords import tables as landlords
from tests.pages import scenes
from tests.support.tables import open_lobby

pytestmark = pytest.mark.django_db

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
OFFERS = {
    "rent_party": {"give": {"cash": 5, "deeds": [5]}, "take": {"passes": ["lucky"]}},
    "landlords": {
        "clauses": [
            {"clause": "give", "by": 0, "rent": 1, "cards": ["long_lunch"]},
            {"clause": "share", "by": 0, "property": "family_home-1", "rounds": 3},
            {"clause": "word", "by": 0, "stake": 1},
        ]
    },
}


@pytest.fixture
def schema(client):
    """Django's own client leaves the test's connection open, and so must this one."""
    for signal in signals.request_started, signals.request_finished:
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/openapi.json", get_wsgi_application())
    for signal in signals.request_started, signals.request_finished:
        signal.connect(close_old_connections)


def test_every_call_keeps_to_the_schema(schema, dice, later):
    game = scenes.sealed_bid(dice)
    host = game.people[0]
    ids = [game.id, open_lobby([host, game.people[1]], game="landlords").pk]
    club, people = make_club(game.people[:2])
    season = make_season(club, people, start=False)
    own_ids = {"clubs": club.pk, "seasons": season.pk}
    headers, before = Caller(host).headers | {"Accept-Encoding": "identity"}, stored()
    for route in ROUTES:
        operation = schema[f"/api/{route.path}"][route.method]
        modes = schemathesis.GenerationMode if route.takes or route.query else []
        cases = [operation.as_strategy(generation_mode=mode) for mode in modes]

        @tries(12 if route.takes else 3)
        @given(st.one_of(cases or [operation.as_strategy()]), st.sampled_from(ids))
        def check(case, table_id):
            if case.path_parameters:
                case.path_parameters = {"id": str(own_ids.get(case.path.split("/")[2], table_id))}
            response, changed = tried(lambda: case.call(headers=headers), before)
            case.validate_response(response, checks=CHECKS)
            assert not changed or (response.status_code == 200 and case.method != "GET")

        check()


def test_a_spoiled_move_is_played_or_changes_nothing(dice, later):
    assert OFFERS.keys() == RULESETS.keys()
    games = [scenes.sealed_bid(dice), scenes.tax(dice), landlords.council(), landlords.issue()]
    options = []
    for game in games:
        caller, path = Caller(game.people[0]), f"/api/tables/{game.id}"
        view = caller.ask("GET", path).json()
        kinds = {move["move"]: move for move in view["moves"]}
        kinds["offer"] = {"move": "offer", "to": 2, "note": "Please", **OFFERS[view["game"]]}
        kinds["pause"] = {"move": "pause", "return_at": view["deadline"]}
        options += [
            (caller, f"{path}/moves", move, {"decision": view["decision"]})
            for move in kinds.values()
            if len(move) > 1
        ]
    before = stored()

    @tries(200)
    @given(st.sampled_from(options), st.data())
    def check(option, data):
        caller, path, move, decision = option
        arguments = data.draw(spoiled({name: move[name] for name in move if name != "move"}))
        body = {"move": move["move"], **arguments, **decision} if type(arguments) is dict else [1]
        response, changed = tried(lambda: caller.ask("POST", path, body), before)
        assert (response.status_code, changed) in [(200, True), (400, False), (409, False)]

    check()


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b'{"note": "' + b"x" * 2**20 + b'"}', 413),
        (b'{"give":' + b"[" * 60_000, 400),
        (b'{"rules":' + b'{"a":' * 5_000 + b"1" + b"}" * 5_001, 400),
        (b'{"move":"build","space":' + b"9" * 60_000 + b"}", 400),
    ],
    ids=["large", "unclosed", "deep", "long number"],
)
def test_what_is_too_large_or_deep_is_refused_in_little_memory(body, status, dice):
    game = scenes.crowded()
    caller = Caller(game.people[0])
    caller.ask("GET", f"/api/tables/{game.id}")
    for route in (route for route in ROUTES if route.takes):
        tracemalloc.start()
        response = caller.ask(route.method, f"/api/{route.path}".format(id=game.id), body)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert (response.status_code, list(response.json())) == (status, ["error", "message"])
        assert peak < 10 * 2**20
