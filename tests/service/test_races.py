"""Two threads at a barrier, each with a database connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from accounts.errors import UserError
from games.actions import deadlines, lobby, play, rebuild
from games.rulesets.rent_party.moves import Build, Roll
from tests.api.client import ApiClient
from tests.support.people import make_person
from tests.support.tables import Game, keep_alive, open_lobby

pytestmark = pytest.mark.django_db(transaction=True)

TRIES = range(4)


def race(*runners):
    """What each returned, or the code of its refusal."""
    barrier = Barrier(len(runners))

    def run(runner):
        barrier.wait()
        try:
            return runner()
        except UserError as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(runners)) as threads:
        return list(threads.map(run, runners))


def roller(game):
    decision = game.view(0).decision
    return lambda: (
        play.submit(play.MoveRequest(game.id, game.people[0], [Roll()], decision=decision))
        and "played"
    )


def test_two_answers_to_one_decision_have_one_outcome(dice):
    for _ in TRIES:
        game = Game(2)
        dice((5, 5))
        assert sorted(race(roller(game), roller(game))) == ["played", "stale"]
        assert (game.view().game.at, game.table.version) == ([10, 0], 2)


def test_a_double_tap_builds_one_house():
    for _ in TRIES:
        game = Game(2)
        game.rig(owners={1: 0, 3: 0}, houses={3: 1})

        def build(game=game):
            return (
                play.submit(play.MoveRequest(game.id, game.people[0], [Build(1)], key="tap"))
                and "played"
            )

        assert sorted(race(build, build)) == ["played", "repeated"]
        assert game.view().game.houses[1] == 1


def test_a_move_that_races_its_deadline_is_played_or_struck_but_not_both(later, time_machine, dice):
    for _ in TRIES:
        game = Game(2)
        dice((4, 6), (4, 6))  # A refusal undoes its catching up, which then rolls again.
        later(hours=24, milliseconds=-1, sweep=False)

        def deadline_comes():
            time_machine.shift(0.001)
            keep_alive()
            deadlines.sweep()

        outcome, *_ = race(roller(game), deadline_comes, deadlines.sweep)
        now = game.view()
        assert (outcome, now.strikes) in [("played", [0, 0]), ("stale", [1, 0])]
        assert (now.game.at, list(now.asks)) == ([10, 0], [1])
        assert rebuild.matches_log(game.table)
        game.move(1, "forfeit")


def test_sealed_bids_that_arrive_together_all_count(dice):
    game = Game(3)
    dice((2, 4))
    game.move(0, "roll")
    game.move(0, "decline")
    race(*[lambda seat=seat: game.move(seat, "bid", bids={6: 10 + seat}) for seat in range(3)])
    assert (game.view().game.owners[6], game.view().game.cash) == (2, [1500, 1500, 1488])


def test_only_one_gets_the_last_seat():
    table = open_lobby(5)
    results = race(
        *[lambda late=late: lobby.join(table.pk, late) for late in (make_person(), make_person())]
    )
    assert (results.count("illegal"), table.seats.count()) == (1, 6)


def test_racing_retries_of_an_api_call_get_the_same_answer():
    person = make_person()
    clients = [ApiClient(person) for _ in range(3)]
    answers = race(*[lambda one=one: one.post("tables", {}, key="same").json() for one in clients])
    assert (len({answer["id"] for answer in answers}), person.seats.count()) == (1, 1)
