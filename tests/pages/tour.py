"""Every page and every decision of both games, for checks that hold everywhere."""

from contextlib import contextmanager
from typing import NamedTuple
from unittest import mock

from django.urls import reverse

from accounts.models import Person
from clubs.actions import tables
from games.actions import inviting, rooms, seat_links, sharing
from games.actions.nudges import duties, tickets
from games.models import Share
from games.models.sql import seats_at
from games.rulesets.chance import FairChance
from tests.clubs import helpers as clubs
from tests.landlords import tables as landlords
from tests.pages import scenes
from tests.recap.played import Played
from tests.support.local import MABEL, LocalGame
from tests.support.people import make_guest, make_person
from tests.support.tables import Game, open_lobby

OPEN_PAGES = "home sign_in enter_code rules landlords_rules landlords_paper check_file preferences"
OPEN_PAGES += " set_language"
OWN_PAGES = (
    "home new_room new_solo new_shared profile shop account api_tokens "
    "delete_account sign_out nudge_settings nudge_history offline"
)
TABLE_PAGES = "table_orders table_settings table_chat"
CLUB_PAGES = "club new_season club_members club_settings"
RECAP_PAGES = "table replay check_dice share"


class Stop(NamedTuple):
    name: str
    person: Person | None
    path: str
    sheets: tuple[str, ...] = ()


@contextmanager
def _loaded_dice():
    queued = []
    with mock.patch.object(FairChance, "dice", side_effect=lambda: queued.pop(0)):
        yield lambda *rolls: queued.extend(rolls)


def decisions():
    """Each is set up as it is reached, since a live clock does not wait."""
    for scene, sheets in scenes.SCENES.items():
        with _loaded_dice() as dice:
            game = scene(dice)
        yield Stop(scene.__name__, game.people[0], game.url, tuple(sheets))
    for scene, sheets in landlords.SCENES.items():
        game = scene()
        yield Stop(f"landlords {scene.__name__}", game.people[0], game.url, tuple(sheets))
    for name, game in {"solo": LocalGame(cpus=MABEL), "hand-off": LocalGame(3)}.items():
        yield Stop(name, game.owner, game.url, ("sheet=menu",))


def pages(moves=60):
    """`moves` is the length of the finished game."""
    game = Game([make_person(name) for name in scenes.LONG_NAMES[:3]], title="Sunday cousins")
    host = game.people[0]
    lobby = open_lobby([host, guest := make_guest()], title="Sunday cousins")
    over = Played(game.people, title="Sunday cousins").play(moves).finish()
    inviting.invite(lobby.pk, host, game.people[1].pk)
    for person in over.people:
        sharing.agree(over.id, person)

    yield from (Stop(name, None, reverse(name)) for name in OPEN_PAGES.split())
    yield from (Stop(f"own {name}", host, reverse(name)) for name in OWN_PAGES.split())
    for table, names in {game: TABLE_PAGES, over: RECAP_PAGES}.items():
        yield from (Stop(name, host, reverse(name, args=[table.id])) for name in names.split())
    yield Stop("shared", None, reverse("shared", args=[Share.objects.get(table_id=over.id).key]))
    yield Stop("player", host, reverse("table_player", args=[game.id, game.people[1].pk]))
    yield Stop("new landlords", host, reverse("new_room") + "?game=landlords")
    yield Stop("away", make_person("Hal"), reverse("away"))  # The host has to stay.
    yield Stop("ware", host, reverse("shop_item", args=["harbor"]))
    yield Stop("host's lobby", host, lobby.get_absolute_url())
    yield Stop("guest's lobby", guest, lobby.get_absolute_url())
    yield Stop("invited", game.people[1], reverse("home"))
    yield Stop("invite", None, reverse("invite", args=[lobby.code]))
    yield Stop("watch", None, reverse("watch", args=[game.table.watch_key]))
    yield Stop("seat link", None, reverse("take_seat", args=[seat_links.make(game.id, host).code]))
    yield Stop("giving a seat", host, reverse("give_seat", args=[game.id]))
    yield Stop("seated", newcomer := make_guest("Zoë"), _seated_late(newcomer))
    yield Stop("emailed link", None, ticket(game))
    yield Stop("used link", None, reverse("ticket", args=[game.id, "used"]))
    yield Stop("not found", None, "/nowhere/")


def club_pages():
    """Apart from the others, which some tests set up many times over."""
    people = [make_person(name) for name in scenes.LONG_NAMES[:3]]
    club, [organizer, *others] = clubs.make_club(people, "Sunday cousins")
    clubs.play(club, others, title="Sunday cousins").finish(others[0])
    season = clubs.make_season(club, people, final=True, room={"title": "Sunday cousins"})
    tables.post(club.pk, others[0], rooms.Room(title="Sunday cousins"))
    yield Stop("season", organizer, season.get_absolute_url())
    yield Stop("change season", organizer, reverse("change_season", args=[season.pk]))
    yield Stop("club invite", None, reverse("club_invite", args=[club.code]))
    yield Stop("club rules", None, reverse("club_rules"))
    for name in CLUB_PAGES.split():
        yield Stop(name, organizer, reverse(name, args=[club.pk]))


def _seated_late(guest):
    return reverse("seated", args=[Game([make_person("Hal"), guest]).id])


def ticket(game):
    [(duty, stage)] = duties.duties(game.table.load_engine()).items()
    return tickets.path(seats_at(game.table)[duty.seat], duty.subject, stage.identity)
