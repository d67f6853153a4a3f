"""Games that differ only in their secrets look the same to whoever may not know them.

Seats 1 and 2 have the secrets. Seat 0 is a moderator who plays, and may know none of them.
"""

from dataclasses import dataclass, field

import pytest

from accounts.models import Person
from games.actions import lobby, orders, sharing
from games.actions.cpus import talk
from games.models import Share, Table
from games.models.sql import seats_at
from games.rulesets.cpu.cast import CAST
from games.rulesets.cpu.talk import Occasion, Remark
from games.rulesets.registry import RULESETS
from games.rulesets.rent_party.orders.sheet import Orders
from tests.guards import outputs
from tests.guards.world import Caller, undone
from tests.landlords import tables as landlords
from tests.pages import scenes
from tests.support.local import LocalGame
from tests.support.people import make_person
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


@dataclass
class Case:
    game: Game
    hide: object
    """Takes 0 or 1, and gives the game one set of secrets or the other."""
    attempts: list = field(default_factory=list)
    emailed: tuple = ()
    """The seats with secrets whose own nudges and emailed pages must not differ either."""


def reseed(game, way):
    Table.objects.filter(pk=game.id).update(seed="ab"[way] * 64)


def give(game, seat, given, visiting=False):
    orders.give(game.id, game.people[seat], given, visiting=visiting)


def offer(game, way):
    terms = [{"give": {"cash": 5}}, {"take": {"deeds": [23], "passes": ["lucky"]}}][way]
    game.move(1, "offer", to=2, note=["Please", "Or else"][way], **terms)


def stack(game, way):
    cards = list(range(16))[:: 1 - 2 * way]
    game.rig(decks={"lucky": cards, "mail": cards})


def rent_party_auction(dice):
    game = scenes.land(scenes.crowded(), dice, 6)

    def hide(way):
        give(game, 2, Orders(bid_deeds={6: 9000 + way}, keep=200 + way))
        game.move(0, "decline")
        offer(game, way)
        game.move(1, "pass") if way else game.move(1, "bid", bids={6: 385})
        stack(game, way)
        reseed(game, way)

    attempts = [
        {"move": "offer", "to": 1, "take": {"cash": 385}},
        {"move": "accept", "by": 1, "offer": 1},
        {"move": "bid", "bids": {"6": 385}},
    ]
    return Case(game, hide, attempts, emailed=(2,))


def rent_party_market(dice):
    game = Game(4, preset="party")
    first, second = game.view().game.on_sale

    def hide(way):
        give(game, 2, Orders(roll=True, build=True, build_first=["Harborside", "Old Market"][way]))
        game.move(1, "pass") if way else game.move(1, "bid", bids={first: 1777, second: 1234})
        game.move(2, "bid", bids={second: 1001 + way})

    attempts = [
        {"move": "offer", "to": 1, "take": {"cash": 1000}},
        {"move": "bid", "bids": {str(first): 1777}},
    ]
    return Case(game, hide, attempts, emailed=(3,))


def rent_party_turn(dice):
    """Seat 1's orders, if it has any, wait for it to step in."""
    game = scenes.crowded()

    def hide(way):
        if way:
            give(game, 1, Orders(roll=True), visiting=True)
        dice((4, 6))
        game.rig(houses={1: 0, 3: 0}, owners={1: 5})
        game.move(0, "roll")
        assert list(game.view().asks) == [1]

    return Case(game, hide)


def rent_party_finished(dice):
    game = scenes.crowded()

    def hide(way):
        offer(game, way)
        game.move(2, "reject", by=1)
        give(game, 1, Orders(roll=True, keep=way))
        for seat in range(6):
            game.move(seat, "call_it_a_day")
        for person in game.people:
            sharing.agree(game.id, person)
        Share.objects.update(key="shared")

    return Case(game, hide)


def rent_party_with_a_cpu(dice):
    game = scenes.crowded()
    table = game.table
    table.seats.filter(number=5).update(person=None, level="hard", token=next(iter(CAST)))
    game.rig(owners={1: 5}, houses={1: 0, 3: 0})
    dice((4, 6))
    game.move(0, "roll")

    def hide(way):
        words = Remark([Occasion.REFUSE, Occasion.ACCEPT][way], 0, to=1)
        talk.say(table, seats_at(table)[5], words, game.table.version)
        table.seats.filter(number=5).update(memory={"grudge": way})

    return Case(game, hide, emailed=(1,))


