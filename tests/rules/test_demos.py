"""The demos as plain links. No test here may touch the database."""

import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.pages.rent_party.rules.demos import DEMOS
from games.rulesets.rent_party.facts import Moved, Rolled


@pytest.fixture
def demo(client):
    def play(key, steps, **query):
        response = client.get("/rules/demo", {"demo": key, "steps": steps, "seed": 1} | query)
        assert response.status_code == 200
        return unescape(response.text)

    return play


def test_the_first_roll_is_always_doubles_so_the_token_moves_twice():
    seconds = set()
    for seed in range(200):
        played = DEMOS["roll"](seed)
        for _ in range(2):
            played.choices()["roll"].act()
        facts = [fact for entry in played.engine.entries for fact in entry.facts]
        first, second = (fact.dice for fact in facts if isinstance(fact, Rolled))
        assert first[0] == first[1]
        assert [fact.steps for fact in facts if isinstance(fact, Moved)][:2] == [
            sum(first),
            sum(second),
        ]
        seconds.add(second)
    assert len(seconds) > 30


def test_buying_and_both_auctions(demo):
    assert "Ada bought Lighthouse Road for 200" in demo("buy", "buy")
    assert "Bid 60" in demo("buy", "open")
    assert "Owner" in demo("buy", "open.pass")
    assert "Ada paid 1,000 over the price" in demo("buy", "sealed.bid", amount=" 1,200 ")


@pytest.mark.parametrize(
    ("typed", "why"),
    [("1501", "1,500 at most"), ("0", "at least 1"), ("<b>", "not a whole"), ("", "Enter a bid")],
)
def test_a_refused_bid_says_why_and_keeps_what_was_typed(demo, typed, why):
    page = demo("buy", "sealed.bid", amount=typed)
    assert why in page
    assert f'name="amount" value="{typed}"' in page


def test_the_rent_climbs_from_a_set_to_a_hotel(demo):
    for builds, rent in enumerate([12, 30, 90, 270, 400, 550]):
        page = demo("rent", "buy" + ".build" * builds)
        assert f"Ben paid Ada {rent} at Turnip Street" in page


@pytest.mark.parametrize(
    ("steps", "told"),
    [
        ("ask.agree.refuse", "Cleo wants to keep playing"),
        ("ask.agree.agree", "The game is paused."),
        ("ask.agree.agree.ready.ready.ready", "The pause is over."),
        ("ask.agree.agree.ready.ready.wait.call.wait", "The final call ended without Cleo"),
        ("ask.agree.agree.ready.call", "can’t take that step"),
    ],
)
def test_a_pause_vote(demo, steps, told):
    assert told in demo("pause", steps)


@pytest.mark.parametrize("key", DEMOS)
def test_every_button_works_and_every_way_ends(demo, key):
    waiting = [""]
    while waiting:
        page = demo(key, waiting.pop(), amount="90")
        assert 'role="alert"' not in page
        waiting += re.findall(r'name="steps" value="([^"]+)"', page)


@pytest.mark.parametrize("steps", ["roll." * 5000, "\0", "." * 99, "sealed.bid-" + "9" * 5000, "-"])
@pytest.mark.parametrize("key", DEMOS)
def test_a_mangled_address_still_gives_a_demo(demo, key, steps):
    assert "<form" in demo(key, steps, seed="-٣e99")


@given(st.sampled_from(list(DEMOS)), st.integers(0, 10**6), st.data())
def test_any_seed_plays_to_the_end(key, seed, data):
    played = DEMOS[key](seed)
    while choices := played.choices():
        step = data.draw(st.sampled_from(list(choices)))
        assert played.replay({"steps": step, "amount": "150"}) is None
        assert "Start over" in played.render()


def test_an_unknown_demo_is_not_found(client):
    assert client.get("/rules/demo?demo=chess").status_code == 404
    assert client.get("/rules/?demo=chess&steps=e4").status_code == 200
