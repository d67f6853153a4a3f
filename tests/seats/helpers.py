from games.actions import seat_links
from notifications.models import Notice
from tests.support.people import make_person
from tests.support.tables import Game


def give(game, seat, newcomer=None):
    """Gives the old player. `game.people` then has the newcomer."""
    old, newcomer = game.people[seat], newcomer or make_person("Zoe")
    seat_links.take(seat_links.make(game.id, old).code, newcomer)
    game.people[seat] = newcomer
    return old


def told(person):
    return list(Notice.objects.filter(person=person, is_open=True).values_list("title", flat=True))


def at_sealed_bid(game, dice):
    dice((2, 4))
    game.move(0, "roll")
    game.move(0, "decline")


def at_final_call(game, later):
    for seat in range(len(game.people)):
        game.move(seat, "pause")
    later(days=14)
    game.move(1, "ready")
    game.move(1, "final_call")


def at_market(later):
    game = Game(2, preset="party")
    while game.table.load_engine().market is None:
        later(minutes=10)
    return game
