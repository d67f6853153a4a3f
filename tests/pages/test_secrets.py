"""Two games that differ only in a secret look the same to whoever may not know it."""

import pytest
from django.db import transaction
from django.http import QueryDict

from games.models.seat import seats_at
from games.pages.moment import Moment
from games.pages.scene import Visit
from games.pages.sheets import SHEETS
from tests.pages import scenes

pytestmark = pytest.mark.django_db


def everything_shown(game, viewer):
    table = game.table
    moment = Moment(table, seats_at(table))
    queries = [
        f"sheet={name}&seat={seat}&to={seat}&at=6&id=1"
        for name in (*SHEETS, *moment.game.sheets)
        for seat in (1, 2)
    ]
    shown = [moment.regions(viewer, Visit(QueryDict(query))) for query in queries]
    return shown, moment.news(viewer, 0)


def who_can_tell(game, *ways):
    seen = []
    for way in ways:
        with transaction.atomic():
            way()
            seen.append({viewer: everything_shown(game, viewer) for viewer in (None, 0, 1, 2)})
            transaction.set_rollback(True)
    return {viewer for other in seen[1:] for viewer in other if other[viewer] != seen[0][viewer]}


def test_a_sealed_bid(dice, later):
    game = scenes.to_auction(scenes.crowded(), dice)
    assert who_can_tell(
        game,
        lambda: game.move(1, "bid", bids={6: 1}),
        lambda: game.move(1, "bid", bids={6: 385}),
        lambda: game.move(1, "pass"),
    ) == {1}


def test_the_terms_of_an_offer(later):
    game = scenes.crowded()
    assert who_can_tell(
        game,
        lambda: game.move(1, "offer", to=2, give={"cash": 5}),
        lambda: game.move(1, "offer", to=2, take={"deeds": [23], "passes": ["lucky"]}),
    ) == {1, 2}


def test_the_order_of_the_decks(later):
    game = scenes.crowded()
    cards = list(range(16))
    ways = [
        lambda order=order: game.rig(decks={"lucky": order, "mail": order})
        for order in (cards, cards[::-1])
    ]
    assert who_can_tell(game, *ways) == set()


def test_the_seed_is_shown_only_at_the_end(dice):
    running, finished = scenes.crowded(), scenes.finished(dice)
    assert running.table.seed not in str(everything_shown(running, 0))
    assert finished.table.seed in str(everything_shown(finished, 0))


def test_only_the_bidder_learns_that_a_trade_voided_their_bid(dice):
    game = scenes.sealed_bid(dice)
    game.move(1, "offer", to=2, give={"cash": 380})
    game.move(2, "accept", by=1)
    warned = [seat for seat in (None, 0, 1, 2) if "now a pass" in str(everything_shown(game, seat))]
    assert warned == [1]
