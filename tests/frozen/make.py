"""Freezes a new set of games: `pytest tests/frozen/make.py`. It never replaces an old one.

A set is a backup, named for its day, and beside it what the API showed of each game then. The keys
and the people in it are made up for the occasion.
"""

import json
from datetime import timedelta
from pathlib import Path
from random import Random

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts import lifecycle, throttle
from clubs.actions import sweeping
from clubs.actions import tables as club_tables
from games.actions import (
    away,
    deadlines,
    inviting,
    lobby,
    local,
    moderation,
    orders,
    play,
    rooms,
    seat_links,
)
from games.actions.access import get_access
from games.actions.chat import writing
from games.actions.cpus import seating
from games.actions.locking import lock_table
from games.models.sql import seats_at
from games.rulesets.cpu.levels import Level
from games.rulesets.offers import Accept
from games.rulesets.simulation import Cpu
from games.table import cpus, interventions
from games.table.moves import OfferSeat
from games.table.terms import LastStrike
from tests.clubs import helpers as clubs
from tests.frozen.stored import SECRET_KEY, StoredGame
from tests.seats.helpers import give
from tests.support.local import LocalGame, move_cpus
from tests.support.people import make_guest, make_person
from tests.support.tables import keep_alive, open_lobby

SHORT = {"quick_deal": True, "round_limit": 5}
POOR = {"quick_deal": True, "starting_bucks": 400, "salary": 0}


class Played(StoredGame):
    """Two people and a CPU. Whoever is awaited moves as an Expert would."""

    def __init__(self, clock, people=2, with_cpu=True, **room):
        table = open_lobby(people, **room)
        if with_cpu:
            seating.add(table.pk, table.host, "fenn", "expert")
        super().__init__(lobby.start(table.pk, table.host).pk)
        self.clock = clock
        self.minds = {seat: Cpu(table.ruleset, Level.EXPERT, "", Random()) for seat in self.voters}

    def until(self, has_come):
        """Says whether it came before the end."""
        while not (engine := self.engine).over:
            if cpus.awaited(engine):
                move_cpus(self)
            elif has_come(engine):
                return True
            else:
                seat = engine.ruleset.awaited(engine.game)[0]
                self.clock.shift(timedelta(seconds=2))
                self.submit(seat, self.minds[seat](engine.game, seat))
        return False

    def submit(self, seat, move):
        decision = self.view(seat).decision
        play.submit(play.MoveRequest(self.id, self.people[seat], [move], decision=decision))

    def get_going(self):
        assert self.until(lambda engine: engine.ruleset.progress(engine.game)[0] == 3)
        return self

    def all_say(self, move):
        for seat in self.voters:
            self.move(seat, move)

    def wait(self):
        """For whatever falls due next."""
        self.clock.move_to(self.table.wake_at)
        keep_alive()
        deadlines.wake(self.id)
        move_cpus(self)

    def wait_out(self):
        while not self.engine.over:
            self.wait()


def pause(game):
    game.all_say("pause")


def final_call(game):
    pause(game)
    game.wait()
    game.move(game.voters[0], "ready")
    game.move(game.voters[0], "final_call")


def out_of_time(game):
    with lock_table(game.id) as locked:
        interventions.end_for_time(locked.engine)


def orders_given(game):
    plan = orders.plan_named(game.table.order_book, "full_orders")
    orders.give(game.id, game.people[game.voters[0]], plan, visiting=True)


def at_any_table(new):
    """The endings and the halts that both games have."""

    def after(*steps, **room):
        game = new(**room).get_going()
        for step in steps:
            step(game)
        return game

    ruling = moderation.Ruling(make_person("Mod", is_staff=True), "The players asked.")
    yield "forfeit", after(lambda game: game.move(0, "forfeit"), with_cpu=False)
    yield "strikes", after(Played.wait_out, with_cpu=False)
    yield "vote", after(lambda game: game.all_say("call_it_a_day"))
    yield "long_pause", after(pause, Played.wait_out)
    yield "final_call_missed", after(final_call, Played.wait, with_cpu=False)
    yield "moderator", after(lambda game: moderation.end(ruling, game.table))
    yield "out_of_time", after(out_of_time)
    yield "in_pause", after(pause)
    yield "in_final_call", after(final_call)


def on_one_device(key):
    alone = LocalGame(cpus=[("mabel", "easy"), ("olive", "hard")], game=key)
    move_cpus(alone)
    alone.move([seat.is_cpu for seat in seats_at(alone.table)].index(False), "forfeit")
    yield "only_cpus", StoredGame(alone.id)
    shared = LocalGame(players=2, game=key)
    local.abandon(shared.id, shared.owner)
    yield "all_gone", StoredGame(shared.id)


def stopped(new, has_come, **room):
    """The first game in which the moment comes."""
    while not (game := new(**room)).until(has_come):
        game.table.delete()
    return game


def finished(game):
    game.until(lambda engine: False)
    return game


def rent_party(clock):
    def new(rules=SHORT, **room):
        return Played(clock, rules=rules, **room)

    def has_bids(engine):
        return engine.game.auction and (engine.game.auction.leader or engine.game.auction.answers)

    yield from at_any_table(new)
    yield from on_one_device("rent_party")
    yield "bankruptcy", finished(new(POOR, people=3))
    yield "round_limit", finished(new({"round_limit": 20}, preset="classic_family"))
    timed = new({"minute_limit": 2, "city_tax_choice": True}, mode="live")
    timed.until(lambda engine: engine.now >= engine.state.ends_at if engine.state.ends_at else True)
    keep_alive()
    yield "time_limit", finished(timed)

    poor = POOR | {"round_limit": 8}
    yield "in_open_auction", stopped(new, has_bids, rules=poor, mode="live")
    yield "in_sealed_auction", stopped(new, has_bids, rules=poor)
    yield "in_debt", stopped(new, lambda engine: engine.game.debts, rules=poor)
    game = stopped(new, lambda engine: engine.game.offers and engine.game.round > 2)
    orders_given(game)
    yield "in_trade_with_orders", game


