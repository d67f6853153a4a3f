"""Changes to a whole person, and the end of a game, against whatever else is under way."""

import pytest

from accounts import lifecycle
from accounts.models import CoinEntry, Person
from games.actions import play, rebuild
from games.rulesets.base import Forfeit
from notifications import outbox, planner
from notifications.models import Kind, Notice
from tests.service.test_races import TRIES, race, roller
from tests.support.people import make_guest, make_person
from tests.support.tables import Game

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_game_that_both_leave_at_once_ends_once():
    for _ in TRIES:
        game = Game(2)
        game.rig(round=20)
        leaving = [
            lambda game=game, person=person: (
                play.submit(play.MoveRequest(game.id, person, [Forfeit()])) and "left"
            )
            for person in game.people
        ]
        assert sorted(race(*leaving)) == ["illegal", "left"]
        assert Notice.objects.filter(topic=str(game.id), kind=Kind.RESULT).count() == 2
        assert CoinEntry.objects.filter(game=game.id).count() == 1


def test_a_guest_who_signs_in_during_a_move_keeps_the_seat_and_its_nudge(dice):
    for _ in TRIES:
        game, person = Game([make_guest("Gus"), make_guest("Hal")]), make_person()
        dice((4, 6))
        race(
            roller(game),
            lambda game=game, person=person: lifecycle.merge(game.people[1], person),
            lambda person=person: outbox.reconsider(person=person),
            planner.plan_due,
        )
        assert game.table.seats.get(number=1).person == person
        assert person.notices.filter(is_open=True, title="Your move").count() == 1


def test_an_account_is_deleted_whole_during_a_move(dice):
    for _ in TRIES:
        game = Game(3)
        dice((4, 6))
        race(roller(game), lambda game=game: lifecycle.erase(game.people[1]), planner.plan_due)
        assert not Person.objects.filter(pk=game.people[1].pk).exists()
        assert game.view().still_in == [0, 2]
        assert rebuild.matches_log(game.table)
