"""A short game of each kind in Firefox and in WebKit, from the form to the result.

A friend in the other seat plays through the actions, so their moves arrive by the socket.
"""

import asyncio
import re

import pytest
from django.urls import reverse

from games.actions import lobby, play
from games.models import Table
from games.models.sql import seats_at
from games.table.play import legal
from rentparty import asgi
from tests.browsers import engines, script_errors
from tests.browsers.player import PATIENCE, Player
from tests.support.people import make_person
from tests.support.tables import Game
from tests.support.waiting import until

ENGINES = [
    pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in ("firefox", "webkit")
]


@pytest.fixture(scope="module", params=ENGINES)
def browser(request, tmp_path_factory):
    with getattr(engines, request.param)(tmp_path_factory.mktemp(request.param)) as driver:
        yield Player(driver, request.param)


@pytest.fixture(autouse=True)
def _pages_note_errors(monkeypatch):
    monkeypatch.setattr(asgi, "application", script_errors.noting_errors(asgi.application))


@pytest.fixture
def ada(site, browser):
    """The test fails on any script error, unloaded file or CSP violation in her browser."""
    yield browser
    errors = script_errors.take(browser)
    # Loading a module as a classic script is an error, which shows that errors were being noted.
    browser.run("""const src = "/static/js/chat-page.js";
      document.head.append(Object.assign(document.createElement("script"), { src }));""")
    until(lambda: script_errors.take(browser), PATIENCE, "an error made on purpose")
    browser.driver.delete_all_cookies()
    browser.driver.get("about:blank")
    assert errors == []


class WithAFriend(Game):
    def __init__(self, player):
        """Ben joins the room that `player` has just made, and she starts the game."""
        player.sees("[data-share]")
        self.player, self.id = player, Table.objects.get().pk
        ben = make_person("Ben")
        lobby.join(self.id, ben)
        player.tap("Start with 2")
        player.sees("[data-online=true]")
        self.people = [seat.person for seat in seats_at(self.table)]
        self.ben = self.people.index(ben)
        self.ada = 1 - self.ben

    def in_step(self):
        def is_in_step():
            return self.player.words_in(f"[data-version='{self.table.version}']")

        until(is_in_step, PATIENCE, "the page to catch up")

    def moved_by(self, words):
        before = self.table.version
        self.player.tap(words)
        until(lambda: self.table.version > before, PATIENCE, f"the move “{words}”")
        self.in_step()

    def play_until(self, wanted, answers):
        """Ada taps the first of `answers` that her dock offers. Ben makes his first legal move."""
        while not wanted(engine := self.table.load_engine()):
            if self.ada in engine.asks:
                self.in_step()
                labels = self.player.words_in(".dock button:enabled")
                offered = (one for one in answers if any(re.match(one, it) for it in labels))
                self.moved_by(next(offered))
            else:
                moves, decision = legal(engine, self.ben)[:1], self.view(self.ben).decision
                play.submit(play.MoveRequest(self.id, self.people[self.ben], moves, decision))


def test_rent_party(site, ada, dice):
    ada.driver.get(site + reverse("new_room"))
    ada.type("name", "Ada")
    ada.tap("Official")
    ada.tap("Add house rules")
    ada.type("starting_bucks", "50")
    ada.type("round_limit", "2")
    ada.tap("Create the room")
    assert ada.refusal()[:2] == ["starting_bucks", "50"]
    ada.look("form")
    ada.type("starting_bucks", "$1,200")
    ada.tap("Create the room")
    game = WithAFriend(ada)
    assert game.view().game.cash == [1200, 1200]

    ada.tap("Trade")
    ada.sees("dialog[open]", "Make an offer to")
    ada.tap("Ben")
    ada.type("give_cash", "5,000")
    ada.tap("Review the offer")
    assert ada.refusal() == ["give_cash", "5,000", "Ada has only 1,200 in cash."]
    ada.look("trade")
    ada.type("give_cash", "50 bucks")
    ada.tap("Review the offer")
    game.moved_by("Send the offer")
    game.move(game.ben, "accept", by=game.ada)
    ada.sees(f"#cash-{game.ada}", "1,150")

    # Whoever starts, each lands on a street for sale in each round.
    dice((2, 4), (3, 5), (1, 2), (2, 4))
    game.play_until(lambda engine: game.ada in engine.asks, [])
    game.moved_by("Roll")
    ada.look("board")
    game.moved_by("Auction it")
    [lot] = game.view().game.auction.spaces
    ada.type(f"bid-{lot}", "12.5")
    ada.tap("Seal my bid")
    assert ada.refusal()[:2] == [f"bid-{lot}", "12.5"]
    ada.look("bid")
    ada.type(f"bid-{lot}", "+60")
    game.moved_by("Seal my bid")
    game.move(game.ben, "pass")
    assert game.view().game.owners[lot] == game.ada

    game.play_until(lambda engine: engine.over, ["Roll", "Buy ", "Pass$", "End turn"])
    ada.sees(".finale", "Ben")
    ada.look("result")


@pytest.fixture
def _styles_come_late(monkeypatch):
    application = asgi.application

    async def slowed(scope, receive, send):
        if scope.get("path", "").endswith(".css"):
            await asyncio.sleep(0.5)
        await application(scope, receive, send)

    monkeypatch.setattr(asgi, "application", slowed)


@pytest.mark.usefixtures("_styles_come_late")
def test_scripts_wait_for_late_styles(site, ada):
    ada.driver.get(site + reverse("new_room"))
    ada.type("name", "Ada")
    ada.tap("Add house rules")
    ada.type("starting_bucks", "50")
    ada.tap("Create the room")
    assert ada.refusal()[:2] == ["starting_bucks", "50"]

    tap_twice = """const summary = [...document.querySelectorAll("summary")]
        .find((one) => one.textContent === "More options");
      const tap = () => ["pointerdown", "click"].forEach((name) =>
        summary.dispatchEvent(new MouseEvent(name, { detail: 1, cancelable: true })));
      tap();
      return Promise.resolve().then(tap).then(() => summary.parentElement.open);"""
    until(lambda: ada.run(tap_twice), PATIENCE, "a double tap to count once")


def test_landlords(site, ada):
    ada.driver.get(site + reverse("new_room") + "?game=landlords")
    ada.type("name", "Ada")
    ada.tap("Create the room")
    game = WithAFriend(ada)
    # With the Land Tax on the table, the first vote can end the game.
    game.rig(policy="top_land_tax")

    game.move(
        game.ben, "offer", to=game.ada, clauses=[{"clause": "give", "by": game.ben, "rent": 2}]
    )
    ada.tap("See Ben’s offer")
    ada.sees("dialog .contract", "2")
    ada.look("deal")
    game.moved_by("Accept")
    ada.sees(".log", "It’s a deal.")

    answers = ["Put it on", "Buy ", "Turn one over", "On to the vote"]
    game.play_until(lambda engine: game.ada in engine.game.drawn, answers)
    game.in_step()
    ada.look("street")
    ada.tap("Make a pledge|Bid and pledge")
    ada.tap("Yay")
    ada.tap("Seal my answer")
    assert ada.refusal()[:2] == ["pledge", ""]
    ada.look("council")
    ada.type("pledge", "1")
    game.moved_by("Seal my answer")
    game.play_until(lambda engine: engine.over, ["Sit it out", *answers])
    ada.sees(".finale", str(max(game.view().game.rent)))
    ada.look("landlords-result")