def landlords(clock):
    def new(**room):
        return Played(clock, game="landlords", **room)

    yield from at_any_table(new)
    yield from on_one_device("landlords")
    yield "land_tax", finished(new(people=3))
    yield "in_sealed_auction", stopped(new, lambda engine: engine.game.lots)
    yield "in_open_auction", stopped(new, lambda engine: engine.game.lots, mode="live")
    yield "in_deal", stopped(new, lambda engine: engine.game.offers)
    yield "quick", finished(new(preset="quick"))
    yield "in_quick_auction", stopped(new, lambda engine: engine.game.lots, preset="quick")


def party(clock):
    def new(**room):
        return Played(clock, preset="party", rules={"round_limit": 6}, **room)

    def has_prices(engine):
        game = engine.game
        return game.round > 1 and game.market and any(game.market.answers.values())

    yield "round_limit", finished(new(people=3))
    absent = new(with_cpu=False)
    absent.wait_out()
    yield "strikes", absent
    yield "in_market", stopped(new, has_prices)
    yield "in_tab", stopped(new, lambda engine: engine.game.tabs, mode="live")
    yield "in_undo", stopped(new, lambda engine: engine.game.undoable, orders=False)


def absences(clock):
    """Stand-ins, seats that change hands, and what those who wait can do."""

    def new(people=3, **room):
        return Played(clock, people, with_cpu=False, **{"rules": SHORT} | room).get_going()

    def go_away(game, *seats):
        for seat in seats:
            away.go(game.people[seat], timezone.now() + timedelta(days=20))
        move_cpus(game)
        return game

    yield "in_away", go_away(new(), 0)
    yield "in_all_away", go_away(new(2), 0, 1)
    yield "in_landlords_away", go_away(new(game="landlords", preset="quick", rules={}), 1)

    game = Played(clock, with_cpu=False, rules={"round_limit": 6}, last_strike=LastStrike.STAND_IN)
    while not (engine := game.engine).state.stand_ins:
        if 0 in engine.asks:
            game.submit(0, engine.ruleset.safe_move(engine.game, 0))
        else:
            game.wait()
    yield "in_struck_out", game

    game = new()
    left = next(seat for seat in game.voters if game.people[seat] != game.reader)
    game.move(left, "leave_to_stand_in")
    for seat in game.voters:
        game.submit(seat, OfferSeat(left))
    seat_links.make(game.id, game.reader)
    yield "in_seat_offer_and_link", game

    game = new()
    game.move(0, "offer", to=1, give={"cash": 5}, note="From the seat's first player")
    lifecycle.erase(give(game, 2, make_guest("Yan")))
    give(game, 0)
    yield "in_new_hands", game
    game = new()
    give(game, 1)
    yield "new_hands", finished(game)

    game = new(weekend_zone="Europe/Berlin", grace=True, turn_hours=12, fair_trades=True)
    game.move(0, "offer", to=1, give={"cash": 5})
    game.submit(1, Accept(0, game.engine.game.offers[-1].id))
    awaited = next(iter(game.view().asks))
    waiting = (awaited + 1) % 3
    game.move(waiting, "remind", to=awaited)
    game.move(waiting, "give_time", to=awaited)
    writing.say(get_access(game.id, game.people[waiting].pk), text=f"@{game.people[awaited].name}?")
    yield "in_reminder_with_weekends_and_fair_trades", game


def club(clock):
    """It leaves two lobbies too: the club's open table, and one with invitations."""
    club, people = clubs.make_club(3)
    room = {"rules": SHORT}
    over = clubs.make_season(club, people, rounds=1, room=room)
    [table] = clubs.tables_of(over)
    table.move(0, "forfeit")
    table.move(1, "forfeit")
    sweeping.sweep()
    yield "finished_season", StoredGame(table.id)
    [table] = clubs.tables_of(clubs.make_season(club, people, rounds=2, room=room))
    club_tables.post(club.pk, people[1], rooms.Room(start_at_players=2, **room))
    ada, *others = people
    invited_to = open_lobby([ada], start_at_players=2, **room)
    for person in others:
        inviting.invite(invited_to.pk, ada, person.pk)
    lobby.decline(invited_to.pk, others[-1])
    yield "in_season", StoredGame(table.id)


@pytest.mark.django_db(transaction=True)
def test_freeze_a_new_set(time_machine, settings):
    settings.SECRET_KEY, today = SECRET_KEY, timezone.now()
    archive = Path(__file__).with_name(f"{today:%Y-%m-%d}.zip")
    assert not archive.exists()
    time_machine.move_to(today, tick=False)
    shown = {}
    for scenes in rent_party, landlords, party, absences, club:
        for name, game in scenes(time_machine):
            assert game.table.is_running == name.startswith("in_"), name
            shown[f"{scenes.__name__}-{name}"] = game.shown()
            time_machine.move_to(today)
            keep_alive()
            throttle.reset_all()
    call_command("backup", archive)
    archive.chmod(0o644)
    lines = (f"{json.dumps(name)}: {json.dumps(game)}" for name, game in shown.items())
    archive.with_suffix(".json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
