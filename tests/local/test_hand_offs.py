import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts import lifecycle
from games.actions import play
from games.actions.access import get_access
from games.errors import Illegal, Stale
from games.models import Seat
from games.rulesets.base import Forfeit
from games.rulesets.landlords.moves import TurnOver
from games.rulesets.registry import RULESETS
from games.table import hand_off
from tests.pages.plain import Plain
from tests.support.local import MABEL, LocalGame, end_plain_turn, move_cpus, play_out
from tests.support.people import client_for, data_of

pytestmark = pytest.mark.django_db


def at_auction(dice, **rules):
    game = LocalGame(3, rules=rules)
    game.take(0)
    dice((2, 4))
    game.move(0, "roll")
    game.move(0, "decline")
    return game


def everything_shown(game):
    client = client_for(game.owner)
    sheets = ["", "story", "trade", "offer&id=1", "offer&id=2", "deeds&seat=0"]
    pages = [client.get(f"{game.url}?sheet={sheet}") for sheet in sheets]
    assert all("no-store" in page["Cache-Control"] for page in pages)
    return "".join(page.text for page in pages)


def test_each_turn_begins_with_a_hand_off(dice):
    game = LocalGame(2)
    assert game.device == (0, False)
    with pytest.raises(Stale, match="passed on"):
        game.move(0, "roll")
    with pytest.raises(Stale):
        game.take(1)
    game.take(0)
    end_plain_turn(game, 0, dice)
    assert game.device == (1, False)
    assert "Pass to Ben" in everything_shown(game)


def test_each_sealed_bid_is_hidden_from_the_next_player(dice):
    game = at_auction(dice, sealed_bids=True)
    assert game.device == (0, False)
    game.take(0)
    game.move(0, "bid", bids={6: 737})
    assert game.device == (1, False)
    assert get_access(game.id, game.owner.pk).viewer is None
    assert ">737" not in (shown := everything_shown(game))
    assert " 737" not in shown
    assert ": 737}" not in str(data_of(game.owner))
    game.step(hand_off.ask_for, seat=0)
    game.take(0)
    assert " 737" in everything_shown(game)
    assert ": 737}" in str(data_of(game.owner))
    game.step(hand_off.put_down)
    for seat in (1, 2):
        assert game.device == (seat, False)
        game.take(seat)
        assert " 737" not in everything_shown(game)
        game.move(seat, "pass")
    assert game.device == (0, False)
    assert game.view().game.owners[6] == 0


def test_an_open_auction_needs_no_hand_off(dice):
    game = at_auction(dice)
    game.move(0, "bid", bids={6: 10})
    assert game.device == (1, False)
    assert "Bid 11" in everything_shown(game)
    game.step(hand_off.let_bid, seat=2)
    game.move(2, "bid", bids={6: 20})
    with pytest.raises(Stale):
        game.move(0, "offer", to=1, give={"cash": 1})
    game.move(0, "pass")
    game.move(1, "pass")
    assert game.view().game.owners[6] == 2
    assert game.device == (0, True)


def test_an_offer_goes_to_its_reader_and_comes_back():
    game = LocalGame(3)
    game.take(0)
    game.move(0, "offer", to=2, give={"cash": 737})
    assert game.device == (2, False)
    assert "737 bucks" not in everything_shown(game)
    game.take(2)
    assert "737 bucks" in everything_shown(game)
    game.move(2, "offer", to=0, take={"cash": 800})
    assert game.device == (0, False)
    game.take(0)
    game.move(0, "offer", to=2, give={"cash": 750})
    game.take(2)
    game.move(2, "accept", by=0)
    assert game.device == (0, False)


def test_anyone_can_borrow_the_device_out_of_turn():
    game = LocalGame(3)
    game.rig(owners={1: 1})
    game.take(0)
    game.step(hand_off.ask_for, seat=1)
    assert game.device == (1, False)
    game.take(1)
    game.move(1, "mortgage", space=1)
    assert game.device == (1, True)
    game.step(hand_off.put_down)
    assert game.device == (0, False)


def test_the_screen_is_covered_while_cpus_play_and_nobody_takes_their_seat(dice):
    game = LocalGame(2, MABEL)
    for seat in (0, 1):
        game.take(seat)
        end_plain_turn(game, seat, dice)
    assert not game.device[1]
    with pytest.raises(Illegal):
        game.step(hand_off.ask_for, seat=2)
    dice((4, 6))
    move_cpus(game)
    assert game.device == (0, False)


def test_a_second_tap_on_leave_does_not_forfeit_the_next_player():
    game = LocalGame(3)
    game.take(0)
    game.move(0, "forfeit")
    with pytest.raises(Stale):
        play.submit(play.MoveRequest(game.id, game.owner, [Forfeit()]))
    assert game.view().still_in == [1, 2]


@pytest.mark.parametrize("key", sorted(RULESETS))
def test_every_game_can_be_passed_around_to_its_end(key):
    game = LocalGame(2, game=key, rules={"round_limit": 3} if key == "rent_party" else {})
    play_out(game)
    assert game.view().winners


def test_a_hand_of_cards_shows_only_to_its_holder_and_not_in_an_open_auction():
    game = LocalGame(3, game="landlords")
    client = client_for(game.owner)

    def shows_a_hand():
        return "Your hand" in client.get(game.url).text

    assert not shows_a_hand()
    game.take(0)
    assert shows_a_hand()
    while game.view().asks[0].kind == "draw":
        engine = game.table.load_engine()
        legal = engine.ruleset.legal(engine.game, 0)
        turn_over = next((move for move in legal if isinstance(move, TurnOver)), None)
        move = turn_over or engine.ruleset.safe_move(engine.game, 0)
        play.submit(play.MoveRequest(game.id, game.owner, [move], decision=game.view(0).decision))
    game.move(0, "auction")
    for seat in (1, 2, 0):
        assert (game.device, shows_a_hand()) == ((seat, False), False)
        assert 'name="decision"' in client.get(game.url).text
        game.move(seat, "pass")
    assert not shows_a_hand()


def test_typed_names_go_with_the_account():
    game = LocalGame(2)
    assert [row["name"] for row in data_of(game.owner)["games"]] == ["Ada", "Ben"]
    lifecycle.erase(game.owner)
    assert list(Seat.objects.values_list("nickname", flat=True)) == ["", ""]
    assert game.view().winners


def test_each_sealed_bid_has_a_clock_of_its_own_from_its_hand_off(dice, later):
    game = LocalGame(4, preset="tournament", rules={"sealed_bids": True})
    game.take(0)
    dice((2, 4))
    game.move(0, "roll")
    game.move(0, "decline")

    def seconds_left():
        deadlines = game.view().deadlines
        return {seat: (at - timezone.now()).total_seconds() for seat, at in deadlines.items()}

    later(seconds=10)
    assert seconds_left() == {0: 20}
    game.step(hand_off.ask_for, seat=2)
    assert seconds_left() == {2: 30}
    later(seconds=29)
    game.take(2)
    game.move(2, "bid", bids={6: 50})
    assert (game.device, seconds_left()) == ((3, False), {3: 30})
    later(seconds=31)
    assert (game.device, seconds_left()) == ((0, False), {0: 20})
    assert list(game.view().asks) == [0, 1]
    call_command("verify")


def test_leaving_names_who_leaves():
    game = LocalGame(3)
    game.take(0)
    name = game.table.seats.get(number=0).name
    page = Plain(game, person=game.owner).press("Menu").press(f"Leave the game as {name}")
    assert f"Is {name} leaving the game?" in page.text
    page.press(f"Forfeit for {name}")
    assert game.view().still_in == [1, 2]
