"""The referee's lines and the socket's messages, with one part spoiled."""

import json
from urllib.parse import urlencode

from hypothesis import given
from hypothesis import strategies as st

from games.rulesets.rent_party.referee import answer
from tests.guards.hostile import spoiled, texts, tries
from tests.guards.world import stored
from tests.pages import scenes

SCENARIO = {
    "position": {
        "cash": [900, 50, 0],
        "at": [3, 10, 0],
        "owners": {"1": 0, "3": 0, "5": 1},
        "houses": {"1": 1},
        "mortgaged": [5],
        "out": [2],
        "jail": {"1": 1},
        "passes": {"mail": 1},
    },
    "rules": {"salary": 100, "sealed_bids": True},
    "cards": {"lucky": ["jail"]},
    "dice": [[1, 2], [3, 4]],
    "moves": [
        {"seat": 0, "move": "build", "space": 3},
        {"seat": 0, "move": "offer", "to": 1, "give": {"cash": 90}, "take": {"deeds": [5]}},
        {"seat": 1, "move": "accept", "by": 0},
        {"seat": 0, "move": "roll"},
        {"seat": 0, "move": "decline"},
        {"seat": 1, "move": "bid", "bids": {"6": 40}},
        {"seat": 0, "move": "pass"},
    ],
}


def ruling(scenario):
    return json.loads(json.dumps(answer(json.dumps(scenario).encode())))


def test_the_unspoiled_scenario_plays_through():
    assert (ruling(SCENARIO)["refused"], ruling(SCENARIO)["owners"]["6"]) == ([], 1)


@tries(300)
@given(
    spoiled(SCENARIO) | spoiled(SCENARIO["moves"]).map(lambda moves: SCENARIO | {"moves": moves})
)
def test_the_referee_rules_as_if_refused_moves_had_not_been_made(scenario):
    ruled = ruling(scenario)
    if list(ruled) != ["error"]:
        kept = [move for at, move in enumerate(scenario["moves"]) if at not in ruled["refused"]]
        assert ruling(scenario | {"moves": kept}) == ruled | {"refused": []}


def test_the_socket_answers_every_message_and_a_refusal_changes_nothing(dial, dice):
    game = scenes.sealed_bid(dice)
    socket, decision = dial(game.url, game.people[1]), game.view(0).decision
    before = stored()
    # This seat has bid already, and owns nothing that these name: every move is a refusal.
    forms = [
        {"read": "bid", "bid-6": "40", "decision": decision},
        {"play": '[{"move":"mortgage","space":5}]', "note": "Hello"},
        {"read": "device", "step": "take:1"},
    ]
    fields = st.sampled_from(forms).flatmap(
        lambda form: st.builds(
            lambda name, text: urlencode(form | {name: text}), st.sampled_from(list(form)), texts
        )
    )
    messages = st.one_of(
        fields.map(lambda text: {"do": "move", "key": "a", "fields": text}),
        spoiled({"do": "move", "key": "a", "fields": "play=[]"}),
        spoiled({"do": "look", "key": "a", "sheet": "sheet=menu"}),
    )

    @tries(100)
    @given(messages)
    def check(message):
        socket.line.send(json.dumps(message))
        assert socket.answer().get("error") != "broken"

    check()
    assert stored() == before
