"""One nudge for each market and one for the result, with what came before in each."""

import pytest
from django.core import mail

from games.actions import orders
from games.models import Table
from games.rulesets.rent_party.orders.sheet import Orders
from notifications.models import Notice
from tests.notifications.helpers import work
from tests.support.tables import Game

pytestmark = pytest.mark.django_db

OLD_MARKET, SCHOOL_HILL = 6, 11
# Seat 1 stops on Turnip Street. After that, everyone only goes from Jail to Town Square and back.
ROLLS = [(4, 6), (2, 4), (4, 6), (4, 6), (1, 3), *[(4, 6)] * 40]


@pytest.fixture
def party(later, dice, settings):
    def start(rounds=15, **room):
        settings.EMAIL_IS_PRINTED = False
        game = Game(3, preset="party", rules={"quick_deal": False, "round_limit": rounds}, **room)
        Table.objects.update(tells_group=True)
        game.rig(lots=(6, 11, 16, 21, 1, 5, 26, 31, 37), on_sale=(OLD_MARKET, SCHOOL_HILL))
        game.rig(cash=dict.fromkeys(range(3), 1000))
        dice(*ROLLS)
        return game

    return start


def sent(later, minutes=6):
    """The mail of the next minutes, in which nobody does anything."""
    mail.outbox.clear()
    for _ in range(minutes):
        later(minutes=1)
        work()
    return mail.outbox


def to(letters, person):
    [letter] = [letter for letter in letters if letter.to == [person.email]]
    return letter


def answer(game):
    game.move(0, "bid", bids={OLD_MARKET: 400})
    game.move(1, "bid", bids={OLD_MARKET: 350})
    game.move(2, "pass")


def test_the_first_call_names_the_lots_and_has_a_reminder(later, settings):
    settings.EMAIL_IS_PRINTED = False
    game = Game(2, preset="party")
    first = to(sent(later, 3), game.people[1])
    assert first.subject.startswith("Market day: ")
    assert "The game has started. Market day: name your price for " in first.body
    game.move(0, "pass")
    later(hours=18)
    assert [letter.subject for letter in sent(later, 1)] == [f"Reminder: {first.subject}"]


def test_the_next_call_is_the_only_nudge_and_tells_all_that_came_before(party, later):
    game = party()
    answer(game)
    letters = sent(later, 10)
    winner, loser, passer = (to(letters, person) for person in game.people)
    name, rival = game.people[0].name, game.people[1].name
    lots = "Next up: Harborside and Theater District"
    assert winner.subject.startswith(f"You won Old Market! {lots}")
    assert loser.subject.startswith(f"{name} beat you to Old Market. {lots}")
    assert passer.subject.startswith(f"{name} won Old Market. {lots}")
    assert f"You took Old Market at 400, against {rival}’s 350." in winner.body
    assert f"{rival} paid you 270 at Turnip Street." in winner.body
    assert "against your 350. Nobody won School Hill." in loser.body
    assert f"You paid {name} 270 at Turnip Street." in loser.body
    worths = game.view().game.net_worth
    assert f"You’re third, {worths[0] - worths[1]} behind {name}." in loser.body
    group = Notice.objects.get(person=None, is_open=True)
    assert group.title == f"{name} won Old Market. {lots}"


def test_the_result_has_the_margin_the_scores_and_the_last_prices(party, later):
    game = party(rounds=3)
    answer(game)
    letters = sent(later, 10)
    winner, loser = (to(letters, person) for person in game.people[:2])
    worths = game.view().game.net_worth
    assert winner.subject.startswith(f"You won by {worths[0] - worths[2]} bucks!")
    assert f"and you {worths[1]}." in loser.body
    assert "took Old Market at 400, against your 350." in loser.body


def test_the_prices_go_out_alone_when_play_waits_for_someone(party, later):
    game = party()
    orders.give(game.id, game.people[0], Orders(), visiting=False)
    answer(game)
    letters = sent(later)
    assert "Your move" in to(letters, game.people[0]).subject
    assert "You took Old Market at 400" in to(letters, game.people[0]).body
    assert "beat you to Old Market ·" in to(letters, game.people[1]).subject


def test_the_prices_wait_for_the_next_call_however_long_orders_take(party, later):
    game = party()
    answer(game)
    held = Notice.objects.filter(key__endswith=":prices", is_open=True)
    assert len(held) == 4
    assert all(notice.plan_at >= notice.expires_at for notice in held)


def test_the_prices_go_out_alone_when_play_comes_to_wait_for_someone(party, later):
    game = party()
    orders.give(game.id, game.people[2], Orders(), visiting=False)
    answer(game)
    assert "beat you to Old Market ·" in to(sent(later, 10), game.people[1]).subject


def test_a_call_says_why_a_lower_price_won_and_asks_no_price_of_one_who_cannot_pay(party, later):
    game = party()
    game.rig(cash={2: 0}, tabs={2: 1000})
    game.move(0, "bid", bids={OLD_MARKET: 400, SCHOOL_HILL: 900})
    game.move(1, "bid", bids={OLD_MARKET: 350})
    game.move(2, "pass")
    body = to(sent(later, 10), game.people[2]).body
    assert "took Old Market at 350. " in body
    assert f"{game.people[0].name} bid 400 for Old Market, but won the other lot" in body
    assert "you can’t pay for anything this time" in body
    assert "name your price" not in body


def test_a_tie_is_told_once(party, later):
    game = party()
    game.rig(cash={0: 900, 1: 1000, 2: 1000})
    for seat in range(3):
        game.move(seat, "bid", bids={OLD_MARKET: 560})
    first, second, _third = (person.name for person in game.people)
    body = to(sent(later, 10), game.people[2]).body
    assert f"{first} took Old Market at 560, against {second}’s 560. You also bid 560" in body
    assert body.count("a tie goes to the poorer player") == 1


def test_a_missed_market_is_told_at_once_and_with_the_call_to_the_next(party, later):
    game = party()
    game.move(0, "pass")
    game.move(1, "pass")
    sent(later, 3)
    later(hours=24)
    letter = to(sent(later, 10), game.people[2])
    assert "You missed the market\nIt counts as a pass." in letter.body
    assert letter.subject.startswith("Nothing was sold. Next up: ")
    warning = "You missed the last market. Strike 1 of 2. Miss this market and a stand-in takes"
    assert warning in letter.body
