"""Freezes new sets of games: `pytest tests/frozen/make.py`. It never replaces an old one.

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

from games.actions import deadlines, lobby, local, moderation, orders, play
from games.actions.cpus import seating
from games.models.sql import seats_at
from games.rulesets.cpu.levels import Level
from games.rulesets.simulation import Cpu
from games.table import cpus
from tests.frozen.stored import StoredGame
from tests.support.local import LocalGame, move_cpus
from tests.support.people import make_person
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
                move, decision = self.minds[seat](engine.game, seat), self.view(seat).decision
                self.clock.shift(timedelta(seconds=2))
                play.submit(play.MoveRequest(self.id, self.people[seat], [move], decision=decision))
        return False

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


def party(clock):
    def new(**room):
        return Played(clock, preset="party", **room)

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


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("suffix", ["", "-party"])
def test_freeze_a_new_set(time_machine, suffix):
    today = timezone.now()
    archive = Path(__file__).with_name(f"{today:%Y-%m-%d}{suffix}.zip")
    assert not archive.exists()
    time_machine.move_to(today, tick=False)
    shown = {}
    for scenes in [party] if suffix else [rent_party, landlords]:
        for name, game in scenes(time_machine):
            assert game.table.is_running == name.startswith("in_"), name
            shown[f"{scenes.__name__}-{name}"] = game.shown()
            time_machine.move_to(today)
    call_command("backup", archive)
    archive.chmod(0o644)
    lines = (f"{json.dumps(name)}: {json.dumps(game)}" for name, game in shown.items())
    archive.with_suffix(".json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