def landlords_draw(dice):
    game = landlords.crowded()

    def hide(way):
        hand = [["fine_print", "long_lunch"], ["handy_cousin", "admin_fee"]][way]
        state = game.table.load_engine().game
        game.rig(
            hands={1: hand},
            pile=[hand[0]] * 20,
            reserve=state.reserve[:: 1 - 2 * way],
            policy_deck=state.policy_deck[:: 1 - 2 * way],
        )
        gift = {"clause": "give", "by": 1, "rent": 1 + way, "cards": hand[:1]}
        game.move(1, "offer", to=2, clauses=[gift], note=["Please", "Or else"][way])
        reseed(game, way)

    wish = {"clause": "give", "by": 1, "cards": ["fine_print"]}
    attempts = [
        {"move": "offer", "to": 1, "clauses": [wish]},
        {"move": "accept", "by": 1, "offer": 1},
    ]
    return Case(game, hide, attempts, emailed=(1, 2))


def landlords_council(dice):
    game = landlords.council()

    def hide(way):
        answer = {"maxima": {"ski_chalet-5": 9}, "side": "nay", "pledge": 3} if way else {}
        game.move(1, "seal", **answer)

    wish = {"clause": "give", "by": 1, "rent": 14}
    return Case(game, hide, [{"move": "offer", "to": 1, "clauses": [wish]}, {"move": "seal"}])


CASES = [
    rent_party_auction,
    rent_party_market,
    rent_party_turn,
    rent_party_finished,
    rent_party_with_a_cpu,
    landlords_draw,
    landlords_council,
]


def both_ways(game, hide, look):
    """What `look` finds with each set of secrets, less the seed's hash, which may differ."""
    found = []
    for way in 0, 1:
        with undone():
            hide(way)
            hashed = game.table.seed_hash
            found.append({name: text.replace(hashed, "") for name, text in look().items()})
    return found


def test_every_game_has_a_case():
    assert all(any(case.__name__.startswith(key) for case in CASES) for key in RULESETS)


@pytest.mark.parametrize("make", CASES)
def test_secrets_make_no_difference_to_anyone_else(make, dice, later):
    case = make(dice)
    game, people = case.game, case.game.people
    Table.objects.update(tells_group=True)
    Person.objects.filter(pk=people[0].pk).update(is_staff=True)
    fan = make_person("Fan")
    lobby.watch(game.id, fan)
    rival, owner, spectator, nobody = map(Caller, [people[0], people[1], fan, None])

    def look():
        table = game.table
        paths = outputs.addresses(table, people[1], "shared")
        watched = [game.url, f"/api/tables/{game.id}", f"/api/tables/{game.id}/events"]
        shown = outputs.frames(table, people[0]) | outputs.refusals(game, rival, case.attempts)
        for seat in 0, *case.emailed:
            shown |= outputs.nudges(table, people[seat])
            shown |= outputs.emailed_page(table, people[seat], nobody)
        shown |= outputs.nudges(table, None) | outputs.fetched(rival, paths)
        shown |= {f"fan {path}": text for path, text in outputs.fetched(spectator, watched).items()}
        own = outputs.frames(table, people[1], ["sheet=offer&id=1"])
        return shown | {"owner": str(own | outputs.fetched(owner, ["/account/data/"]))}

    one, other = both_ways(game, case.hide, look)
    assert one.pop("owner") != other.pop("owner"), "The secrets do not differ."
    assert one.keys() == other.keys()
    for name in one:
        assert one[name] == other[name], name


@pytest.mark.parametrize("at_market", [False, True])
def test_a_covered_device_shows_nobodys_secrets(at_market, dice, later):
    game = LocalGame(3, rules={"market_days" if at_market else "sealed_bids": True})
    if at_market:
        bids = {game.view().game.on_sale[0]: 1077}
    else:
        bids = {6: 77}
        game.take(0)
        dice((2, 4))
        game.move(0, "roll")
        game.move(0, "decline")
    owner = Caller(game.owner)

    def hide(way):
        if not game.device[1]:
            game.take(0)
        game.move(0, "pass") if way else game.move(0, "bid", bids=bids)
        assert game.device == (1, False)

    def look():
        paths = outputs.addresses(game.table, game.owner, "shared")
        return outputs.fetched(owner, paths) | outputs.frames(game.table, game.owner)

    one, other = both_ways(game, hide, look)
    assert one == other


def test_the_seed_is_shown_at_the_end(dice):
    game = scenes.finished(dice)
    assert game.table.seed in str(outputs.frames(game.table, game.people[0]))


def test_only_the_bidder_learns_that_a_trade_voided_their_bid(dice):
    game = scenes.sealed_bid(dice)
    game.move(1, "offer", to=2, give={"cash": 380})
    game.move(2, "accept", by=1)
    shown = [str(outputs.frames(game.table, person)) for person in game.people[:3]]
    assert ["now a pass" in text for text in shown] == [False, True, False]
