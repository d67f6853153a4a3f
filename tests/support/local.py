"""Games on one device, and CPUs that move when a test says so."""

from functools import partial
from uuid import uuid4

from django.utils import timezone

from accounts import coins
from games.actions import local, play, rooms
from games.actions.cpus import moving
from games.models import Table
from games.models.sql import seats_at
from games.table import cpus, hand_off
from tests.support.people import make_guest, make_person
from tests.support.tables import NAMES, Game

MABEL = [("mabel", "easy")]


class LocalGame(Game):
    """`players` share the device."""

    def __init__(self, players=1, cpus=(), owner=None, **room):
        self.owner = owner or make_guest()
        names = NAMES[:players] if players > 1 else [""]
        lineup = local.Lineup(players=[(name, "") for name in names], cpus=cpus)
        table = local.start(self.owner, rooms.Room(**room), lineup)
        self.id, self.url = table.pk, table.get_absolute_url()
        self.people = [seat.person for seat in seats_at(table)]

    @property
    def device(self):
        """Who has it or is to get it, and whether their secrets are showing."""
        return self.table.device.seat, self.table.device.shown

    def take(self, seat):
        self.step(hand_off.take, seat=seat)

    def step(self, step, **arguments):
        local.move_device(self.id, self.owner, partial(step, **arguments))


def end_plain_turn(game, seat, dice):
    dice((4, 6))
    game.move(seat, "roll")
    if seat in game.view().asks:
        game.move(seat, "end_turn")


def with_coins(amount, person=None):
    person = person or make_person()
    coins.pay(person, amount, uuid4(), 0)
    return person


def move_cpu(game):
    """One move, without waiting for its time."""
    Table.objects.filter(pk=game.id, cpu_at__isnull=False).update(cpu_at=timezone.now())
    moving.move(game.id)


def move_cpus(game):
    for _move in range(200):
        if not game.table.cpu_at:
            return
        move_cpu(game)
    raise AssertionError("The CPUs never stop.")


def play_out(game):
    """To the end, with safe moves for the people."""
    while not (engine := game.table.load_engine()).over:
        if cpus.awaited(engine):
            move_cpus(game)
            continue
        seat = game.table.device.seat if game.table.is_shared else next(iter(engine.asks))
        if game.table.is_shared and not (game.device[1] or hand_off.bids_openly(engine, seat)):
            game.take(seat)
        move, decision = engine.ruleset.safe_move(engine.game, seat), game.view(seat).decision
        play.submit(play.MoveRequest(game.id, game.people[seat], [move], decision=decision))
